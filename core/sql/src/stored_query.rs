//! DuckDB has no materialized views. Each is a table or a view, with a comment that holds its kind and its query.

use std::fmt;

use crate::Dialect;

const OPENING: &str = "Dabble keeps the query of this ";
const MIDDLE: &str = "\n-- For DuckDB:\n";

pub struct StoredQuery<'a> {
    /// `materialized view` or `dynamic table`.
    pub kind: &'a str,
    /// The warehouse's SQL.
    pub written: &'a str,
    /// DuckDB's SQL.
    pub sql: &'a str,
}

impl<'a> StoredQuery<'a> {
    /// Whether DuckDB holds one as a view, because this warehouse keeps it up to date by itself.
    pub fn is_view(dialect: Dialect) -> bool {
        matches!(dialect, Dialect::Snowflake | Dialect::BigQuery)
    }

    /// `None` for any other comment.
    pub fn read(comment: &'a str) -> Option<Self> {
        let (kind, queries) = comment.strip_prefix(OPENING)?.split_once(":\n")?;
        let (written, sql) = queries.rsplit_once(MIDDLE)?;
        Some(Self { kind, written, sql })
    }
}

/// The comment.
impl fmt::Display for StoredQuery<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{OPENING}{}:\n{}{MIDDLE}{}", self.kind, self.written, self.sql)
    }
}
