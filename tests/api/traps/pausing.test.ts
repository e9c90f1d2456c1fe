import { describe, expect, test } from "vitest";
import { open, rowsOf } from "../helpers";
import { applyFix, trap, traps } from "./helpers";

const TABLE = "{{ config(materialized='table') }}\n";
const FILES = {
  "models/legacy/till.sql": `${TABLE}{{ config(tags='old') }}select 1 as id`,
  "models/takings.sql": `${TABLE}select * from {{ ref('till') }}`,
  "models/orders.sql": "select 2 as id",
  "models/sources.yml": "sources: [{ name: raw, tables: [{ name: sales }] }]",
};
const listed = async (workspace) => (await workspace.dbt("ls --output name")).printed;
const tables = async (workspace) => (await workspace.catalog()).map(({ name }) => name).sort();

describe("SelectorMatchesNothing", () => {
  test.for([
    ["--select legacy/till", "--select models/legacy/till.sql"],
    ["--select models/legacy/till+", "--select models/legacy/till.sql+"],
    ["--exclude=legacy/", "--exclude=models/legacy"],
    ['--select "orders old"', '--select "orders tag:old"'],
    ["--select 1+sales", "--select 1+source:raw.sales"],
    ["--select tag:odl,till", "--select tag:old,till"],
    ["--select Orders", "--select orders"],
    ["--select orders,till", '--select "orders till"'],
  ])("offers, for %s, %s", async ([typed, meant]) => {
    const workspace = await open(FILES);
    const found = trap(await workspace.dbt(`ls ${typed}`), "SelectorMatchesNothing");
    expect(found.fix.step).toEqual({ dbt: `dbt ls ${meant}` });
    expect((await applyFix(workspace, found)).outcome.diagnostics).toEqual([]);
  });

  test("names a disabled node, and lets be a selector that matches or that finds no change", async () => {
    const workspace = await open({ ...FILES, "models/off.sql": "{{ config(enabled=false) }}select 1" });
    expect(trap(await workspace.dbt("run -s off"), "SelectorMatchesNothing").hint).toContain("off is disabled");
    await workspace.dbt("parse --target-path before");
    for (const flags of ["-s legacy", "-s orders --exclude orders", "-s state:modified --state before"]) {
      expect(traps(await workspace.dbt(`ls ${flags}`)), flags).toEqual([]);
    }
  });
});

describe("StaleExcludedParent", () => {
  test("fires through an ephemeral model, and its fix brings the rows up to date", async () => {
    const workspace = await open({
      ...FILES,
      "models/between.sql": "{{ config(materialized='ephemeral') }}select * from {{ ref('till') }}",
      "models/takings.sql": `${TABLE}select * from {{ ref('between') }}`,
    });
    await workspace.dbt("build");
    await workspace.write({ "models/legacy/till.sql": `${TABLE}select 7 as id` });
    const found = trap(await workspace.dbt("build --exclude till"), "StaleExcludedParent");
    expect(found.message).toBe("till is excluded, but takings still read its old table");
    expect(found.evidence.rows).toEqual([['"warehouse"."main"."till"', "1", "2024-07-10 12:00:00"]]);
    expect(await rowsOf(workspace, "from takings")).toEqual([["1"]]);
    await applyFix(workspace, found);
    expect(await rowsOf(workspace, "from takings")).toEqual([["7"]]);
  });

  test("lets be a parent that is a view, is merely unselected, or is excluded with its children", async () => {
    const workspace = await open({ ...FILES, "models/fresh.sql": `${TABLE}from {{ ref('orders') }}` });
    for (const flags of ["", "--exclude orders", "--select takings", "--exclude till+"]) {
      expect(traps(await workspace.dbt(`build ${flags}`)), flags).toEqual([]);
    }
  });
});

describe("EnabledOutsideConfig", () => {
  test.for([
    [
      "models:\n  - name: orders # ours\n    enabled: false # since May\n    description: x\n",
      "models:\n  - name: orders # ours\n    config:\n      enabled: false # since May\n    description: x\n",
    ],
    [
      "models:\r\n- name: orders\r\n  config:\r\n    tags: a\r\n  enabled: no",
      "models:\r\n- name: orders\r\n  config:\r\n    enabled: no\r\n    tags: a",
    ],
    ["models: [{name: orders, enabled: false}]", "models: [{config: {enabled: false}, name: orders}]"],
  ])("moves it in %j", async ([before, after]) => {
    const workspace = await open({ ...FILES, "models/a.yml": before });
    expect(await listed(workspace)).toContain("orders");
    await applyFix(workspace, trap(await workspace.dbt("parse"), "EnabledOutsideConfig"));
    expect(await workspace.read("models/a.yml")).toBe(after);
    expect(await listed(workspace)).not.toContain("orders");
    expect(traps(await workspace.dbt("parse"))).toEqual([]);
  });

  test("lets be a test's own, and a column of that name", async () => {
    const columns = "[{ name: enabled, data_tests: [{ unique: { enabled: false } }] }]";
    const workspace = await open({ ...FILES, "models/a.yml": `models: [{ name: orders, columns: ${columns} }]` });
    expect(traps(await workspace.ask("analyze"))).toEqual([]);
  });
});

describe("RefInSqlComment", () => {
  test.for(["-- from {{ ref('till') }}", "/* was:\n{{ source('raw', 'sales') }} */"])("%j", async (comment) => {
    const workspace = await open({ ...FILES, "models/orders.sql": `\nselect 'é' ${comment}\nas id` });
    const ancestry = async () => (await workspace.dbt("ls -s +orders")).printed;
    expect(await ancestry()).toHaveLength(2);
    await applyFix(workspace, trap(await workspace.ask("analyze"), "RefInSqlComment"));
    expect(await ancestry()).toHaveLength(1);
  });

  test.for([
    "-- depends_on: {{ ref('till') }}\nselect 1",
    "select '--' as mark from {{ ref('till') }}",
    "-- reads {{ ref('till') }}\nfrom {{ ref('till') }}",
    "-- {# {{ ref('till') }} #}\nselect 1",
  ])("lets be %j", async (sql) => {
    expect(traps(await (await open({ ...FILES, "models/orders.sql": sql })).ask("analyze"))).toEqual([]);
  });
});

describe("TablesLeftBehind", () => {
  test("lists what no node builds, and drops all of it but a snapshot", async () => {
    const snapshot = "{{ config(strategy='check', check_cols='all', unique_key='id') }} select 1 as id";
    const workspace = await open({ ...FILES, "snapshots/s.sql": `{% snapshot history %}${snapshot}{% endsnapshot %}` });
    await workspace.dbt("build");
    await workspace.write({
      "models/takings.sql": "{{ config(enabled=false) }}select 1",
      "models/orders.sql": "{{ config(alias='sales') }}select 2 as id",
      "snapshots/s.sql": null,
    });
    const found = trap(await workspace.dbt("build"), "TablesLeftBehind");
    expect(found.evidence.rows.map(([, kind, why]) => `${kind}: ${why}`)).toEqual([
      "table: snapshot.shop.history is no longer in the project",
      "view: model.shop.orders is built elsewhere now",
      "table: model.shop.takings is disabled",
    ]);
    await applyFix(workspace, found);
    expect(await tables(workspace)).toEqual(["history", "sales", "till"]);
  });

  test("lets be another target's tables, one that became a source, and one that was dropped", async () => {
    const outputs = "{ dev: { type: duckdb, path: a.db }, prod: { type: duckdb, path: a.db, schema: prod } }";
    const workspace = await open({ ...FILES, "profiles.yml": `shop: { target: dev, outputs: ${outputs} }` });
    await workspace.dbt("build --target prod");
    await workspace.dbt("build");
    await workspace.sql("drop view orders");
    await workspace.write({
      "models/orders.sql": null,
      "models/takings.sql": null,
      "models/sources.yml": "sources: [{ name: main, tables: [{ name: takings }] }]",
    });
    expect(traps(await workspace.dbt("build"))).toEqual([]);
  });
});
