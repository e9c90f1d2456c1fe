// Packing a large project takes seconds, which the page's thread cannot spare.
import { expose } from "comlink";
import { download } from "../platform/download.js";
import { encodeLink } from "../scenario/link.js";
import type { Scenario } from "../scenario/types.js";
import { formatBackup, formatScenario } from "../scenario/yaml.js";
import { zipForRealDbt } from "../share/export.js";
import type { ForRealDbt } from "../share/real-dbt.js";
import { REPLAY_SCRIPT } from "../share/replay-script.js";

const api = {
  formatBackup,
  formatScenario,
  zipForRealDbt: async (converted: ForRealDbt) =>
    zipForRealDbt(converted, await (await download(REPLAY_SCRIPT)).arrayBuffer()),

  /** Undefined if the scenario is too large for any link. */
  linkTo(scenario: Scenario, base: string): string | undefined {
    try {
      return encodeLink(scenario, base);
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  },
};

export type PackingApi = typeof api;
expose(api);
