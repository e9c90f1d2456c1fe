// Core must have been started.
import type { WarehouseGuess } from "./boundary.js";
import { HostedProject } from "./core.js";
import type { Scenario } from "./scenario/types.js";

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
