// node load-extension.js NAME signed|unsigned < FILE
// Loads an extension into DuckDB-Wasm and uses it. If that fails, it prints the reason and exits with 1.
import { createRequire } from "node:module";
import { buffer } from "node:stream/consumers";

/** @type {Record<string, string>} */
const TRIALS = {
  icu: "select timestamp '2024-01-01' at time zone 'Asia/Tokyo'",
  json: "select json_extract('[1]', '$[0]')",
  parquet: "from duckdb_functions() where function_name = 'read_parquet'",
};

const [name = "", kind] = process.argv.slice(2);
const bytes = await buffer(process.stdin);

/** DuckDB-Wasm asks for an extension with this class. */
class XMLHttpRequest {
  status = 200;
  response = bytes;
  open() {}
  send() {}
}

const require = createRequire(import.meta.url);
/** @type {typeof import("@duckdb/duckdb-wasm/blocking")} */
const { createDuckDB, VoidLogger, DEFAULT_RUNTIME } = require("@duckdb/duckdb-wasm/blocking");
const bundle = { mainModule: require.resolve("@duckdb/duckdb-wasm/dist/duckdb-eh.wasm"), mainWorker: "" };
const duckdb = await createDuckDB({ mvp: bundle, eh: bundle }, new VoidLogger(), DEFAULT_RUNTIME);
await duckdb.instantiate(() => {});
Object.assign(globalThis, { XMLHttpRequest });
try {
  duckdb.open({ allowUnsignedExtensions: kind === "unsigned" });
  const connection = duckdb.connect();
  connection.query(`load ${name}`);
  connection.query(TRIALS[name] ?? "");
} catch (error) {
  console.log(String(error).split("\n", 1)[0]);
  process.exitCode = 1;
}
