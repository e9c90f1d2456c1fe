import type { Scenario } from "./types.js";

/**
 * A scenario, or the start of one, in today's version. Version 1 ran as DuckDB, whatever its profile said. Links and
 * files are read and written in their own version, so whatever runs a scenario must call this first.
 */
export function migrated<T extends Pick<Scenario, "version" | "warehouse">>(scenario: T): T {
  if (scenario.version === 2) return scenario;
  return { ...scenario, version: 2, warehouse: scenario.warehouse ?? "duckdb" };
}
