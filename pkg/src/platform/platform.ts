import type * as duckdb from "@duckdb/duckdb-wasm/blocking";
import type { loadPyodide } from "pyodide";
import type { PackageSource } from "../github/packages.js";
import type { DuckDbFiles } from "./duckdb-files.js";

/** All that differs between Node and a browser's worker. `#platform` resolves to one of the two. */
export interface Platform {
  duckdb: Pick<typeof duckdb, "createDuckDB" | "VoidLogger" | "DEFAULT_RUNTIME">;
  compileCore(): Promise<WebAssembly.Module>;
  loadDuckDb(): Promise<DuckDbFiles>;
  packageSource(): Promise<PackageSource>;
  loadPyodide: typeof loadPyodide;
  /** One of the build's own files. It blocks. */
  readAsset(url: URL): ArrayBuffer;
}
