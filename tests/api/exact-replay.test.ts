import { replay } from "dabble";
import { describe, expect, test } from "vitest";
import { extensions } from "../../pkg/duckdb/extensions.js";
import { NOW, open, rowsOf } from "./helpers.ts";

const NUMBERS = "create table numbers as select range as n from range(200000)";
const sampled = (clause) => `select count(*) as kept, sum(n) as total from (select n from numbers ${clause})`;

const SAMPLES = [
  "using sample 10%",
  "tablesample 10%",
  "tablesample system (25 percent)",
  "using sample 10% (bernoulli)",
  "using sample 10% (reservoir)",
  "using sample 50 rows",
].map(sampled);

/** All that duckdb_functions() calls volatile or constant for one query only, and that takes no argument to say why. */
const CHANGING = `
  select distinct function_name from duckdb_functions()
  where stability <> 'CONSISTENT' and parameters = [] order by 1`;

const OTHERS = [
  "select age(timestamp '2020-02-03 04:05:06'), age(date '2030-01-01')",
  "select system.main.now()::varchar, system.main.uuidv7()",
  "select pg_postmaster_start_time(), pg_conf_load_time(), localtimestamp, localtime, current_time",
  "select reservoir_quantile(n * random(), 0.5, 100), approx_quantile(n, 0.5), approx_top_k(n % 7, 2) from numbers",
  "select n from numbers order by random() limit 3",
  "select sum(n) from duckdb_table_sample('numbers')",
];

const clockTypes = "icu" in extensions ? ["timestamp", "timestamptz"] : ["timestamp"];

describe.for(clockTypes)("with a %s clock", (clockType) => {
  test("all that is random or reads the clock gives the same tables in a replay", async () => {
    const workspace = await open({}, { clockType, seed: 7 });
    await workspace.sql(NUMBERS);
    const changing = (await rowsOf(workspace, CHANGING)).flat();
    expect(changing).toEqual(expect.arrayContaining(["uuidv7", "txid_current", "current_query", "random"]));
    const queries = [...SAMPLES, ...OTHERS, ...changing.map((name) => `select ${name}()`)];
    for (const [index, query] of queries.entries()) {
      // The page asks such questions between steps, and a replay does not.
      await workspace.digestTables();
      await workspace.sql(`create table result_${index} as ${query}`);
    }

    const { workspace: again } = await replay(workspace.scenario());
    for (const [index, query] of queries.entries()) {
      const read = `from result_${index}`;
      expect(await rowsOf(again, read), query).toEqual(await rowsOf(workspace, read));
    }
    await again.close();
  });

  test.for([
    [NOW, "4 years 6 mons 9 days"],
    ["1950-03-01 00:00:00", "-69 years -10 mons"],
    ["2999-01-02 23:59:59.999999", "979 years 1 day"],
  ])("age() counts from the workspace's date, at %s", async ([now, age]) => {
    const workspace = await open({}, { clockType, now });
    expect(await rowsOf(workspace, `select age(timestamp '2020-01-01') = interval '${age}'`)).toEqual([["true"]]);
  });

  test("uuidv7() holds the workspace's time, and each one differs", async () => {
    const workspace = await open({}, { clockType, now: "2024-07-10 12:00:00.250" });
    const sql = `select distinct epoch_ms(uuid_extract_timestamp(id)), count(distinct id) over ()
      from (select uuidv7() as id from range(100))`;
    expect(await rowsOf(workspace, sql)).toEqual([[String(Date.parse("2024-07-10T12:00:00.250Z")), "100"]]);
  });
});

test("samples differ from each other: by seed, by step, by statement and within a query", async () => {
  const total = "(select sum(n) from numbers using sample 30%)";
  const insert = `{% do run_query("insert into totals values (${total})") %}`;
  const draw = async (seed) => {
    const workspace = await open(
      { "macros/twice.sql": `{% macro twice() %}${insert}${insert}{% endmacro %}` },
      { seed },
    );
    await workspace.sql(`${NUMBERS}; create table totals (total hugeint)`);
    await workspace.dbt("run-operation twice");
    await workspace.dbt("run-operation twice");
    await workspace.sql(`insert into totals from ${total} union all from ${total}`);
    return (await rowsOf(workspace, "from totals")).flat();
  };
  expect(new Set([...(await draw(1)), ...(await draw(2))]).size).toBe(12);
});

test("a sample with its own seed keeps that seed's rows", async () => {
  const draw = async (seed) => {
    const workspace = await open({}, { seed });
    await workspace.sql(NUMBERS);
    return rowsOf(workspace, sampled("using sample 30% (system, 42)"));
  };
  expect(await draw(1)).toEqual(await draw(2));
});

test("a run that is followed builds the same tables as one that is not", async () => {
  const files = {
    "models/events.sql": `{{ config(event_time='happened_at') }}
      select n, timestamp '2024-07-10' as happened_at from numbers where random() < 0.5`,
    "models/first.sql": "{{ config(materialized='table') }} select n from {{ ref('events') }} limit 5",
    "models/second.sql": `{{ config(materialized='table') }}
      select random() as drawn, (select sum(n) from numbers using sample 30%) as total from {{ ref('first') }}`,
  };
  const build = async (onEvent) => {
    const workspace = await open(files);
    await workspace.sql(NUMBERS);
    expect((await workspace.dbt("run --sample '3 days'", onEvent)).ok).toBe(true);
    return rowsOf(workspace, "from second");
  };
  expect(await build(() => {})).toEqual(await build());
});

test("random numbers are those that version 1 links were made with", async () => {
  const workspace = await open(
    { "models/drawn.sql": "{{ config(materialized='table') }} select random() as r" },
    { seed: 7 },
  );
  await workspace.dbt("run");
  const sql = `select r, random(), uuid(), (select sum(range) from range(1000) using sample 10% (bernoulli)) from drawn`;
  expect(await rowsOf(workspace, sql)).toEqual([
    ["0.5254656636990801", "0.6538774698087093", "65f6ac68-3ca7-420a-a8f3-9ca9294f2963", "52467"],
  ]);
});
