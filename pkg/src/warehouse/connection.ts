import type { DuckDBConnection } from "@duckdb/duckdb-wasm/blocking";
import type { QueryResult } from "../boundary.js";
import { messageOf } from "../errors.js";
import type { ArrowTable, DuckDb } from "./duckdb.js";
import { firstWord, splitLast, Wear } from "./statements.js";

const QUERY_WORDS = new Set(["select", "with", "from", "(", "values", "table", "pivot", "unpivot", "summarize"]);
/** Errors raised before a statement runs. They leave an open transaction usable. */
const REFUSED = /^(Parser|Binder|Catalog) Error/;
/** The Arrow types that JavaScript prints as DuckDB does, with DuckDB's names for them. */
const PLAIN_TYPES: Record<string, string> = { Utf8: "VARCHAR", Bool: "BOOLEAN", Int32: "INTEGER", Int64: "BIGINT" };

/** A connection whose results are text, exactly as DuckDB casts each value to VARCHAR. */
export class Connection {
  readonly wear = new Wear();
  readonly #duckdb: DuckDb;
  readonly #connection: DuckDBConnection;

  /** `setUp` does not count as wear. */
  constructor(duckdb: DuckDb, setUp: string) {
    this.#duckdb = duckdb;
    this.#connection = duckdb.call((bindings) => bindings.connect());
    duckdb.call(() => this.#runRaw(setUp));
  }

  execute(sql: string): void {
    this.#watch(sql, () => this.#runRaw(sql));
  }

  /** The first column of a query that gives only VARCHAR. */
  scalars(sql: string): (string | null)[] {
    return [...(this.#fetch(sql).getChildAt(0) ?? [])];
  }

  /** Runs one or many statements and gives the last one's result, or its first `limit` rows. */
  query(sql: string, limit?: number): QueryResult {
    const { before, last } = splitLast(this.#duckdb, sql);
    if (before) this.execute(before);
    const isQuery = QUERY_WORDS.has(firstWord(last));
    return (isQuery ? this.#select(last, limit) : undefined) ?? this.#other(last);
  }

  close(): void {
    if (!this.#duckdb.crash) this.#duckdb.call(() => this.#connection.close());
  }

  /** Undefined if DuckDB will not take the statement as a query: running it as written then gives the true error. */
  #select(select: string, limit?: number): QueryResult | undefined {
    let described: ArrowTable;
    try {
      described = this.#fetch(firstWord(select) === "summarize" ? `describe from (${select}\n)` : `describe ${select}`);
    } catch (error) {
      if (REFUSED.test(messageOf(error))) return undefined;
      throw error;
    }
    const columns = rowsOf(described).map(([name, type]) => ({ name: name ?? "", type: type ?? "" }));
    // Arrow already holds these as text, or as numbers that print the same.
    const plain = limit === undefined && columns.every(({ type }) => Object.values(PLAIN_TYPES).includes(type));
    const cast = `select columns(*)::varchar from (${select}\n)${limit === undefined ? "" : ` limit ${limit}`}`;
    return { columns, rows: rowsOf(this.#fetch(plain ? select : cast)) };
  }

  #other(statement: string): QueryResult {
    const table = this.#fetch(statement);
    const columns = table.schema.fields.map(({ name, type }) => ({ name, type: PLAIN_TYPES[String(type)] ?? "" }));
    if (columns.every(({ type }) => type)) return { columns, rows: rowsOf(table) };
    // RETURNING, CALL and PRAGMA cannot be cast in SQL, and must not run twice. Hand the result back to be cast.
    this.#duckdb.call(() => this.#connection.insertArrowTable(table, { schema: "temp", name: "dabble_result" }));
    const result = this.query("from temp.dabble_result");
    this.execute("drop table temp.dabble_result");
    return result;
  }

  #fetch(sql: string): ArrowTable {
    return this.#watch(sql, () => this.#connection.query(sql));
  }

  /** Leaves the result as bytes, undecoded. */
  #runRaw(sql: string): void {
    this.#connection.useUnsafe((bindings, id) => bindings.runQuery(id, sql));
  }

  #watch<T>(sql: string, work: () => T): T {
    try {
      const result = this.#duckdb.call(work);
      this.wear.succeeded(sql);
      return result;
    } catch (error) {
      this.wear.failed();
      throw error;
    }
  }
}

function rowsOf(table: ArrowTable): (string | null)[][] {
  const rows = Array.from({ length: table.numRows }, (): (string | null)[] => []);
  for (let column = 0; column < table.numCols; column++) {
    let index = 0;
    for (const value of table.getChildAt(column) ?? []) rows[index++]?.push(value === null ? null : String(value));
  }
  return rows;
}
