// Sharing from Node or a worker. Each of these leaves secrets out.

import { platform } from "#platform";
import * as check from "../arguments.js";
import { loadCore } from "../engine.js";
import { encodeLink } from "../scenario/link.js";
import type { Scenario } from "../scenario/types.js";
import { zipForRealDbt } from "./export.js";
import { forRealDbt } from "./real-dbt.js";
import { type Redacted, redactScenario } from "./redact.js";
import { REPLAY_SCRIPT } from "./replay-script.js";

export async function withoutSecrets(scenario: Scenario): Promise<Redacted> {
  scenario = check.argument("scenario", check.scenario, scenario);
  await loadCore();
  return redactScenario(scenario);
}

/** `base` is the playground's address. */
export async function createLink(scenario: Scenario, base = ""): Promise<string> {
  return encodeLink((await withoutSecrets(scenario)).scenario, base);
}

/** The project, a profiles.yml, and a script or instructions that replay the steps on real dbt. */
export async function exportZip(scenario: Scenario): Promise<Uint8Array> {
  return zipForRealDbt(forRealDbt((await withoutSecrets(scenario)).scenario), platform.readAsset(REPLAY_SCRIPT));
}
