import type { Remote } from "comlink";
import { applyMeetingNeeds } from "../needs.js";
import type { Start } from "../scenario/types.js";
import { REPLAY_STOPPED, type ReplayWorkspace } from "../snapshot-lens.js";
import { DisposableWorker } from "./disposable-worker.js";
import type { PlayerHost } from "./player.js";
import type { Inspections } from "./questions.js";
import type { RunApi } from "./run.worker.js";

/** Extra run workers for a lens's replay, so that it does not change the user's warehouse or delay a command. */
export class ReplayWorkers {
  readonly #host: Pick<PlayerHost, "modules" | "meet">;
  readonly #onChange: () => void;
  /** A way to end each call that is under way. */
  readonly #calls = new Set<() => void>();

  /** `onChange` is told when `busy` may have changed. */
  constructor(host: Pick<PlayerHost, "modules" | "meet">, onChange: () => void) {
    this.#host = host;
    this.#onChange = onChange;
  }

  get busy(): boolean {
    return this.#calls.size > 0;
  }

  /** Ends the workers that are busy, and frees their memory. */
  stop(): void {
    for (const end of this.#calls) end();
  }

  async open(start: Start): Promise<ReplayWorkspace> {
    const [core, duckdb] = await this.#host.modules();
    const raw = new Worker(new URL("./run.worker.js", import.meta.url), { type: "module" });
    const worker = new DisposableWorker<RunApi>(raw);
    const close = () => worker.end(new Error(REPLAY_STOPPED));
    const call = <T>(work: (remote: Remote<RunApi>) => Promise<T>) => this.#watch(worker.call(work), close);
    try {
      await call((remote) => remote.start(core, duckdb).then(() => remote.open(start)));
    } catch (error) {
      close();
      throw error;
    }
    return {
      close,
      applyAndRecord: (step, ...subject) =>
        call(async (remote) => {
          await remote.studySnapshot(...subject);
          await applyMeetingNeeds(
            step,
            (step) => remote.apply(step, false),
            (need) => this.#host.meet(need, remote, worker.signal),
          );
        }),
      inspect: (name, ...args) =>
        call((remote) => remote.inspect(name, args)) as Promise<Inspections[typeof name]["answer"]>,
    };
  }

  #watch<T>(call: Promise<T>, end: () => void): Promise<T> {
    const endThisCall = () => end();
    this.#calls.add(endThisCall);
    this.#onChange();
    // A moment later, so that a replay stays busy from one step to the next.
    const release = () => setTimeout(() => this.#calls.delete(endThisCall) && this.#onChange());
    call.then(release, release);
    return call;
  }
}
