import { openWorkspace } from "dabble";
import { expect, test } from "vitest";
import { open, PROJECT, rowsOf } from "./helpers.ts";

const TRAP = "select repeat('x', 4000000000)";

test("files are written, built, read back and deleted", async () => {
  const workspace = await open({ "models/a.sql": new TextEncoder().encode("select 'é' as letter") });
  await workspace.write({ "models/b.sql": "select * from {{ ref('a') }}" });
  const events = [];
  const { ok, results } = await workspace.dbt("run", (event) => events.push(event.type));
  expect(ok).toBe(true);
  expect(results).toMatchObject([{ uniqueId: "model.shop.a", status: "success" }, { uniqueId: "model.shop.b" }]);
  expect(events.filter((type) => type !== "line")).toEqual(["planned", "started", "finished", "started", "finished"]);
  expect(await rowsOf(workspace, "from b")).toEqual([["é"]]);
  expect(await workspace.read("target/compiled/shop/models/b.sql")).toBe('select * from "warehouse"."main"."a"');

  await workspace.write({ "models/a.sql": null });
  expect(await workspace.read("models/a.sql")).toBeUndefined();
  expect((await workspace.dbt("run")).ok).toBe(false);
});

test("a database error shows its line once, and the SQL too where Jinja wrote it", async () => {
  const workspace = await open({ "models/a.sql": "select nope", "models/b.sql": "select {{ 'no' ~ 'ne_such' }}" });
  const { log } = await workspace.dbt("run");
  expect(log.match(/select nope/g)).toHaveLength(1);
  expect(log).toContain("SQL: select none_such\n  | select {{ 'no' ~ 'ne_such' }}");
});

test("env_var sees the given environment, as steps change it, and never the machine's", async () => {
  const workspace = await open(
    { "macros/m.sql": "{% macro m() %}{{ print(env_var('PATH', 'unset') ~ ' ' ~ env_var('A')) }}{% endmacro %}" },
    { env: { A: "one" } },
  );
  expect((await workspace.dbt("run-operation m")).printed).toEqual(["unset one"]);
  await workspace.apply({ env: { A: "two" } });
  expect((await workspace.dbt("run-operation m")).printed).toEqual(["unset two"]);
});

test("without a clock, each step gets real time", async () => {
  const workspace = await open({}, { now: undefined });
  const before = Date.now();
  const [[milliseconds]] = await rowsOf(workspace, "select epoch_ms(now())");
  expect(Number(milliseconds)).toBeGreaterThanOrEqual(before);
  expect(Number(milliseconds)).toBeLessThanOrEqual(Date.now());
});

test("a trap fails its step alone, and the rest comes back by replay", async () => {
  const workspace = await open({
    "models/a.sql": "{{ config(materialized='table') }} select 1 as id",
    "models/b.sql": `{{ config(materialized='table') }} ${TRAP} from {{ ref('a') }}`,
  });
  await workspace.sql("create table kept as select random() as drawn");
  const kept = await rowsOf(workspace, "from kept");

  await expect(workspace.sql(`drop table kept; ${TRAP}`)).rejects.toThrow("DuckDB crashed");
  expect(await workspace.dbt("run")).toMatchObject({ ok: false, log: expect.stringContaining("DuckDB crashed") });
  expect(await rowsOf(workspace, "show tables")).toEqual([["kept"]]);
  expect(await rowsOf(workspace, "from kept")).toEqual(kept);
  expect((await workspace.dbt("run -s a")).ok).toBe(true);
  expect(workspace.scenario().steps.filter((step) => step.stopped)).toHaveLength(2);
});

test("calls that are not awaited take effect in order", async () => {
  const workspace = await open();
  const calls = ["create table t (a int)", TRAP, "insert into t values (1)", "from t"].map((sql) => workspace.sql(sql));
  const settled = await Promise.allSettled(calls);
  expect(settled.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled", "fulfilled"]);
  expect(settled[3].value.rows).toEqual([["1"]]);
});

test("the catalog lists tables with their rows, and views", async () => {
  const workspace = await open();
  await workspace.sql(
    'create schema "my raw"; create table "my raw".t as from range(3) r(id); create view v as select 1.5 as n',
  );
  expect(await workspace.catalog()).toEqual([
    { database: "warehouse", schema: "main", name: "v", kind: "view", columns: [{ name: "n", type: "DECIMAL(2,1)" }] },
    {
      database: "warehouse",
      schema: "my raw",
      name: "t",
      kind: "table",
      columns: [{ name: "id", type: "BIGINT" }],
      rows: 3,
    },
  ]);
});

test("the tables' digest follows their rows, and not the rows' order", async () => {
  const digestOf = async (values) => {
    const workspace = await open();
    await workspace.sql(`create table t as from (values ${values})`);
    return workspace.digestTables();
  };
  const digest = await digestOf("(1, 'a'), (2, null)");
  expect(await digestOf("(2, null), (1, 'a')")).toBe(digest);
  expect(await digestOf("(1, 'a'), (2, '')")).not.toBe(digest);
});

test.for(["../a.sql", "/a.sql", "a\nb.sql", "models\\a.sql", "C:/a.sql", "models//a.sql", ""])(
  "the path %j is refused",
  async (path) => {
    await expect(openWorkspace({ files: { ...PROJECT, [path]: "" } })).rejects.toThrow("not a path inside the project");
  },
);

test("a closed workspace says so", async () => {
  const workspace = await open();
  await workspace.close();
  await expect(workspace.sql("select 1")).rejects.toThrow("closed");
});
