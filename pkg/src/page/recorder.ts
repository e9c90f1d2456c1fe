import { checkPaths } from "../files/paths.js";
import { DUCKDB_BYTES } from "../platform/download.js";
import { DEFAULT_NOW, parseInstant, realTime } from "../scenario/clock.js";
import { applyChanges, executes, settingsAfter, withoutResult } from "../scenario/state.js";
import type { Changes, Scenario, Step, View } from "../scenario/types.js";
import { append, clocksAfter, type Entry, newEntry, openEdit, type Timeline } from "./history.js";
import type { Origin, SessionState, Work } from "./state.js";
import { Store } from "./store.js";

/** The half of a session that needs no worker: the scenario, and every way to change it. Nothing here blocks. */
export class Recorder extends Store<SessionState> {
  protected origin: Origin = { version: 1, files: {}, now: DEFAULT_NOW, clockType: "timestamp" };
  #realTime = false;
  #lastId = 0;

  constructor() {
    super({
      opened: 0,
      edits: 0,
      history: [],
      position: 0,
      futures: [],
      files: {},
      paths: [],
      env: {},
      target: undefined,
      clock: DEFAULT_NOW,
      revision: 0,
      warehouseRevision: 0,
      queue: [],
      activity: { kind: "idle" },
      engine: { kind: "loading", loaded: 0, total: DUCKDB_BYTES },
      view: {},
      tablesDiffer: false,
    });
  }

  /** Replaces the open workspace. The library calls this, having saved the last. */
  open({ origin, history, position, futures, view, realTime, guards }: Work): void {
    this.origin = origin;
    this.#realTime = realTime;
    this.#lastId = [history, ...futures].flat().reduce((last, { id }) => Math.max(last, id), this.#lastId);
    const opened = this.snapshot().opened + 1;
    this.#move({ history, position, futures }, { opened, edits: 0, view, guards, tablesDiffer: false });
  }

  work(): Work {
    const { history, position, futures, view, guards } = this.snapshot();
    return { origin: this.origin, history, position, futures, view, guards, realTime: this.#realTime };
  }

  /** The open history, secrets included. */
  scenario(): Scenario {
    const { history, position, view } = this.snapshot();
    const steps = history.map(({ step, state }) =>
      state === "running" && !step.digest ? { ...step, stopped: true } : step,
    );
    return { ...this.origin, steps, view: position < history.length ? { ...view, step: position } : view };
  }

  /** Cheap enough for every keystroke. Edits between two other steps fold into one. */
  write(changes: Changes): void {
    checkPaths(changes);
    const state = this.snapshot();
    const real = Object.entries(changes).filter(([path, content]) => (state.files[path] ?? null) !== content);
    if (real.length === 0) return;
    const write = Object.fromEntries(real);
    const last = openEdit(state);
    const timeline =
      last && "write" in last.step
        ? {
            history: state.history.with(-1, {
              ...last,
              step: { ...last.step, write: { ...last.step.write, ...write } },
            }),
          }
        : append(state, newEntry(this.newId(), { write }));
    const files = applyChanges(state.files, write);
    const keepsPaths = real.every(([path, content]) => content !== null && Object.hasOwn(state.files, path));
    const paths = keepsPaths ? state.paths : Object.keys(files);
    this.update({ ...timeline, files, paths, revision: state.revision + 1, edits: state.edits + 1 });
    this.timelineChanged();
  }

  /** UTC. Undefined means real time. */
  setClock(now: string | undefined): void {
    const clock = now === undefined ? realTime() : parseInstant(now);
    this.#realTime = now === undefined;
    this.record({ clock });
  }

  now(): string {
    return this.snapshot().clock ?? realTime();
  }

  setTarget(name: string | undefined): void {
    if (name !== this.snapshot().target) this.record({ target: name ?? null });
  }

  setEnv(changes: Record<string, string | null>): void {
    this.record({ env: changes });
  }

  setView(changes: View): void {
    const { view } = this.snapshot();
    const keys = Object.keys(changes) as (keyof View)[];
    if (keys.some((key) => changes[key] !== view[key])) this.update({ view: { ...view, ...changes } });
  }

  /** Shows the files and tables as they were after this many steps. */
  goTo(position: number): void {
    const { history, futures } = this.snapshot();
    this.#move({ history, futures, position: Math.max(0, Math.min(position, history.length)) });
  }

  /** The history that had the step is kept as a future, so this can be undone. */
  removeStep(index: number): void {
    const { history, position, futures } = this.snapshot();
    const later = history.slice(index + 1).map(({ step }) => step);
    this.edit({
      history: this.rewritten(index, later),
      position: position > index ? position - 1 : position,
      futures: [history, ...futures],
    });
  }

  annotate(index: number, note: string): void {
    const { history, edits } = this.snapshot();
    const entry = history[index];
    if (!entry) return;
    const { note: _old, ...step } = entry.step;
    this.update({
      history: history.with(index, { ...entry, step: note ? { ...step, note } : step }),
      edits: edits + 1,
    });
  }

  /** Runs a stopped step after all. */
  retryStep(index: number): void {
    const { history, position, futures } = this.snapshot();
    const [first, ...later] = history.slice(index).map(({ step }) => step);
    if (!first?.stopped) return;
    const { stopped: _stopped, ...step } = first;
    this.edit({ history: this.rewritten(index, [step, ...later]), position, futures });
  }

  /** Swaps the open history for one that was left. */
  switchFuture(index: number): void {
    const { history, futures } = this.snapshot();
    const chosen = futures[index];
    if (chosen) this.edit({ history: chosen, position: chosen.length, futures: futures.with(index, history) });
  }

  dropFuture(index: number): void {
    const { futures, edits } = this.snapshot();
    this.update({ futures: futures.toSpliced(index, 1), edits: edits + 1 });
  }

  /** Called when the steps that have happened are no longer the same. */
  protected timelineChanged(): void {}

  protected newId(): number {
    return ++this.#lastId;
  }

  /** Adds a step at the position. One that executes carries its clock, unless that has not moved. */
  protected record(step: Step, id = this.newId(), also: Partial<SessionState> = {}): void {
    const state = this.snapshot();
    const { last } = clocksAfter(this.origin.now, state.history.slice(0, state.position));
    const at = this.now();
    const entry = newEntry(id, executes(step) && at !== last ? { ...step, at } : step);
    this.edit(append(state, entry), also);
  }

  /** The history with other steps from `index` on. Their old results no longer hold. */
  protected rewritten(index: number, steps: Step[]): Entry[] {
    const entries = steps.map((step) => newEntry(this.newId(), withoutResult(step)));
    return [...this.snapshot().history.slice(0, index), ...entries];
  }

  /** For when a command has changed the project's files. */
  protected refreshFiles(): void {
    this.#move(this.snapshot());
  }

  protected edit(timeline: Timeline, also: Partial<SessionState> = {}): void {
    this.#move(timeline, { ...also, edits: this.snapshot().edits + 1 });
  }

  #move(timeline: Timeline, also: Partial<SessionState> = {}): void {
    const state = this.snapshot();
    // An entry that is left while it runs must run again if it is come back to.
    const rest = (entries: Entry[], from: number) =>
      entries.map((entry, index) =>
        entry.state === "running" && index >= from ? newEntry(entry.id, entry.step) : entry,
      );
    const { position } = timeline;
    const history = rest(timeline.history, position);
    const happened = history.slice(0, position);
    const { files, env, target } = settingsAfter(
      this.origin,
      happened.map(({ step }) => step),
    );
    this.update({
      history,
      position,
      futures: timeline.futures === state.futures ? state.futures : timeline.futures.map((future) => rest(future, 0)),
      ...(sameOr(state.files, files) !== state.files && { files, paths: Object.keys(files) }),
      env: sameOr(state.env, env),
      target,
      clock: this.#realTime ? undefined : clocksAfter(this.origin.now, happened).next,
      revision: state.revision + 1,
      ...also,
    });
    this.timelineChanged();
  }
}

/** Keeps a record's identity while its content is the same, so that nothing is drawn again. */
function sameOr<T>(old: Record<string, T>, next: Record<string, T>): Record<string, T> {
  if (old === next) return old;
  const keys = Object.keys(next);
  return keys.length === Object.keys(old).length && keys.every((key) => old[key] === next[key]) ? old : next;
}
