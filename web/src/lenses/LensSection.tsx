import type { ReactNode } from "react";
import "./lenses.css";

interface Props {
  title: string;
  /** Sits at the end of the heading's row. */
  aside?: ReactNode;
  children: ReactNode;
}

export function LensSection({ title, aside, children }: Props) {
  return (
    <section className="lens-section" aria-label={title}>
      <div className="lens-heading">
        <h2>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}
