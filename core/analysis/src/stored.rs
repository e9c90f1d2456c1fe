//! The name and type under which a warehouse stores a column of the user's data. Stored scenarios depend on these rules.

use dabble_base::text::is_word;
use dabble_sql::Dialect::{self, BigQuery, Databricks, DuckDb, Postgres, Snowflake};

/// A name that can be written only in quotes keeps its spelling.
pub fn stored_name(name: &str, dialect: Dialect) -> String {
    let is_plain = name.chars().all(is_word) && !name.starts_with(|letter: char| letter.is_ascii_digit());
    if is_plain { dialect.fold(name) } else { name.into() }
}

/// DuckDB's name for the type, if the warehouse lacks `data_type` or would not choose it for loaded data.
pub fn stored_type(data_type: &str, dialect: Dialect) -> Option<&'static str> {
    let has_fields = data_type.starts_with("STRUCT(") || data_type.starts_with("MAP(");
    Some(match (dialect, data_type) {
        (DuckDb, _) => return None,
        (Snowflake | Postgres, _) if has_fields => "JSON",
        (Snowflake, _) if data_type.ends_with(']') => "JSON",
        (Snowflake | BigQuery, "TINYINT" | "SMALLINT" | "INTEGER") | (_, "UTINYINT" | "USMALLINT" | "UINTEGER") => {
            "BIGINT"
        }
        (Postgres, "TINYINT") => "SMALLINT",
        (_, "HUGEINT" | "UBIGINT") => "DECIMAL(38,0)",
        (Snowflake | BigQuery, "FLOAT") => "DOUBLE",
        (BigQuery | Databricks, "UUID") => "VARCHAR",
        // Their TIMESTAMP is an instant, and they read a time that has no zone as UTC.
        (BigQuery | Databricks, "TIMESTAMP") => "TIMESTAMPTZ",
        _ => return None,
    })
}
