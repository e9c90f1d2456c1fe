import { quoteName } from "../quote.js";
import { digest } from "../scenario/digest.js";
import type { DuckDbWarehouse } from "./warehouse.js";

export interface Relation {
  database: string;
  schema: string;
  name: string;
  columns: { name: string; type: string }[];
  kind: "table" | "view";
  /** Tables only: counting a view means running it. */
  rows: number | undefined;
  /** Set if its rows were made up. */
  madeUp?: true;
}

const COLUMNS = `
  select database_name, schema_name, table_name, column_name, data_type,
    table_oid in (select table_oid from duckdb_tables()) as is_table
  from duckdb_columns() where not internal and database_name not in ('system', 'temp')
  order by database_name, schema_name, table_name, column_index`;
/** Core gives each made-up table this comment. */
const MADE_UP = `
  select database_name, schema_name, table_name from duckdb_tables() where comment = 'Made up by Dabble'`;
/** The number of tables in one statement: enough to be fast, and far below DuckDB's limit on nesting. */
const BATCH = 50;

export function readCatalog(warehouse: DuckDbWarehouse): Relation[] {
  const relations = listRelations(warehouse);
  const tables = relations.filter(({ kind }) => kind === "table");
  const counts = forEachTable(warehouse, tables, "count(*)");
  const madeUp = new Set(warehouse.query(MADE_UP).rows.map((row) => JSON.stringify(row)));
  for (const [index, table] of tables.entries()) {
    table.rows = Number(counts[index]);
    if (madeUp.has(JSON.stringify([table.database, table.schema, table.name]))) table.madeUp = true;
  }
  return relations;
}

/** A digest of every table's name, columns and rows, in any order. */
export function digestTables(warehouse: DuckDbWarehouse): string {
  const tables = listRelations(warehouse).filter(({ kind }) => kind === "table");
  // md5 rather than hash(), whose values may change with DuckDB's version.
  const sums = forEachTable(warehouse, tables, "sum(md5_number_lower(row(*columns(*))::varchar))");
  return digest(JSON.stringify([tables.map((table) => [qualified(table), table.columns]), sums]));
}

function listRelations(warehouse: DuckDbWarehouse): Relation[] {
  const relations = new Map<string, Relation>();
  for (const row of warehouse.query(COLUMNS).rows) {
    const [database = "", schema = "", name = "", column = "", type = "", isTable] = row.map(String);
    const key = qualified({ database, schema, name });
    const kind = isTable === "true" ? "table" : "view";
    const relation = relations.get(key) ?? { database, schema, name, kind, columns: [], rows: undefined };
    relation.columns.push({ name: column, type });
    relations.set(key, relation);
  }
  return [...relations.values()];
}

function forEachTable(warehouse: DuckDbWarehouse, tables: Relation[], aggregate: string): (string | null)[] {
  const values: (string | null)[] = [];
  for (let start = 0; start < tables.length; start += BATCH) {
    const selects = tables
      .slice(start, start + BATCH)
      .map((table, index) => `select ${index} as place, (${aggregate})::varchar as value from ${qualified(table)}`);
    values.push(...warehouse.scalars(`select value from (${selects.join(" union all ")}) order by place`));
  }
  return values;
}

function qualified({ database, schema, name }: Pick<Relation, "database" | "schema" | "name">): string {
  return [database, schema, name].map(quoteName).join(".");
}
