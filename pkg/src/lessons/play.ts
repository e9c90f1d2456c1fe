// Lessons played on a workspace, with no page: to prove one sound, or to mark a learner's work.
// A lesson may be a stranger's, and Python is not sandboxed, so its models run only where `python` says so.
import * as check from "../arguments.js";
import { describeStep, executes } from "../scenario/state.js";
import type { Scenario, Step } from "../scenario/types.js";
import { openWorkspace } from "../workspace.js";
import * as checkLesson from "./arguments.js";
import { type Mark, markWork } from "./hand-in.js";
import { judge, type Verdict } from "./judge.js";
import type { Bench, Lesson, Question, Taken, Task } from "./types.js";

interface Stage extends Bench {
  take(steps: Step[]): Promise<(Taken & { ok: boolean })[]>;
}

/** Every way in which the lesson is not what it says. None means that it is sound. */
export async function lessonFaults(lesson: Lesson, python = false): Promise<string[]> {
  lesson = check.argument("lesson", checkLesson.lesson, lesson);
  check.argument("python", check.flag, python);
  const faults: string[] = [];
  const report = (index: number, found: string[]) =>
    faults.push(...found.map((fault) => `Step ${index + 1}: ${fault}`));
  const tasks: { index: number; task: Task; before: Scenario }[] = [];

  await onStage(lesson.start, python, async (stage) => {
    faults.push(...surprises(await stage.take(lesson.start.steps)).map((fault) => `start.yml: ${fault}`));
    const past = [...lesson.start.steps];
    for (const [index, part] of lesson.parts.entries()) {
      report(index, surprises(await stage.take(part.setup)));
      past.push(...part.setup);
      if (part.kind === "reading") continue;

      if (part.kind === "task") {
        if ((await judge(part, stage, [])).passed) report(index, ["its checks pass before its solution."]);
        tasks.push({ index, task: part, before: { ...lesson.start, steps: [...past] } });
      }
      const steps = part.kind === "task" ? part.solution : part.run;
      const taken = await stage.take(steps);
      past.push(...steps);
      report(index, [...surprises(taken), ...unmet(part, await judge(part, stage, taken))]);
    }
  });
  // Each attempt starts from the beginning, now that the first workspace has given its engine back.
  for (const { index, task, before } of tasks) report(index, await attemptFaults(task, before, python));
  return faults;
}

/** Marks a hand-in by the given lesson's checks, whatever lesson the hand-in itself carries. */
export async function markHandIn(lesson: Lesson, handIn: Scenario, python = false): Promise<Mark[]> {
  lesson = check.argument("lesson", checkLesson.lesson, lesson);
  handIn = check.argument("handIn", check.scenario, handIn);
  check.argument("python", check.flag, python);
  return onStage(handIn, python, (stage) => {
    const taken: Taken[] = [];
    return markWork(lesson, handIn.steps, stage, async (position) => {
      taken.push(...(await stage.take(handIn.steps.slice(taken.length, position))));
      return taken;
    });
  });
}

/** What the checks make of an attempt at a task, after the steps of `before`. */
export async function judgeAttempt(task: Task, before: Scenario, attempt: Step[], python = false): Promise<Verdict> {
  task = check.argument("task", checkLesson.task, task);
  before = check.argument("before", check.scenario, before);
  attempt = check.argument("attempt", check.steps, attempt);
  check.argument("python", check.flag, python);
  return onStage(before, python, async (stage) => {
    await stage.take(before.steps);
    return judge(task, stage, await stage.take(attempt));
  });
}

async function attemptFaults(task: Task, before: Scenario, python: boolean): Promise<string[]> {
  const faults: string[] = [];
  for (const [index, attempt] of task.also.entries()) {
    const verdict = await judgeAttempt(task, before, attempt, python);
    faults.push(...unmet(task, verdict).map((fault) => `with other solution ${index + 1}, ${fault}`));
  }
  for (const [index, { say, try: attempt }] of task.mistakes.entries()) {
    const verdict = attempt && (await judgeAttempt(task, before, attempt, python));
    if (verdict?.passed) faults.push(`mistake ${index + 1} passes the checks.`);
    else if (verdict && verdict.feedback?.say !== say) {
      faults.push(
        `mistake ${index + 1} gets other feedback: ${verdict.feedback?.say} ${verdict.feedback?.error ?? ""}`,
      );
    }
  }
  return faults;
}

function surprises(taken: (Taken & { ok: boolean })[]): string[] {
  return taken
    .filter(({ step, ok }) => executes(step) && ok === Boolean(step.fails))
    .map(({ step, ok, error, outcome }) =>
      ok
        ? `\`${describeStep(step)}\` has \`fails: true\`, and succeeded.`
        : `\`${describeStep(step)}\` failed, and has no \`fails: true\`.\n${error ?? outcome?.log}`,
    );
}

function unmet(part: Task | Question, { findings }: Verdict): string[] {
  return findings.flatMap(({ holds, result, found }, index) => {
    const what = `${part.kind === "task" ? "check" : "expectation"} ${index + 1} does not hold.`;
    return holds ? [] : [[what, found, result && `It found ${JSON.stringify(result.rows)}`].filter(Boolean).join(" ")];
  });
}

async function onStage<T>(start: Scenario, python: boolean, work: (stage: Stage) => Promise<T>): Promise<T> {
  const workspace = await openWorkspace({ ...start, offline: true, python });
  try {
    return await work({
      select: (sql) => workspace.select(sql),
      nodes: async () => (await workspace.analyze()).nodes,
      async take(steps) {
        const taken = [];
        for (const step of steps) taken.push({ step, ...(await workspace.apply(step)) });
        return taken;
      },
    });
  } finally {
    await workspace.close();
  }
}
