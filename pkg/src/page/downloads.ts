import { once } from "../once.js";
import { compileCore, DUCKDB_BYTES, loadDuckDb } from "../platform/download.js";
import type { DuckDbFiles } from "../platform/duckdb-files.js";

const PROGRESS_STEPS = 100;

/** Core and DuckDB, downloaded and compiled once for every worker that the page will start. A failed download is tried again. */
export class Downloads {
  readonly core = once(compileCore);
  readonly duckdb: () => Promise<DuckDbFiles>;

  constructor(onProgress: (loaded: number, total: number) => void) {
    let shown = -1;
    const report = (loaded: number) => {
      const step = Math.floor((loaded / DUCKDB_BYTES) * PROGRESS_STEPS);
      if (step !== shown) onProgress(Math.min(loaded, DUCKDB_BYTES), DUCKDB_BYTES);
      shown = step;
    };
    // DuckDB downloads after core, so that it does not slow down the download that the editor waits for.
    this.duckdb = once(() => this.core().then(() => loadDuckDb(report)));
  }
}
