//! The syntax that DuckDB has and sqlparser's `DuckDbDialect` lacks.
//!
//! `grammar` switches on what sqlparser can parse. For the rest, the tokens are changed before parsing into syntax
//! that reads the same tables and columns, and gives the same names. So a DuckDB tree is for reading and not for
//! printing: DuckDB always gets the user's own text.

mod adapt;
mod grammar;
mod operators;
mod pivot;

pub use self::adapt::adapt;
pub use self::grammar::Grammar;
pub use self::pivot::PIVOT_GROUPS;
