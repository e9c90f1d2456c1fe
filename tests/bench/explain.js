// What the traps add to a command, and how long each lens takes to answer.
import { readdirSync, readFileSync } from "node:fs";
import { openWorkspace } from "dabble";
import { openSource } from "../../pkg/dist/cli/open.js";
import { DuckDbWarehouse } from "../../pkg/dist/warehouse/warehouse.js";
import { median, NOW, row, table, time, timed } from "./report.js";

/** @typedef {import("dabble").Workspace} Workspace */

const SHOP = {
  "dbt_project.yml": "name: bench",
  "models/sources.yml": `sources: [{name: main, tables: [{name: orders, config: {event_time: placed_at}},
    {name: customers, config: {event_time: joined_at}}]}]`,
  "models/sales.sql": `{{ config(materialized='table') }} select o.*, c.joined_at
    from {{ source('main', 'orders') }} as o left join {{ source('main', 'customers') }} as c using (customer_id)`,
  "snapshots/history.yml": `snapshots: [{name: history, relation: "source('main', 'orders')",
    config: {unique_key: id, strategy: timestamp, updated_at: placed_at}}]`,
};
const CHANGE = "update orders set amount = amount + 1, placed_at = placed_at + interval 1 second where id % 10 = 0";
const UNDATED_CHANGE = "update orders set amount = amount + 1 where id % 10 = 0";

/** @param {number} rows */
async function shop(rows) {
  const workspace = await openWorkspace({ files: SHOP, now: NOW, offline: true });
  const instant = "timestamp '2024-07-09' - to_seconds(range * 791900 % 8640007)";
  await workspace.sql(`create table orders as select range as id, range // 10 as customer_id, range % 997 as amount,
      ${instant} as placed_at from range(${rows});
    create table customers as select range as customer_id, ${instant} as joined_at from range(${rows} // 10 + 1)`);
  return workspace;
}

async function example() {
  const { files } = await openSource("web/example/project");
  const workspace = await openWorkspace({ files, now: "2025-06-30 12:00:00", offline: true });
  for (const name of readdirSync("web/example/steps").sort())
    await workspace.sql(readFileSync(`web/example/steps/${name}`, "utf8"));
  return workspace;
}

/** @param {import("./main.js").Plan} plan */
export async function benchExplain({ runs, generate }) {
  /** @param {number} models */
  const generated = async (models) => openWorkspace({ files: (await generate(models)).files, now: NOW, offline: true });

  table("Project", "Command", "Until its summary", "After it", "Of that, queries", "Queries add", "Traps found");
  await benchTraps("The example", await example(), runs, [["build"], ['build --sample "3 days"'], ["snapshot"]]);
  await benchTraps("200 models", await generated(200), runs, [["build"], ['build --sample "3 days"']]);
  for (const rows of [1e5, 1e6]) {
    await benchTraps(`${rows.toLocaleString("en")} rows`, await shop(rows), runs, [
      ['run --sample "10 days"'],
      ["snapshot", "the first", "drop table if exists history"],
      ["snapshot", "nothing changed"],
      ["snapshot", "a tenth changed", CHANGE],
      ["snapshot", "a tenth missed", UNDATED_CHANGE],
    ]);
  }

  table("Lens", "5 rows", "1,000,000 rows");
  const [few, many] = [await timeRowLenses(5, runs), await timeRowLenses(1e6, runs)];
  for (const [name, milliseconds] of few) row(name, time(milliseconds), time(many.get(name)));

  table("Lens", "2,000 models");
  await benchSelection(await generated(2000), runs);
}

/**
 * @param {string} name
 * @param {Workspace} workspace
 * @param {number} runs
 * @param {[command: string, remark?: string, sqlBefore?: string][]} commands
 */
async function benchTraps(name, workspace, runs, commands) {
  for (const [command, remark, sqlBefore] of commands) {
    const timings = [];
    for (let run = 0; run < 2 + runs; run++) {
      if (sqlBefore) await workspace.sql(sqlBefore);
      timings.push(await timeTraps(workspace, command));
    }
    // The first two warm the engine.
    const middle = timings.slice(2).sort((a, b) => a.share - b.share)[runs >> 1];
    if (!middle) continue;
    const { work, after, queries, share, found } = middle;
    const label = [`\`${command}\``, remark].filter(Boolean).join(", ");
    row(name, label, time(work), time(after), time(queries), `${(100 * share).toFixed(1)}%`, found || "-");
  }
  await workspace.close();
}

/**
 * After the summary line come the traps, and then the handing over of the outcome.
 * @param {Workspace} workspace
 * @param {string} command
 */
async function timeTraps(workspace, command) {
  const started = performance.now();
  let [summarised, queries, unwatch] = [Number.NaN, 0, () => {}];
  const { ok, log, diagnostics } = await workspace.dbt(command, (event) => {
    if (event.type !== "line" || !event.text.includes("Done. PASS=")) return;
    unwatch = watchWarehouse((milliseconds) => {
      queries += milliseconds;
    });
    summarised = performance.now();
  });
  const [work, after] = [summarised - started, performance.now() - summarised];
  unwatch();
  if (!ok) throw new Error(`${command} failed:\n${log.slice(-1000)}`);
  const found = new Set(diagnostics.filter(({ trap }) => trap).map(({ code }) => code));
  return { work, after, queries, share: queries / work, found: [...found].join(", ") };
}

/**
 * Times each of core's calls to DuckDB, until the function that it gives is called.
 * @param {(milliseconds: number) => void} onCall
 */
function watchWarehouse(onCall) {
  const { connect, execute, query, scalars } = DuckDbWarehouse.prototype;
  const methods = { connect, execute, query, scalars };
  /** @type {ProxyHandler<Function>} */
  const timer = {
    apply(...call) {
      const started = performance.now();
      try {
        return Reflect.apply(...call);
      } finally {
        onCall(performance.now() - started);
      }
    },
  };
  for (const [name, method] of Object.entries(methods))
    Reflect.set(DuckDbWarehouse.prototype, name, new Proxy(method, timer));
  return () => void Object.assign(DuckDbWarehouse.prototype, methods);
}

/**
 * @param {number} rows
 * @param {number} runs
 */
async function timeRowLenses(rows, runs) {
  const workspace = await shop(rows);
  for (const step of [{ dbt: "snapshot" }, { sql: CHANGE }, { dbt: "snapshot" }, { sql: CHANGE }])
    await workspace.apply(step);
  const lens = workspace.snapshotLens("history");
  const request = { uniqueId: "model.bench.sales", window: "10 days" };
  /** @param {Promise<{ problem?: { message: string } }>} answer */
  const sample = async (answer) => {
    const { problem } = await answer;
    if (problem) throw new Error(problem.message);
  };
  const questions = {
    "Sample: inputs": () => sample(workspace.inspect("sampleInputs", request, undefined)),
    "Sample: joins": () => sample(workspace.inspect("sampleJoins", request)),
    "Sample: output": () => sample(workspace.inspect("sampleOutputs", request)),
    "Snapshot: versions": () => lens.history(),
    "Snapshot: the next run's keys": () => lens.fates("next"),
    "Snapshot: the next run's SQL": () => lens.steps("next"),
    "Snapshot: a past run, with its replay": () => lens.close().then(() => lens.fates(3)),
    "Snapshot: another strategy, with its replay": () =>
      lens.close().then(() => lens.compare({ strategy: "check", hardDeletes: "invalidate" })),
  };
  const times = new Map();
  for (const [name, ask] of Object.entries(questions)) times.set(name, await median(() => timed(ask), runs));
  await lens.close();
  await workspace.close();
  return times;
}

/**
 * @param {Workspace} workspace
 * @param {number} runs
 */
async function benchSelection(workspace, runs) {
  const models = (await workspace.analyze()).nodes.filter(({ kind }) => kind === "model");
  const { name, path } = models[models.length >> 1] ?? { name: "", path: "" };
  const questions = {
    "Selection: a keystroke": () => workspace.ask("selectionLens", `build --select +${name}+`),
    "Selection: a keystroke that matches nothing": () => workspace.ask("selectionLens", `build --select ${name}x`),
    "Planner: a model": () => workspace.inspect("retirementPlan", name),
    "Planner: its folder": () => workspace.inspect("retirementPlan", path.slice(0, path.lastIndexOf("/"))),
  };
  for (const [question, ask] of Object.entries(questions)) row(question, time(await median(() => timed(ask), runs)));
  await workspace.close();
}
