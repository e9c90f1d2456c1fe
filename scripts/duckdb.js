// Fills pkg/duckdb with the parts of DuckDB-Wasm that cannot be imported from its npm package.
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { CACHE, OFFLINE, ROOT } from "./shell.js";

/** The DuckDB inside the pinned @duckdb/duckdb-wasm. */
const DUCKDB = "v1.4.3";
const PURPOSES = { icu: "time zones", json: "JSON functions", parquet: "Parquet files" };
const OUT = path.join(ROOT, "pkg", "duckdb");

export async function gatherDuckDb() {
  mkdirSync(OUT, { recursive: true });
  copyBrowserBuild();
  await gatherExtensions();
}

/** The package holds a blocking build for browsers, but its exports leave it out. */
function copyBrowserBuild() {
  const source = path.join(ROOT, "node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-blocking.mjs");
  // Half of it is a loader for browsers without wasm exceptions, whose build of DuckDB the site does not carry.
  const firstLoader = /(?<="use strict";)var DuckDB=.*?define\(\[\],\(\)=>DuckDB\)/s;
  const refusal = 'module.exports=()=>{throw new Error("This browser lacks WebAssembly exceptions.")}';
  const code = readFileSync(source, "utf8").replace(firstLoader, refusal);
  writeFileSync(path.join(OUT, "browser.js"), code.replace(/^\/\/# sourceMappingURL=.*/m, ""));
  writeFileSync(path.join(OUT, "browser.d.ts"), 'export * from "@duckdb/duckdb-wasm/blocking";\n');
}

/** The signed ICU, JSON and Parquet extensions, and a module that lists those that could be had. */
async function gatherExtensions() {
  const entries = [];
  const missing = [];
  for (const [name, purpose] of Object.entries(PURPOSES)) {
    const file = `${name}.duckdb_extension.wasm`;
    const cached = path.join(CACHE, "extensions", DUCKDB, file);
    if (!existsSync(cached) && !OFFLINE) {
      await download(`https://extensions.duckdb.org/${DUCKDB}/wasm_eh/${file}`, cached).catch((error) =>
        console.warn(`Could not download DuckDB's ${name} extension: ${error.message}`),
      );
    }
    if (existsSync(cached)) {
      copyFileSync(cached, path.join(OUT, file));
      entries.push(`  ${name}: new URL("./${file}", import.meta.url),\n`);
    } else {
      missing.push(`${name} (${purpose})`);
    }
  }
  writeFileSync(path.join(OUT, "extensions.js"), `export const extensions = {\n${entries.join("")}};\n`);
  writeFileSync(path.join(OUT, "extensions.d.ts"), "export const extensions: Record<string, URL>;\n");
  if (missing.length > 0) console.warn(`Building without DuckDB's extensions ${missing.join(", ")}.`);
}

/**
 * @param {string} url
 * @param {string} file
 */
async function download(url, file) {
  const response = await fetch(url, { signal: AbortSignal.timeout(60_000) });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (!WebAssembly.validate(bytes)) throw new Error("the answer is not a wasm file");
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(`${file}.part`, bytes);
  renameSync(`${file}.part`, file);
}
