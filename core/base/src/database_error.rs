//! The kinds of error that the warehouse gives. The engine reads them from DuckDB's messages, in one place.

/// Names are as DuckDB gives them, without quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DatabaseError {
    Syntax,
    MissingTable {
        name: String,
        /// The table's schema, if that is missing too.
        missing_schema: Option<String>,
        /// The table that DuckDB suggests instead.
        suggestion: Option<String>,
    },
    MissingSchema(String),
    MissingCatalog(String),
    MissingColumn(String),
    UnknownFunction(String),
    UnknownType(String),
    /// Something else does not exist, such as a sequence.
    MissingOther,
    /// The function exists, but not for arguments of these types.
    WrongArguments,
    /// The SQL tried to reach a file or a URL.
    FileAccess,
    /// The SQL was not the single SELECT that a read-only query must be.
    NotOneSelect,
    Other,
}

impl DatabaseError {
    /// Whether a table is missing, or the schema or catalog that would hold it.
    pub fn is_missing_relation(&self) -> bool {
        matches!(self, Self::MissingTable { .. } | Self::MissingSchema(_) | Self::MissingCatalog(_))
    }

    /// Whether the SQL names something that the catalog does not have.
    pub fn is_missing_from_catalog(&self) -> bool {
        self.is_missing_relation()
            || matches!(self, Self::UnknownFunction(_) | Self::UnknownType(_) | Self::MissingOther)
    }
}
