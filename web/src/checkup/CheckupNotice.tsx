import { Stethoscope } from "lucide-react";
import { useState } from "react";
import { showPanel } from "../state/layout";
import { Button } from "../ui/Button";
import { listed, obstacles, useFindings } from "./checkup";
import "./checkup.css";

/** Leads from a project that will not build yet to its checkup. */
export function CheckupNotice() {
  const [followsEdits, setFollowsEdits] = useState(false);
  const findings = useFindings({ followsEdits });
  const found = findings ? obstacles(findings) : [];
  // A project that opened clean is left alone while the user types.
  if (found.length > 0 && !followsEdits) setFollowsEdits(true);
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
