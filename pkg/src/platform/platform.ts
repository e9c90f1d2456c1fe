import type * as duckdb from "@duckdb/duckdb-wasm/blocking";
import type { loadPyodide } from "pyodide";
import type { PackageSource } from "../github/packages.js";

/** All that differs between Node and a browser's worker. `#platform` resolves to one of the two. */
export interface Platform {
  duckdb: Pick<typeof duckdb, "createDuckDB" | "VoidLogger" | "DEFAULT_RUNTIME">;
  compileCore(): Promise<WebAssembly.Module>;
  compileDuckDb(): Promise<WebAssembly.Module>;
  packageSource(): Promise<PackageSource>;
  loadPyodide: typeof loadPyodide;
  /** One of the build's own files. It blocks, as DuckDB loads an extension in the middle of a statement. */
  readAsset(url: URL): ArrayBuffer | undefined;
}
