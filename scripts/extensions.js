// DuckDB's ICU, JSON and Parquet extensions. A build keeps only a file that it has seen DuckDB load.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { CACHE, keepInCache, namedFolder, OFFLINE } from "./shell.js";

/** @typedef {Record<string, Uint8Array>} Extensions The files, by the extension's name. */

/** The DuckDB inside the pinned @duckdb/duckdb-wasm. */
const DUCKDB = "v1.4.3";
const PURPOSES = { icu: "time zones", json: "JSON functions", parquet: "Parquet files" };
const TYPES = `export const extensions: Record<string, { url: URL; bytes: number; integrity: string }>;
export const allowUnsigned: boolean;
`;

/** @param {string} name */
const fileOf = (name) => `${name}.duckdb_extension.wasm`;

/**
 * A file's hash, as `fetch` takes it.
 * @param {Uint8Array} bytes
 */
export const integrityOf = (bytes) => `sha256-${createHash("sha256").update(bytes).digest("base64")}`;

/**
 * Takes the extensions from the folder that DABBLE_EXTENSIONS names, or else DuckDB's signed ones.
 * @param {string} out
 */
export async function gatherExtensions(out) {
  const folder = namedFolder("DABBLE_EXTENSIONS");

  /** @type {Extensions} */
  const found = {};
  for (const [name, purpose] of Object.entries(PURPOSES)) {
    try {
      found[name] = folder ? fromFolder(name, folder) : await signed(name);
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      console.warn(`Building without DuckDB's ${name} extension (${purpose}): ${error.message}`);
    }
  }
  writeExtensions(out, found, Boolean(folder));
}

/**
 * Writes the files, and a module that lists them.
 * @param {string} out
 * @param {Extensions} extensions
 * @param {boolean} allowUnsigned
 */
export function writeExtensions(out, extensions, allowUnsigned) {
  for (const name of Object.keys(PURPOSES)) rmSync(path.join(out, fileOf(name)), { force: true });
  let entries = "";
  for (const [name, bytes] of Object.entries(extensions)) {
    writeFileSync(path.join(out, fileOf(name)), bytes);
    const url = `new URL("./${fileOf(name)}", import.meta.url)`;
    entries += `  ${name}: { url: ${url}, bytes: ${bytes.length}, integrity: "${integrityOf(bytes)}" },\n`;
  }
  const list = `export const extensions = {\n${entries}};\nexport const allowUnsigned = ${allowUnsigned};\n`;
  writeFileSync(path.join(out, "extensions.js"), list);
  writeFileSync(path.join(out, "extensions.d.ts"), TYPES);
}

/**
 * @param {string} name
 * @param {string} folder
 */
function fromFolder(name, folder) {
  const file = path.join(folder, fileOf(name));
  if (!existsSync(file)) throw new Error(`there is no ${file}.`);
  return loaded(name, readFileSync(file), "unsigned");
}

/**
 * From the cache, or else downloaded. A cached file that does not load is deleted.
 * @param {string} name
 */
async function signed(name) {
  const cached = path.join(CACHE, "extensions", DUCKDB, fileOf(name));
  if (existsSync(cached)) {
    try {
      return loaded(name, readFileSync(cached), "signed");
    } catch {
      console.warn(`Deleting ${cached}, which DuckDB cannot load.`);
      rmSync(cached, { force: true });
    }
  }
  if (OFFLINE) throw new Error("DABBLE_OFFLINE is set.");
  const url = `https://extensions.duckdb.org/${DUCKDB}/wasm_eh/${fileOf(name)}`;
  const response = await fetch(url, { signal: AbortSignal.timeout(60_000) });
  if (!response.ok) throw new Error(`${url} answered HTTP ${response.status}.`);
  const bytes = loaded(name, new Uint8Array(await response.arrayBuffer()), "signed");
  keepInCache(cached, bytes);
  return bytes;
}

/**
 * Gives the bytes back if DuckDB loads them. That takes a second, so the cache remembers which files have passed.
 * @param {string} name
 * @param {Uint8Array} bytes
 * @param {"signed" | "unsigned"} kind
 */
function loaded(name, bytes, kind) {
  const hash = createHash("sha256").update(bytes).digest("hex");
  const passed = path.join(CACHE, "extensions", DUCKDB, "loaded", `${name}-${kind}-${hash}`);
  if (existsSync(passed)) return bytes;
  // In a process of its own, since a broken file can crash DuckDB or make it hang.
  const script = path.join(import.meta.dirname, "load-extension.js");
  const options = { input: bytes, timeout: 120_000 };
  const { status, stdout } = spawnSync(process.execPath, [script, name, kind], options);
  if (status !== 0) throw new Error(`DuckDB cannot load its file. ${String(stdout).trim()}`);
  mkdirSync(path.dirname(passed), { recursive: true });
  writeFileSync(passed, "");
  return bytes;
}
