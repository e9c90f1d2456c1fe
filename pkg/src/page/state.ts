import type { ClockType, EarlierText, Env, Files, Scenario, View, WarehouseName } from "../scenario/types.js";
import type { Timeline } from "./history.js";
import type { Guard, PendingNeed } from "./need-resolver.js";
import type { Activity } from "./player.js";

export interface SessionState extends Timeline {
  /** 0 until the first workspace is open. Goes up when another opens. */
  opened: number;
  /** How many changes the user has made since this workspace opened. Changing the view and replaying do not count. */
  edits: number;
  /** Goes up when the files change by anything but an edit, such as a rewind or a switch to another history. */
  jumps: number;
  earlierTexts: EarlierText[];
  consoleText: string;
  /** The files at `position`. So are `env`, `target`, `warehouse` and `clock`. */
  files: Files;
  /** The keys of `files`: the same array until a file comes or goes. */
  paths: string[];
  env: Env;
  target: string | undefined;
  /** The warehouse that was chosen. Undefined leaves it to the profile, and `ask("warehouseChoice")` then tells which. */
  warehouse: WarehouseName | undefined;
  /** The clock for the next step. Undefined means real time. */
  clock: string | undefined;
  /** Goes up whenever answers of `ask` may have changed. */
  revision: number;
  /** Goes up when tables may have changed, and are ready to read. */
  warehouseRevision: number;
  activity: Activity;
  pendingNeed?: PendingNeed;
  /** The actions for which this workspace must still ask the user's permission. */
  guards?: Guard[];
  engine:
    | { kind: "loading"; loaded: number; total: number }
    | { kind: "ready"; extensions: string[] }
    | { kind: "failed"; message: string };
  view: View;
  /** The replay of a shared scenario gave tables that differ from its sender's. */
  tablesDiffer: boolean;
}

/** The part of a workspace that no step changes. */
export type Origin = Omit<Scenario, "steps" | "view" | "digest" | "backup"> & { clockType: ClockType };

/** A workspace as the library keeps it. */
export interface WorkspaceData extends Timeline {
  origin: Origin;
  earlierTexts: EarlierText[];
  consoleText: string;
  view: View;
  realTime: boolean;
  guards?: Guard[];
  /** The expected digest of the tables at `position`. */
  digest?: string;
}
