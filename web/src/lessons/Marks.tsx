import { editionOf, type Lesson, type Mark, markWork } from "dabble/lessons";
import { useEffect } from "react";
import { session } from "../playground";
import { workspaceStore } from "../state/store";
import { errorText } from "../ui/format";
import { COURSE } from "./course";
import { Markdown } from "./Markdown";
import { reader, waitForSteps } from "./player";

const RESULTS: Record<Mark["result"], [label: string, tone: string]> = {
  passed: ["Passed", "ok"],
  right: ["Right first time", "ok"],
  "solution used": ["Used the solution", "warning"],
  "wrong at first": ["Wrong at first", "warning"],
  failed: ["Not passed", "error"],
  "not reached": ["Not reached", "none"],
};

const useMarks = workspaceStore<{ begun?: true; marks?: Mark[]; error?: string }>(() => ({}));

async function mark(lesson: Lesson): Promise<void> {
  const { opened, history } = session.snapshot();
  const stillOpen = () => session.snapshot().opened === opened;
  useMarks.setState({ begun: true });
  try {
    await waitForSteps();
    const steps = history.map(({ step }) => step);
    const marks = await markWork(lesson, steps, reader, async (position) => {
      if (stillOpen()) session.goTo(position);
      const pastEntries = await waitForSteps();
      if (pastEntries.length !== position)
        throw new Error("The history was moved while the checks ran. Reload the page.");
      return pastEntries;
    });
    if (!stillOpen()) return;
    session.goTo(history.length);
    useMarks.setState({ marks });
  } catch (error) {
    if (stillOpen()) useMarks.setState({ error: errorText(error) });
  }
}

/** A hand-in, as its teacher sees it. */
export function Marks({ lesson, name }: { lesson: Lesson; name: string }) {
  const { marks, error } = useMarks();
  useEffect(() => {
    if (!useMarks.getState().begun) void mark(lesson);
  }, [lesson]);
  const good = marks?.filter(({ result }) => RESULTS[result][1] === "ok").length;
  const isOwn = COURSE.some(({ markdown }) => markdown === lesson.markdown);

  return (
    <div className="stack lesson">
      <div className="lesson-heading">
        <div>
          <p className="lesson-label">Handed in{name && ` by ${name.slice(0, 80)}`}</p>
          <h2>{lesson.title}</h2>
        </div>
      </div>
      <div className="scroll lesson-body">
        <h3 aria-live="polite">
          {error ?? (marks ? `${good} of ${marks.length} right without help` : "Running the checks again…")}
        </h3>
        <ol className="lesson-marks" aria-label="Marks">
          {marks?.map(({ part, result, position }, index) => (
            <li key={index}>
              <button type="button" disabled={!position} onClick={() => position && session.goTo(position)}>
                <span>
                  <Markdown text={part.title} plain />
                </span>
                <span className="badge" data-tone={RESULTS[result][1]}>
                  {RESULTS[result][0]}
                </span>
              </button>
            </li>
          ))}
        </ol>
        <p className="muted">
          Each task was checked again, here, on the learner's own steps. Choose one to see the files and tables as they
          were then.
        </p>
        <p className="muted">
          {isOwn ? (
            "The checks are those of Dabble's own lesson, unchanged."
          ) : (
            <>
              The checks came with the link. They are edition <code>{editionOf(lesson)}</code>, which should match the
              one that you shared.
            </>
          )}
        </p>
      </div>
    </div>
  );
}
