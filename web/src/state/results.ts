import type { Diagnostic, Entry, NodeResult, Status } from "dabble/page";
import { create } from "zustand";
import { useAnswers } from "./analysis";
import { usePastSteps } from "./pastSteps";

/** A node that failed, and has not succeeded in the same target since. */
export interface Failure {
  entry: Entry;
  result: NodeResult;
  errors: Diagnostic[];
}

interface Results {
  /** The target that the page shows. It stays while the project cannot be read. */
  target?: string;
  /** Each node's latest result in that target, by unique id. */
  latest: ReadonlyMap<string, NodeResult>;
  /** The failures in every target. */
  failures: Failure[];
  /** The result that last wrote each file under target/run. */
  writers: ReadonlyMap<string, NodeResult>;
  running?: string;
}

export const useResults = create<Results>(() => ({ latest: new Map(), failures: [], writers: new Map() }));

function collect(): void {
  const target = useAnswers.getState().analysis?.target || useResults.getState().target;
  const latest = new Map<string, NodeResult>();
  const failures = new Map<string, Failure>();
  const writers = new Map<string, NodeResult>();
  let running: string | undefined;
  for (const entry of usePastSteps.getState().entries) {
    // A switch drops what was built, and what failed may now succeed.
    if ("warehouse" in entry.step) {
      latest.clear();
      failures.clear();
    }
    // A stopped command was undone.
    if (entry.state === "stopped") continue;
    // A batch's error comes while its node runs, and any other just after the node's result.
    let errors: Diagnostic[] = [];
    for (const event of entry.events) {
      if (event.type === "started") errors = [];
      if (event.type === "started" && entry.state === "running") running = event.uniqueId;
      if (event.type === "diagnostic" && event.diagnostic.severity === "error") errors.push(event.diagnostic);
      if (event.type !== "finished") continue;
      const { result } = event;
      running = undefined;
      if (result.target === target) latest.set(result.uniqueId, result);
      if (result.runPath) writers.set(result.runPath, result);
      // A hook has no start of its own.
      if (result.kind === "operation") errors = [];
      const key = `${result.target} ${result.uniqueId}`;
      if (hasFailed(result)) failures.set(key, { entry, result, errors });
      else errors = [];
      if (!hasFailed(result) && result.status !== "skipped") failures.delete(key);
    }
  }
  useResults.setState({ target, latest, failures: [...failures.values()], writers, running });
}

const hasFailed = ({ status }: NodeResult): boolean =>
  STATUSES[status].tone === "error" || status === "partial success";

/** Of the commands and switches alone, as the history also changes with every keystroke. */
const signature = (entries: Entry[]): string =>
  entries
    .flatMap(({ id, step, state, events }) => ("dbt" in step || "warehouse" in step ? [id, state, events.length] : []))
    .join();

usePastSteps.subscribe(({ entries }, before) => {
  if (signature(entries) !== signature(before.entries)) collect();
});
useAnswers.subscribe(({ analysis }) => {
  if (analysis?.target && analysis.target !== useResults.getState().target) collect();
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
