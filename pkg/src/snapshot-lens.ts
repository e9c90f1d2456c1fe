// The snapshot lens, for a Workspace and for the page alike. Core works out every answer; this knows whom to ask.
import type { Diagnostic, SnapshotAnswer, SnapshotKeys, SnapshotRules } from "./boundary.js";
import type { Inspections } from "./page/questions.js";
import type { Start, Step } from "./scenario/types.js";

export interface Inspector {
  inspect<Name extends keyof Inspections>(
    name: Name,
    ...args: Inspections[Name]["args"]
  ): Promise<Inspections[Name]["answer"]>;
}

/** A workspace of its own, in which a scenario is played again. */
export interface Scratch extends Inspector {
  /** Takes a step, and keeps what that snapshot reads and decides in it. */
  study(snapshot: string, index: number, step: Step): Promise<void>;
  close(): void | Promise<void>;
}

/** The workspace that a lens looks at. */
export interface LensHost extends Inspector {
  /** What has happened so far. A step keeps its identity for as long as it stays the same. */
  played(): Promise<{ start: Start; steps: Step[] }>;
  openScratch(start: Start): Promise<Scratch>;
}

/** Why a lens has no answer. */
export class LensError extends Error {
  readonly diagnostic: Diagnostic;

  constructor(diagnostic: Diagnostic) {
    super(diagnostic.message);
    this.diagnostic = diagnostic;
  }
}

function answerOf<Answer>(given: SnapshotAnswer<Answer>): Answer {
  if ("problem" in given) throw new LensError(given.problem);
  return given.answer;
}

/** One snapshot's history and runs. Close it to free the scratch workspace that past runs and comparisons need. */
export class SnapshotLens {
  readonly #host: LensHost;
  readonly #name: string;
  #replay: { scratch: Promise<Scratch>; start: Start; steps: Step[] } | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #closings = 0;

  constructor(host: LensHost, name: string) {
    this.#host = host;
    this.#name = name;
  }

  async history(keys: SnapshotKeys = {}) {
    return answerOf(await this.#host.inspect("snapshotHistory", this.#name, keys));
  }

  /** The query for the rows as they were at an instant. */
  async asOf(instant: string) {
    return answerOf(await this.#host.inspect("snapshotAsOf", this.#name, instant));
  }

  runs() {
    return this.#replayed((scratch) => scratch.inspect("pastSnapshotRuns"));
  }

  /** `run` is the index of a step of the scenario, or "next" for a dry run. */
  async fates(run: number | "next", keys: SnapshotKeys = {}) {
    if (run === "next") return answerOf(await this.#host.inspect("snapshotFates", this.#name, keys));
    return this.#replayed((scratch) => scratch.inspect("pastSnapshotFates", run, keys));
  }

  async steps(run: number | "next") {
    if (run === "next") return answerOf(await this.#host.inspect("snapshotSteps", this.#name));
    return this.#replayed((scratch) => scratch.inspect("pastSnapshotSteps", run));
  }

  /** The history that the same runs would have left under other rules. */
  compare(rules: SnapshotRules, keys: SnapshotKeys = {}) {
    return this.#replayed((scratch) => scratch.inspect("compareSnapshot", rules, keys));
  }

  /** Ends any replay. A later question starts another. */
  close(): Promise<void> {
    this.#closings += 1;
    return this.#dropReplay();
  }

  async #dropReplay(): Promise<void> {
    const opening = this.#replay?.scratch;
    this.#replay = undefined;
    await (await opening?.catch(() => undefined))?.close();
  }

  #replayed<Answer>(ask: (scratch: Scratch) => Promise<SnapshotAnswer<Answer>>): Promise<Answer> {
    const closings = this.#closings;
    const answer = this.#turn.then(async () => {
      const { start, steps } = await this.#host.played();
      if (closings !== this.#closings) throw new Error("The replay was stopped.");
      try {
        return await ask(await this.#catchUp(start, steps));
      } catch (error) {
        await this.#dropReplay();
        throw error;
      }
    });
    this.#turn = answer.catch(() => {});
    return answer.then(answerOf);
  }

  /** Plays what the scratch workspace lacks, up to the last command: nothing after that has run a snapshot. */
  async #catchUp(start: Start, all: Step[]): Promise<Scratch> {
    const steps = all.slice(0, all.findLastIndex((step) => "dbt" in step) + 1);
    const held = this.#replay;
    if (held && (held.start !== start || held.steps.some((step, index) => step !== steps[index]))) {
      await this.#dropReplay();
    }
    this.#replay ??= { scratch: this.#host.openScratch(start), start, steps: [] };
    const replay = this.#replay;
    const scratch = await replay.scratch;
    for (const step of steps.slice(replay.steps.length)) {
      await scratch.study(this.#name, replay.steps.length, step);
      replay.steps.push(step);
    }
    return scratch;
  }
}
