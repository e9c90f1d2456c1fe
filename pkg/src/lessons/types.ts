import type { NodeSummary, Outcome, QueryResult } from "../boundary.js";
import type { Scenario, Step } from "../scenario/types.js";

/** docs/lessons.md specifies the format. All prose is Markdown, and may be a stranger's. */
export interface Lesson {
  title: string;
  summary: string;
  /** lesson.md as it was written. */
  markdown: string;
  start: Scenario;
  parts: Part[];
}

/** The page calls this a step of the lesson. The code calls it a part, because `Step` is a step of a scenario. */
export type Part = Reading | Task | Question;

interface Scene {
  title: string;
  prose: string;
  /** Taken as the learner arrives. */
  setup: Step[];
  show: { file?: string; panel?: string };
}

export interface Reading extends Scene {
  kind: "reading";
}

export interface Task extends Scene {
  kind: "task";
  task: string;
  checks: Check[];
  mistakes: Mistake[];
  hint: string;
  solution: Step[];
  /** Other right solutions, which the checks must accept. */
  also: Step[][];
  done?: string;
}

/** A trap is a question whose title is a claim, and whose choices are true and false. */
export interface Question extends Scene {
  kind: "question" | "trap";
  ask: string;
  choices: { text: string; why: string; right?: boolean }[];
  /** The steps that show the answer. `expect` says what must be true after them. */
  run: Step[];
  expect: Condition[];
}

export type Cell = string | number | boolean | null;

/** A condition is met if every field that it has is met. */
export interface Condition {
  query?: string;
  rows?: Cell[][];
  /** Nodes that each of these reads, among others. */
  parents?: Record<string, string[]>;
  /** Nodes that are in the project, and switched off. */
  disabled?: string[];
  analyses?: string[];
  /** Nodes that are not in the project, or are switched off. */
  gone?: string[];
  // The rest are about the last dbt command.
  ok?: boolean;
  /** Exactly the models, seeds and snapshots that it built. */
  built?: string[];
  /** Statuses by node name. A name may end in *. The status "absent" means that no such node ran. */
  statuses?: Record<string, string>;
  typed?: string;
  logged?: string;
}

export interface Check extends Condition {
  goal: string;
  else: string;
}

export interface Mistake {
  when: Condition;
  say: string;
  /** A wrong attempt that must get this feedback. */
  try?: Step[];
}

/** A step that has run, with its result. */
export interface TakenStep {
  step: Step;
  outcome?: Outcome;
  error?: string;
}

/** Read-only access to the project and its warehouse, in a page's session or in a workspace. */
export interface ProjectReader {
  select(sql: string): Promise<QueryResult>;
  nodes(): Promise<NodeSummary[]>;
}
