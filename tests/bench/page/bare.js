// The floor for a link and for a replay: a page that has only DuckDB-Wasm, from the same server.
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { replay } from "dabble";
import { build } from "vite";

/** @typedef {import("./bare.worker.js").Call} Call */

/**
 * Gives a function that loads the bare page in a tab, and tells when DuckDB has answered its first query.
 * @param {string} address
 */
export async function bareDuckDb(address) {
  const built = await build({
    configFile: false,
    logLevel: "error",
    build: { write: false, rolldownOptions: { input: "tests/bench/page/bare.worker.js", checks: { eval: false } } },
  });
  const body = "output" in built ? built.output[0].code : "";
  const wasm = readdirSync("dist/assets").find((name) => /^duckdb-eh.*\.wasm$/.test(name));
  const page = `<script>
    const worker = new Worker("bare.js?wasm=${address}assets/${wasm}", { type: "module" });
    const answer = () => new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    var booted = answer().then(() => performance.now());
    var make = (calls) => (worker.postMessage(calls), answer());
  </script>`;
  return async (/** @type {import("./site.js").Page} */ tab) => {
    await tab.context().route(/bare\.html/, (route) => route.fulfill({ contentType: "text/html", body: page }));
    await tab.context().route(/bare\.js/, (route) => route.fulfill({ contentType: "text/javascript", body }));
    await tab.goto(`${address}bare.html`);
    return {
      booted: Number(await tab.evaluate("booted")),
      /** @type {(calls: Call[]) => Promise<number>} */
      time: (calls) => tab.evaluate((calls) => Reflect.get(globalThis, "make")(calls), calls),
    };
  };
}

/**
 * Every call that succeeds in DuckDB-Wasm while a scenario is replayed.
 * @param {import("dabble").Scenario} scenario
 */
export async function callsOf(scenario) {
  /** @type {import("@duckdb/duckdb-wasm/blocking").DuckDBBindings} */
  const bindings = createRequire(import.meta.url)("@duckdb/duckdb-wasm/blocking").DuckDBBindingsBase.prototype;
  const { connect, runQuery, registerFileBuffer, dropFile } = bindings;
  /** @type {Call[]} */
  const calls = [];
  /** @type {<Args extends unknown[]>(method: (...args: Args) => unknown, note: (...args: Args) => Call) => unknown} */
  const noting = (method, note) =>
    /** @this {unknown} */
    function (/** @type {Parameters<typeof method>} */ ...args) {
      const result = method.apply(this, args);
      calls.push(note(...args));
      return result;
    };
  Object.assign(bindings, {
    connect: noting(connect, () => ({ connect: true })),
    runQuery: noting(runQuery, (_, sql) => ({ sql })),
    registerFileBuffer: noting(registerFileBuffer, (file, bytes) => ({ file, text: new TextDecoder().decode(bytes) })),
    dropFile: noting(dropFile, (drop) => ({ drop })),
  });
  const { workspace } = await replay(scenario);
  Object.assign(bindings, { connect, runQuery, registerFileBuffer, dropFile });
  await workspace.close();
  return calls;
}
