import { RotateCw } from "lucide-react";
import { Button } from "../ui/Button";
import "./lenses.css";

/** Shown in place of an answer, when its query was stopped or crashed its worker. */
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
