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

export function embedSnippet(link: string): string {
  const url = new URL(link);
  url.search = url.search ? `${url.search}&embed` : "embed";
  const source = url.href.replaceAll("&", "&amp;");
  return `<iframe src="${source}" title="dbt in Dabble" width="100%" height="560" loading="lazy" style="border: 1px solid #8884; border-radius: 8px"></iframe>`;
}
