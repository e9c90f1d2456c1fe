//! A project as its owner brings it: written for another warehouse, with no data behind its sources, and untidy files.

mod checkup;
pub mod dialect;
mod kind;
mod sources;
mod stand_in;
pub mod tidy;

pub use self::checkup::{Checkup, SourceTable, Usage};
pub use self::sources::missing_table;
