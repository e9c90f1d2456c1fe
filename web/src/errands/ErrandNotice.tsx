import { LoaderCircle, ShieldQuestion } from "lucide-react";
import { session, useSession } from "../playground";
import { openFile } from "../state/tabs";
import { Button } from "../ui/Button";
import "./errands.css";

const NAMED = 3;

/** What the running command is waiting for: a download, or the user's yes. */
export function ErrandNotice() {
  const errand = useSession((state) => state.errand);
  if (!errand) return null;
  const { paths } = errand.need;
  if (!errand.asking) {
    return (
      <div className="notice errand">
        <LoaderCircle aria-hidden className="errand-spinner" />
        <p>Starting Python…</p>
      </div>
    );
  }
  return (
    <div className="notice errand" data-tone="warning">
      <ShieldQuestion aria-hidden />
      <p>
        This project came from someone else, and wants to run Python:{" "}
        {paths.slice(0, NAMED).map((path, index) => (
          <span key={path}>
            {index > 0 && ", "}
            <button type="button" className="errand-file" onClick={() => openFile(path)}>
              {path}
            </button>
          </span>
        ))}
        {paths.length > NAMED && ` and ${paths.length - NAMED} more`}. Python is not sandboxed: it can reach the network
        and your other workspaces. A yes holds for all the Python in this workspace.
      </p>
      <div className="errand-choices">
        <Button size="small" onPress={() => session.stop()}>
          Don’t run
        </Button>
        <Button size="small" variant="primary" onPress={() => session.allow()}>
          Run Python
        </Button>
      </div>
    </div>
  );
}
