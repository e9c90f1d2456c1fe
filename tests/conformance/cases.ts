import { existsSync, readdirSync, readFileSync } from "node:fs";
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

const scenarioAt = (stem) => parseScenario(readFileSync(`${stem}.yml`, "utf8"));
const recordingAt = (stem) => JSON.parse(readFileSync(`${stem}.json`, "utf8"));

/** Postgres's SQL needs DuckDB's extensions. */
const FILES = [...casesIn(HERE), ...WITH_EXTENSIONS].filter(
  ([name]) => hasExtensions || !name.startsWith("cases/postgres/"),
);

/** Every case: a scenario, beside what real dbt did at each of its steps. */
export const cases = FILES.sort().map(([name, stem]) => ({
  name,
  scenario: () => scenarioAt(stem),
  recording: () => recordingAt(stem),
}));

/** A step's `mentions` are words of the log on DuckDB. */
function asPostgres(scenario) {
  return { ...scenario, warehouse: "postgres", steps: scenario.steps.map(({ mentions: _, ...step }) => step) };
}

/** The cases for DuckDB that have a second recording, on Postgres. */
export const secondRecordings = FILES.filter(([, stem]) => hasExtensions && existsSync(`${stem}.postgres.json`)).map(
  ([name, stem]) => ({
    name: `${name}.postgres`,
    scenario: () => asPostgres(scenarioAt(stem)),
    recording: () => recordingAt(`${stem}.postgres`),
  }),
);
