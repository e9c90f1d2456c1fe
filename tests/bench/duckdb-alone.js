// The floor for a build: DuckDB-Wasm with nothing of Dabble around it, on the least SQL that gives the same tables.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/**
 * One statement a node, in the order of a build that has just run: no transactions, renames or catalog queries.
 * @param {import("dabble").Workspace} workspace
 * @param {import("dabble").NodeResult[]} results
 */
export async function bareStatements(workspace, results) {
  const { nodes } = JSON.parse((await workspace.read("target/manifest.json")) ?? "");
  const built = results.flatMap(({ uniqueId }) => nodes[uniqueId] ?? []);
  const schemas = new Set(built.filter((node) => node.relation_name).map((node) => node.schema));
  const statements = built.map(
    ({ resource_type: kind, relation_name: relation, compiled_code: sql, config, original_file_path: file }) => {
      if (kind === "seed") return `create table ${relation} as from read_csv('${file}')`;
      if (kind === "test") return `select count(*) from (${sql}\n)`;
      return `create ${config.materialized === "view" ? "view" : "table"} ${relation} as (${sql}\n)`;
    },
  );
  return [...[...schemas].map((schema) => `create schema if not exists "${schema}"`), ...statements];
}

/**
 * Starts an instance, and gives a function that times statements on an empty database.
 * @param {import("dabble").Files} files
 * @returns {Promise<(statements: string[], untimed?: string[]) => number>}
 */
export async function startDuckDbAlone(files) {
  /** @type {typeof import("@duckdb/duckdb-wasm/blocking")} */
  const duckdb = require("@duckdb/duckdb-wasm/blocking");
  const bundle = { mainModule: require.resolve("@duckdb/duckdb-wasm/dist/duckdb-eh.wasm"), mainWorker: "" };
  const bindings = await duckdb.createDuckDB(
    { mvp: bundle, eh: bundle },
    new duckdb.VoidLogger(),
    duckdb.DEFAULT_RUNTIME,
  );
  await bindings.instantiate(() => {});
  return (statements, untimed = []) => {
    bindings.open({});
    const connection = bindings.connect();
    connection.query("attach ':memory:' as warehouse; use warehouse");
    for (const statement of untimed) connection.query(statement);
    const started = performance.now();
    for (const [name, text] of Object.entries(files))
      if (name.endsWith(".csv")) bindings.registerFileText(name, String(text));
    for (const statement of statements) connection.query(statement);
    return performance.now() - started;
  };
}
