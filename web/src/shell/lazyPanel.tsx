import { type ComponentType, lazy, Suspense } from "react";

/** A panel whose code is fetched when it is first shown. The module's default export is its content. */
export function lazyPanel(load: () => Promise<{ default: ComponentType }>): ComponentType {
  const Content = lazy(load);
  return () => (
    <Suspense>
      <Content />
    </Suspense>
  );
}
