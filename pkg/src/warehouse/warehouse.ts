import { connectionSetUp } from "../../wasm/dabble_core.js";
import type { Moment, PythonRun, QueryResult } from "../boundary.js";
import { LIMITS } from "../limits.js";
import type { Interpreter } from "../python/interpreter.js";
import { quoteName } from "../quote.js";
import type { ClockType } from "../scenario/types.js";
import { Connection } from "./connection.js";
import { DataFiles } from "./data-files.js";
import type { DuckDb } from "./duckdb.js";
import { allowExtensions } from "./sandbox.js";

/** Core's warehouse, on DuckDB-Wasm. Between `begin` and `end`, SQL's clock and randomness come from one moment. */
export class DuckDbWarehouse {
  readonly clockType: ClockType;
  /** The interpreter, or why there is none. */
  python: Interpreter | string | undefined;
  readonly files: DataFiles;
  readonly #duckdb: DuckDb;
  readonly #extensions: string[];
  #moment: Moment = { now: "", seed: 0 };
  #open: { connection: Connection; database: string } | undefined;
  #connections = 0;
  #hasConnected = false;
  #rowLimit: number | undefined;
  #isInStep = false;
  /** The databases that queries have connected to since the last step, and whether that made each of them. */
  readonly #queried = new Map<string, boolean>();

  /** Without ICU, date arithmetic works only on TIMESTAMP. ICU must then stay out, or time zones would shift wrongly. */
  constructor(duckdb: DuckDb, wanted: ClockType = "timestamptz") {
    this.#duckdb = duckdb;
    this.files = new DataFiles(duckdb);
    this.#extensions = duckdb.extensions.filter((name) => name !== "icu" || wanted === "timestamptz");
    this.clockType = this.#extensions.includes("icu") ? "timestamptz" : "timestamp";
  }

  /**
   * Does the work of a recorded step. First it removes the databases that only a query made. A replay makes no such
   * query, and would otherwise spell a database's name differently if the warehouse or the profile has changed since.
   */
  duringStep<T>(work: () => T): T {
    const made = [...this.#queried].filter(([, isMade]) => isMade);
    this.#queried.clear();
    for (const [name] of made) this.#executeAside(`detach database if exists ${quoteName(name)}`);
    this.#isInStep = true;
    try {
      return work();
    } finally {
      this.#isInStep = false;
    }
  }

  begin(moment: Moment): void {
    allowExtensions(this.#extensions);
    this.#duckdb.system.beginStep(moment);
    this.#moment = moment;
    this.#connections = 0;
  }

  /** Drops temporary tables, settings and any open transaction. */
  end(): void {
    this.#open?.connection.close();
    this.#open = undefined;
  }

  connect(database: string): void {
    if (this.#open?.database === database && this.#open.connection.state.asNew) return;
    this.end();
    if (!this.#isInStep && !this.#queried.has(database)) this.#queried.set(database, this.#attach(database));
    const isFirst = !this.#hasConnected;
    const hasTimeZones = this.clockType === "timestamptz";
    const setUp = connectionSetUp(database, this.#moment, hasTimeZones, this.#connections++, isFirst);
    const memoryLimit = isFirst ? `set memory_limit = '${LIMITS.warehouseBytes} bytes';` : "";
    this.#open = { connection: new Connection(this.#duckdb, memoryLimit + setUp), database };
    this.#hasConnected = true;
  }

  execute(sql: string): void {
    this.#connectionFor(sql).execute(sql);
  }

  /** Does `work`, in which core's calls of `query` get at most this many rows. */
  withRowLimit<T>(limit: number | undefined, work: () => T): T {
    this.#rowLimit = limit;
    try {
      return work();
    } finally {
      this.#rowLimit = undefined;
    }
  }

  query(sql: string, limit = this.#rowLimit): QueryResult {
    return this.#connectionFor(sql).query(sql, limit);
  }

  scalars(sql: string): (string | null)[] {
    return this.#connectionFor(sql).scalars(sql);
  }

  registerFile(name: string, bytes: Uint8Array): void {
    this.files.registerTemporary(name, bytes);
  }

  dropFile(name: string): void {
    this.files.dropTemporary(name);
  }

  elapsed(): number {
    return performance.now();
  }

  awaitsPython(): boolean {
    return typeof this.python !== "string" && (this.python?.broken ?? true);
  }

  runPython(code: string, path: string): PythonRun {
    if (typeof this.python !== "object") throw new Error(this.python);
    const seed = this.#moment.seed + this.#connections;
    return this.python.run(code, path, { ...this.#moment, seed }, (sql) => this.query(sql));
  }

  /** Gives false if it is there already. DuckDB lists its databases only for a connection that is in one. */
  #attach(database: string): boolean {
    try {
      this.#executeAside(`attach ':memory:' as ${quoteName(database)}`);
      return true;
    } catch {
      return false;
    }
  }

  /** On a connection that is in none of the project's databases. */
  #executeAside(sql: string): void {
    const connection = new Connection(this.#duckdb, "");
    try {
      connection.execute(sql);
    } finally {
      connection.close();
    }
  }

  #connectionFor(sql: string): Connection {
    if (!this.#open) throw new Error("The warehouse was used before connect().");
    this.files.registerFilesNamedIn(sql);
    this.#duckdb.system.beginSql(sql);
    return this.#open.connection;
  }
}
