import type { Remote } from "comlink";
import type { Need, RunEvent } from "../boundary.js";
import { messageOf } from "../errors.js";
import { type Answers, applyMeetingNeeds } from "../needs.js";
import type { DuckDbFiles } from "../platform/duckdb-files.js";
import { changesBetween, executes } from "../scenario/state.js";
import type { Start } from "../scenario/types.js";
import { DisposableWorker, isCrash } from "./disposable-worker.js";
import type { Entry } from "./history.js";
import type { PageStepResult, RunApi } from "./run.worker.js";

export type Activity =
  { kind: "idle" } | { kind: "running" } | { kind: "querying" } | { kind: "replaying"; done: number; total: number };

/** What the player plays, and whom it tells. */
export interface PlayerHost {
  /** Undefined until a workspace is open. */
  wanted(): { start: Start; entries: Entry[] } | undefined;
  modules(): Promise<[core: WebAssembly.Module, duckdb: DuckDbFiles]>;
  meet(need: Need, remote: Remote<RunApi>, stopped: AbortSignal): Promise<Answers>;
  onEngine(failure: string | undefined): void;
  onActivity(activity: Activity): void;
  onStarted(entry: Entry): void;
  onEvents(entry: Entry, events: RunEvent[]): void;
  onFinished(entry: Entry, result: PageStepResult): void;
  onCrashed(entry: Entry, message: string): void;
  /** The warehouse has changed, and is now at the wanted step. */
  onCaughtUp(): void;
}

interface Query {
  work(remote: Remote<RunApi>): Promise<unknown>;
  resolve(value: unknown): void;
  reject(reason: unknown): void;
}

type RunWorker = DisposableWorker<RunApi>;

class Interrupted extends Error {}

/**
 * Keeps the run worker at the wanted step of the history. There is one mechanism: whatever the worker lacks is applied,
 * and if it holds a step that is no longer wanted, or has been thrown away, it starts again from the first.
 */
export class Player {
  readonly #host: PlayerHost;
  readonly #queries: Query[] = [];
  #worker: RunWorker | undefined;
  #held: { start: Start; entries: Entry[] } | undefined;
  #doing: { entry: Entry; start: Start; index: number } | Query | undefined;
  #playing = false;
  #woken = false;
  /** The step that the page was last told of. Coming back to it is no news, so a stopped query is not asked again. */
  #announced: { start: Start; last: number | undefined } | undefined;

  constructor(host: PlayerHost) {
    this.#host = host;
  }

  /** The entry that the worker is busy with. */
  get running(): Entry | undefined {
    return this.#doing && "entry" in this.#doing ? this.#doing.entry : undefined;
  }

  /** Call after any change to what is wanted. */
  wake(): void {
    const doing = this.#doing;
    const wanted = this.#host.wanted();
    if (doing && "entry" in doing && executes(doing.entry.step)) {
      if (wanted?.start !== doing.start || wanted.entries[doing.index]?.id !== doing.entry.id) this.#discardWorker();
    }
    this.#woken = true;
    if (!this.#playing) void this.#play();
  }

  /** Runs once every step has. */
  query<T>(work: (remote: Remote<RunApi>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#queries.push({ work, resolve, reject });
      this.wake();
    });
  }

  stopQuery(): void {
    if (this.#doing && "work" in this.#doing) this.#discardWorker();
  }

  #discardWorker(reason: Error = new Interrupted("The query was stopped.")): void {
    this.#worker?.end(reason);
  }

  async #play(): Promise<void> {
    this.#playing = true;
    try {
      while (this.#woken) {
        this.#woken = false;
        try {
          if (!this.#worker || this.#worker.ended) await this.#spawn();
          if (this.#worker && (await this.#advance(this.#worker))) this.#woken = true;
        } catch (error) {
          if (!(error instanceof Interrupted)) throw error;
          this.#woken = true;
        }
      }
    } catch (error) {
      // Trying again at once would fail again. The next thing that is asked for does try.
      this.#discardWorker();
      for (const query of this.#queries.splice(0)) query.reject(error);
      this.#host.onEngine(messageOf(error));
    }
    this.#playing = false;
    this.#host.onActivity({ kind: "idle" });
  }

  async #spawn(): Promise<void> {
    const restoring = this.#held !== undefined;
    this.#held = undefined;
    if (restoring) this.#reportReplay(0);
    const raw = new Worker(new URL("./run.worker.js", import.meta.url), { type: "module" });
    const worker: RunWorker = new DisposableWorker(raw);
    this.#worker = worker;
    raw.addEventListener("message", ({ data }: MessageEvent<{ runEvents?: RunEvent[] }>) => {
      if (data.runEvents && !worker.ended && this.running) this.#host.onEvents(this.running, data.runEvents);
    });
    const [core, duckdb] = await this.#host.modules();
    await worker.call((remote) => remote.start(core, duckdb));
    this.#host.onEngine(undefined);
  }

  /** Does the next thing, and says whether there was one. */
  async #advance(worker: RunWorker): Promise<boolean> {
    const wanted = this.#host.wanted();
    if (!wanted) return false;
    const { start, entries } = wanted;
    const held = this.#held;
    if (held?.start !== start || held.entries.some(({ id }, index) => entries[index]?.id !== id)) {
      this.#reportReplay(0);
      await worker.call((remote) => remote.open(start));
      this.#held = { start, entries: [] };
      return true;
    }

    const count = held.entries.length;
    const [was, is] = [held.entries[count - 1], entries[count - 1]];
    const next = entries[count];
    const query = this.#queries[0];
    if (was && is && was.step !== is.step && "write" in was.step && "write" in is.step) {
      // Further edits have folded into the last step since it was applied.
      const write = changesBetween(was.step.write, is.step.write);
      held.entries[count - 1] = is;
      await worker.call((remote) => remote.apply({ write }, false));
    } else if (next) {
      await this.#apply(worker, held, next);
    } else {
      const last = entries.findLast(({ step }) => !("write" in step))?.id;
      if (this.#announced?.start !== start || this.#announced.last !== last) {
        this.#announced = { start, last };
        this.#host.onCaughtUp();
        return true;
      }
      if (!query) return false;
      this.#queries.shift();
      await this.#answer(worker, query);
    }
    return true;
  }

  async #apply(worker: RunWorker, held: { start: Start; entries: Entry[] }, entry: Entry): Promise<void> {
    const index = held.entries.length;
    const runs = executes(entry.step) && !entry.step.stopped;
    // An entry that has its result keeps it, so restoring the warehouse leaves the log as it is.
    const reports = runs && entry.state !== "done" && entry.state !== "failed";
    this.#doing = { entry, start: held.start, index };
    if (entry.request !== undefined) this.#host.onActivity({ kind: "running" });
    else if (runs) this.#reportReplay(index);
    if (reports) this.#host.onStarted(entry);
    try {
      const result = await worker.call((remote) =>
        applyMeetingNeeds(
          entry.step,
          (step) => remote.apply(step, reports),
          (need) => this.#host.meet(need, remote, worker.signal),
        ),
      );
      this.#doing = undefined;
      held.entries.push(entry);
      if (reports) this.#host.onFinished(entry, result);
    } catch (error) {
      this.#doing = undefined;
      if (error instanceof Interrupted || !runs) throw error;
      this.#discardWorker();
      this.#host.onCrashed(entry, messageOf(error));
    }
  }

  async #answer(worker: RunWorker, query: Query): Promise<void> {
    this.#doing = query;
    this.#host.onActivity({ kind: "querying" });
    try {
      query.resolve(await worker.call(query.work));
    } catch (error) {
      if (isCrash(error)) this.#discardWorker();
      query.reject(error);
    }
    this.#doing = undefined;
  }

  #reportReplay(done: number): void {
    this.#host.onActivity({ kind: "replaying", done, total: this.#host.wanted()?.entries.length ?? 0 });
  }
}
