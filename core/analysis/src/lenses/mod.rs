//! The lenses, which show what a command did or will do.
//!
//! A lens changes no result. It gets its answers from the same code that runs the command.

pub mod sample;
pub mod selection;
pub mod snapshot;
