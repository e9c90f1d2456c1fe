//! What differs between the warehouses whose SQL is translated. docs/translator.md describes their tables.

pub mod bigquery;
pub mod databricks;
pub mod postgres;
pub mod shared;
pub mod snowflake;

use std::sync::OnceLock;

use crate::Dialect;
use crate::translate::Rules;
use crate::translate::table::Table;

/// `None` for DuckDB, whose SQL runs as it is.
pub fn of(dialect: Dialect) -> Option<(&'static dyn Rules, &'static Table)> {
    static TABLES: [OnceLock<Table>; 4] = [const { OnceLock::new() }; 4];
    let (rules, table): (&dyn Rules, _) = match dialect {
        Dialect::DuckDb => return None,
        Dialect::Snowflake => (&snowflake::Snowflake, &TABLES[0]),
        Dialect::BigQuery => (&bigquery::BigQuery, &TABLES[1]),
        Dialect::Postgres => (&postgres::Postgres, &TABLES[2]),
        Dialect::Databricks => (&databricks::Databricks, &TABLES[3]),
    };
    let read = || Table::new(&rules.table(), &[include_str!("standard.txt"), include_str!("shared/helpers.txt")]);
    Some((rules, table.get_or_init(read)))
}
