//! Read-only answers for an editor, from the same stages that commands use.

mod analysis;
mod command_line;
mod compiled_file;
mod help;
mod misspelt_configs;
mod outline;
mod preview;
mod symbols;
pub mod tags;

pub use self::analysis::{Analysis, NodeSummary, analyze};
pub use self::command_line::complete_command;
pub(crate) use self::compiled_file::editing_compiler;
pub use self::compiled_file::{CompileView, CompiledFile, CompiledNode, compile_file};
pub use self::help::{Completions, Hover, complete, definition, hover};
pub use self::preview::{Preview, preview_sql};
pub use self::symbols::{CatalogColumn, CatalogRelation};
