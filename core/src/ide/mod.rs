//! Read-only answers for an editor, from the same stages that commands use.

mod analysis;
mod command_line;
mod compiled_file;
mod config_keys;
mod help;
mod outline;
mod preview;
mod query;
mod symbols;
pub mod tags;

pub use self::analysis::{Analysis, NodeSummary};
pub use self::compiled_file::{CompileView, CompiledFile, CompiledNode};
pub use self::help::Completions;
pub use self::preview::Preview;
pub use self::symbols::CatalogRelation;
