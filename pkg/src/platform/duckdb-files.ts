// This is separate from platform.ts, whose types come from DuckDB-Wasm and do not compile in a strict program.

/** What DuckDB starts from. It loads an extension in the middle of a statement, so those must be at hand. */
export interface DuckDbFiles {
  module: WebAssembly.Module;
  /** By name. */
  extensions: Record<string, ArrayBuffer>;
}
