import { describeStep, type Entry } from "dabble/page";
import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Flag, GitBranch, Trash2 } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { session, useSession } from "../playground";
import { Button, IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { count } from "../ui/format";
import { NoteDialog } from "./NoteDialog";
import { StepRow } from "./StepRow";
import "./history.css";

/** Steps drawn on each side of the current one, at first. */
const REACH = 100;

export default function Timeline() {
  const history = useSession((state) => state.history);
  const position = useSession((state) => state.position);
  const [noting, setNoting] = useState<number>();
  const [reach, setReach] = useState(REACH);
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    if (position >= 0) list.current?.querySelector('[aria-current="step"]')?.scrollIntoView({ block: "nearest" });
  }, [position]);

  const from = Math.max(0, position - reach);
  const shown = history.slice(from, position + reach);
  const atEnd = position === history.length;
  return (
    <>
      <div className="toolbar timeline-bar">
        <IconButton
          label="Go to the start"
          icon={ChevronFirst}
          isDisabled={position === 0}
          onPress={() => session.goTo(0)}
        />
        <IconButton
          label="One step back"
          icon={ChevronLeft}
          isDisabled={position === 0}
          onPress={() => session.goTo(position - 1)}
        />
        <IconButton
          label="One step forward"
          icon={ChevronRight}
          isDisabled={atEnd}
          onPress={() => session.goTo(position + 1)}
        />
        <IconButton
          label="Go to the end"
          icon={ChevronLast}
          isDisabled={atEnd}
          onPress={() => session.goTo(history.length)}
        />
        <span className="muted truncate">
          Step {position} of {history.length}
        </span>
        <span className="spacer" />
        <OtherHistories />
      </div>
      <div className="scroll">
        <ol ref={list} className="timeline" aria-label="Steps">
          <li className="step">
            <button type="button" aria-current={position === 0 ? "step" : undefined} onClick={() => session.goTo(0)}>
              <span className="step-number" />
              <Flag aria-hidden />
              <span className="truncate">The project as it was opened</span>
            </button>
          </li>
          {shown.map((entry, offset) => (
            <StepRow
              key={entry.id}
              entry={entry}
              index={from + offset}
              when={from + offset + 1 === position ? "current" : from + offset < position ? "past" : "future"}
              onNote={setNoting}
            />
          ))}
        </ol>
        {shown.length < history.length && (
          <Button className="timeline-more" size="small" variant="quiet" onPress={() => setReach(reach + REACH)}>
            {count(history.length - shown.length, "step")} not shown: show more
          </Button>
        )}
      </div>
      {noting !== undefined && <NoteDialog index={noting} onClose={() => setNoting(undefined)} />}
    </>
  );
}

/** The histories that were left by carrying on from the past, or by deleting a step. */
function OtherHistories() {
  const futures = useSession((state) => state.futures);
  const history = useSession((state) => state.history);
  const [open, setOpen] = useState(false);
  if (futures.length === 0) return null;
  return (
    <>
      <Button size="small" variant="quiet" icon={GitBranch} onPress={() => setOpen(true)}>
        Other histories <span className="badge">{futures.length}</span>
      </Button>
      {open && (
        <Dialog title="Other histories" onClose={() => setOpen(false)}>
          <p className="muted">
            Carrying on from the past, or deleting a step, keeps what was there. Switching loses nothing.
          </p>
          <ul className="choice-list">
            {futures.map((future, index) => (
              <li key={future.map(({ id }) => id).join()}>
                <button
                  type="button"
                  onClick={() => {
                    session.switchFuture(index);
                    setOpen(false);
                  }}
                >
                  <strong className="truncate">{parting(future, history)}</strong>
                  <span className="muted">{count(future.length, "step")} in all</span>
                </button>
                <IconButton label="Forget this history" icon={Trash2} onPress={() => session.dropFuture(index)} />
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}

function parting(future: Entry[], history: Entry[]): string {
  const index = future.findIndex(({ id }, at) => history[at]?.id !== id);
  const entry = future[index];
  return entry ? `Step ${index + 1}: ${describeStep(entry.step)}` : `Ends after step ${future.length}`;
}
