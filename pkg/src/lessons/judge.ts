import { executes } from "../scenario/state.js";
import { evaluate, type Finding } from "./conditions.js";
import type { Condition, ProjectReader, Question, TakenStep, Task } from "./types.js";

export interface Verdict {
  passed: boolean;
  /** One for each check, or for each thing that a question expects. */
  findings: Finding[];
  /** What to tell a learner who has not passed. */
  feedback?: Feedback;
}

export interface Feedback {
  /** Markdown. */
  say: string;
  /** The error of a command that failed, as plain text. */
  error?: string;
  /** The check whose finding shows what is wrong. */
  check?: number;
}

/** `taken` holds the steps since the learner came to this part. */
export async function judge(part: Task | Question, reader: ProjectReader, taken: TakenStep[]): Promise<Verdict> {
  const findings: Finding[] = [];
  for (const condition of part.kind === "task" ? part.checks : part.expect) {
    findings.push(await evaluate(condition, reader, taken));
  }
  const unmet = findings.findIndex(({ holds }) => !holds);
  if (unmet < 0 || part.kind !== "task") return { passed: unmet < 0, findings };
  return { passed: false, findings, feedback: await feedbackOn(part, unmet, reader, taken) };
}

/**
 * Reports the most direct cause first. Wrong rows say little if the last edit has not run or the last command failed.
 */
async function feedbackOn(task: Task, unmet: number, reader: ProjectReader, taken: TakenStep[]): Promise<Feedback> {
  const last = taken.findLast(({ step }) => executes(step) || "write" in step);
  if (!last)
    return { say: "Nothing has run in this step yet. Run a command, and the checks will look at its results." };
  if ("write" in last.step) {
    return { say: "Your last edit has not run yet. An edit does not change the warehouse until you run a command." };
  }

  const error = errorOf(last);
  for (const { when, say } of task.mistakes) {
    // After an error the tables are those of an earlier attempt, so only a mistake that expects one applies.
    if ((!error || expectsError(when)) && (await evaluate(when, reader, taken)).holds) return { say };
  }
  if (error) return { say: "That failed. The run log has the details.", error };
  return { say: task.checks[unmet]?.else ?? "", check: unmet };
}

const expectsError = ({ ok, statuses = {} }: Condition): boolean =>
  ok === false || Object.values(statuses).includes("error");

/** Why a step failed. A test that finds rows has done its job, and is no error. */
export function errorOf({ error, outcome }: TakenStep): string | undefined {
  if (!outcome || outcome.ok) return error;
  const { results, diagnostics, log } = outcome;
  const broken = results.find(({ status }) => status === "error");
  if (!broken && results.length > 0) return undefined;
  const cause = diagnostics.find(({ severity }) => severity === "error");
  if (!cause) return broken?.message ?? log;
  return [cause.span && `${cause.span.path}, line ${cause.span.line}:`, cause.message, cause.hint]
    .filter(Boolean)
    .join("\n");
}
