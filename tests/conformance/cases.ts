import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { parseScenario } from "dabble";
import { hasExtensions } from "../extensions/builds.ts";

const HERE = import.meta.dirname;
const WITH_EXTENSIONS = hasExtensions ? casesIn(path.join(HERE, "../extensions/cases")) : [];

/** Each case's name, with its path less the extension. */
function casesIn(folder) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".yml"))
    .map((file) => file.replace(/\.yml$/, ""))
    .map((name) => [name.replaceAll(path.sep, "/"), path.join(folder, name)]);
}

/** Every case: a scenario, beside what real dbt did at each of its steps. */
export const cases = [...casesIn(HERE), ...WITH_EXTENSIONS].sort().map(([name, stem]) => ({
  name,
  scenario: () => parseScenario(readFileSync(`${stem}.yml`, "utf8")),
  recording: () => JSON.parse(readFileSync(`${stem}.json`, "utf8")),
}));
