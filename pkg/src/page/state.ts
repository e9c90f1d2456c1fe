import type { ClockType, Env, Files, Scenario, Step, View } from "../scenario/types.js";
import type { Errand, Guard } from "./errands.js";
import type { Timeline } from "./history.js";
import type { Activity } from "./player.js";

export interface SessionState extends Timeline {
  /** 0 until the first workspace is open. Goes up when another opens. */
  opened: number;
  /** How many changes the user has made since this workspace opened. Looking around and replaying are none. */
  edits: number;
  /** As at `position`, like `env`, `target` and `clock`. */
  files: Files;
  /** The keys of `files`: the same array until a file comes or goes. */
  paths: string[];
  env: Env;
  target: string | undefined;
  /** What the next step will get. Undefined: real time. */
  clock: string | undefined;
  /** Goes up whenever answers of `ask` may have changed. */
  revision: number;
  /** Goes up when tables may have changed, and are ready to read. */
  warehouseRevision: number;
  queue: { id: number; step: Step }[];
  activity: Activity;
  errand?: Errand;
  /** What this workspace must still ask before it does. */
  guards?: Guard[];
  engine:
    | { kind: "loading"; loaded: number; total: number }
    | { kind: "ready"; extensions: string[] }
    | { kind: "failed"; message: string };
  view: View;
  /** The replay of a shared scenario left other tables than its sender had. */
  tablesDiffer: boolean;
}

/** The part of a workspace that no step changes. */
export type Origin = Omit<Scenario, "steps" | "view" | "digest"> & { clockType: ClockType };

/** A workspace as the library keeps it. */
export interface Work extends Timeline {
  origin: Origin;
  view: View;
  realTime: boolean;
  guards?: Guard[];
  /** What the tables should come to at `position`. */
  digest?: string;
}
