//! What more than one dialect needs.
#![allow(dead_code)]

pub mod date_format;
pub mod date_parse;
pub mod decimal;
pub mod float_text;
pub mod number_format;
pub mod regexp;

/// A text as a string in DuckDB's SQL.
pub fn string(text: &str) -> String {
    crate::Dialect::DuckDb.literal(text)
}
