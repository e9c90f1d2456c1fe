// Our own parsers, on seeded mutations of valid input. A panic or trap fails the step with an `error`; a hang times out.
// The link's decoder is fuzzed in link.test.ts.
import { expect, test } from "vitest";
import { randomFrom } from "../differential/random.js";
import { open } from "./helpers.ts";

const ROUNDS = 400;
const PIECES = [
  ..."'\"`\\+@*:,.;-=!&|#%<>[]{}() \t\n\r0é😀“—\ufeff\u00a0",
  "{{",
  "}}",
  "{%",
  "%}",
  "--",
  "9".repeat(22),
  "1e999",
];

function* mutations(samples) {
  const { between, pick } = randomFrom("fuzz");
  const below = (limit) => between(0, limit - 1);
  for (let round = 0; round < ROUNDS; round++) {
    const text = [...pick(samples)];
    for (let edits = 1 + below(3); edits > 0; edits--) {
      const borrowed = [...pick(samples)].slice(below(40)).slice(0, below(20));
      text.splice(below(text.length + 1), below(4), ...pick([[], [pick(PIECES)], [pick(PIECES)], borrowed]));
    }
    yield text.join("");
  }
}

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const SOURCES = "sources:\n  - name: s\n    tables:\n      - name: t\n        config: {event_time: at}\n";
const FILES = {
  "models/s.yml": SOURCES,
  "models/a.sql": "from {{ source('s', 't') }}",
  "models/b.sql": "from {{ ref('a') }}",
};

test.for([
  [
    "command line",
    [
      '$ dbt ls -s a --exclude "b" --vars "{x: 1}" --output json --output-keys name',
      "dbt --warn-error compile \\\n -t dev --threads=4 --no-write-json",
    ],
    (text) => [{ dbt: text }],
  ],
  [
    "selector",
    [
      "2+a+1 @b,tag:x path:models/*.sql",
      "config.materialized:view source:s.t+ fqn:shop.[ab] test_type:generic version:latest",
    ],
    (text) => [{ dbt: `ls -s ${quoted(text)}` }],
  ],
  [
    "window",
    ["3 days", "12 months", "{start: '2024-07-01', end: '2024-07-08 18:00:00+02:00'}"],
    (text) => [{ dbt: `run -s tag:none --sample ${quoted(text)}` }],
  ],
  [
    "YAML reader",
    [
      `${SOURCES}        columns: [{name: id, data_tests: [unique, {accepted_values: {arguments: {values: [1.5, 0x1f, 1:30, no]}}}]}]`,
      "models:\n  - &a {name: a, config: {tags: [x]}, deprecation_date: 2024-01-01}\n  - <<: *a\n    name: b\n    description: |\n      é\n",
    ],
    (text) => [{ write: { "models/s.yml": text.startsWith("models") ? SOURCES + text : text } }, { dbt: "parse" }],
  ],
  [
    "Jinja layer",
    [
      "{{ config(tags=['x']) }}{% set l = [1, 2.5] %}{% do l.append({'a': none}) %}{% for x in l[::-1] if x %}{{ '%5s' % x }}{% endfor %}",
      "{%- if var('v', 2) ** 3 // 2 is odd -%}{{ '{:>4}'.format('é') | upper }}{% else %}{% raw %}{{{% endraw %}{% endif %}{# c #}",
    ],
    (text) => [{ write: { "models/b.sql": text } }, { dbt: "compile -s b" }],
  ],
])("the %s never panics", { timeout: 60_000 }, async ([, samples, stepsOf]) => {
  const workspace = await open(FILES);
  const verdicts = new Set();
  for (const text of mutations(samples)) {
    for (const step of stepsOf(text)) {
      const { error, outcome } = await workspace.apply(step);
      expect(error, JSON.stringify(text)).toBeUndefined();
      if (outcome) verdicts.add(outcome.ok);
    }
  }
  expect(verdicts).toEqual(new Set([true, false]));
});

test("nor do the readers of untidy CSV and of a model's columns", { timeout: 60_000 }, async () => {
  const workspace = await open(FILES);
  const crashes = (asked) => asked.then(() => undefined, String);
  for (const text of mutations([
    'Title\r\nid;é;at\r\n1;"1.234,5";31/01/2024 1:05 PM\r\n;;\r\nTotal;2;\r\n',
    "a, b\n1,N/A\n",
  ])) {
    const asked = workspace.inspect("planLoad", "source.shop.s.t", "a.csv", Buffer.from(text), {});
    expect(await crashes(asked), JSON.stringify(text)).toBeUndefined();
  }
  const sql = `with c (x) as (select t.*, y::int z from {{ source('s', 't') }} t where k in ('a', 1))
    (select * from c join (select a.b from a) d using (x), f(1) g on x = g.y) union all select (select 1), "q" from c order by 1`;
  for (const text of mutations([sql])) {
    await workspace.write({ "models/b.sql": text });
    expect(await crashes(workspace.ask("planStandIns", ["source.shop.s.t"])), JSON.stringify(text)).toBeUndefined();
  }
});
