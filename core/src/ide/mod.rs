//! Read-only answers for an editor, from the same stages that commands use.

mod analysis;
mod compiled_file;

pub use self::analysis::{Analysis, NodeSummary};
pub use self::compiled_file::{CompileView, CompiledFile, CompiledNode};
