//! Dabble's one reader of SQL. It knows nothing of dbt, Jinja or JavaScript. Every position is a byte offset.
//!
//! There are three levels, and a caller takes the cheapest that answers its question:
//! [`tokens`] and [`statements`] for any text, [`parse`] for a query's tree, and [`Tree::resolve`] for what its
//! names mean.

mod brackets;
mod duckdb;
mod expressions;
mod keywords;
mod layout;
mod recover;
mod resolve;
mod statements;
mod tokens;
mod tree;
mod writes;

pub use sqlparser::ast;

pub use self::expressions::{function_name, operands};
pub use self::layout::{Factor, FromClause};
pub use self::resolve::{
    Catalog, Column, ColumnUse, Columns, Computed, Cte, Input, Names, Origin, Scope, TableId, TableRead, Unknown,
    Unlisted,
};
pub use self::statements::{ConnectionChange, Statement, connection_change, statements};
pub use self::tokens::{Token, TokenKind, tokens};
pub use self::tree::{Problem, Tree, parse};
pub use self::writes::{Write, WriteKind, writes};

/// The warehouse that a text was written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    DuckDb,
}

impl Dialect {
    /// `steps` is how many expressions a parser may begin before it gives up.
    fn grammar(self, steps: usize) -> impl sqlparser::dialect::Dialect {
        match self {
            Self::DuckDb => duckdb::Grammar::new(steps),
        }
    }

    /// Puts syntax that the parser lacks into a form that it has.
    fn adapt(self, pieces: Vec<brackets::Piece>) -> Vec<brackets::Piece> {
        match self {
            Self::DuckDb => duckdb::adapt(pieces),
        }
    }
}
