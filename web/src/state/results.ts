import type { Entry, NodeResult, Status } from "dabble/page";
import { create } from "zustand";
import { usePastSteps } from "./pastSteps";

interface Results {
  /** Each node's latest result, by unique id. */
  latest: ReadonlyMap<string, NodeResult>;
  /** The result that last wrote each file under target/run. */
  writers: ReadonlyMap<string, NodeResult>;
  running?: string;
}

export const useResults = create<Results>(() => ({ latest: new Map(), writers: new Map() }));

function collect(entries: Entry[]): void {
  const latest = new Map<string, NodeResult>();
  const writers = new Map<string, NodeResult>();
  let running: string | undefined;
  for (const { events, state } of entries) {
    // A stopped command was undone.
    if (state === "stopped") continue;
    for (const event of events) {
      if (event.type === "started" && state === "running") running = event.uniqueId;
      if (event.type !== "finished") continue;
      running = undefined;
      latest.set(event.result.uniqueId, event.result);
      if (event.result.runPath) writers.set(event.result.runPath, event.result);
    }
  }
  useResults.setState({ latest, writers, running });
}

/** Of the commands alone, as the history also changes with every keystroke. */
const signature = (entries: Entry[]): string =>
  entries.flatMap(({ id, step, state, events }) => ("dbt" in step ? [id, state, events.length] : [])).join();

usePastSteps.subscribe(({ entries }, before) => {
  if (signature(entries) !== signature(before.entries)) collect(entries);
});

export const STATUSES: Record<Status, { label: string; tone: "ok" | "warning" | "error" | "none" }> = {
  success: { label: "OK", tone: "ok" },
  pass: { label: "PASS", tone: "ok" },
  warn: { label: "WARN", tone: "warning" },
  "partial success": { label: "PARTIAL", tone: "warning" },
  fail: { label: "FAIL", tone: "error" },
  error: { label: "ERROR", tone: "error" },
  "runtime error": { label: "ERROR", tone: "error" },
  skipped: { label: "SKIP", tone: "none" },
  "no-op": { label: "NO-OP", tone: "none" },
};
