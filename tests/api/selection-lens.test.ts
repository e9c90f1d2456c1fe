import { expect, test } from "vitest";
import { randomFrom } from "../differential/random.js";
import { selectionScenario } from "../differential/selection.js";
import { open } from "./helpers";

const SEEDS = Array.from({ length: 16 }, (_, seed) => 100 + seed);
const TABLE = "{{ config(materialized='table') }}\n";
const FILES = {
  "dbt_project.yml":
    "name: shop\nmodels:\n  shop:\n    # The stall's till.\n    legacy:\n      +tags: [old] # since 2019\n",
  "models/legacy/stg_till.sql": `-- Receipts.\n${TABLE}from {{ source('till', 'sales') }}`,
  "models/legacy/legacy.yml": `models:
  - name: stg_till # keep me
    columns:
      - { name: id, data_tests: [unique] }
unit_tests:
  - name: copies
    model: stg_till
    given: [{ input: "source('till', 'sales')", rows: [{ id: 1 }] }]
    expect: { rows: [{ id: 1 }] }
`,
  "models/takings.sql": `${TABLE}from {{ ref('stg_till') }}`,
  "models/orders.sql": "select 1 as id",
  "models/shop.yml": `sources:
  - name: till # the old one
    schema: main
    tables: [{ name: sales }]
exposures:
  - name: screen
    # Above the counter.
    type: dashboard
    owner: { name: Floor }
    depends_on: [ref('takings'), ref('orders')]
`,
  "analyses/best.sql": "from {{ ref('takings') }}",
  "tests/agree.sql": "from {{ ref('orders') }} except from {{ ref('takings') }}",
};

const ids = (nodes) => nodes.map((node) => node.uniqueId).sort();
const names = (nodes) => nodes.map((node) => node.name).sort();

async function built(more = {}) {
  const workspace = await open({ ...FILES, ...more });
  await workspace.sql("create table sales as select 1 as id");
  expect((await workspace.dbt("build")).ok).toBe(true);
  return workspace;
}

test.for([
  ["build -s tag:old", "stg_till", "in", "It matches `tag:old`."],
  ["build -s tag:old", "unique_stg_till_id", "in", "It tests stg_till, which `tag:old` selects."],
  ["build -s tag:old", "orders", "out", "No selector matches it."],
  ["build -s stg_till+1", "takings", "in", "It is downstream of `stg_till`, which `stg_till+1` includes."],
  ["ls -s +takings", "till.sales", "in", "It is upstream of `takings`, which `+takings` includes."],
  ["build -s stg_till+,tag:old", "takings", "out", "which `stg_till+` includes, but `tag:old` does not select it."],
  ["build --exclude takings", "agree", "excluded", "It is excluded: it tests takings, which `takings` selects."],
  ["build -s orders --indirect-selection cautious", "agree", "out", "cautious indirect selection also needs takings."],
  ["build -s orders takings --indirect-selection cautious", "agree", "in", "Every node that it tests is selected"],
  ["run -s orders", "agree", "passed", "but `dbt run` runs no data tests."],
  ["build -s copies", "copies", "passed", "a build runs a unit test only with its model."],
])("under %s, %s is %s: %s", async ([line, name, fate, reason]) => {
  const { nodes } = await (await open(FILES)).ask("selectionLens", line);
  expect(nodes.find((node) => node.name === name)).toMatchObject({ fate, reason: expect.stringContaining(reason) });
});

test.for(SEEDS)("the lens foretells what ls lists and build runs, seed %i", async (seed) => {
  const { files, steps } = selectionScenario(randomFrom(seed));
  const workspace = await open(files);
  await workspace.sql(steps[0].sql);
  for (const { dbt } of steps.filter((step) => step.dbt)) {
    const { nodes, diagnostics } = await workspace.ask("selectionLens", dbt);
    const isRefused = diagnostics.some(({ severity }) => severity === "error");
    const foretold = isRefused ? [] : nodes.filter(({ fate }) => fate === "in");
    const { printed, results } = await workspace.dbt(dbt);
    if (dbt.startsWith("ls")) expect(printed.toSorted(), dbt).toEqual(names(foretold));
    else expect(ids(results), dbt).toEqual(ids(foretold));
  }
});

test.for(SEEDS)("each way to retire stops what it says, and its drops leave the rest whole, seed %i", async (seed) => {
  const random = randomFrom(seed);
  const { files, steps, facts } = selectionScenario(random);
  const workspace = await open(files);
  await workspace.sql(steps[0].sql);
  const before = await workspace.dbt("build --exclude-resource-type test");
  const model = random.pick(facts.models.filter(({ enabled }) => enabled));
  const subject = random.pick([model.name, `${model.name}+`, `models/${model.folder}`, "source:raw+"]);
  const { ways, obstacle } = await workspace.inspect("retirementPlan", subject);
  expect(obstacle === undefined, obstacle).toBe(before.ok);
  const all = ids((await workspace.dbt("build")).results);

  for (const { way, obstacle, changes, stops, tests, drops = "select 1" } of ways) {
    expect(obstacle, `${way} ${subject}`).toBeUndefined();
    await workspace.write(changes);
    await workspace.sql(drops);
    const gone = ids([...stops, ...tests]);
    const kept = all.filter((id) => !gone.includes(id) && !id.startsWith("exposure."));
    const { results } = await workspace.dbt("build");
    expect(ids(results.filter(({ kind }) => kind !== "exposure")), `${way} ${subject}`).toEqual(kept);
    expect(results.filter(({ status }) => status === "error")).toEqual([]);
    await workspace.write(Object.fromEntries(Object.keys(changes).map((path) => [path, files[path] ?? null])));
    await workspace.dbt("run");
  }
});

test("the three ways to retire a folder differ in what breaks and who reads stale rows", async () => {
  const [exclude, disable, move] = (await (await built()).inspect("retirementPlan", "models/legacy")).ways;
  const effects = ({ stops, breaks, tests, staleReaders }) => [stops, breaks, tests, staleReaders].map(names);
  const ownTests = ["copies", "unique_stg_till_id"];
  expect(effects(exclude)).toEqual([["stg_till"], [], ownTests, ["takings"]]);
  expect(exclude.leftovers).toEqual([
    { relation: '"warehouse"."main"."stg_till"', kind: "table", keep: "it is still read" },
  ]);
  expect(exclude.drops).toBeUndefined();
  for (const way of [disable, move]) {
    expect(effects(way)).toEqual([["stg_till", "takings"], ["best", "screen", "takings"], ["agree", ...ownTests], []]);
    expect(way.drops).toMatch(/^drop table if exists .*"takings";\ndrop table if exists .*"stg_till";$/);
  }
  expect(disable.changes).toEqual({
    "dbt_project.yml": FILES["dbt_project.yml"].replace("      +tags", "      +enabled: false\n      +tags"),
    "models/takings.sql": `{{ config(enabled=false) }}\n${FILES["models/takings.sql"]}`,
    "analyses/best.sql": `{{ config(enabled=false) }}\n${FILES["analyses/best.sql"]}`,
    "models/shop.yml": FILES["models/shop.yml"].replace("screen\n", "screen\n    config:\n      enabled: false\n"),
  });
  expect(move.changes).toMatchObject({
    "models/legacy/stg_till.sql": null,
    "analyses/legacy/stg_till.sql": FILES["models/legacy/stg_till.sql"],
    "models/legacy/legacy.yml": FILES["models/legacy/legacy.yml"].replace(/^(?=.)/gm, "# "),
  });
});

test("a second exclusion builds on the first, and a seed and a conditional model can be disabled", async () => {
  const workspace = await built({
    "seeds/rates.csv": "id\n1\n",
    "models/priced.sql": "{{ config(enabled=var('on', true)) }}\nfrom {{ ref('rates') }}\n",
  });
  for (const [subject, way] of [
    ["source:till+", 0],
    ["orders", 0],
    ["rates", 1],
  ]) {
    await workspace.write((await workspace.inspect("retirementPlan", subject)).ways[way].changes);
  }
  expect(await workspace.dbt("ls")).toMatchObject({ ok: true, printed: [] });
  expect(await workspace.read("models/priced.sql")).toContain("var('on', true)");
});

test("a way that would leave the project broken is refused, with its reason", async () => {
  const hook = "on-run-end: [\"select * from {{ ref('orders') }}\"]\n";
  const workspace = await built({
    "dbt_project.yml": FILES["dbt_project.yml"] + hook,
    "analyses/orders.sql": "select 1",
  });
  const { ways } = await workspace.inspect("retirementPlan", "models/orders.sql");
  expect(ways.map(({ obstacle }) => obstacle)).toEqual([
    undefined,
    "The hook shop-on-run-end-0 in dbt_project.yml refers to it",
    "analyses/orders.sql exists already",
  ]);
});
