import { Stethoscope } from "lucide-react";
import { useState } from "react";
import { showPanel } from "../state/layout";
import { Button } from "../ui/Button";
import { formatList, obstacles, useFindings } from "./checkup";
import "./checkup.css";

/** A notice that points to the Checkup tab, for a project that will not build yet. */
export function CheckupNotice() {
  const [followsEdits, setFollowsEdits] = useState(false);
  const findings = useFindings({ followsEdits });
  const found = findings ? obstacles(findings) : [];
  // If the project had no problems when it opened, do not check it again while the user types.
  if (found.length > 0 && !followsEdits) setFollowsEdits(true);
  if (found.length === 0) return null;
  return (
    <div className="callout checkup-notice" data-tone="warning">
      <p>This project has {formatList(found)}.</p>
      <Button size="small" variant="primary" icon={Stethoscope} onPress={() => showPanel("checkup")}>
        See what to do
      </Button>
    </div>
  );
}
