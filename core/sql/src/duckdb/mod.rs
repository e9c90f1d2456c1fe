//! All that DuckDB's SQL has and sqlparser's `DuckDbDialect` lacks.

mod grammar;

pub use self::grammar::Grammar;
