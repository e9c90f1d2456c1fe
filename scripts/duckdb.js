// Fills pkg/duckdb with the parts of DuckDB-Wasm that cannot be imported from its npm package.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gatherExtensions } from "./extensions.js";
import { ROOT } from "./shell.js";

const OUT = path.join(ROOT, "pkg", "duckdb");

export async function gatherDuckDb() {
  mkdirSync(OUT, { recursive: true });
  copyBrowserBuild();
  await gatherExtensions(OUT);
}

/** The package holds a blocking build for browsers, but its exports leave it out. Its source map is not copied. */
function copyBrowserBuild() {
  const code = readFileSync(
    path.join(ROOT, "node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-blocking.mjs"),
    "utf8",
  );
  writeFileSync(path.join(OUT, "browser.js"), code.replace(/^\/\/# sourceMappingURL=.*/m, ""));
  writeFileSync(path.join(OUT, "browser.d.ts"), 'export * from "@duckdb/duckdb-wasm/blocking";\n');
}
