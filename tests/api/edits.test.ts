// An edit is put into the last manifest where it can be. That must never give other than parsing from nothing does.
import { openWorkspace } from "dabble";
import fc from "fast-check";
import { expect, test } from "vitest";

const PROJECT = `name: shop
profile: shop
on-run-end: "select '{{ flags.WHICH }}'"
models: {shop: {+tags: all}}
`;
const PROPERTIES = `
models:
  - {name: a, deprecation_date: 2024-07-11, columns: [{name: id, data_tests: [not_null]}]}
unit_tests:
  - {name: of_b, model: b, given: [], expect: {rows: [{id: 1}]}}
`;
const BODIES = [
  "select 1 as id",
  "select 2 as id -- more",
  "",
  "select * from {{ ref('a') }}",
  "\n\nselect id from {{ ref('a') }}",
  "select * from {{ ref('c') }}",
  "select * from {{ ref('gone') }}",
  "\nselect * from {{ ref('gone') }}",
  "{{ config(enabled=false) }} select 1 as id",
  "{{ config(alias='a') }} select 1 as id",
  "{{ config(alias=run_started_at.strftime('d%d')) }} select 1 as id",
  "select '{{ run_started_at }}' as id",
  "select 1 as id {% if is_incremental() %} where false {% endif %}",
  "{{ log('parsed', info=true) }} select {{ twice(1) }} as id",
  "select {{ twice(2) }} as id",
  "select {{ 1 +",
];

const write = (paths, contents) =>
  fc.tuple(fc.constantFrom(...paths), fc.constantFrom(...contents)).map(([path, text]) => ({ [path]: text }));
const snapshot = (key) =>
  `{% snapshot s %}{{ config(strategy='check', check_cols='all', unique_key='${key}') }} select 1 as id {% endsnapshot %}`;
const step = fc.oneof(
  { weight: 12, arbitrary: write(["models/a.sql", "models/b.sql", "models/c.sql", "tests/t.sql"], BODIES) },
  write(["models/c.sql", "models/p.yml"], [null]),
  write(["models/p.yml"], [PROPERTIES]),
  write(["snapshots/s.sql"], [snapshot("id"), `\n${snapshot("id")}`, snapshot("")]),
  write(["macros/m.sql"], ["{% macro twice(x) %}{{ x * 2 }}{% endmacro %}", "{% macro twice(x) %}0{% endmacro %}"]),
  fc.constantFrom("2024-07-10 12:00:00", "2024-07-12 12:00:00"),
);

async function observe(workspace, path) {
  const { ok, log } = await workspace.dbt("ls --output json --output-keys unique_id alias raw_code depends_on");
  return {
    ok,
    log,
    analysis: await workspace.analyze(),
    file: await workspace.ask("compileFile", path, { mode: "full" }),
  };
}

test("after any edits, a workspace answers as a new one with the same files does", async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 12, maxLength: 12 }), async (steps) => {
    const files = { "dbt_project.yml": PROJECT, "models/a.sql": BODIES[0], "models/b.sql": BODIES[3] };
    let now = "2024-07-10 12:00:00";
    const edited = await openWorkspace({ files, now });
    const answers = [];
    for (const each of steps) {
      const [[path, text]] =
        typeof each === "string" ? [["models/b.sql", files["models/b.sql"]]] : Object.entries(each);
      if (typeof each === "string") now = each;
      if (text === null) delete files[path];
      else files[path] = text;
      await edited.write({ [path]: text });
      await edited.setClock(now);
      answers.push({ start: { files: { ...files }, now }, path, seen: await observe(edited, path) });
    }
    await edited.close();
    for (const { start, path, seen } of answers) {
      const fresh = await openWorkspace(start);
      expect(seen).toEqual(await observe(fresh, path));
      await fresh.close();
    }
  });
  await fc.assert(property, { seed: 9, numRuns: 20 });
});
