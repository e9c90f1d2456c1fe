//! All that reads the engine to help a user: editor help, lenses, traps, the checkup, made-up rows and sharing.

pub mod explain;
pub mod ide;
pub mod intake;
pub mod share;
