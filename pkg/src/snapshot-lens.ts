// The snapshot lens, for both a Workspace and the page. Core works out every answer. This file only chooses which
// workspace to ask: the user's, or a separate one that replays the history.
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

/** A separate workspace in which the history is replayed. */
export interface ReplayWorkspace extends Inspector {
  /** Applies a step, and records what the snapshot reads and decides in it. Many rows are kept only if `isWanted`. */
  applyAndRecord(step: Step, snapshot: string, index: number, isWanted: boolean): Promise<void>;
  close(): void | Promise<void>;
}

/** The workspace that a lens looks at. */
export interface LensHost extends Inspector {
  /** The steps so far. A step is the same object for as long as it does not change. */
  stepsSoFar(): Promise<{ start: Start; steps: Step[] }>;
  openReplayWorkspace(start: Start): Promise<ReplayWorkspace>;
}

export const REPLAY_STOPPED = "The replay was stopped.";

/** The runs whose rows a question needs: the run at one step, all runs, or none. */
type NeededRuns = number | "all" | "none";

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

/** One snapshot's history and runs. Close it to free the replay that past runs and comparisons need. */
export class SnapshotLens {
  readonly #host: LensHost;
  readonly #name: string;
  #replay: { workspace: Promise<ReplayWorkspace>; start: Start; steps: Step[]; needed: NeededRuns } | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #timesClosed = 0;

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
    return this.#askReplay("none", (workspace) => workspace.inspect("pastSnapshotRuns"));
  }

  /** `run` is the index of a step of the scenario, or "next" for a dry run. */
  async fates(run: number | "next", keys: SnapshotKeys = {}) {
    if (run === "next") return answerOf(await this.#host.inspect("snapshotFates", this.#name, keys));
    check.argument("run", check.natural, run);
    keys = check.argument("keys", snapshotKeys, keys);
    return this.#askReplay(run, (workspace) => workspace.inspect("pastSnapshotFates", run, keys));
  }

  async steps(run: number | "next") {
    if (run === "next") return answerOf(await this.#host.inspect("snapshotSteps", this.#name));
    check.argument("run", check.natural, run);
    return this.#askReplay(run, (workspace) => workspace.inspect("pastSnapshotSteps", run));
  }

  /** The history that the same runs would have left under other rules. */
  async compare(rules: SnapshotRules, keys: SnapshotKeys = {}) {
    rules = check.argument("rules", snapshotRules, rules);
    keys = check.argument("keys", snapshotKeys, keys);
    return this.#askReplay("all", (workspace) => workspace.inspect("compareSnapshot", rules, keys));
  }

  /** Ends any replay. A later question starts another. */
  close(): Promise<void> {
    this.#timesClosed += 1;
    return this.#dropReplay();
  }

  async #dropReplay(): Promise<void> {
    const opening = this.#replay?.workspace;
    this.#replay = undefined;
    await (await opening?.catch(() => undefined))?.close();
  }

  #askReplay<Found>(needed: NeededRuns, ask: (workspace: ReplayWorkspace) => Promise<Answer<Found>>): Promise<Found> {
    const timesClosed = this.#timesClosed;
    const attempt = async () => {
      const { start, steps } = await this.#host.stepsSoFar();
      if (timesClosed !== this.#timesClosed) throw new Error(REPLAY_STOPPED);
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
      // The replay was started for another question, and kept only the rows that the other question needed.
      await this.#dropReplay();
      return attempt();
    });
    this.#turn = answer.catch(() => {});
    return answer.then(answerOf);
  }

  /** Applies the steps that the replay lacks, up to the needed run or else up to the last command. */
  async #catchUp(start: Start, steps: Step[], needed: NeededRuns): Promise<ReplayWorkspace> {
    const current = this.#replay;
    if (current && (current.start !== start || current.steps.some((step, index) => step !== steps[index]))) {
      await this.#dropReplay();
    }
    this.#replay ??= { workspace: this.#host.openReplayWorkspace(start), start, steps: [], needed };
    const replay = this.#replay;
    const workspace = await replay.workspace;
    const isLast = (step: Step, index: number) => "dbt" in step && (typeof needed !== "number" || index <= needed);
    for (const step of steps.slice(replay.steps.length, steps.findLastIndex(isLast) + 1)) {
      const index = replay.steps.length;
      await workspace.applyAndRecord(step, this.#name, index, needed === "all" || needed === index);
      replay.steps.push(step);
    }
    return workspace;
  }
}
