import { type QueryResult, quoteText } from "dabble/page";
import { session } from "../playground";

export type Column = QueryResult["columns"][number];
export type Row = QueryResult["rows"][number];

/** Rows to page through: a SELECT in DuckDB's SQL, a result already at hand, or both. */
export interface Source {
  sql?: string;
  result?: QueryResult;
  /** The table's quoted name, if `sql` reads the whole of a table that can be edited. */
  table?: string;
}

export interface Sort {
  column: number;
  descending: boolean;
  /** How many columns there are. */
  width: number;
}

export const isNumeric = ({ type }: Column): boolean =>
  /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\))$/.test(type);

/** The page's own queries are in DuckDB's SQL, whatever the workspace runs as. */
export const queryDuckDb = (select: string): Promise<QueryResult> => session.query(select, { dialect: "duckdb" });

/** DuckDB reads the text by itself, so it may end in a semicolon or a comment. It must be one SELECT. */
export const subquery = (sql: string): string => `query(${quoteText(sql)})`;

/** The other columns break ties, or a row could appear on two pages. */
export function orderBy({ column, descending, width }: Sort, nameOf = (index: number) => String(index + 1)): string {
  const others = Array.from({ length: width }, (_, index) => index).filter((index) => index !== column);
  return `order by ${[`${nameOf(column)} ${descending ? "desc" : "asc"} nulls last`, ...others.map(nameOf)].join(", ")}`;
}

export async function readRows({ sql, result }: Source, sort: Sort | undefined, offset: number, limit: number) {
  if (sql !== undefined && (sort || !result)) {
    return queryDuckDb(`select * from ${subquery(sql)} ${sort ? orderBy(sort) : ""} limit ${limit} offset ${offset}`);
  }
  return { columns: result?.columns ?? [], rows: result?.rows.slice(offset, offset + limit) ?? [] };
}

export async function countRows({ sql = "", result }: Source): Promise<number> {
  return result
    ? result.rows.length
    : Number((await queryDuckDb(`select count(*) from ${subquery(sql)}`)).rows[0]?.[0]);
}
