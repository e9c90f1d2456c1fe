//! Another warehouse's SQL as DuckDB's. docs/translator.md gives the design.

use crate::Dialect;

/// The DuckDB database that a statement will run on. The translator asks it for columns and types, and never writes.
pub trait Database {
    /// The rows of one SELECT of one text column, or DuckDB's message. A failure must leave a transaction open.
    fn texts(&self, select: &str) -> Result<Vec<Option<String>>, String>;
}

#[derive(Clone, Debug, Default)]
pub struct Translation {
    /// For DuckDB. A query gives one query. Anything else may give several statements, or none.
    pub sql: String,
    /// A sentence for the log, if the statement or a part of it has no effect in Dabble.
    pub note: Option<String>,
    /// Pairs of an offset in `sql` and the offset in the user's statement that it came from, in the order of the first.
    places: Vec<(usize, usize)>,
}

impl Translation {
    /// The offset in the user's statement that wrote the DuckDB SQL at `offset`.
    pub fn source_of(&self, offset: usize) -> usize {
        let count = self.places.partition_point(|place| place.0 <= offset);
        count.checked_sub(1).map_or(0, |index| self.places[index].1)
    }
}

/// Why a statement has no translation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub kind: RefusalKind,
    /// Whole sentences, in the words of the user's SQL.
    pub message: String,
    pub offset: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RefusalKind {
    /// The warehouse may run it, but Dabble cannot give its answer.
    Unsupported,
    /// The warehouse would refuse it too.
    Invalid,
    MissingColumn(String),
    /// The message is DuckDB's own, such as that a table does not exist.
    Database,
}

/// Translates one statement. Split a script with [`statements`](crate::statements), and run each translation before
/// making the next, since a statement may read the tables of an earlier one.
pub fn translate(statement: &str, _dialect: Dialect, _database: &dyn Database) -> Result<Translation, Refusal> {
    Ok(Translation { sql: statement.into(), ..Translation::default() })
}

/// DuckDB's type for one of the warehouse's, such as `DECIMAL(10,2)` for `number(10, 2)`.
pub fn translate_type(written: &str, _dialect: Dialect) -> Result<String, Refusal> {
    Ok(written.into())
}

/// The warehouse's name for one of DuckDB's types, in a form that [`translate_type`] reads.
pub fn type_name(duckdb_type: &str, _dialect: Dialect) -> String {
    duckdb_type.into()
}
