import type { StepResult } from "./runner.js";
import { digestResult } from "./scenario/digest.js";
import { executes } from "./scenario/state.js";
import type { Scenario, Step } from "./scenario/types.js";
import { openWorkspace, type Permissions, type Workspace } from "./workspace.js";

export interface ReplayedStep extends StepResult {
  step: Step;
  /** It failed and was not meant to, or the other way round. */
  unexpected: boolean;
  /** Its result is not the one that its digest records. */
  differs: boolean;
}

export interface Replay {
  /** Open, as the last step left it. Close it when done. */
  workspace: Workspace;
  steps: ReplayedStep[];
  /** The tables are not those that the scenario's digest records. */
  tablesDiffer: boolean;
}

/**
 * Takes every step of a scenario, carrying on past any that fails. A scenario may be a stranger's, so it runs no Python
 * and fetches nothing unless `permissions` says so.
 */
export async function replay(
  scenario: Scenario,
  onStep?: (replayed: ReplayedStep, index: number) => void,
  { offline = true, python = false }: Permissions = {},
): Promise<Replay> {
  const workspace = await openWorkspace({ ...scenario, offline, python });
  const steps: ReplayedStep[] = [];
  let tablesDiffer = false;
  for (const [index, step] of scenario.steps.entries()) {
    const result = await workspace.apply(step);
    const ran = executes(step) && !step.stopped;
    const differs = ran && step.digest !== undefined && step.digest !== digestResult(result);
    const replayed = { ...result, step, unexpected: ran && result.ok === Boolean(step.fails), differs };
    steps.push(replayed);
    onStep?.(replayed, index);
    if (scenario.digest && steps.length === (scenario.view?.step ?? scenario.steps.length)) {
      tablesDiffer = scenario.digest !== (await workspace.digestTables());
    }
  }
  return { workspace, steps, tablesDiffer };
}
