//! dbt itself, with no I/O and no clock of its own. It knows no lens, no editor and no JavaScript.
//!
//! Data flows one way, and the folders are named for the stages:
//!
//! ```text
//! files -> project -> manifest -> select -> compile -> run -> log, artifacts
//! ```
//!
//! docs/architecture.md explains each, and what must stay true of it.

pub mod adapter;
pub mod adapter_type;
pub mod artifacts;
pub mod command;
pub mod compile;
pub mod connection;
pub mod context;
pub mod deps;
pub mod duckdb_error;
pub mod log;
pub mod manifest;
pub mod materialize;
pub mod need;
pub mod observer;
pub mod project;
pub mod relation;
mod resource_type;
pub mod results;
pub mod run;
pub mod select;
pub mod session;
pub mod sql;
pub mod translated;
pub mod warehouse;
pub mod workspace;
