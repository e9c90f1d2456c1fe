// The two real dbts, timed as whole processes with no cache.
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import path from "node:path";

/** The folder of libduckdb, which dbt v2 would otherwise download. */
const NATIVE_DUCKDB = path.resolve(`node_modules/@duckdb/node-bindings-${process.platform}-${process.arch}`);

/**
 * @param {string} peers the folder that holds v1/ and v2/
 * @param {"v1" | "v2"} version
 * @param {string} project
 * @param {string} command
 * @returns {number | undefined} milliseconds, or undefined if the command failed
 */
export function timePeer(peers, version, project, command) {
  for (const left of ["target", "logs", "warehouse.duckdb", "warehouse.duckdb.wal"]) {
    rmSync(path.join(project, left), { recursive: true, force: true });
  }
  const args = [command, "--profiles-dir", ".", ...(version === "v2" ? ["--no-version-check"] : [])];
  const libraries = version === "v2" ? { LD_LIBRARY_PATH: NATIVE_DUCKDB } : {};
  const env = { ...process.env, DO_NOT_TRACK: "1", DBT_SEND_ANONYMOUS_USAGE_STATS: "false", ...libraries };
  const started = performance.now();
  const { status, stdout, error } = spawnSync(path.join(peers, version, "bin", "dbt"), args, {
    cwd: project,
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    timeout: 600_000,
  });
  if (status === 0) return performance.now() - started;
  console.error(`dbt ${version} ${command} failed: ${error?.message ?? stdout.slice(-400)}`);
  return undefined;
}
