//! Dabble's one reader of SQL. It knows nothing of dbt, Jinja or JavaScript. Every position is a byte offset.

mod duckdb;
mod statements;
mod tokens;

pub use self::statements::{ConnectionChange, Statement, connection_change, statements};
pub use self::tokens::{Token, TokenKind, tokens};

/// The warehouse that a text was written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    DuckDb,
}

impl Dialect {
    fn grammar(self) -> impl sqlparser::dialect::Dialect {
        match self {
            Self::DuckDb => duckdb::Grammar::default(),
        }
    }
}
