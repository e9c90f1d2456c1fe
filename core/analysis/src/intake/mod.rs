//! A project as its owner brings it: written for another warehouse, with no data behind its sources, and untidy files.

mod blame;
mod checkup;
mod dialect;
mod kind;
mod sources;
mod stand_in;
pub mod tidy;

use dabble_base::diagnostic::Diagnostic;
use dabble_engine::manifest::{Manifest, NodeId};

pub use self::checkup::{Checkup, SourceTable, Usage, checkup};
pub use self::sources::{Load, plan_load};
pub use self::stand_in::{StandIns, plan_stand_ins};

/// Adds the cause to a node's error, where that is another warehouse's dialect or a table that is not here.
pub fn with_cause(error: Diagnostic, sql: Option<&str>, manifest: &Manifest, id: NodeId) -> Diagnostic {
    sources::missing_table(blame::blame(error, sql.unwrap_or_default(), manifest), manifest, id)
}
