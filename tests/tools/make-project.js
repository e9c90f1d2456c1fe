#!/usr/bin/env node
// Writes a dbt project of about MODELS models that builds from its own seeds, for timing dbts side by side.
// Usage: tests/tools/make-project.js FOLDER MODELS [SEED]   Another SEED gives another graph of the same kind.
// Its SQL runs on every warehouse.
import fs from "node:fs";
import path from "node:path";

const [folder = "", size, seed = "1"] = process.argv.slice(2);
const models = Number(size);
if (!folder || !(models >= 10) || !/^[1-9]\d{0,8}$/.test(seed)) {
  console.error("usage: make-project.js FOLDER MODELS [SEED]   (MODELS is 10 or more, and SEED is 1 to 999999999)");
  process.exit(2);
}

let state = Number(seed);

/**
 * The seed's next whole number, from 0 up to the limit.
 * @param {number} limit
 */
function below(limit) {
  state = (state * 48271) % 2147483647;
  return state % limit;
}

const pick = (/** @type {string[]} */ items) => items[below(items.length)];
const range = (/** @type {number} */ length) => Array.from({ length }, (_, index) => index);
const STATUSES = ["placed", "shipped", "returned", "lost"];

/**
 * @param {string} name
 * @param {string} text
 */
function write(name, text) {
  const file = path.join(folder, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

/**
 * @param {string} layer
 * @param {string} name
 * @param {string} sql
 */
function writeModel(layer, name, sql) {
  const place = `models/${layer}/area_${below(12)}/${name}`;
  write(`${place}.sql`, sql);
  write(
    `${place}.yml`,
    `models:
  - name: ${name}
    description: One row for each order that reaches ${name}.
    config:
      event_time: ordered_at
      tags: [${pick(["daily", "hourly", "legacy"])}]
    columns:
      - name: order_id
        description: The order's key.
        data_tests: [unique, not_null]
      - name: amount
        description: The order's value, in whole currency units.
`,
  );
  return name;
}

write(
  "dbt_project.yml",
  `name: bench
profile: bench
vars:
  statuses: [${STATUSES.join(", ")}]
models:
  bench:
    marts:
      +materialized: table
      +schema: marts
`,
);
write(
  "profiles.yml",
  "bench:\n  target: dev\n  outputs:\n    dev: {type: duckdb, path: warehouse.duckdb, threads: 2}\n",
);
write(
  "macros/money.sql",
  `{% macro from_cents(column, places=2) -%}
  round({{ column }} / 100.0, {{ places }})
{%- endmacro %}

{% macro status_flags(column) %}
  {% set flags = [] %}
  {% for status in var('statuses') %}
    {% do flags.append("cast(" ~ column ~ " = '" ~ status ~ "' as int) as is_" ~ status) %}
  {% endfor %}
  {{ return(flags | join(', ')) }}
{% endmacro %}
`,
);

const seeds = range(Math.ceil(models / 100)).map((index) => {
  const rows = range(500).map((id) => {
    const orderedAt = new Date(Date.UTC(2024, 5, 1) + below(40 * 86400) * 1000).toISOString();
    return [id, pick(STATUSES), below(90000), orderedAt.slice(0, 19).replace("T", " ")].join(",");
  });
  write(`seeds/raw_orders_${index}.csv`, `id,status,cents,ordered_at\n${rows.join("\n")}\n`);
  return `raw_orders_${index}`;
});

const staging = range(Math.round(models * 0.4)).map((index) =>
  writeModel(
    "staging",
    `stg_${index}`,
    `select id as order_id, status, {{ from_cents('cents') }} as amount, ordered_at
from {{ ref('${pick(seeds)}') }}
where mod(id, ${7 + below(90)}) <> 0
`,
  ),
);

const intermediate = range(Math.round(models * 0.35)).map((index) =>
  writeModel(
    "intermediate",
    `int_${index}`,
    `with orders as (select * from {{ ref('${pick(staging)}') }}),
refunds as (select * from {{ ref('${pick(staging)}') }})
select orders.order_id, orders.status, orders.ordered_at,
  orders.amount - coalesce(refunds.amount, 0) / ${2 + below(8)} as amount
from orders left join refunds using (order_id)
`,
  ),
);

const marts = range(Math.round(models * 0.25)).map((index) =>
  writeModel(
    "marts",
    `fct_${index}`,
    `{% if ${index} % 5 == 0 %}{{ config(materialized='incremental', unique_key='order_id') }}{% endif %}
select order_id, status, amount, ordered_at, {{ status_flags('status') }}
  {%- for days in [7, 30, 90] %},
  {{ dbt.dateadd('day', days, 'ordered_at') }} as due_{{ days }}
  {%- endfor %}
from {{ ref('${pick(intermediate)}') }}
{% if is_incremental() %}where ordered_at > (select max(ordered_at) from {{ this }}){% endif %}
`,
  ),
);

for (const index of range(Math.ceil(models / 50))) {
  write(
    `snapshots/history_${index}.sql`,
    `{% snapshot history_${index} %}
{{ config(target_schema='snapshots', unique_key='order_id', strategy='check', check_cols=['status', 'amount']) }}
select order_id, status, amount from {{ ref('${pick(marts)}') }}
{% endsnapshot %}
`,
  );
}
