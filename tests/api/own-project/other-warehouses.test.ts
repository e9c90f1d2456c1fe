import { expect, test } from "vitest";
import { open as openByProfile, rowsOf } from "../helpers.ts";

const open = (files) => openByProfile(files, { warehouse: "duckdb" });

const profile = (output) => `shop:\n  target: dev\n  outputs:\n    dev: ${output}\n    prod: ${output}\n`;
const BIGQUERY = profile("{type: bigquery, project: my-project, dataset: dbt_me, keyfile: \"{{ env_var('KEY') }}\"}");
const SNOWFLAKE = profile("{type: snowflake, database: ANALYTICS, schema: ME, password: x}");
const statuses = ({ results }) => Object.fromEntries(results.map(({ name, status }) => [name, status]));

test("a BigQuery project keeps its names, takes its configs, and fails only where its dialect does", async () => {
  const workspace = await open({
    "profiles.yml": BIGQUERY,
    "macros/cents.sql": `{% macro cents(x) %}{{ adapter.dispatch('cents')(x) }}{% endmacro %}
      {% macro bigquery__cents(x) %}{{ x }} * 100{% endmacro %}`,
    "models/fine.sql": `{{ config(materialized='incremental', database='marts', cluster_by=['n'], labels={'a': 'b'},
      partition_by={'field': 'day', 'data_type': 'date'}) }}
      select {{ cents(2) }} as n, '{{ target.project }}.{{ target.dataset }}' as place`,
    "models/foreign.sql": "select safe_divide(1, 0) as n",
    "models/below.sql": "from {{ ref('foreign') }}",
    "models/branched.sql": "select {% if target.type == 'bigquery' %}generate_uuid(){% else %}1{% endif %} as id",
  });
  for (const command of ["parse", "ls", "compile -t prod"]) expect((await workspace.dbt(command)).ok).toBe(true);
  expect((await workspace.analyze()).diagnostics).toEqual([]);
  const outcome = await workspace.dbt("build");
  expect(statuses(outcome)).toEqual({ fine: "success", foreign: "error", below: "skipped", branched: "success" });
  expect(outcome.log).toMatch(/safe_divide\(\) belongs to the dialect of BigQuery[\s\S]*nullif/);
  expect(await rowsOf(workspace, "from marts.dbt_me.fine")).toEqual([["200", "my-project.dbt_me"]]);
  const { writtenFor, usages } = await workspace.ask("checkup");
  expect([writtenFor, usages.map(({ written, paths }) => [written, paths])]).toEqual([
    "BigQuery",
    [["safe_divide()", ["models/foreign.sql"]]],
  ]);
});

test.for([
  [undefined, "select timestamp_seconds(1)", "dialect of BigQuery"],
  [undefined, "select * from `a-b.c.d`", "dialect of BigQuery"],
  [undefined, "select * except(a) from (select 1 as a, 2 as b)", "exclude"],
  [undefined, "select 1::number", "dialect of Snowflake"],
  [SNOWFLAKE, "select dateadd(day, 1, current_date)", "dialect of Snowflake,"],
  [SNOWFLAKE, "select datediff(day, current_date, current_date)", "date part without quotes"],
  [SNOWFLAKE, "select no_such_function(1)", "written for Snowflake"],
  [BIGQUERY, "{{ config(materialized='incremental', incremental_strategy='insert_overwrite') }} select 1", "BigQuery"],
  [undefined, "with check as (select timestamp_seconds(1)) select 1", "has SQL of BigQuery"],
  [undefined, "select replace('$1', '$')::number", "has SQL of Snowflake"],
  [undefined, "select replace('$1', '$')", undefined],
  [undefined, "select 'a' like any ('a', 'b')", "like any belongs to the dialect of Snowflake"],
  [undefined, "from warehouse.information_schema.tables", "An information_schema in each database"],
  [undefined, "select no_such_function(1)", undefined],
  [SNOWFLAKE, "select misspelt from range(1)", undefined],
])("the dialect is blamed only where it may be the cause: %#", async ([profiles, sql, said]) => {
  const workspace = await open({ "models/a.sql": sql, ...(profiles && { "profiles.yml": profiles }) });
  const { ok, log, diagnostics } = await workspace.dbt("run");
  expect([ok, diagnostics.at(-1).code]).toEqual([false, said ? "Dialect" : "Database"]);
  expect(log).toContain(said ?? "Error");
});

test("the dialect is named in a batch and in a project's hook too", async () => {
  const workspace = await open({
    "models/a.sql": `{{ config(materialized='incremental', incremental_strategy='microbatch', event_time='day',
      batch_size='day', begin='2024-07-10') }} select to_date('2024-07-10') as day`,
  });
  expect((await workspace.dbt("run")).log).toContain("to_date() belongs to the dialect");
  await workspace.write({ "dbt_project.yml": "name: shop\nprofile: shop\non-run-start: select getdate()" });
  expect((await workspace.dbt("run")).log).toContain("getdate() belongs to the dialect");
});

test("a source in another database gets a catalog, and says that it has no table", async () => {
  const workspace = await open({
    "profiles.yml": SNOWFLAKE,
    "models/sources.yml": "sources: [{name: till, database: RAW, tables: [{name: sales}]}]",
    "models/a.sql": "from {{ source('till', 'sales') }}",
  });
  expect((await workspace.dbt("run")).log).toContain("The source till.sales has no table yet");
  await workspace.sql("create schema raw.till; create table raw.till.sales as select 1");
  expect((await workspace.dbt("run")).ok).toBe(true);
});

test("a name in Snowflake's capitals, and a table named without source(), each get a next step", async () => {
  const workspace = await open({
    "macros/schema.sql": "{% macro generate_schema_name(custom, node) %}{{ target.schema | upper }}{% endmacro %}",
    "models/a.sql": "select 1",
    "models/b.sql": "select iff(true, 1, 0) from raw.till.sales",
  });
  expect((await workspace.dbt("run")).log).toContain("can make up rows for its table");
  expect((await workspace.dbt("run -s a")).log).toMatch(/SQL of Snowflake[\s\S]*letter case[\s\S]*another schema/);
});

test("the checkup asks for variables, the profile's first, and names packages and extensions", async () => {
  const workspace = await open({
    "profiles.yml": profile("{type: postgres, dbname: db, schema: \"{{ env_var('SCHEMA') }}\"}"),
    "packages.yml": "packages: [{package: someone/tools, version: 1.0.0}]",
    "models/a.sql": "select '{{ env_var('REGION') }}' ->> 'a'",
  });
  expect((await workspace.ask("checkup")).missingEnv).toEqual(["SCHEMA"]);
  await workspace.apply({ env: { SCHEMA: "me" } });
  expect((await workspace.ask("checkup")).missingEnv).toEqual(["REGION"]);
  await workspace.apply({ env: { REGION: "{}" } });
  expect(await workspace.ask("checkup")).toMatchObject({
    missingEnv: [],
    errorCount: 0,
    missingPackages: { message: expect.stringContaining("someone/tools") },
    usages: [{ written: "->>", owner: "json" }],
  });
});
