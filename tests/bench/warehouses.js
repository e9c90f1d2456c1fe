// What translating costs: in a build as each of the other warehouses, and beside sqlglot on the same SQL.
import { execFileSync } from "node:child_process";
import { openWorkspace } from "dabble";
import { NOW, ratio, row, table, time, timed, warmMedians } from "./report.js";

/** @type {import("dabble").WarehouseName[]} */
const WAREHOUSES = ["snowflake", "bigquery", "postgres", "databricks"];

/** @param {import("./main.js").Plan} plan */
export async function benchWarehouses({ models, runs, generate, translatedProjects, python }) {
  const { name, files } = await generate(models[0] ?? 200);
  const generated = WAREHOUSES.map((warehouse) => ({ name, warehouse, files, isGenerated: true }));
  const real = (await translatedProjects()).map((project) => ({ ...project, isGenerated: false }));
  table("Project", "As", "Build", "As DuckDB", "Statements", "Translating", "Adds", "sqlglot", "sqlglot / Dabble");
  for (const { name, warehouse, files, isGenerated } of [...generated, ...real]) {
    const { workspace, statements } = await build(files, warehouse);
    // Queries do not change the tables, so each of these is asked for once, as in a build.
    const script = statements.join("\n;\n");
    const translate = async () => {
      const started = performance.now();
      const { problem } = await workspace.inspect("translate", script);
      if (problem) throw new Error(`${name} as ${warehouse}: ${problem.message}`);
      return performance.now() - started;
    };
    const builds = [warehouse, ...(isGenerated ? ["duckdb"] : [])].map((as) => async () => {
      const built = await build(files, as);
      await built.workspace.close();
      return built.milliseconds;
    });
    const [translating, whole, asDuckDb] = await warmMedians([translate, ...builds], runs);
    await workspace.close();
    const sqlglot = python === undefined ? undefined : timeSqlglot(python, warehouse, statements, runs);
    const adds = translating && whole ? `${((100 * translating) / (whole - translating)).toFixed(1)}%` : "-";
    const count = String(statements.length);
    row(
      name,
      warehouse,
      time(whole),
      time(asDuckDb),
      count,
      time(translating),
      adds,
      time(sqlglot),
      ratio(sqlglot, translating),
    );
  }
}

/**
 * Also gives the compiled SQL of each node that ran.
 * @param {import("dabble").Files} files
 * @param {string} warehouse
 */
async function build(files, warehouse) {
  const workspace = await openWorkspace({ files, warehouse, now: NOW, offline: true });
  await workspace.makeUpRows();
  /** @type {import("dabble").NodeResult[]} */
  let results = [];
  const milliseconds = await timed(async () => {
    ({ results } = await workspace.dbt("build"));
  });
  const { nodes } = JSON.parse((await workspace.read("target/manifest.json")) ?? "");
  const ran = results.filter(
    ({ uniqueId, status }) => !/^(operation|unit_test)/.test(uniqueId) && !["error", "skipped"].includes(status),
  );
  const statements = ran.flatMap(({ uniqueId }) => nodes[uniqueId]?.compiled_code ?? []);
  return { workspace, milliseconds, statements };
}

/**
 * @param {string} python
 * @param {string} warehouse
 * @param {string[]} statements
 * @param {number} runs
 */
function timeSqlglot(python, warehouse, statements, runs) {
  const input = JSON.stringify(statements);
  return Number(execFileSync(python, ["tests/bench/sqlglot_time.py", warehouse, String(runs)], { input }));
}
