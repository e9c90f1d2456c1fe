//! The traps of `--sample` and `--empty`.

mod lost_batches;

pub use self::lost_batches::BatchLoss;
use super::RunTrap;

pub const AFTER_RUN: &[RunTrap] = &[lost_batches::check];
