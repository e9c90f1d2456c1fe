//! Dabble's core: all that is dbt, with no I/O and no clock of its own.
//!
//! Data flows one way, and the folders are named for the stages:
//!
//! ```text
//! files -> project -> manifest -> select -> compile -> run -> log, artifacts
//! ```
//!
//! docs/architecture.md explains each, and what must stay true of it.

mod adapter;
mod artifacts;
mod command;
mod compile;
mod context;
mod deps;
mod diagnostic;
mod explain;
mod files;
mod ide;
mod intake;
mod json;
mod log;
mod manifest;
mod materialize;
mod need;
mod order;
mod project;
mod relation;
mod run;
mod select;
mod session;
mod share;
mod sql;
mod time;
mod warehouse;
mod wasm;
mod workspace;
mod yaml;

pub use self::adapter::Access;
pub use self::ide::CompileView;
pub use self::session::Moment;
pub use self::warehouse::{QueryResult, Warehouse};
pub use self::workspace::Workspace;
