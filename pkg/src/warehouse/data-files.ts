import type { Changes, Files } from "../scenario/types.js";
import type { DuckDb } from "./duckdb.js";

const ENDING = String.raw`\.(?:csv|tsv|txt|json|jsonl|ndjson|parquet)(?:\.gz)?`;
const DATA_FILE = new RegExp(`${ENDING}$`, "i");
const QUOTED_DATA_FILE = new RegExp(`['"]([^'"\\n]{1,500}${ENDING})['"]`, "gi");
/** The start of a name such as ./a.csv, ../data/a.csv or /data/a.csv. */
const NAME_START = /^(?:\.\.\/|\.\/|~\/|\/)*/;

/** The start of a name, and the project's folder that stands for it. Core keeps outside files under source_data/. */
function rootOf(name: string): { start: string; folder: string } {
  const start = name.match(NAME_START)?.[0] ?? "";
  return { start, folder: start === "" || start === "./" ? "" : "source_data/" };
}

function pathOf(name: string): string {
  const { start, folder } = rootOf(name);
  return folder + name.slice(start.length);
}

export const isDataFile = (path: string): boolean => DATA_FILE.test(path);

/**
 * The project's data files, which SQL reads by their paths, as it does when dbt runs in the project's folder.
 * A file is copied into DuckDB only once a statement names it.
 */
export class DataFiles {
  readonly #duckdb: DuckDb;
  readonly #contents = new Map<string, Files[string]>();
  /** Names that DuckDB knows, such as ./a.csv. They stay, since a view reads its file again. */
  readonly #named = new Set<string>();
  /** Names under which core has put bytes of its own, for the length of a statement. */
  readonly #temporary = new Set<string>();

  constructor(duckdb: DuckDb) {
    this.#duckdb = duckdb;
  }

  write(changes: Changes): void {
    for (const [path, content] of Object.entries(changes)) {
      if (!isDataFile(path)) continue;
      if (content === null) this.#contents.delete(path);
      else this.#contents.set(path, content);
    }
    for (const name of this.#named) if (Object.hasOwn(changes, pathOf(name))) this.#refresh(name);
  }

  /** Registers each file that the SQL names. For a pattern, that is each file whose path starts as the pattern does. */
  registerFilesNamedIn(sql: string): void {
    if (this.#contents.size === 0) return;
    for (const [, given = ""] of sql.matchAll(QUOTED_DATA_FILE)) {
      const [fixed = "", ...wild] = given.split(/[*?[]/);
      const { start, folder } = rootOf(given);
      const nameOf = (path: string) => start + path.slice(folder.length);
      const names = wild.length > 0 ? Array.from(this.#contents.keys(), nameOf) : [given];
      for (const name of names) {
        const isNew = name.startsWith(fixed) && !this.#named.has(name) && !this.#temporary.has(name);
        if (!isNew || !this.#contents.has(pathOf(name))) continue;
        this.#named.add(name);
        this.#refresh(name);
      }
    }
  }

  registerTemporary(name: string, bytes: Uint8Array): void {
    this.#temporary.add(name);
    this.#duckdb.call((bindings) => bindings.registerFileBuffer(name, bytes));
  }

  dropTemporary(name: string): void {
    this.#temporary.delete(name);
    if (!this.#named.has(name)) this.#duckdb.call((bindings) => bindings.dropFile(name));
  }

  #refresh(name: string): void {
    const content = this.#contents.get(pathOf(name));
    this.#duckdb.call((bindings) => {
      bindings.dropFile(name);
      if (content === undefined) return;
      bindings.registerFileBuffer(name, typeof content === "string" ? new TextEncoder().encode(content) : content);
    });
  }
}
