// Plays a lesson without a page, to test the lesson or to mark a learner's work. A lesson may come from a stranger, and
// Python is not sandboxed, so Python models run only if `python` is true.
import * as check from "../arguments.js";
import { describeStep, executes } from "../scenario/state.js";
import type { Scenario, Step } from "../scenario/types.js";
import { openWorkspace } from "../workspace.js";
import * as checkLesson from "./arguments.js";
import { type Mark, markWork } from "./hand-in.js";
import { judge, type Verdict } from "./judge.js";
import type { Lesson, ProjectReader, Question, TakenStep, Task } from "./types.js";

interface LessonRunner extends ProjectReader {
  take(steps: Step[]): Promise<(TakenStep & { ok: boolean })[]>;
}

/** Plays the lesson, and lists each check, solution or answer that does not behave as the lesson says. */
export async function lessonFaults(lesson: Lesson, python = false): Promise<string[]> {
  lesson = check.argument("lesson", checkLesson.lesson, lesson);
  check.argument("python", check.flag, python);
  const faults: string[] = [];
  const report = (index: number, found: string[]) =>
    faults.push(...found.map((fault) => `Step ${index + 1}: ${fault}`));
  const tasks: { index: number; task: Task; before: Scenario }[] = [];

  await withRunner(lesson.start, python, async (runner) => {
    faults.push(...unexpectedResults(await runner.take(lesson.start.steps)).map((fault) => `start.yml: ${fault}`));
    const past = [...lesson.start.steps];
    for (const [index, part] of lesson.parts.entries()) {
      report(index, unexpectedResults(await runner.take(part.setup)));
      past.push(...part.setup);
      if (part.kind === "reading") continue;

      if (part.kind === "task") {
        if ((await judge(part, runner, [])).passed) report(index, ["its checks pass before its solution."]);
        tasks.push({ index, task: part, before: { ...lesson.start, steps: [...past] } });
      }
      const steps = part.kind === "task" ? part.solution : part.run;
      const taken = await runner.take(steps);
      past.push(...steps);
      report(index, [...unexpectedResults(taken), ...unmetConditions(part, await judge(part, runner, taken))]);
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
  return withRunner(handIn, python, (runner) => {
    const taken: TakenStep[] = [];
    return markWork(lesson, handIn.steps, runner, async (position) => {
      taken.push(...(await runner.take(handIn.steps.slice(taken.length, position))));
      return taken;
    });
  });
}

/** Runs the steps of `before`, then the attempt, and then the task's checks. */
export async function judgeAttempt(task: Task, before: Scenario, attempt: Step[], python = false): Promise<Verdict> {
  task = check.argument("task", checkLesson.task, task);
  before = check.argument("before", check.scenario, before);
  attempt = check.argument("attempt", check.steps, attempt);
  check.argument("python", check.flag, python);
  return withRunner(before, python, async (runner) => {
    await runner.take(before.steps);
    return judge(task, runner, await runner.take(attempt));
  });
}

async function attemptFaults(task: Task, before: Scenario, python: boolean): Promise<string[]> {
  const faults: string[] = [];
  for (const [index, attempt] of task.also.entries()) {
    const verdict = await judgeAttempt(task, before, attempt, python);
    faults.push(...unmetConditions(task, verdict).map((fault) => `with other solution ${index + 1}, ${fault}`));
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

function unexpectedResults(taken: (TakenStep & { ok: boolean })[]): string[] {
  return taken
    .filter(({ step, ok }) => executes(step) && ok === Boolean(step.fails))
    .map(({ step, ok, error, outcome }) =>
      ok
        ? `\`${describeStep(step)}\` has \`fails: true\`, and succeeded.`
        : `\`${describeStep(step)}\` failed, and has no \`fails: true\`.\n${error ?? outcome?.log}`,
    );
}

function unmetConditions(part: Task | Question, { findings }: Verdict): string[] {
  return findings.flatMap(({ holds, result, found }, index) => {
    const what = `${part.kind === "task" ? "check" : "expectation"} ${index + 1} does not hold.`;
    return holds ? [] : [[what, found, result && `It found ${JSON.stringify(result.rows)}`].filter(Boolean).join(" ")];
  });
}

async function withRunner<T>(start: Scenario, python: boolean, work: (runner: LessonRunner) => Promise<T>): Promise<T> {
  const workspace = await openWorkspace({ ...start, offline: true, python });
  try {
    return await work({
      select: (sql) => workspace.select(sql, { dialect: "duckdb" }),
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
