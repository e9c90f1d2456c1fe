//! Jinja as Python runs it under dbt.
//!
//! minijinja supplies the tokenizer, the parser and the values. What a template *means* differs between the two
//! engines in nearly every operation (mutation, `return()`, equality, undefined, printing), so its syntax tree is
//! lowered to an owned one (`syntax`) and run (`eval`) on Python's rules (`py`).

pub mod agate;
mod blocks;
mod builtins;
mod engine;
mod eval;
mod failure;
mod limits;
mod macro_depth;
mod modules;
mod origins;
pub mod py;
mod source_map;
mod static_config;
mod syntax;
mod template;

pub use blocks::{Block, BlockKind, blocks, blocks_of};
pub use builtins::{global, md5_hex};
pub use engine::{Engine, Mode, render_str_in};
pub use failure::{Failure, FailureKind, Frame, Location, raise};
pub use macro_depth::{as_macro, is_in_macro};
pub use minijinja::{self, Error, ErrorKind, State, Value};
pub use origins::{Origin, Origins};
pub use source_map::SourceMap;
pub use template::{Macro, Template, has_jinja};

type Result<T, E = Error> = std::result::Result<T, E>;
