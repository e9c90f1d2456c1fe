//! A user's statement beside its DuckDB SQL, so that an error in the second is told in the words of the first.

use std::ops::Range;
use std::sync::Arc;

use dabble_base::diagnostic::{Code, DatabaseError, Diagnostic, Result};
use dabble_sql::{Database, Dialect, KnownTables, Refusal, RefusalKind, Translation, translate};

use crate::duckdb_error;
use crate::warehouse::Warehouse;

pub struct Translated {
    script: Arc<str>,
    /// Where the statement starts in `script`.
    start: usize,
    translation: Translation,
}

/// A host's open connection, for SQL that is not part of a command.
pub struct OpenConnection<'a> {
    warehouse: &'a dyn Warehouse,
    known_tables: KnownTables,
}

impl Database for OpenConnection<'_> {
    fn texts(&self, select: &str) -> Result<Vec<Option<String>>, String> {
        self.warehouse.scalars(select)
    }

    fn known_tables(&self) -> Option<&KnownTables> {
        Some(&self.known_tables)
    }
}

impl<'a> OpenConnection<'a> {
    pub fn new(warehouse: &'a dyn Warehouse) -> Self {
        Self { warehouse, known_tables: KnownTables::default() }
    }

    /// Translates the statement at `range` of a script. Run it before translating the next statement, which may read its
    /// tables.
    pub fn translate(&self, script: &Arc<str>, range: Range<usize>, dialect: Dialect) -> Result<Translated> {
        let translated = Translated::new(script, range, dialect, self)?;
        self.known_tables.forget_changed_by(translated.sql());
        Ok(translated)
    }
}

impl Translated {
    pub(crate) fn new(
        script: &Arc<str>,
        range: Range<usize>,
        dialect: Dialect,
        database: &dyn Database,
    ) -> Result<Self> {
        let start = range.start;
        match translate(&script[range], dialect, database) {
            Ok(translation) => Ok(Self { script: script.clone(), start, translation }),
            Err(refusal) => {
                let place = duckdb_error::place_in(script, start + refusal.offset);
                Err(diagnose_refusal(refusal).in_sql(place))
            }
        }
    }

    /// For DuckDB. It is empty for a statement that has no effect.
    pub fn sql(&self) -> &str {
        &self.translation.sql
    }

    /// A sentence for the log, if the statement or a part of it has no effect.
    pub fn note(&self) -> Option<&str> {
        self.translation.note.as_deref()
    }

    /// The error for DuckDB's message about `sql()`.
    pub fn diagnose(&self, message: &str) -> Diagnostic {
        self.in_own_words(duckdb_error::diagnose(message, self.sql()))
    }

    /// Where DuckDB's error lies in the user's script, if DuckDB refused SQL that holds this translation.
    pub(crate) fn place_of(&self, error: &Diagnostic) -> Option<usize> {
        let failed = error.failed_sql.as_ref().filter(|_| !self.sql().is_empty())?;
        let offsets = failed.sql.match_indices(self.sql()).filter_map(|(start, _)| failed.offset.checked_sub(start));
        let offset = offsets.last().filter(|offset| *offset <= self.sql().len())?;
        Some(self.start + self.translation.source_of(offset))
    }

    /// Quotes the user's line in place of the DuckDB SQL.
    pub(crate) fn in_own_words(&self, error: Diagnostic) -> Diagnostic {
        match self.place_of(&error) {
            Some(offset) => error.without_sql().in_sql(duckdb_error::place_in(&self.script, offset)),
            None => error,
        }
    }
}

/// The error for what the translator refused, with no place yet.
pub fn diagnose_refusal(refusal: Refusal) -> Diagnostic {
    let Refusal { kind, message, .. } = refusal;
    let database_error = match kind {
        RefusalKind::Unsupported if message.contains("does not support") => {
            return Diagnostic::error(Code::Unsupported, message);
        }
        RefusalKind::Unsupported => return Diagnostic::unsupported(format_args!("this SQL. {message}")),
        RefusalKind::Database => return duckdb_error::diagnose(&message, "").without_sql(),
        RefusalKind::MissingColumn(name) => DatabaseError::MissingColumn(name),
        RefusalKind::Invalid => DatabaseError::Other,
    };
    let mut error = Diagnostic::error(Code::Database, message);
    error.database_error = Some(database_error);
    error
}
