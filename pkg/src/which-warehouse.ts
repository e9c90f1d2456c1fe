// Core must have been started.
import type { WarehouseGuess } from "./boundary.js";
import { HostedProject } from "./core.js";
import { migrated } from "./scenario/migrate.js";
import { applyChanges } from "./scenario/state.js";
import type { Scenario, WarehouseName } from "./scenario/types.js";

/** The warehouse to open a project as, if it has no profile to name one and its files leave no doubt. */
export function guessForOpening({ files, now, warehouse, steps }: Scenario): WarehouseGuess | undefined {
  if (warehouse || steps.length > 0 || Object.hasOwn(files, "profiles.yml")) return undefined;
  const project = new HostedProject(files, {});
  try {
    const guess = project.call((core) => core.guessWarehouse(undefined, { now, seed: 0 }));
    return guess?.isSure && guess.warehouse ? guess : undefined;
  } finally {
    project.free();
  }
}

/** What the scenario runs as at its start, in each step, and at its end. A switch counts as the warehouse it leads to. */
export function warehousesOf(scenario: Scenario): { start: WarehouseName; steps: WarehouseName[]; end: WarehouseName } {
  const { files, warehouse, steps, now, seed = 0 } = migrated(scenario);
  let env = scenario.env ?? {};
  const project = new HostedProject(files, env);
  const current = () => project.call((core) => core.warehouse());
  try {
    project.setWarehouse(warehouse);
    const start = current();
    const ranAs = steps.map((step) => {
      if ("dbt" in step) return project.call((core) => core.warehouseOfCommand(step.dbt, { now, seed }));
      if ("write" in step) project.write(step.write);
      if ("target" in step) project.setTarget(step.target ?? undefined);
      if ("warehouse" in step) project.setWarehouse(step.warehouse ?? undefined);
      if ("env" in step) {
        env = applyChanges(env, step.env);
        project.setEnv(env);
      }
      return current();
    });
    return { start, steps: ranAs, end: current() };
  } finally {
    project.free();
  }
}
