// Core must have been started.
import { trimProperties } from "../../wasm/dabble_core.js";
import type { Unneeded } from "../boundary.js";
import { applyChanges, withoutResult } from "../scenario/state.js";
import type { Changes, Scenario } from "../scenario/types.js";

/**
 * Removes what one node does not need. The commands stay but now do less, so their recorded results are removed too.
 */
export function trimScenario(scenario: Scenario, { paths, entries }: Unneeded): Scenario {
  const dropped = new Set(paths);
  const trim = (changes: Changes): Changes => {
    const kept = Object.entries(changes).filter(([path]) => !dropped.has(path));
    return Object.fromEntries(
      kept.map(([path, content]) => {
        const isYaml = typeof content === "string" && /\.ya?ml$/.test(path);
        return [path, isYaml ? (trimProperties(content, entries) ?? content) : content];
      }),
    );
  };
  const steps = scenario.steps.map((step) =>
    withoutResult("write" in step ? { ...step, write: trim(step.write) } : step),
  );
  return { ...scenario, files: applyChanges({}, trim(scenario.files)), steps, digest: undefined };
}
