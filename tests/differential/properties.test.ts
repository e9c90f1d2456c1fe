// Random scenarios against small oracles that share nothing with core, so no dbt is needed.
import { openWorkspace } from "dabble";
import { expect, test } from "vitest";
import { incrementalScenario } from "./incremental.js";
import { incrementalRows } from "./oracles/incremental.js";
import { sampledIds } from "./oracles/sampling.js";
import { selectedModels } from "./oracles/selection.js";
import { isLive, liveVersions } from "./oracles/snapshots.js";
import { randomFrom } from "./random.js";
import { samplingScenario } from "./sampling.js";
import { selectionScenario } from "./selection.js";
import { snapshotScenario } from "./snapshots.js";

const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);
const ITEM = ["id", "price", "note", "updated_at"];

test.for(SEEDS)("a selector picks the models that the graph says, seed %i", async (seed) => {
  const scenario = selectionScenario(randomFrom(seed));
  const { outcomes } = await play(scenario);
  for (const [index, models] of selectedModels(scenario.facts).entries()) {
    const { ok, printed, results } = outcomes[index];
    if (models === undefined) {
      expect({ ok, printed, results }).toEqual({ ok: false, printed: [], results: [] });
    } else if (scenario.facts.selections[index].command === "build") {
      const built = models.filter((model) => model.materialized !== "ephemeral");
      expect(modelsAmong(results.map((result) => result.uniqueId.split(".")[2]))).toEqual(namesOf(built));
    } else {
      expect(modelsAmong(printed)).toEqual(namesOf(models));
    }
  }
});

test.for(SEEDS)("a sample keeps the rows that each read lets through, seed %i", async (seed) => {
  const scenario = samplingScenario(randomFrom(seed));
  const { outcomes, tables } = await play(scenario);
  expect(outcomes.filter((outcome) => !outcome.ok)).toEqual([]);
  expect(asText(tables, ["id"])).toEqual(asText(sampledIds(scenario.facts), ["id"]));
});

test.for(SEEDS)("a snapshot's live versions follow the source, and it forgets none, seed %i", async (seed) => {
  const scenario = snapshotScenario(randomFrom(seed));
  const { outcomes, tables } = await play(scenario);
  expect(outcomes.filter((outcome) => !outcome.ok)).toEqual([]);
  const live = tables.map((rows) => rows.filter(isLive));
  expect(asText(live, ITEM)).toEqual(asText(liveVersions(scenario.facts), ITEM));

  const versions = asText(tables, [...ITEM, "dbt_valid_from"]);
  for (const [index, later] of versions.slice(scenario.facts.snapshots.length).entries()) {
    expect(later).toEqual(expect.arrayContaining(versions[index]));
  }
});

test.for(SEEDS)("an incremental model holds what its strategy adds and replaces, seed %i", async (seed) => {
  const scenario = incrementalScenario(randomFrom(seed));
  const { tables } = await play(scenario);
  expect(asText(tables, ITEM)).toEqual(asText(incrementalRows(scenario.facts), ITEM));
});

/** Runs the steps, and gives each command's outcome and each query's rows. */
async function play({ files, now = "2024-07-10 12:00:00", steps }) {
  const workspace = await openWorkspace({ files, now, offline: true });
  const outcomes = [];
  const tables = [];
  try {
    for (const step of steps) {
      if (step.clock) await workspace.setClock(step.clock);
      else if (step.sql) await workspace.sql(step.sql);
      else if (step.dbt) outcomes.push(await workspace.dbt(step.dbt));
      else tables.push(records(await workspace.sql(step.query)));
    }
  } finally {
    await workspace.close();
  }
  return { outcomes, tables };
}

const records = ({ columns, rows }) =>
  rows.map((row) => Object.fromEntries(columns.map(({ name }, index) => [name, row[index]])));

const asText = (tables, columns) =>
  tables.map((rows) => rows.map((row) => columns.map((column) => String(row[column])).join("|")).sort());

const namesOf = (models) => models.map((model) => model.name).sort();

const modelsAmong = (names) => names.filter((name) => /^m\d+$/.test(name)).sort();
