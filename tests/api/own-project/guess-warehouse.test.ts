import { expect, test } from "vitest";
import { open } from "../helpers.ts";

const dispatched = (...adapters) => ({
  "macros/m.sql": adapters.map((name) => `{% macro ${name}__m() %} div0(1, 0) {% endmacro %}`).join("\n"),
});

test.for([
  [{ "models/a.sql": "select div0(1, 0), iff(true, 1, 0)" }, "Snowflake"],
  [{ "models/a.sql": "select safe_cast(x as int64) from `a.b.c`" }, "BigQuery"],
  [{ "models/a.sql": "select x::jsonb, to_char(d, 'YYYY')" }, "Postgres"],
  [{ "models/a.sql": "{{ config(file_format='delta') }} select nvl(a, b) from `a`.`b`" }, "Databricks"],
  [{ "dbt_project.yml": "name: shop\nmodels:\n  +transient: false\n" }, "Snowflake"],
  [{ "models/a.sql": "{{ config(dist='id') }} select getdate()" }, "Redshift"],
  [{ "models/a.sql": "from read_csv('a.csv')" }, "DuckDB"],
  [{ "models/a.sql": "select iff(true, 1, 0)" }, "Snowflake?"],
  [{ "requirements.txt": "dbt-postgres==1.9\n" }, "Postgres?"],
  [{ "models/a.sql": "select 1 -- safe_cast(x)\n{# div0(1, 0) #} , 'div0(1, 0)', {{ dbt.safe_cast('x') }}" }, null],
  [{ "models/a.sql": "select div0(1, 0)", "models/b.sql": "select safe_divide(1, 0)" }, null],
  [{ "dbt_packages/p/dbt_project.yml": "name: p", "dbt_packages/p/models/a.sql": "select div0(1, 0)" }, null],
  [{ ...dispatched("snowflake", "bigquery", "postgres"), "models/a.sql": "select uuid_string()" }, null],
])("the warehouse of %j is %s", async ([files, expected]) => {
  const guess = await (await open(files)).ask("guessWarehouse", undefined);
  expect(guess && `${guess.title}${guess.isSure ? "" : "?"}`).toBe(expected);
});
