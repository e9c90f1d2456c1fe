//! The traps of pausing.

mod commented_ref;
mod left_behind;
mod misplaced_enabled;
mod stale_parent;

use dabble_base::diagnostic::{Diagnostic, Result};

use super::{ProjectTrap, Run, RunTrap};
use crate::lenses::selection::unmatched;

pub const IN_PROJECT: &[ProjectTrap] = &[misplaced_enabled::check, commented_ref::check];
pub const AFTER_RUN: &[RunTrap] = &[unmatched_selectors, stale_parent::check, left_behind::check];

fn unmatched_selectors(run: &Run) -> Result<Vec<Diagnostic>> {
    Ok(run.selection.map_or_else(Vec::new, |selection| unmatched::explain(run.session, run.manifest, selection)))
}
