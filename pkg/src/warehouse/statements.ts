import type { DuckDb } from "./duckdb.js";

const SEMICOLON = ";".charCodeAt(0);
const COMMENT_TOKEN = 5;

/** Splits off the last statement, by DuckDB's own tokens, so that a `;` in a string or comment does not count. */
export function splitLast(duckdb: DuckDb, sql: string): { before: string; last: string } {
  if (!sql.includes(";")) return { before: "", last: sql };
  const bytes = new TextEncoder().encode(sql);
  const { offsets, types } = duckdb.call((bindings) => bindings.tokenize(sql));
  let [start, end, nextStart] = [0, 0, 0];
  let inStatement = false;
  for (const [index, offset] of offsets.entries()) {
    if (bytes[offset] === SEMICOLON) {
      if (inStatement) end = offset;
      inStatement = false;
      nextStart = offset + 1;
    } else if (!inStatement && types[index] !== COMMENT_TOKEN) {
      [start, end, inStatement] = [nextStart, bytes.length, true];
    }
  }
  // Only separators, or text that has no tokens: DuckDB gets it whole, and says what is wrong with it.
  if (end === 0) return { before: "", last: sql };
  const decoder = new TextDecoder();
  return { before: decoder.decode(bytes.subarray(0, start)), last: decoder.decode(bytes.subarray(start, end)) };
}

/** The statement's first keyword in lower case, or "(". */
export function firstWord(statement: string): string {
  const token = /\s+|--[^\n]*|\/\*[\s\S]*?\*\/|(\w+|\()/y;
  for (let match = token.exec(statement); match; match = token.exec(statement)) {
    if (match[1]) return match[1].toLowerCase();
  }
  return "";
}

const STATEMENT_START = String.raw`(?:^|[;\n]|\*\/)[ \t]*`;
const LEAVES_STATE = new RegExp(
  String.raw`\b(?:temp|temporary|setseed)\b|${STATEMENT_START}(?:set|reset|use|pragma|prepare|call|detach)\b`,
  "i",
);
const BEGINS = new RegExp(String.raw`${STATEMENT_START}(?:begin|start)\b`, "i");
const ENDS_WITH_COMMIT = /(?:^|;)\s*(?:commit|rollback)\s*;?\s*$/i;

/**
 * Watches a connection's SQL to tell whether it is still as good as new. A new connection costs as much as building a
 * small model, and dbt asks for one for each node. A false alarm costs only that time.
 */
export class Wear {
  #hasState = false;
  #inTransaction = false;

  get asNew(): boolean {
    return !this.#hasState && !this.#inTransaction;
  }

  succeeded(sql: string): void {
    this.#hasState ||= LEAVES_STATE.test(sql);
    const tail = sql.length > 40 ? `…${sql.slice(-40)}` : sql;
    this.#inTransaction = !ENDS_WITH_COMMIT.test(tail) && (this.#inTransaction || BEGINS.test(sql));
  }

  failed(): void {
    this.#hasState = true;
  }
}
