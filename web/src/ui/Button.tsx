import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button as AriaButton, type ButtonProps, Tooltip, TooltipTrigger } from "react-aria-components";

interface Props extends Omit<ButtonProps, "children" | "className"> {
  variant?: "primary" | "plain" | "quiet" | "danger";
  size?: "small";
  icon?: LucideIcon;
  className?: string;
  children?: ReactNode;
}

export function Button({ variant = "plain", size, icon: Icon, className = "", children, ...props }: Props) {
  return (
    <AriaButton {...props} className={`button ${className}`} data-variant={variant} data-size={size}>
      {Icon && <Icon aria-hidden />}
      {children}
    </AriaButton>
  );
}

export function IconButton({ label, className = "", ...props }: Props & { label: string; icon: LucideIcon }) {
  return (
    <TooltipTrigger delay={500} closeDelay={0}>
      <Button variant="quiet" {...props} className={`icon-button ${className}`} aria-label={label} />
      <Tooltip className="tooltip" placement="bottom" offset={6}>
        {label}
      </Tooltip>
    </TooltipTrigger>
  );
}
