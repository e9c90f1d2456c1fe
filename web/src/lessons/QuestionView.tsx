import { errorOf, type Finding, lastCommand, nameOf, type Question, type TakenStep } from "dabble/lessons";
import { describeStep } from "dabble/page";
import { Circle, CircleCheck, CircleX } from "lucide-react";
import { useShallow } from "zustand/react/shallow";
import { useSession } from "../playground";
import { STATUSES } from "../state/results";
import { Markdown } from "./Markdown";
import { choose, type Progress, useLesson } from "./player";
import { Rows, useCaption } from "./Rows";
import { useScrollTo } from "./useScrollTo";

interface Props {
  question: Question;
  reached: Progress;
  /** The learner is at this step, and not looking back at it. */
  active: boolean;
}

/** A trap has two choices, so one try settles it. */
export const isAnswered = ({ kind, choices }: Question, { chosen }: Progress): boolean =>
  chosen.some((choice) => kind === "trap" || choices[choice]?.right);

export function QuestionView({ question, reached, active }: Props) {
  const answered = isAnswered(question, reached);
  const last = question.choices[reached.chosen.at(-1) ?? -1];
  const isTrap = question.kind === "trap";
  const status = useScrollTo<HTMLDivElement>(active && last);

  return (
    <>
      <div className="lesson-card">
        <h4 className="lesson-label">{isTrap ? "Exam trap" : "Predict"}</h4>
        <Markdown text={question.ask} />
        <ul className="lesson-choices" aria-label="Answers" data-kind={question.kind}>
          {question.choices.map(({ text, right, why }, index) => {
            const chosen = reached.chosen.includes(index);
            const tone = right && answered ? "ok" : chosen ? "error" : undefined;
            const Icon = tone === "ok" ? CircleCheck : tone === "error" ? CircleX : Circle;
            const closed = answered || chosen || !active;
            return (
              <li key={index}>
                <button
                  type="button"
                  data-tone={tone}
                  aria-pressed={chosen}
                  aria-disabled={closed}
                  onClick={() => closed || choose(index)}
                >
                  <Icon aria-hidden />
                  <span>
                    <Markdown text={text} plain />
                  </span>
                </button>
                {answered && !right && !isTrap && (
                  <p className="muted">
                    <Markdown text={why} plain />
                  </p>
                )}
              </li>
            );
          })}
        </ul>
      </div>
      <div ref={status} role="status">
        {last && (
          <div className="lesson-note" data-tone={last.right ? "ok" : "warning"}>
            <strong>{last.right ? "Right." : isTrap ? "That is the trap." : "Not that one."}</strong>
            <Markdown text={last.why} />
          </div>
        )}
      </div>
      <div role="status">{reached.done && <Evidence question={question} reached={reached} active={active} />}</div>
    </>
  );
}

function Evidence({ question, reached, active }: Props) {
  const verdict = useLesson((state) => state.verdicts[reached.key]);
  const taken = useSession(useShallow(({ history }) => history.slice(reached.begun, reached.done)));
  const box = useScrollTo<HTMLDivElement>(active && verdict);
  const ran = question.run.some((step) => "dbt" in step);
  const command = ran ? lastCommand(taken) : undefined;
  const tables = Array.from(verdict?.findings.entries() ?? []).filter(([index]) => question.expect[index]?.query);
  const running = taken.some(({ state }) => state === "waiting" || state === "running");
  if (!command && tables.length === 0) return null;

  return (
    <div ref={box} className="lesson-evidence">
      <h4 className="lesson-label">What happened</h4>
      {command && <code>{describeStep(command.step)}</code>}
      {running ? <p className="muted">Running…</p> : command && <Results command={command} />}
      {tables.map(([index, finding]) => (
        <Found key={index} query={question.expect[index]?.query ?? ""} finding={finding} />
      ))}
      {verdict && !verdict.passed && (
        <p className="lesson-note" data-tone="warning">
          This is not the result that the answer describes, because an earlier step made this project differ from the
          lesson's. To see that result, reset the lesson from its menu.
        </p>
      )}
    </div>
  );
}

function Found({ query, finding: { result, found } }: { query: string; finding: Finding }) {
  const caption = useCaption(query);
  return result ? <Rows caption={caption} result={result} /> : <p>{found}</p>;
}

function Results({ command }: { command: TakenStep }) {
  const { outcome } = command;
  if (!outcome?.results.length) {
    return outcome?.ok ? (
      <p>It succeeded, and built nothing.</p>
    ) : (
      <pre className="lesson-error">{errorOf(command)}</pre>
    );
  }
  return (
    <ul className="lesson-results">
      {outcome.results.map((result) => (
        <li key={result.uniqueId} className="badge" data-tone={STATUSES[result.status].tone}>
          {nameOf(result)}: {result.status}
        </li>
      ))}
    </ul>
  );
}
