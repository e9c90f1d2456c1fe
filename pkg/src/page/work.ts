import { extensions } from "../../duckdb/extensions.js";
import type { Files, Scenario } from "../scenario/types.js";
import { newEntry } from "./history.js";
import type { Work } from "./state.js";

/** A scenario as a workspace of its own. Its clock's type is settled here, once. */
export function workFrom(scenario: Scenario, realTime = false): Work {
  const { steps, view: { step = steps.length, ...view } = {}, digest, ...origin } = scenario;
  return {
    origin: { ...origin, clockType: origin.clockType ?? ("icu" in extensions ? "timestamptz" : "timestamp") },
    history: steps.map((each, index) => newEntry(index + 1, each)),
    position: Math.min(step, steps.length),
    futures: [],
    view: { file: firstFile(origin.files), ...view },
    realTime,
    digest,
  };
}

function firstFile(files: Files): string {
  const models = Object.keys(files).filter((path) => /^models\/.*\.sql$/.test(path));
  return models.sort()[0] ?? "dbt_project.yml";
}
