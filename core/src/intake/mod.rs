//! A project as its owner brings it: written for another warehouse, with no data behind its sources, and untidy files.

mod blame;
mod checkup;
mod dialect;
mod kind;
mod sources;
mod stand_in;
pub mod tidy;

pub use self::checkup::{Checkup, SourceTable, Usage};
use crate::diagnostic::Diagnostic;
use crate::manifest::{Manifest, NodeId};

/// Adds the cause to a node's error, where that is another warehouse's dialect or a table that is not here.
pub fn with_cause(error: Diagnostic, sql: Option<&str>, manifest: &Manifest, id: NodeId) -> Diagnostic {
    sources::missing_table(blame::blame(error, sql.unwrap_or_default(), manifest), manifest, id)
}
