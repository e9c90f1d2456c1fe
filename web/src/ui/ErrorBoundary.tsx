import { CircleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Empty } from "./Empty";
import { errorText } from "./format";

interface Props {
  /** What is inside, as the subject of a sentence: "This panel". */
  name: string;
  /** Present if what is inside is a dialog. Its failure is then shown in one too. */
  onClose?: () => void;
  children: ReactNode;
}

/** Keeps a part that throws from taking the rest of the page with it. */
export class ErrorBoundary extends Component<Props, { error?: string }> {
  override state: { error?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error: errorText(error) };
  }

  override render() {
    const { children, ...props } = this.props;
    const { error } = this.state;
    if (error === undefined) return children;
    return <Failure {...props} error={error} onRetry={() => this.setState({ error: undefined })} />;
  }
}

export function Failure({ name, error, onRetry, onClose }: Omit<Props, "children"> & FailureProps) {
  const title = `${name} could not be shown`;
  const actions = (
    <div className="dialog-actions">
      <Button onPress={onRetry}>Try again</Button>
      {/* Older browsers remember a failed download of code until the page is reloaded. */}
      <Button variant="quiet" onPress={() => location.reload()}>
        Reload the page
      </Button>
    </div>
  );
  if (onClose) {
    return (
      <Dialog title={title} onClose={onClose}>
        <p role="alert">{error}</p>
        {actions}
      </Dialog>
    );
  }
  return (
    <div className="stack scroll failure" role="alert">
      <Empty icon={CircleAlert} title={title} action={actions}>
        {error}
      </Empty>
    </div>
  );
}

interface FailureProps {
  error: string;
  onRetry: () => void;
}
