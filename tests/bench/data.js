// Large tables, beside DuckDB-Wasm alone on SQL written for the purpose.
import { openWorkspace } from "dabble";
import { startDuckDbAlone } from "./duckdb-alone.js";
import { NOW, ratio, row, table, time, timed, warmMedians } from "./report.js";

const SOURCES = "sources: [{name: main, tables: [{name: orders, config: {event_time: placed_at}}]}]";
const CHANGE = "update orders set amount = -1, placed_at = '2024-07-10' where id % 10 = 0";
const VERSIONS = `select *, md5(id || '|' || placed_at) as scd_id, placed_at as updated_at, placed_at as valid_from,
  null::timestamp as valid_to from orders`;

/** @param {number} rows */
const orders = (rows) => `create table orders as select range as id, range % 997 as amount,
  timestamp '2024-07-09' - to_seconds(range * 7919 % 8640000) as placed_at from range(${rows})`;

function largeSeed() {
  const line = (/** @type {number} */ id) =>
    `${id},customer ${id % 9973},${(id % 99991) / 100},2024-06-${10 + (id % 20)} 10:00:00\n`;
  return `id,name,amount,placed_at\n${Array.from({ length: 2_050_000 }, (_, id) => line(id)).join("")}`;
}

/**
 * `before` is not timed: for Dabble its steps are SQL, or commands that start with "dbt".
 * @typedef {{ before: string[], timed: string[] }} Steps
 * @type {{ name: string, files: () => Record<string, string>, dabble: Steps, alone: Steps }[]}
 */
const WORKLOADS = [
  {
    name: "A snapshot of 1 million rows, a tenth changed",
    files: () => ({
      "snapshots/history.yml": `snapshots: [{name: history, relation: "source('main', 'orders')",
        config: {unique_key: id, strategy: timestamp, updated_at: placed_at}}]`,
    }),
    dabble: { before: [orders(1e6), "dbt snapshot", CHANGE], timed: ["dbt snapshot"] },
    alone: {
      before: [orders(1e6), `create table history as ${VERSIONS}`, CHANGE],
      timed: [
        `create temp table changed as select now.* from (${VERSIONS}) now
          left join (from history where valid_to is null) old using (id)
          where old.id is null or old.valid_from < now.placed_at`,
        "update history set valid_to = changed.valid_from from changed where history.id = changed.id and history.valid_to is null",
        "insert into history from changed",
      ],
    },
  },
  {
    name: "A sampled run over 10 million rows",
    files: () => ({ "models/recent.sql": "{{ config(materialized='table') }} from {{ source('main', 'orders') }}" }),
    dabble: { before: [orders(1e7)], timed: ['dbt run --sample "10 days"'] },
    alone: {
      before: [orders(1e7)],
      timed: [`create table recent as from orders where placed_at >= '2024-06-30 12:00:00' and placed_at < '${NOW}'`],
    },
  },
  {
    name: "A seed of 100 MB",
    files: () => ({ "seeds/large.csv": largeSeed() }),
    dabble: { before: [], timed: ["dbt seed"] },
    alone: { before: [], timed: ["create table large as from read_csv('seeds/large.csv')"] },
  },
];

/** @param {import("./main.js").Plan} plan */
export async function benchData({ runs }) {
  table("Work", "Dabble", "DuckDB-Wasm alone", "Dabble / alone");
  for (const { name, dabble, alone, ...workload } of WORKLOADS) {
    const files = { "dbt_project.yml": "name: bench", "models/sources.yml": SOURCES, ...workload.files() };
    const timeAlone = await startDuckDbAlone(files);
    const measures = [() => timeDabble(files, dabble), () => timeAlone(alone.timed, alone.before)];
    const [ours, theirs] = await warmMedians(measures, runs);
    row(name, time(ours), time(theirs), ratio(ours, theirs));
  }
}

/**
 * @param {import("dabble").Files} files
 * @param {Steps} steps
 */
async function timeDabble(files, steps) {
  const started = performance.now();
  const workspace = await openWorkspace({ files, now: NOW, offline: true });
  const opening = performance.now() - started;
  const take = async (/** @type {string[]} */ lines) => {
    for (const line of lines) {
      const { ok, error } = await workspace.apply(line.startsWith("dbt") ? { dbt: line } : { sql: line });
      if (!ok) throw new Error(`${line} failed: ${error}`);
    }
  };
  await take(steps.before);
  const milliseconds = await timed(() => take(steps.timed));
  await workspace.close();
  return opening + milliseconds;
}
