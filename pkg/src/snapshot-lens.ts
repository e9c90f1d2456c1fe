// The snapshot lens, for a Workspace and for the page alike. Core works out every answer; this knows whom to ask.
import * as check from "./arguments.js";
import type { Answer, Diagnostic, SnapshotKeys, SnapshotRules } from "./boundary.js";
import { type Inspections, snapshotKeys, snapshotRules } from "./page/questions.js";
import type { Start, Step } from "./scenario/types.js";

export interface Inspector {
  inspect<Name extends keyof Inspections>(
    name: Name,
    ...args: Inspections[Name]["args"]
  ): Promise<Inspections[Name]["answer"]>;
}

/** A workspace of its own, in which a scenario is played again. */
export interface Scratch extends Inspector {
  /** Takes a step, and keeps what that snapshot reads and decides in it: if that is much, only where it is wanted. */
  study(step: Step, snapshot: string, index: number, isWanted: boolean): Promise<void>;
  close(): void | Promise<void>;
}

/** The workspace that a lens looks at. */
export interface LensHost extends Inspector {
  /** What has happened so far. A step keeps its identity for as long as it stays the same. */
  played(): Promise<{ start: Start; steps: Step[] }>;
  openScratch(start: Start): Promise<Scratch>;
}

export const REPLAY_STOPPED = "The replay was stopped.";

/** The runs whose rows a question needs: one step's, or every one's, or none's. */
type Needed = number | "all" | "none";

/** Why a lens has no answer. */
export class LensError extends Error {
  readonly diagnostic: Diagnostic;

  constructor(diagnostic: Diagnostic) {
    super(diagnostic.message);
    this.diagnostic = diagnostic;
  }
}

function answerOf<Found>(given: Answer<Found>): Found {
  if (given.problem) throw new LensError(given.problem);
  return given.found;
}

/** One snapshot's history and runs. Close it to free the scratch workspace that past runs and comparisons need. */
export class SnapshotLens {
  readonly #host: LensHost;
  readonly #name: string;
  #replay: { scratch: Promise<Scratch>; start: Start; steps: Step[]; needed: Needed } | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #closings = 0;

  constructor(host: LensHost, name: string) {
    this.#host = host;
    this.#name = check.argument("name", check.text, name);
  }

  async history(keys: SnapshotKeys = {}) {
    return answerOf(await this.#host.inspect("snapshotHistory", this.#name, keys));
  }

  /** The query for the rows as they were at an instant. */
  async asOf(instant: string) {
    return answerOf(await this.#host.inspect("snapshotAsOf", this.#name, instant));
  }

  runs() {
    return this.#replayed("none", (scratch) => scratch.inspect("pastSnapshotRuns"));
  }

  /** `run` is the index of a step of the scenario, or "next" for a dry run. */
  async fates(run: number | "next", keys: SnapshotKeys = {}) {
    if (run === "next") return answerOf(await this.#host.inspect("snapshotFates", this.#name, keys));
    check.argument("run", check.natural, run);
    keys = check.argument("keys", snapshotKeys, keys);
    return this.#replayed(run, (scratch) => scratch.inspect("pastSnapshotFates", run, keys));
  }

  async steps(run: number | "next") {
    if (run === "next") return answerOf(await this.#host.inspect("snapshotSteps", this.#name));
    check.argument("run", check.natural, run);
    return this.#replayed(run, (scratch) => scratch.inspect("pastSnapshotSteps", run));
  }

  /** The history that the same runs would have left under other rules. */
  async compare(rules: SnapshotRules, keys: SnapshotKeys = {}) {
    rules = check.argument("rules", snapshotRules, rules);
    keys = check.argument("keys", snapshotKeys, keys);
    return this.#replayed("all", (scratch) => scratch.inspect("compareSnapshot", rules, keys));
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

  #replayed<Found>(needed: Needed, ask: (scratch: Scratch) => Promise<Answer<Found>>): Promise<Found> {
    const closings = this.#closings;
    const attempt = async () => {
      const { start, steps } = await this.#host.played();
      if (closings !== this.#closings) throw new Error(REPLAY_STOPPED);
      try {
        return await ask(await this.#catchUp(start, steps, needed));
      } catch (error) {
        await this.#dropReplay();
        throw error;
      }
    };
    const answer = this.#turn.then(async () => {
      const given = await attempt();
      const lacksRows = given.problem && given.problem.code === "RunNotKept";
      if (!lacksRows || this.#replay?.needed === needed) return given;
      // The replay was begun for another question, and kept the rows that that one needed.
      await this.#dropReplay();
      return attempt();
    });
    this.#turn = answer.catch(() => {});
    return answer.then(answerOf);
  }

  /** Plays what the scratch workspace lacks, up to the needed run, or else the last command. */
  async #catchUp(start: Start, steps: Step[], needed: Needed): Promise<Scratch> {
    const held = this.#replay;
    if (held && (held.start !== start || held.steps.some((step, index) => step !== steps[index]))) {
      await this.#dropReplay();
    }
    this.#replay ??= { scratch: this.#host.openScratch(start), start, steps: [], needed };
    const replay = this.#replay;
    const scratch = await replay.scratch;
    const isLast = (step: Step, index: number) => "dbt" in step && (typeof needed !== "number" || index <= needed);
    for (const step of steps.slice(replay.steps.length, steps.findLastIndex(isLast) + 1)) {
      const index = replay.steps.length;
      await scratch.study(step, this.#name, index, needed === "all" || needed === index);
      replay.steps.push(step);
    }
    return scratch;
  }
}
