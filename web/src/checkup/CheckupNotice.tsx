import { Stethoscope } from "lucide-react";
import { showPanel } from "../state/layout";
import { Button } from "../ui/Button";
import { listed, obstacles, useFindings } from "./checkup";
import "./checkup.css";

/** Leads from a project that will not build yet to its checkup. */
export function CheckupNotice() {
  const findings = useFindings();
  const found = findings ? obstacles(findings) : [];
  if (found.length === 0) return null;
  return (
    <div className="callout checkup-notice" data-tone="warning">
      <p>This project has {listed(found)}.</p>
      <Button size="small" variant="primary" icon={Stethoscope} onPress={() => showPanel("checkup")}>
        See what to do
      </Button>
    </div>
  );
}
