import type { Moment, PythonRun, QueryResult } from "../boundary.js";
import { LIMITS } from "../limits.js";
import type { Interpreter } from "../python/interpreter.js";
import { quoteName, quoteText } from "../quote.js";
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
  #prepared = false;

  /** Without ICU, date arithmetic works only on TIMESTAMP. ICU must then stay out, or time zones would shift wrongly. */
  constructor(duckdb: DuckDb, wanted: ClockType = "timestamptz") {
    this.#duckdb = duckdb;
    this.files = new DataFiles(duckdb);
    this.#extensions = duckdb.extensions.filter((name) => name !== "icu" || wanted === "timestamptz");
    this.clockType = this.#extensions.includes("icu") ? "timestamptz" : "timestamp";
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
    if (this.#open?.database === database && this.#open.connection.wear.asNew) return;
    this.end();
    const name = quoteName(database);
    const setUp = [`attach if not exists ':memory:' as ${name}`, `use ${name}`];
    if (!this.#prepared) {
      // dbt-duckdb has no database named memory beside the profile's.
      if (database.toLowerCase() !== "memory") setUp.push("detach database if exists memory");
      setUp.push(`set memory_limit = '${LIMITS.warehouseBytes} bytes'`);
      if (this.clockType === "timestamptz") setUp.push("load icu", "set global TimeZone = 'UTC'");
    }
    // Each connection of a step draws other numbers. setseed takes -1 to 1.
    const seed = ((this.#moment.seed + this.#connections++ * 0x9e3779b1) >>> 0) / 2 ** 32;
    setUp.push(...clockMacros(this.#moment.now, this.clockType), `select setseed(${seed})`);
    this.#open = { connection: new Connection(this.#duckdb, setUp.join(";")), database };
    this.#prepared = true;
  }

  execute(sql: string): void {
    this.#connectionFor(sql).execute(sql);
  }

  query(sql: string, limit?: number): QueryResult {
    return this.#connectionFor(sql).query(sql, limit);
  }

  scalars(sql: string): (string | null)[] {
    return this.#connectionFor(sql).scalars(sql);
  }

  registerFile(name: string, bytes: Uint8Array): void {
    this.files.lend(name, bytes);
  }

  dropFile(name: string): void {
    this.files.takeBack(name);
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

  #connectionFor(sql: string): Connection {
    if (!this.#open) throw new Error("The warehouse was used before connect().");
    this.files.offerTo(sql);
    this.#duckdb.system.beginSql(sql);
    return this.#open.connection;
  }
}

/** Temporary macros shadow DuckDB's own functions of these names, inside views too. */
function clockMacros(now: string, type: ClockType): string[] {
  const instant = `${type} ${quoteText(type === "timestamptz" ? `${now}+00` : now)}`;
  const date = `date ${quoteText(now.slice(0, 10))}`;
  const values = {
    now: instant,
    get_current_timestamp: instant,
    transaction_timestamp: instant,
    current_localtimestamp: `timestamp ${quoteText(now)}`,
    get_current_time: `timetz ${quoteText(`${now.slice(11)}+00`)}`,
    current_localtime: `time ${quoteText(now.slice(11))}`,
    current_date: date,
    today: date,
  };
  return Object.entries(values).map(([name, value]) => `create temp macro ${name}() as ${value}`);
}
