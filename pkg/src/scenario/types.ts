import type { GitHubAnswer } from "../boundary.js";

/** Files by path. Bytes are for what is not UTF-8 text. */
export type Files = Record<string, string | Uint8Array>;
/** null deletes. */
export type Changes = Record<string, string | Uint8Array | null>;
export type Env = Record<string, string>;
/** The SQL type of now(): TIMESTAMPTZ as in dbt, or TIMESTAMP where DuckDB has no ICU extension. */
export type ClockType = "timestamp" | "timestamptz";

/** A project and all that was done to it. docs/scenarios.md specifies the format. */
export interface Scenario extends Start {
  version: 1;
  title?: string;
  about?: string;
  steps: Step[];
  view?: View;
  /** Of the tables, at the step that `view` names or else after the last. */
  digest?: string;
  /** Carried along unread, for tools built on scenarios. */
  meta?: Record<string, unknown>;
}

/** What the first step finds. */
export interface Start {
  files: Files;
  /** UTC, as "2024-07-10 12:00:00". */
  now: string;
  env?: Env;
  seed?: number;
  clockType?: ClockType;
}

export interface DbtAction {
  dbt: string;
  mentions?: string[];
  /** The package-lock.yml that this `dbt deps` wrote, so that a replay gets the same versions. */
  lock?: string;
  /** What GitHub answered it. Like `wrote`, this stays on the device: no link or file holds it. */
  answers?: Record<string, GitHubAnswer>;
  /** Its changes to the project's files. */
  wrote?: Changes;
}

export type Action =
  | DbtAction
  | { sql: string }
  | { query: string }
  | { read: string }
  | { write: Changes }
  | { clock: string }
  | { target: string | null }
  | { env: Record<string, string | null> };

export type Step = Action & {
  /** The clock from this step on. */
  at?: string;
  note?: string;
  /** The step is meant to fail. */
  fails?: boolean;
  /** The step never finished and left no trace, so a replay passes over it. */
  stopped?: boolean;
  /** Of the step's result. */
  digest?: string;
};

export interface View {
  file?: string;
  panel?: string;
  relation?: string;
  /** How many steps have happened. Default: all. */
  step?: number;
}
