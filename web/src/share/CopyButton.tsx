import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { Button } from "../ui/Button";
import { toast } from "../ui/Toasts";

interface Props {
  label: string;
  text: () => string;
  variant?: "primary";
  isDisabled?: boolean;
}

export function CopyButton({ label, text, ...props }: Props) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 2000);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text());
      setCopied(true);
    } catch {
      toast("The browser would not let this page copy.", { tone: "error" });
    }
  }

  return (
    <>
      <Button {...props} icon={copied ? Check : Copy} onPress={copy}>
        {label}
      </Button>
      <span className="sr-only" role="status">
        {copied && "Copied"}
      </span>
    </>
  );
}
