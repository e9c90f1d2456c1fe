// DuckDB-Wasm in a worker with nothing of Dabble around it. It answers once it has booted, and after each list of calls.
import { createDuckDB, DEFAULT_RUNTIME, VoidLogger } from "../../../pkg/duckdb/browser.js";

/** @typedef {{ connect: true } | { sql: string } | { file: string, text: string } | { drop: string }} Call */

const bundle = { mainModule: new URL(location.href).searchParams.get("wasm") ?? "", mainWorker: "" };
const bindings = await createDuckDB({ mvp: bundle, eh: bundle }, new VoidLogger(), DEFAULT_RUNTIME);
await bindings.instantiate(() => {});
bindings.open({});
let connection = bindings.connect();
connection.query("select 1");
let isUsed = false;

addEventListener("message", (/** @type {MessageEvent<Call[]>} */ { data: calls }) => {
  const started = performance.now();
  if (isUsed) bindings.open({});
  isUsed = true;
  for (const [index, call] of calls.entries()) {
    if ("sql" in call) connection.useUnsafe((bindings, id) => bindings.runQuery(id, call.sql));
    else if ("file" in call) bindings.registerFileText(call.file, call.text);
    else if ("drop" in call) bindings.dropFile(call.drop);
    else {
      if (index > 0) connection.close();
      connection = bindings.connect();
    }
  }
  postMessage(performance.now() - started);
});
postMessage(0);
