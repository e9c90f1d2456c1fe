import { platform } from "#platform";
import { startCore } from "./core.js";
import { once } from "./once.js";
import { DuckDb } from "./warehouse/duckdb.js";

const duckdbFiles = once(platform.loadDuckDb);
/** The last closed workspace's instance. Starting one takes far longer than emptying one. */
let spare: DuckDb | undefined;

export const loadCore = (): Promise<void> => startCore(platform.compileCore);

/** An empty DuckDB, with core ready beside it. */
export async function acquireEngine(): Promise<DuckDb> {
  const reused = spare;
  spare = undefined;
  const [duckdb] = await Promise.all([reused ?? duckdbFiles().then(DuckDb.start), loadCore()]);
  return duckdb;
}

/** `duckdb` must be empty again. */
export function releaseEngine(duckdb: DuckDb): void {
  if (!duckdb.crash) spare = duckdb;
}
