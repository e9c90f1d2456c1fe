//! Writing names and text into SQL, and the dialect in which users' SQL is read.

use dabble_sql::Dialect;
pub use dabble_sql::Token;

pub const DIALECT: Dialect = Dialect::DuckDb;

pub fn quote(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

pub fn literal(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

pub fn tokens(sql: &str) -> impl Iterator<Item = Token<'_>> {
    dabble_sql::tokens(sql, DIALECT)
}
