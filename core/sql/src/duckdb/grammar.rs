//! DuckDB as a dialect of sqlparser.

use std::any::TypeId;

use sqlparser::dialect::{Dialect, DuckDbDialect};

#[derive(Debug, Default)]
pub struct Grammar {}

impl Dialect for Grammar {
    /// Parts of sqlparser ask which dialect this is, and not what it supports.
    fn dialect(&self) -> TypeId {
        TypeId::of::<DuckDbDialect>()
    }

    fn is_identifier_start(&self, c: char) -> bool {
        c.is_ascii_alphabetic() || c == '_' || !(c.is_ascii() || c.is_whitespace())
    }

    fn is_identifier_part(&self, c: char) -> bool {
        self.is_identifier_start(c) || c.is_ascii_digit() || c == '$'
    }

    fn supports_nested_comments(&self) -> bool {
        true
    }

    fn supports_string_escape_constant(&self) -> bool {
        true
    }
}
