import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/Button";

interface Props {
  icon: LucideIcon;
  tone?: "error" | "warning";
  action?: { label: string; run: () => void };
  children: ReactNode;
}

export function Notice({ icon: Icon, tone, action, children }: Props) {
  return (
    <div className="notice" data-tone={tone} role={tone === "error" ? "alert" : undefined}>
      <Icon aria-hidden />
      <p>{children}</p>
      {action && (
        <Button size="small" onPress={action.run}>
          {action.label}
        </Button>
      )}
    </div>
  );
}
