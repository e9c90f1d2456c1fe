import { applyMeetingNeeds } from "../needs.js";
import type { Start } from "../scenario/types.js";
import type { Scratch } from "../snapshot-lens.js";
import { DisposableWorker } from "./disposable-worker.js";
import type { Stage } from "./player.js";
import type { Inspections } from "./questions.js";
import type { RunApi } from "./run.worker.js";

/** A second run worker, so that a replay neither touches the user's warehouse nor keeps a command waiting. */
export async function openScratch(start: Start, stage: Pick<Stage, "modules" | "meet">): Promise<Scratch> {
  const [core, duckdb] = await stage.modules();
  const raw = new Worker(new URL("./run.worker.js", import.meta.url), { type: "module" });
  const worker = new DisposableWorker<RunApi>(raw);
  const close = () => worker.end(new Error("The replay was stopped."));
  try {
    await worker.call((remote) => remote.start(core, duckdb).then(() => remote.open(start)));
  } catch (error) {
    close();
    throw error;
  }
  return {
    close,
    study: (snapshot, index, step) =>
      worker.call(async (remote) => {
        await remote.studySnapshot(snapshot, index);
        await applyMeetingNeeds(
          step,
          (step) => remote.apply(step, false),
          (need) => stage.meet(need, remote, worker.signal),
        );
      }),
    inspect: (name, ...args) =>
      worker.call((remote) => remote.inspect(name, args)) as Promise<Inspections[typeof name]["answer"]>,
  };
}
