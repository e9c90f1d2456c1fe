//! The traps of snapshots.

use super::{ProjectTrap, RunTrap};

pub const IN_PROJECT: &[ProjectTrap] = &[];
pub const AFTER_RUN: &[RunTrap] = &[];
