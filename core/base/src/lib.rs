//! What every layer of Dabble shares: files, diagnostics, YAML, plain data and time.

mod code;
mod database_error;
pub mod diagnostic;
pub mod files;
pub mod json;
pub mod lock;
pub mod text;
pub mod time;
pub mod yaml;
