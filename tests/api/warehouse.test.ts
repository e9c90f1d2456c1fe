import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { extensions } from "../../pkg/duckdb/extensions.js";
import { folderOf, NOW, open, rowsOf } from "./helpers.ts";

describe("results", () => {
  test("a query that fails says what is missing, as core reads it from DuckDB's message", async () => {
    const workspace = await open();
    const missingIn = (sql) => workspace.select(sql).catch((error) => error.missing);
    expect(await missingIn("from orders")).toEqual({ kind: "table", name: "orders" });
    expect(await missingIn("from other.raw.orders")).toEqual({ kind: "catalog", name: "other" });
    expect(await missingIn("select total from range(1)")).toEqual({ kind: "column", name: "total" });
    expect(await missingIn("select nope(1)")).toBeUndefined();
  });

  test("values are DuckDB's own text, and names and types are DESCRIBE's", async () => {
    const workspace = await open();
    const sql = `select 170141183460469231731687303715884105727 as a, 1.50 as a, timestamp '2024-01-02 03:04:05.000006' as t,
      [1, null] as list, '' as empty, null::int as nothing, 1e20::double as big`;
    const { columns, rows } = await workspace.sql(sql);
    expect(columns.map(({ name, type }) => `${name} ${type}`)).toEqual([
      "a HUGEINT",
      "a DECIMAL(3,2)",
      "t TIMESTAMP",
      "list INTEGER[]",
      "empty VARCHAR",
      "nothing INTEGER",
      "big DOUBLE",
    ]);
    expect(rows).toEqual([
      ["170141183460469231731687303715884105727", "1.50", "2024-01-02 03:04:05.000006", "[1, NULL]", "", null, "1e+20"],
    ]);
    expect(await rowsOf(workspace, "select 9223372036854775807, true, '\ufeffé😀', -1")).toEqual([
      ["9223372036854775807", "true", "\ufeffé😀", "-1"],
    ]);
  });

  test.for([
    ["select 1; select ';' -- ;\n;; /* ; */", [[";"]]],
    ["select 'é😀'; select $$a;b$$ as \"x;\" -- the end", [["a;b"]]],
    ["/* first */ (select 1.0) union all (select 2.0) order by 1 desc", [["2.0"], ["1.0"]]],
    ["create table t as select 1 as a; with n as (select 2) insert into t from n", [["1"]]],
    [
      "create table t (d date, n decimal(4, 2)); insert into t values ('2024-01-01', 1.5) returning *",
      [["2024-01-01", "1.50"]],
    ],
    ["create table t as select 1 as a, 'x' as b; pivot t on b using sum(a)", [["1"]]],
    ["create sequence s; select nextval('s')::double", [["1.0"]]],
    ["create table t (a int); show tables", [["t"]]],
    ["-- nothing", []],
  ])("the last statement's result: %s", async ([sql, rows]) => {
    expect(await rowsOf(await open(), sql)).toEqual(rows);
  });

  test("an error quotes the SQL as it was written", async () => {
    await expect((await open()).sql("select nope from range(1)")).rejects.toThrow("LINE 1: select nope from range(1)");
  });
});

describe("each step", () => {
  test("sees the workspace's clock, inside views too", async () => {
    const workspace = await open();
    await workspace.sql(
      "create view clock as select now()::timestamp, current_timestamp::timestamp, current_date, (now() - interval 1 day)::date",
    );
    expect(await rowsOf(workspace, "from clock")).toEqual([[NOW, NOW, "2024-07-10", "2024-07-09"]]);
    await workspace.setClock("2025-03-01");
    expect((await rowsOf(workspace, "from clock"))[0].slice(2)).toEqual(["2025-03-01", "2025-02-28"]);
    await expect(workspace.setClock("2025-02-30")).rejects.toThrow("is not a time");
  });

  test("draws the same random numbers as in a replay, and others than the step before", async () => {
    const draw = async (seed) => {
      const workspace = await open({}, { seed });
      return [await rowsOf(workspace, "select random(), uuid()"), await rowsOf(workspace, "select random(), uuid()")];
    };
    const [first, again, other] = [await draw(1), await draw(1), await draw(2)];
    expect(again).toEqual(first);
    expect(first[0]).not.toEqual(first[1]);
    expect(other).not.toEqual(first);
  });

  test("has a connection of its own", async () => {
    const workspace = await open();
    await workspace.sql("create temp table scratch (a int); begin; create table uncommitted (a int)");
    expect(await rowsOf(workspace, "show tables")).toEqual([]);
  });

  test("gives each node a connection that no earlier node has changed", async () => {
    const workspace = await open({
      "models/a.sql": "{{ config(post_hook='set variable left_over = 1') }} select 1 as id",
      "models/b.sql": "{{ config(materialized='table') }} select getvariable('left_over')::int from {{ ref('a') }}",
    });
    expect((await workspace.dbt("run")).ok).toBe(true);
    expect(await rowsOf(workspace, "from b")).toEqual([[null]]);
  });

  test("is in the profile's database, and there is no other", async () => {
    const workspace = await open({
      "profiles.yml": "shop:\n  target: dev\n  outputs:\n    dev: {type: duckdb, path: data/my shop.duckdb}\n",
    });
    expect(await rowsOf(workspace, "show databases")).toEqual([["my shop"]]);
  });
});

describe("the sandbox", () => {
  test("SQL neither reads nor writes the machine's files", async () => {
    const folder = folderOf({ "private.csv": "a\n1\n" });
    const workspace = await open();
    await expect(workspace.sql(`from read_csv('${folder}/private.csv')`)).rejects.toThrow("No files found");
    expect(await rowsOf(workspace, `from read_text('${folder}/private.csv')`)).toEqual([]);
    expect(await rowsOf(workspace, `from glob('${folder}/*')`)).toEqual([]);
    await workspace.sql(`copy (select 1) to '${folder}/written.csv'`);
    expect(readdirSync(folder)).toEqual(["private.csv"]);
  });

  test("a file that SQL writes can be read back, in workspace after workspace", async () => {
    for (let round = 0; round < 20; round++) {
      const workspace = await open();
      await workspace.sql(`copy (from range(5000)) to 'a.csv'; copy (select ${round} as id) to 'a.csv'`);
      expect(await rowsOf(workspace, "from 'a.csv'")).toEqual([[String(round)]]);
      await workspace.close();
    }
  });

  test("a workspace sees nothing of another, open or closed", async () => {
    const leave = "create table mine as select 1; copy mine to 'mine.csv'; set global default_order = 'desc'";
    const expectNothing = async (workspace) => {
      expect(await rowsOf(workspace, "show all tables")).toEqual([]);
      await expect(workspace.sql("from 'mine.csv'")).rejects.toThrow("No files found");
      expect(await rowsOf(workspace, "from range(2) order by 1")).toEqual([["0"], ["1"]]);
    };
    const first = await open();
    await first.sql(leave);
    await expectNothing(await open());
    await first.close();
    await expectNothing(await open());
  });

  test.for([
    ["json", "select '{\"a\": 1}' ->> 'a'"],
    ["parquet", "copy (select 1) to 'a.parquet'"],
    ["icu", "select now() at time zone 'Asia/Tokyo'"],
    ["spatial", "load spatial"],
  ])("the %s extension works if the build has it, and is named if not", async ([name, sql]) => {
    const { ok, error } = await (await open()).apply({ sql });
    expect({ ok, named: error?.includes(`DuckDB's ${name} extension`) }).toEqual(
      name in extensions ? { ok: true, named: undefined } : { ok: false, named: true },
    );
  });
});
