import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { parseScenario } from "dabble";
import { hasExtensions } from "../extensions/builds.ts";

const HERE = import.meta.dirname;
const BESIDE_THE_CHECKOUT = path.join(HERE, "../../../shared/conformance");
const WITH_EXTENSIONS = hasExtensions ? casesIn(path.join(HERE, "../extensions/cases")) : [];

const stillFailing = readFileSync(path.join(HERE, "still-failing.txt"), "utf8").split("\n");

/** Each case's name, with its path less the extension. */
function casesIn(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".yml"))
    .map((file) => file.replace(/\.yml$/, ""))
    .map((name) => [name.replaceAll(path.sep, "/"), path.join(folder, name)]);
}

/** Every case: a scenario, beside what real dbt did at each of its steps. Of two with one name, ours counts. */
export const cases = [...new Map([...casesIn(BESIDE_THE_CHECKOUT), ...casesIn(HERE), ...WITH_EXTENSIONS])]
  .filter(([name]) => !stillFailing.includes(name))
  .sort()
  .map(([name, stem]) => ({
    name,
    scenario: () => parseScenario(readFileSync(`${stem}.yml`, "utf8")),
    recording: () => JSON.parse(readFileSync(`${stem}.json`, "utf8")),
  }));
