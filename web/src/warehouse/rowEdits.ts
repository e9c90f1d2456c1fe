// Each change to a source's rows is one SQL step. It is written and queued at once, with no question to DuckDB first,
// so that it keeps its place among the commands even while one is running.
import { type Entry, quoteName, quoteText, type Relation } from "dabble/page";
import { session } from "../playground";
import { type Column, isNumeric, orderBy, queryDuckDb, type Row, type Sort } from "./rows";
import { isNested, whyInexact } from "./typedValues";

export const qualifiedName = ({ database, schema, name }: Relation): string =>
  [database, schema, name].map(quoteName).join(".");

/** A row as the grid shows it. */
export interface ShownRow {
  table: Relation;
  values: Row;
  /** No other row has its first value. */
  hasKey: boolean;
}

/** Whole numbers have no quotes, so that the step is easy to read in the history. */
function literal(value: string, column: Column): string {
  return isNumeric(column) && /^-?\d{1,18}$/.test(value) ? value : quoteText(value);
}

/** The SQL for a value that the user typed. Throws if the column would hold another value in its place. */
function typedValue(value: string | null, column: Column): string {
  if (value === null) return "null";
  const reason = whyInexact(value, column);
  if (reason) throw new Error(reason);
  if (!isNested(column)) return literal(value, column);
  const cast = `${quoteText(value)}::${column.type}`;
  const bare = (text: string) => String.raw`regexp_replace(lower(${text}), '[\s''"]|\.0+\b', '', 'g')`;
  const refusal = `${quoteText(`${column.name} cannot hold ${value} exactly. It would become `)} || ${cast}::varchar`;
  return `if(${bare(`${cast}::varchar`)} = ${bare(quoteText(value))}, ${cast}, error(${refusal}))`;
}

/** One condition for each of the row's values. */
function conditions(columns: Column[], values: Row): string[] {
  return columns.map((column, index) => {
    const name = quoteName(column.name);
    const value = values[index] ?? null;
    if (value === null) return `${name} is null`;
    return isNested(column) ? `${name}::varchar = ${quoteText(value)}` : `${name} = ${literal(value, column)}`;
  });
}

/** Picks this one row by its values, so that the step also makes sense on another DuckDB. */
function whereRow({ table, values, hasKey }: ShownRow): string {
  const all = conditions(table.columns, values);
  if (hasKey) return `where ${all[0]}`;
  const matching = `where ${all.join(" and ")}`;
  // A column of this name hides DuckDB's own.
  if (table.columns.some(({ name }) => name.toLowerCase() === "rowid")) return matching;
  return `where rowid = (select min(rowid) from ${qualifiedName(table)} ${matching})`;
}

/** Runs SQL as a recorded step. Rejects if it fails or changes no row. */
async function record(sql: string): Promise<Entry> {
  const entry = await session.sql(sql, { dialect: "duckdb" });
  if (entry.error) throw new Error(entry.error);
  if (entry.rows?.rows[0]?.[0] === "0") throw new Error("That row is no longer in the table, so nothing was changed.");
  return entry;
}

/** Throws at once, and records nothing, if the column cannot hold the value exactly. */
export function updateCell(row: ShownRow, column: Column, value: string | null): Promise<Entry> {
  const assignment = `${quoteName(column.name)} = ${typedValue(value, column)}`;
  return record(`update ${qualifiedName(row.table)} set ${assignment} ${whereRow(row)}`);
}

export function deleteRow(row: ShownRow): Promise<Entry> {
  return record(`delete from ${qualifiedName(row.table)} ${whereRow(row)}`);
}

export async function insertRow(table: Relation, row: Row): Promise<Entry> {
  const values = table.columns.map((column, index) => typedValue(row[index] ?? null, column));
  return record(`insert into ${qualifiedName(table)} values (${values.join(", ")})`);
}

/** Whether no two rows have the same first value. */
export async function hasKeyColumn(table: string, first: Column): Promise<boolean> {
  const { rows } = await queryDuckDb(`select count(distinct ${quoteName(first.name)}) = count(*) from ${table}`);
  return rows[0]?.[0] === "true";
}

/** Where a row with these values now is, in the grid's order. Of several, the one nearest to `near`. */
export async function findRow(table: string, columns: Column[], sort: Sort | undefined, values: Row, near: number) {
  const order = sort ? orderBy(sort, (index) => quoteName(columns[index]?.name ?? "")) : "";
  const numbered = `select row_number() over (${order}) - 1, ${conditions(columns, values).join(" and ")} from ${table}`;
  const { rows } = await queryDuckDb(
    `select place from (${numbered}) as numbered(place, found) where found order by abs(place - ${near}) limit 1`,
  );
  return rows[0] && Number(rows[0][0]);
}
