import { type ComponentType, useEffect, useState } from "react";
import { ErrorBoundary, Failure } from "../ui/ErrorBoundary";
import { errorText } from "../ui/format";

type Load<Props> = () => Promise<{ default: ComponentType<Props> }>;

/** A panel whose code is fetched when it is first shown. The module's default export is its content. */
export function lazyPanel(load: Load<object>): ComponentType {
  return lazyPart("This panel", load);
}

export function lazyDialog<Props extends { onClose: () => void }>(load: Load<Props>): ComponentType<Props> {
  return lazyPart("This dialog", load);
}

/** React's own `lazy` remembers a failed download, so the user could not try again. */
function lazyPart<Props extends { onClose?: () => void }>(name: string, load: Load<Props>): ComponentType<Props> {
  let loaded: ComponentType<Props> | undefined;
  return function LazyPart(props: Props) {
    const [{ Content, error }, setState] = useState<{ Content?: ComponentType<Props>; error?: string }>({
      Content: loaded,
    });
    useEffect(() => {
      if (Content || error) return;
      load().then(
        (module) => {
          loaded = module.default;
          setState({ Content: loaded });
        },
        (reason) => setState({ error: `It could not be downloaded. Check your connection. (${errorText(reason)})` }),
      );
    }, [Content, error]);

    if (error) return <Failure name={name} error={error} onRetry={() => setState({})} onClose={props.onClose} />;
    return (
      <ErrorBoundary name={name} onClose={props.onClose}>
        {Content && <Content {...props} />}
      </ErrorBoundary>
    );
  };
}
