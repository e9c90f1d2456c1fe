import type { DuckDBConnection } from "@duckdb/duckdb-wasm/blocking";
import { lastStatement } from "../../wasm/dabble_core.js";
import type { QueryResult } from "../boundary.js";
import { messageOf } from "../errors.js";
import { quoteName } from "../quote.js";
import { ConnectionState } from "./connection-state.js";
import type { ArrowTable, DuckDb } from "./duckdb.js";

const QUERY_WORDS = new Set([
  "select",
  "with",
  "from",
  "(",
  "values",
  "table",
  "pivot",
  "unpivot",
  "show",
  "summarize",
]);
/** Errors raised before a statement runs. They leave an open transaction usable. */
const REFUSED = /^(Parser|Binder|Catalog) Error/;
/** The Arrow types that JavaScript prints as DuckDB does, with DuckDB's names for them. */
const PLAIN_TYPES: Record<string, string> = { Utf8: "VARCHAR", Bool: "BOOLEAN", Int32: "INTEGER", Int64: "BIGINT" };

/** A connection whose results are text, exactly as DuckDB casts each value to VARCHAR. */
export class Connection {
  readonly state = new ConnectionState();
  readonly #duckdb: DuckDb;
  readonly #connection: DuckDBConnection;

  /** The connection counts as new after `setUp`. */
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
    return columnOf(this.#fetch(sql), 0);
  }

  /** Runs one or many statements and gives the last one's result, or its first `limit` rows. */
  query(sql: string, limit?: number): QueryResult {
    const { before, last, firstWord } = lastStatement(sql);
    if (before) this.execute(before);
    const isQuery = QUERY_WORDS.has(firstWord);
    return (isQuery ? this.#select(last, firstWord, limit) : undefined) ?? this.#otherStatement(last);
  }

  close(): void {
    if (!this.#duckdb.crash) this.#duckdb.call(() => this.#connection.close());
  }

  /** Undefined if DuckDB will not take the statement as a query: running it as written then gives the true error. */
  #select(select: string, firstWord: string, limit?: number): QueryResult | undefined {
    let described: ArrowTable;
    try {
      const listing = ["show", "summarize"].includes(firstWord);
      described = listing
        ? this.#fetchWithin("describe from (", select, "\n)")
        : this.#fetchWithin("describe ", select);
    } catch (error) {
      if (REFUSED.test(messageOf(error))) return undefined;
      throw error;
    }
    const columns = rowsOf(described).map(([name, type]) => ({ name: name ?? "", type: type ?? "" }));
    const plain = limit === undefined && columns.every(({ type }) => Object.values(PLAIN_TYPES).includes(type));
    const end = limit === undefined ? "\n)" : `\n) limit ${limit}`;
    const table = plain ? this.#fetch(select) : this.#fetchWithin("select columns(*)::varchar from (", select, end);
    return { columns, rows: rowsOf(table) };
  }

  #otherStatement(statement: string): QueryResult {
    const table = this.#fetch(statement);
    const columns = table.schema.fields.map(({ name, type }) => ({ name, type: PLAIN_TYPES[String(type)] ?? "" }));
    if (columns.every(({ type }) => type)) return { columns, rows: rowsOf(table) };
    // RETURNING, CALL and PRAGMA cannot be cast in SQL, and must not run twice. So the result goes back to be cast, in
    // a database of its own, outside any open transaction.
    const [currentDatabase] = this.scalars("select current_database()");
    const temporary = new Connection(this.#duckdb, "attach ':memory:' as dabble_scratch; use dabble_scratch");
    try {
      this.#duckdb.call(() => temporary.#connection.insertArrowTable(table, { name: "result" }));
      return temporary.query("from result");
    } finally {
      temporary.execute(`use ${quoteName(currentDatabase ?? "")}; detach dabble_scratch`);
      temporary.close();
    }
  }

  #fetch(sql: string): ArrowTable {
    return this.#watch(sql, () => this.#connection.query(sql));
  }

  /** Runs the user's SQL inside some of ours, which is then taken out of the line that an error quotes. */
  #fetchWithin(start: string, sql: string, end = ""): ArrowTable {
    try {
      return this.#fetch(start + sql + end);
    } catch (error) {
      const quoted = `LINE 1: ${start}`;
      if (!messageOf(error).includes(quoted)) throw error;
      const caretIndent = new RegExp(`^ {${start.length}}(?= *\\^$)`, "m");
      throw new Error(messageOf(error).replaceAll(quoted, "LINE 1: ").replace(caretIndent, ""));
    }
  }

  /** Leaves the result as bytes, undecoded. */
  #runRaw(sql: string): void {
    this.#connection.useUnsafe((bindings, id) => bindings.runQuery(id, sql));
  }

  #watch<T>(sql: string, work: () => T): T {
    try {
      const result = this.#duckdb.call(work);
      this.state.succeeded(sql);
      return result;
    } catch (error) {
      this.state.failed();
      throw error;
    }
  }
}

function rowsOf(table: ArrowTable): (string | null)[][] {
  const columns = table.schema.fields.map((_, index) => columnOf(table, index));
  return Array.from({ length: table.numRows }, (_, row) => columns.map((column) => column[row] ?? null));
}

// Arrow's own decoder drops a byte-order mark from the start of a value.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

function columnOf(table: ArrowTable, index: number): (string | null)[] {
  const column = table.getChildAt(index);
  if (!column) return [];
  if (String(column.type) !== "Utf8") return Array.from(column, (value) => (value === null ? null : String(value)));
  return column.data.flatMap((chunk) =>
    Array.from({ length: chunk.length }, (_, row) =>
      chunk.getValid(row)
        ? decoder.decode(chunk.values.subarray(chunk.valueOffsets[row], chunk.valueOffsets[row + 1]))
        : null,
    ),
  );
}
