import { RotateCw } from "lucide-react";
import { Button } from "../ui/Button";
import "./lenses.css";

/** Stands in for the answer to a question that was stopped, or that crashed its worker. */
export function Interrupted({ error, retry }: { error: string; retry: () => void }) {
  return (
    <div className="callout lens-notice" data-tone="warning" role="status">
      <p>{error}</p>
      <Button size="small" icon={RotateCw} onPress={retry}>
        Try again
      </Button>
    </div>
  );
}
