//! Jinja's filters, tests and globals, and those of dbt's that need nothing from a project.

mod collections;
mod filters;
mod globals;
mod markup;
mod predicates;
mod prose;

pub use filters::filter;
pub use globals::{global, md5_hex};
pub use markup::escape;
pub use predicates::test;

use crate::py::Args;
use crate::{Result, State, Value};

pub type Filter = fn(&mut State, &Value, Args) -> Result<Value>;
pub type Test = fn(&Value, Args) -> Result<bool>;
