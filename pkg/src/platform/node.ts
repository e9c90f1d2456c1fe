import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { extensions } from "../../duckdb/extensions.js";
import type { Platform } from "./platform.js";

const require = createRequire(import.meta.url);
const compile = async (file: string | URL) => WebAssembly.compile(await readFile(file));
const readAsset = (url: URL) => new Uint8Array(readFileSync(url)).buffer;

export const platform: Platform = {
  get duckdb() {
    return require("@duckdb/duckdb-wasm/blocking");
  },
  compileCore: () => compile(new URL("../../wasm/dabble_core_bg.wasm", import.meta.url)),
  loadDuckDb: async () => ({
    module: await compile(require.resolve("@duckdb/duckdb-wasm/dist/duckdb-eh.wasm")),
    extensions: Object.fromEntries(Object.entries(extensions).map(([name, { url }]) => [name, readAsset(url)])),
  }),
  packageSource: async () => (await import("../github/node-source.js")).nodeSource(),
  loadPyodide: async (config) => (await import("pyodide")).loadPyodide(config),
  readAsset,
};
