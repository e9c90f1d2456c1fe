import { once } from "../once.js";
import { compileCore, compileDuckDb, DUCKDB_BYTES } from "../platform/download.js";

const PROGRESS_STEPS = 100;

/** The two wasm modules, compiled once for every worker that the page will start. A failed download is tried again. */
export class Downloads {
  readonly core = once(compileCore);
  readonly duckdb: () => Promise<WebAssembly.Module>;

  constructor(onProgress: (loaded: number, total: number) => void) {
    let shown = -1;
    const report = (loaded: number) => {
      const step = Math.floor((loaded / DUCKDB_BYTES) * PROGRESS_STEPS);
      if (step !== shown) onProgress(Math.min(loaded, DUCKDB_BYTES), DUCKDB_BYTES);
      shown = step;
    };
    // After core, which the editor waits for, so that the two do not share a slow line.
    this.duckdb = once(() => this.core().then(() => compileDuckDb(report)));
  }
}
