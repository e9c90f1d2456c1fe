import type { Remote } from "comlink";
import { extensions } from "../../duckdb/extensions.js";
import type { QueryResult, RunEvent } from "../boundary.js";
import { abandonedOutcome } from "../errors.js";
import { executes } from "../scenario/state.js";
import type { Step } from "../scenario/types.js";
import { SnapshotLens } from "../snapshot-lens.js";
import type { Relation } from "../warehouse/catalog.js";
import { Downloads } from "./downloads.js";
import { Errands } from "./errands.js";
import { FRAME_MS } from "./event-batches.js";
import { type Entry, newEntry, STOPPED } from "./history.js";
import { Language } from "./language.js";
import type { LanguageApi } from "./language.worker.js";
import { type Activity, Player, type Stage } from "./player.js";
import type { Inspections, Questions } from "./questions.js";
import { Recorder } from "./recorder.js";
import type { PageStepResult } from "./run.worker.js";
import { Scratches } from "./scratch.js";
import type { Work } from "./state.js";

const PROGRESS_MS = 200;

/** The page's one way to the engine. It holds the scenario, so it outlives both of its workers. */
export class Session extends Recorder {
  readonly #downloads = new Downloads((loaded, total) => this.update({ engine: { kind: "loading", loaded, total } }));
  readonly #language = new Language(this.#downloads.core);
  /** Whoever waits for a queued or running command, by its id. */
  readonly #callers = new Map<number, (entry: Entry) => void>();
  #events: RunEvent[] = [];
  #activityShown = 0;
  #expected: { digest: string; position: number } | undefined;

  readonly #errands = new Errands({
    isGuarded: (guard) => this.snapshot().guards?.includes(guard) ?? false,
    show: (errand) => this.update({ errand }),
  });

  /** What any run worker is given. */
  readonly #supplies: Pick<Stage, "modules" | "meet"> = {
    modules: () => Promise.all([this.#downloads.core(), this.#downloads.duckdb()]),
    meet: (...args) => this.#errands.meet(...args),
  };

  readonly #scratches = new Scratches(this.#supplies, () => this.#showActivity());
  #playerActivity: Activity = { kind: "idle" };

  readonly #player = new Player({
    wanted: () => {
      const { opened, history, position } = this.snapshot();
      return opened > 0 ? { start: this.origin, entries: history.slice(0, position) } : undefined;
    },
    dequeue: () => this.#dequeue(),
    ...this.#supplies,
    onEngine: (failure) => this.#engineChanged(failure),
    onActivity: (activity) => {
      this.#playerActivity = activity;
      this.#showActivity();
    },
    onStarted: ({ id }) => {
      this.#events = [];
      this.#change(id, (entry) => ({ ...entry, state: "running", events: [] }));
    },
    onEvents: (entry, events) => this.#collect(entry.id, events),
    onFinished: (entry, result) => this.#finish(entry.id, result),
    onCrashed: (entry, message) => this.#abandon(entry.id, message),
    onCaughtUp: () => this.#caughtUp(),
  });

  constructor() {
    super();
    this.#player.wake();
  }

  override open(work: Work): void {
    for (const { id } of this.snapshot().queue) this.cancel(id);
    for (const { id, step } of this.snapshot().history) this.#tell({ ...newEntry(id, step), state: "stopped" });
    this.#expected = work.digest ? { digest: work.digest, position: work.position } : undefined;
    super.open(work);
  }

  /** Recorded. Waits its turn, and resolves however it ends. */
  dbt(commandLine: string): Promise<Entry> {
    return this.#enqueue({ dbt: commandLine });
  }

  /** Recorded, like `dbt`. */
  sql(sql: string): Promise<Entry> {
    return this.#enqueue({ sql });
  }

  /** Records steps all at once, so that a reload finds all of them or none. They then run in their turn. */
  append(steps: Step[]): void {
    for (const step of steps) this.record(step);
  }

  /** Ends what is running at once. A replay that only restores steps which have ended before is left to finish. */
  stop(): void {
    this.#scratches.stop();
    const running = this.#player.running;
    if (running && executes(running.step) && !running.proven) this.#abandon(running.id, STOPPED);
    else this.#player.stopQuery();
  }

  /** Says yes to what the running command is asking, for good in this workspace. */
  allow(): void {
    const { errand, guards } = this.snapshot();
    if (!errand?.asking) return;
    this.update({ guards: guards?.filter((guard) => guard !== errand.need.kind) });
    this.#errands.agree();
  }

  cancel(queuedId: number, reason = "Cancelled before it ran."): void {
    const { queue } = this.snapshot();
    const queued = queue.find(({ id }) => id === queuedId);
    if (!queued) return;
    this.update({ queue: queue.filter((other) => other !== queued) });
    this.#tell({ ...queued, state: "stopped", events: [], error: reason });
  }

  /** Any of core's methods that ends in a moment, on the files as they are now. */
  ask<Name extends keyof Questions>(name: Name, ...args: Questions[Name]["args"]): Promise<Questions[Name]["answer"]> {
    // On real time, a clock that moved with every keystroke would keep core from reusing its work.
    const now = this.snapshot().clock ?? `${this.now().slice(0, 16)}:00`;
    const moment = { now, seed: this.origin.seed ?? 0 };
    return this.withCore((core) => core.ask(name, args, moment)) as Promise<Questions[Name]["answer"]>;
  }

  /** The language worker itself, for the parts of core that belong to no project. */
  withCore<T>(work: (core: Remote<LanguageApi>) => Promise<T>): Promise<T> {
    return this.#language.call(this.snapshot(), work);
  }

  /** Any of core's methods that ends in a moment and a warehouse. Unrecorded, so it must change nothing. */
  inspect<Name extends keyof Inspections>(
    name: Name,
    ...args: Inspections[Name]["args"]
  ): Promise<Inspections[Name]["answer"]> {
    const answer = this.#player.query((remote) => remote.inspect(name, args, this.now()));
    return answer as Promise<Inspections[Name]["answer"]>;
  }

  /** `name` is a snapshot's name or unique id. */
  snapshotLens(name: string): SnapshotLens {
    const played = async () => {
      const { history, position } = this.snapshot();
      return { start: this.origin, steps: history.slice(0, position).map(({ step }) => step) };
    };
    return new SnapshotLens(
      {
        inspect: (method, ...args) => this.inspect(method, ...args),
        // In turn, so that every step has been seen to end.
        played: () => this.#player.query(played),
        openScratch: (start) => this.#scratches.open(start),
      },
      name,
    );
  }

  /** One SELECT, unrecorded. Any other statement is refused. */
  query(select: string): Promise<QueryResult> {
    return this.#player.query((remote) => remote.select(select, this.now()));
  }

  catalog(): Promise<Relation[]> {
    return this.#player.query((remote) => remote.catalog());
  }

  /** A file as the last command left it, such as one under target/. */
  read(path: string): Promise<string | undefined> {
    return this.#player.query((remote) => remote.read(path));
  }

  artifacts(): Promise<string[]> {
    return this.#player.query((remote) => remote.artifacts());
  }

  digestTables(): Promise<string> {
    return this.#player.query((remote) => remote.digestTables());
  }

  protected override timelineChanged(): void {
    const { history, position } = this.snapshot();
    for (const id of this.#callers.keys()) {
      const queued = this.snapshot().queue.some((other) => other.id === id);
      if (queued || history.slice(0, position).some((entry) => entry.id === id)) continue;
      const left = [history, ...this.snapshot().futures].flat().find((entry) => entry.id === id);
      if (left) this.#tell({ ...left, state: "stopped", error: STOPPED });
    }
    this.#player.wake();
  }

  #showActivity(): void {
    const own = this.#playerActivity;
    const activity: Activity = own.kind === "idle" && this.#scratches.busy ? { kind: "querying" } : own;
    // Drawing a replay's progress at each step would slow the replay.
    const isProgress = activity.kind === "replaying" && performance.now() > this.#activityShown + PROGRESS_MS;
    if (activity.kind === this.snapshot().activity.kind && !isProgress) return;
    this.#activityShown = performance.now();
    this.update({ activity });
  }

  #enqueue(step: Step): Promise<Entry> {
    const id = this.newId();
    return new Promise((resolve) => {
      this.#callers.set(id, resolve);
      this.update({ queue: [...this.snapshot().queue, { id, step }] });
      this.#player.wake();
    });
  }

  #dequeue(): number | undefined {
    const [next, ...queue] = this.snapshot().queue;
    if (next) this.record(next.step, next.id, { queue });
    return next?.id;
  }

  #tell(entry: Entry): void {
    this.#callers.get(entry.id)?.(entry);
    this.#callers.delete(entry.id);
  }

  #change(id: number, change: (entry: Entry) => Entry): Entry | undefined {
    const { history } = this.snapshot();
    const index = history.findLastIndex((entry) => entry.id === id);
    const changed = history[index] && change(history[index]);
    if (changed) this.update({ history: history.with(index, changed) });
    return changed;
  }

  /** Events come by the thousand, so they are shown once a frame. */
  #collect(id: number, arrived: RunEvent[]): void {
    const events = this.#events;
    const shown = this.snapshot().history.findLast((entry) => entry.id === id)?.events.length;
    const isDue = events.length !== shown;
    for (const event of arrived) events.push(event);
    if (isDue) return;
    setTimeout(() => {
      if (this.#events === events) this.#change(id, (entry) => ({ ...entry, events: [...events] }));
    }, FRAME_MS);
  }

  #takeEvents(): RunEvent[] {
    const events = this.#events;
    this.#events = [];
    return events;
  }

  #finish(id: number, { ok, digest, outcome, rows, truncated, error, supplied }: PageStepResult): void {
    const events = this.#takeEvents();
    const recorded = { digest, ...(!ok && { fails: true }) };
    const finished = this.#change(id, ({ step }) => ({
      id,
      step: step.digest && !supplied ? step : { ...step, ...supplied, ...(!step.digest && recorded) },
      state: ok ? "done" : "failed",
      differs: step.digest !== undefined && step.digest !== digest,
      proven: true,
      ...{ events, outcome, rows, truncated, error },
    }));
    if (supplied) this.refreshFiles();
    if (finished) this.#tell(finished);
  }

  /** Marks a step as stopped, with every later one that has not run yet: those of a link may be endless too. */
  #abandon(id: number, reason: string): void {
    const { history, position, futures } = this.snapshot();
    const index = history.findIndex((entry) => entry.id === id);
    if (index < 0) return;
    const steps = history
      .slice(index)
      .map((entry) =>
        executes(entry.step) && (entry.id === id || !entry.proven) ? { ...entry.step, stopped: true } : entry.step,
      );
    const rewritten = this.rewritten(index, steps);
    const entry = rewritten[index];
    if (!entry) return;
    const outcome = "dbt" in entry.step ? abandonedOutcome(reason) : undefined;
    const state = reason === STOPPED ? "stopped" : "failed";
    const abandoned: Entry = { ...entry, state, events: this.#takeEvents(), outcome, error: reason };
    this.#tell({ ...abandoned, id });
    this.edit({ history: rewritten.with(index, abandoned), position, futures });
  }

  #engineChanged(failure: string | undefined): void {
    if (failure === undefined) {
      if (this.snapshot().engine.kind !== "ready")
        this.update({ engine: { kind: "ready", extensions: Object.keys(extensions) } });
      return;
    }
    const message = `DuckDB could not be started: ${failure}`;
    this.update({ engine: { kind: "failed", message } });
    for (const { id } of this.snapshot().queue) this.cancel(id, message);
  }

  #caughtUp(): void {
    const { warehouseRevision, position, edits, opened } = this.snapshot();
    this.update({ warehouseRevision: warehouseRevision + 1 });
    const expected = this.#expected;
    if (expected?.position !== position || edits > 0) return;
    this.#expected = undefined;
    this.digestTables().then(
      (digest) => {
        const now = this.snapshot();
        const unmoved = now.opened === opened && now.edits === 0 && now.position === position;
        if (unmoved) this.update({ tablesDiffer: digest !== expected.digest });
      },
      () => {},
    );
  }
}
