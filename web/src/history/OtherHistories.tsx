import type { OtherHistory } from "dabble/page";
import { GitBranch, Trash2, Undo2 } from "lucide-react";
import { useMemo, useState } from "react";
import { session, useSession } from "../playground";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { count } from "../ui/format";
import { describeHistory, formatTime } from "./describe";

/** The histories that were left by carrying on from the past, or by deleting a step. */
export function OtherHistories() {
  const others = useSession((state) => state.otherHistories);
  const [open, setOpen] = useState(false);
  if (others.length === 0) return null;
  return (
    <>
      <Button size="small" variant="quiet" icon={GitBranch} onPress={() => setOpen(true)}>
        Other histories <span className="badge">{others.filter(({ forgotten }) => !forgotten).length}</span>
      </Button>
      {open && <OtherHistoriesDialog others={others} onClose={() => setOpen(false)} />}
    </>
  );
}

function OtherHistoriesDialog({ others, onClose }: { others: OtherHistory[]; onClose: () => void }) {
  // A row that is forgotten now stays where it is, so that nothing else moves under the pointer.
  const [forgottenBefore] = useState(() => others.flatMap(({ id, forgotten }) => (forgotten ? [id] : [])));
  const [showsAll, setShowsAll] = useState(false);
  const shown = others.filter(({ id, forgotten }) => showsAll || !forgotten || !forgottenBefore.includes(id));
  return (
    <Dialog title="Other histories" wide onClose={onClose}>
      <p className="muted">
        When you make a change at an earlier step, or delete a step, the history that you had is kept here. Switching
        loses nothing.
      </p>
      {shown.length > 0 && (
        <ul className="choice-list other-histories" aria-label="Other histories">
          {shown.map((other) => (
            <HistoryRow key={other.id} other={other} onSwitch={onClose} />
          ))}
        </ul>
      )}
      {forgottenBefore.length > 0 && (
        <div className="dialog-actions">
          <Button size="small" variant="quiet" onPress={() => setShowsAll(!showsAll)}>
            {showsAll ? "Hide forgotten histories" : `Show ${others.length - shown.length} forgotten`}
          </Button>
        </div>
      )}
    </Dialog>
  );
}

function HistoryRow({ other, onSwitch }: { other: OtherHistory; onSwitch: () => void }) {
  const { id, entries, reason, left, forgotten } = other;
  const { title, ending, file } = useMemo(() => describeHistory(entries), [entries]);
  const facts = [reason, left && formatTime(left), count(entries.length, "step")];
  function switchTo() {
    session.switchHistory(id);
    onSwitch();
  }
  return (
    <li>
      <button type="button" disabled={forgotten} onClick={switchTo}>
        <strong className="truncate">{title}</strong>
        <span className="muted truncate">{facts.filter(Boolean).join(" · ")}</span>
        {ending && <span className="muted truncate">{ending}</span>}
        {file && <code className="muted truncate">{file}</code>}
      </button>
      {/* One button for both, so that it keeps the focus. */}
      <Button
        size="small"
        variant={forgotten ? "plain" : "quiet"}
        icon={forgotten ? Undo2 : Trash2}
        aria-label={forgotten ? undefined : "Forget this history"}
        onPress={() => session.setForgotten(id, !forgotten)}
      >
        {forgotten ? "Bring it back" : "Forget"}
      </Button>
    </li>
  );
}
