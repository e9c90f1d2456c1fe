//! Writing names and text into DuckDB's SQL, and reading it. For the SQL of a project, use its `Dialect`.

pub use dabble_sql::{Dialect, Token};

pub fn quote(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

pub fn literal(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

pub fn tokens(sql: &str) -> impl Iterator<Item = Token<'_>> {
    dabble_sql::tokens(sql, Dialect::DuckDb)
}
