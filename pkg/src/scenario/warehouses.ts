import type { WarehouseName } from "../boundary.js";

/** The warehouses that a project can run as, each with its name for people. */
export const WAREHOUSES: Record<WarehouseName, string> = {
  duckdb: "DuckDB",
  snowflake: "Snowflake",
  bigquery: "BigQuery",
  postgres: "Postgres",
  databricks: "Databricks",
};

export const WAREHOUSE_NAMES = Object.keys(WAREHOUSES) as WarehouseName[];
