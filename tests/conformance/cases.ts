import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { parseScenario } from "dabble";

const read = (name) => readFileSync(path.join(import.meta.dirname, name), "utf8");

/** Every case below this folder: a scenario, beside what real dbt did at each of its steps. */
export const cases = readdirSync(import.meta.dirname, { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".yml"))
  .sort()
  .map((name) => ({
    name: name.replace(/\.yml$/, "").replaceAll(path.sep, "/"),
    scenario: () => parseScenario(read(name)),
    recording: () => JSON.parse(read(name.replace(/\.yml$/, ".json"))),
  }));
