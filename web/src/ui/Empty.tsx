import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}

/** What a pane shows when it has nothing to show. */
export function Empty({ icon: Icon, title, children, action }: Props) {
  return (
    <div className="empty">
      <Icon aria-hidden />
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {action}
    </div>
  );
}

/** What a pane shows until it has something to show. */
export function Waiting({ label }: { label: string }) {
  return (
    <div className="empty" role="status" aria-label={label}>
      <LoaderCircle className="spin bare-icon" aria-hidden />
    </div>
  );
}
