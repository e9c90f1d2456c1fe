// The timeline, as immutable values.
import type { Outcome, QueryResult, RunEvent } from "../boundary.js";
import { addSeconds } from "../scenario/clock.js";
import { clockAt, executes } from "../scenario/state.js";
import type { Step } from "../scenario/types.js";

/** A step, and what came of it here. */
export interface Entry {
  /** The same id always means the same step after the same steps. */
  id: number;
  step: Step;
  state: "waiting" | "running" | "done" | "failed" | "stopped";
  events: RunEvent[];
  outcome?: Outcome;
  rows?: QueryResult;
  truncated?: boolean;
  error?: string;
  /** Its result is not the one that the step records. */
  differs?: boolean;
  /** It has been seen to end on this device. */
  proven?: boolean;
}

export interface Timeline {
  history: Entry[];
  /** How many of the entries have happened. */
  position: number;
  /** Whole histories that were left by carrying on from their past. */
  futures: Entry[][];
}

export const STOPPED = "This step was stopped before it finished, and left no trace.";

export function newEntry(id: number, step: Step): Entry {
  if (!executes(step)) return { id, step, state: "done", events: [] };
  return step.stopped
    ? { id, step, state: "stopped", events: [], error: STOPPED }
    : { id, step, state: "waiting", events: [] };
}

/** Adds an entry at the position. Whatever lay after it is kept as a future. */
export function append({ history, position, futures }: Timeline, entry: Entry): Timeline {
  return {
    history: [...history.slice(0, position), entry],
    position: position + 1,
    futures: position < history.length ? [history, ...futures] : futures,
  };
}

/** The last entry, if a further edit may fold into it. */
export function openEdit({ history, position, futures }: Timeline): Entry | undefined {
  const last = history[position - 1];
  if (!last || position < history.length || !("write" in last.step)) return undefined;
  return futures.some((future) => future[position - 1]?.id === last.id) ? undefined : last;
}

/** The clock after these entries, and the one for the next step: a second later after a command. */
export function clocksAfter(startedAt: string, entries: Entry[]): { last: string; next: string } {
  let [last, ticks] = [startedAt, false];
  for (const { step } of entries) {
    const now = clockAt(step, last);
    ticks = "dbt" in step || (ticks && now === last && !("clock" in step));
    last = now;
  }
  return { last, next: ticks ? addSeconds(last, 1) : last };
}
