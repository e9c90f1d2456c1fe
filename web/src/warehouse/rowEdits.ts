import { quoteName, quoteText, type Relation } from "dabble/page";
import { session } from "../playground";
import { type Column, isNumeric, type Row } from "./rows";

export const qualifiedName = ({ database, schema, name }: Relation): string =>
  [database, schema, name].map(quoteName).join(".");

/** DuckDB casts quoted text to the column's type, exactly. Whole numbers go bare, to read well in the history. */
function literal(value: string | null | undefined, column: Column): string {
  if (value === null || value === undefined) return "null";
  return isNumeric(column) && /^-?\d+$/.test(value) ? value : quoteText(value);
}

/** A condition that picks this one row by its values, so that the step also makes sense on another DuckDB. */
async function identify(table: Relation, row: Row): Promise<string> {
  const name = qualifiedName(table);
  const tests = table.columns.map((column, index) => {
    const [quoted, value = null] = [quoteName(column.name), row[index]];
    if (value === null) return `${quoted} is null`;
    return /INT(EGER)?$|^VARCHAR$/.test(column.type)
      ? `${quoted} = ${literal(value, column)}`
      : `${quoted}::varchar = ${quoteText(value)}`;
  });
  const [first = "true", all] = [tests[0], tests.join(" and ")];
  const { rows } = await session.query(`select count(*) filter (${first}), count(*) filter (${all}) from ${name}`);
  const [byFirst, byAll] = (rows[0] ?? []).map(Number);
  if (byFirst === 1) return first;
  if (byAll === 1) return all;
  if (!byAll) throw new Error("That row has changed since it was shown.");
  return `rowid = (select min(rowid) from ${name} where ${all})`;
}

/** Runs SQL as a recorded step, and throws DuckDB's message if it fails. */
async function record(sql: string): Promise<void> {
  const { error } = await session.sql(sql);
  if (error) throw new Error(error);
}

export async function updateCell(table: Relation, row: Row, column: Column, value: string | null): Promise<void> {
  const assignment = `${quoteName(column.name)} = ${literal(value, column)}`;
  await record(`update ${qualifiedName(table)} set ${assignment} where ${await identify(table, row)}`);
}

export async function deleteRow(table: Relation, row: Row): Promise<void> {
  await record(`delete from ${qualifiedName(table)} where ${await identify(table, row)}`);
}

export function insertRow(table: Relation, row: Row): Promise<void> {
  const values = table.columns.map((column, index) => literal(row[index], column));
  return record(`insert into ${qualifiedName(table)} values (${values.join(", ")})`);
}
