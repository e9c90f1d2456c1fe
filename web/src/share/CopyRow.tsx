import { CopyButton } from "./CopyButton";
import "./share.css";

interface Props {
  label: string;
  text: string;
  variant?: "primary";
  busy?: boolean;
}

export function CopyRow({ label, text, variant, busy }: Props) {
  return (
    <div className="share-row">
      <input
        className="input mono"
        aria-label={label}
        readOnly
        value={text}
        onFocus={(event) => event.target.select()}
      />
      <CopyButton label={`Copy ${label.toLowerCase()}`} text={() => text} variant={variant} isDisabled={busy} />
    </div>
  );
}
