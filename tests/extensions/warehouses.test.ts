// The host's side of running as another warehouse. tests/dialects holds the translator's own cases.
import { decodeLink, encodeLink, replay } from "dabble";
import { describe, expect, test } from "vitest";
import { example } from "../../web/src/example.ts";
import { dabble, folderOf, open, PROJECT, rowsOf, scenarioOf } from "../api/helpers.ts";
import { send, sendAndReplay } from "../api/secrets/helpers.ts";

const OTHERS = ["snowflake", "bigquery", "postgres", "databricks"];
const profile = (output) => ({ "profiles.yml": `shop:\n  target: dev\n  outputs:\n    dev: {${output}}\n` });
const SOURCES = { "models/sources.yml": "sources: [{name: raw, tables: [{name: orders}]}]" };
/** DuckDB gives "tea", and Snowflake null. */
const LABELS = {
  ...SOURCES,
  "models/labels.sql": `{{ config(materialized='incremental', unique_key='id') }}
    select id, concat(item, null) as label from {{ source('raw', 'orders') }}
    {% if is_incremental() %} where false {% endif %}`,
  "models/seen.sql": "select * from {{ ref('labels') }}",
};
const ORDERS = "create schema raw; create table raw.orders as select 1 as id, 'tea' as item";
const csv = (text) => ({ name: "orders.csv", bytes: new TextEncoder().encode(text) });
const columnsOf = async (workspace) =>
  Object.fromEntries(
    (await workspace.catalog()).map(({ name, columns }) => [
      name.toLowerCase(),
      columns.map((column) => `${column.name} ${column.type}`),
    ]),
  );

test.for([
  [{}, {}, "duckdb"],
  [profile("type: snowflake"), {}, "snowflake"],
  [profile("type: redshift"), {}, "duckdb"],
  [profile("type: redshift"), { warehouse: "postgres" }, "postgres"],
  [profile("type: snowflake"), { warehouse: "duckdb" }, "duckdb"],
  [profile("type: snowflake"), { version: 1 }, "duckdb"],
  [{}, { warehouse: "bigquery" }, "bigquery"],
])("%j with %j runs as %s, and so does its replay", async ([files, options, expected]) => {
  const workspace = await open({ ...files, "models/a.sql": "select '{{ target.type }}' as kind" }, options);
  await workspace.dbt("run");
  expect([await workspace.warehouse(), await rowsOf(workspace, "select * from a")]).toEqual([expected, [[expected]]]);
  const again = await replay(decodeLink(encodeLink(workspace.scenario())));
  expect([await again.workspace.warehouse(), again.steps.some(({ differs }) => differs)]).toEqual([expected, false]);
  await again.workspace.close();
});

describe("a switch", () => {
  test("drops what holds the old answers, and keeps the user's tables under the new names", async () => {
    const workspace = await open(LABELS);
    await workspace.sql(`${ORDERS}, 2 as "Unit Price", {'a': 1} as extra`);
    await workspace.dbt("run");
    expect(await rowsOf(workspace, "select label from seen")).toEqual([["tea"]]);

    await workspace.setWarehouse("snowflake");
    expect(await columnsOf(workspace)).toEqual({
      orders: ["ID BIGINT", "ITEM VARCHAR", "Unit Price BIGINT", "EXTRA JSON"],
    });
    expect((await workspace.dbt("run")).ok).toBe(true);
    expect(await rowsOf(workspace, "select label from seen")).toEqual([[null]]);

    await workspace.setWarehouse(undefined);
    expect((await columnsOf(workspace)).orders.slice(0, 2)).toEqual(["id BIGINT", "item VARCHAR"]);
    for (const _ of [1, 2]) expect((await workspace.dbt("run")).ok).toBe(true);
    expect(await rowsOf(workspace, "select label from seen")).toEqual([["tea"]]);
  });

  test("respells databases and schemas as the project does, and keeps constraints", async () => {
    const workspace = await open({ ...LABELS, ...profile("type: snowflake, database: Shop, schema: Raw") });
    await workspace.sql("create schema raw");
    await workspace.sql("create table orders (id int primary key, item text); insert into orders values (1, 'a')", {
      dialect: "duckdb",
    });
    const places = async () => (await workspace.catalog()).map(({ database, schema }) => `${database}.${schema}`);
    expect(await places()).toEqual(["SHOP.RAW"]);
    await workspace.setWarehouse("duckdb");
    expect(await places()).toEqual(["Shop.Raw"]);
    for (const _ of [1, 2]) expect((await workspace.dbt("run")).ok).toBe(true);
    await expect(workspace.sql("insert into raw.orders values (1, 'b')")).rejects.toThrow("primary key");
  });

  test("keeps made-up rows, marked as such", async () => {
    const workspace = await open(LABELS);
    await workspace.makeUpRows();
    await workspace.setWarehouse("snowflake");
    expect(await workspace.catalog()).toMatchObject([{ name: "ORDERS", madeUp: true }]);
    expect((await workspace.dbt("run")).ok).toBe(true);
  });

  test("moves the user's tables, if the new adapter has another default database", async () => {
    const workspace = await open({ ...LABELS, ...profile("type: databricks") }, { warehouse: "duckdb" });
    await workspace.sql(ORDERS);
    await workspace.setWarehouse(undefined);
    expect((await workspace.catalog()).map(({ database }) => database)).toEqual(["hive_metastore"]);
    expect((await workspace.dbt("run")).ok).toBe(true);
  });

  test("by an edit of the profile replays the same, though a query came before it", async () => {
    const workspace = await open();
    await workspace.catalog();
    await workspace.write(profile("type: snowflake"));
    await workspace.sql("create table t as select 1 as n");
    const again = await replay({ ...workspace.scenario(), digest: await workspace.digestTables() });
    await again.workspace.close();
    expect(again.tablesDiffer).toBe(false);
  });

  test("to what the profile already says changes no table", async () => {
    const workspace = await open({ ...LABELS, ...profile("type: snowflake") });
    await workspace.sql(ORDERS);
    await workspace.dbt("run");
    const before = await workspace.digestTables();
    await workspace.setWarehouse("snowflake");
    expect(await workspace.digestTables()).toBe(before);
  });

  test("goes with a link, which holds no more of the profile than before", async () => {
    const secrets = "account: xy12345, host: db.example.com, user: ada.l, role: FINANCE, warehouse: BIG_WH";
    const files = { ...LABELS, ...profile(`type: snowflake, schema: me, ${secrets}`), ".gitignore": "profiles.yml" };
    const steps = [{ sql: ORDERS }, { dbt: "run" }, { warehouse: "bigquery" }, { dbt: "run" }, { warehouse: null }];
    const { sent } = await sendAndReplay(scenarioOf(files, steps, { version: 2 }));
    expect(sent).not.toMatch(/xy12345|example\.com|ada\.l|FINANCE|BIG_WH/);
  });
});

test.for([
  ["target.user", 1],
  ["target['account']", 1],
  ["target | tojson", 1],
  ["target.name", undefined],
])("a project that reads %s shares no connection detail, and says if it may differ", async ([read, differs]) => {
  const files = {
    ...profile(`type: snowflake, account: xy12345, user: "{{ env_var('WHO') }}"`),
    "models/a.sql": `{{ log(${read}, info=true) }} select 1 as n`,
  };
  const scenario = scenarioOf(files, [{ dbt: "run" }], { version: 2, env: { WHO: "lovelace" } });
  const { sent, differsFromStep } = await send(scenario);
  expect(sent).not.toMatch(/xy12345|lovelace/);
  expect(differsFromStep).toBe(differs);
});

test("a link keeps the profile that an early SQL step ran under", async () => {
  const steps = [{ query: "select concat('a', null)" }, { write: profile("type: duckdb, path: warehouse.duckdb") }];
  await sendAndReplay(scenarioOf(profile("type: snowflake"), steps, { version: 2 }));
});

describe.for(OTHERS)("SQL as %s", (warehouse) => {
  test("runs statement by statement, with notes, and stops at the user's line", async () => {
    const workspace = await open({}, { warehouse });
    const script = "create table t as select 7 as n;\ngrant select on t to reader;\nselect n / 2 as half from t";
    const { rows, notes } = await workspace.sql(script);
    expect(Number(rows[0][0])).toBe(warehouse === "postgres" ? 3 : 3.5);
    expect(notes).toEqual([expect.stringContaining("no effect")]);
    await expect(workspace.sql("insert into t values (8);\n\nselect list_value(n) from t")).rejects.toThrow(
      /^Line 3: .*list_value.*SQL: select list_value\(n\) from t/is,
    );
    expect((await workspace.select("select count(*) from t")).rows).toEqual([["2"]]);
    await expect(workspace.select("delete from t where true")).rejects.toThrow();
    expect((await workspace.sql("select list_value(count(*)) from t", { dialect: "duckdb" })).rows).toEqual([["[2]"]]);
  });
});

test.for([
  ["snowflake", ["ORDERID BIGINT", "PLACED TIMESTAMP", "LOCAL TIMESTAMP", "Exact VARCHAR", "Unit Price BIGINT"]],
  ["postgres", ["orderid INTEGER", "placed TIMESTAMP", "local TIMESTAMP", "Exact VARCHAR", "Unit Price BIGINT"]],
  [
    "bigquery",
    ["OrderId BIGINT", "placed TIMESTAMP WITH TIME ZONE", "local TIMESTAMP", "Exact VARCHAR", "Unit Price BIGINT"],
  ],
])("a data file gets %s's names and types", async ([warehouse, expected]) => {
  const columns = "[{name: OrderId, data_type: int}, {name: local, data_type: datetime}, {name: Exact, quote: true}]";
  const workspace = await open(
    {
      "models/sources.yml": `sources: [{name: raw, tables: [{name: orders, columns: ${columns}}]}]`,
      "models/a.sql": "select OrderId from {{ source('raw', 'orders') }}",
    },
    { warehouse },
  );
  const file = csv("OrderId,placed,local,exact,Unit Price\n1,2024-07-09 10:00:00,2024-07-09 11:00:00,x,3\n");
  expect((await workspace.loadSource("raw.orders", file)).ok).toBe(true);
  expect((await columnsOf(workspace)).orders).toEqual(expected);
  expect((await workspace.dbt("run")).ok).toBe(true);
});

test.for(OTHERS)("the page's example builds after a switch to %s", async (warehouse) => {
  const shop = example();
  const { workspace, steps } = await replay({ ...shop, steps: [...shop.steps, { warehouse }, { dbt: "build" }] });
  await workspace.close();
  expect(steps.at(-1).ok, steps.at(-1).outcome.log).toBe(true);
});

test("the command takes --warehouse, and else works a folder's warehouse out", async () => {
  const folder = folderOf({
    ...PROJECT,
    "models/a.sql": "select safe_divide(1, 0) as n",
    "scenario.yml": "files: {}\nsteps: [{query: \"select coalesce(concat('a', null), 'nothing')\"}]",
  });
  expect(decodeLink((await dabble("link", folder)).stdout).warehouse).toBe("bigquery");
  expect(decodeLink((await dabble("link", folder, "--warehouse", "duckdb")).stdout).warehouse).toBe("duckdb");
  expect((await dabble("run", `${folder}/scenario.yml`, "--warehouse", "snowflake")).stdout).toMatch(/^nothing$/m);
  expect(await dabble("link", folder, "--warehouse", "redshift")).toMatchObject({ code: 2 });
});
