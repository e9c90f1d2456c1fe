//! The traps of snapshots.

mod config_edit;
mod misplaced;
mod source_rows;
mod versions;
mod without_block;

use super::{MAX_FINDINGS, ProjectTrap, Run, RunTrap};
use crate::diagnostic::{Diagnostic, Result};
use crate::manifest::{Node, NodeId};
use crate::materialize::SnapshotRun;

pub const IN_PROJECT: &[ProjectTrap] = &[misplaced::check, without_block::check];
pub const AFTER_RUN: &[RunTrap] = &[check];

/// A snapshot that this command has run.
struct Taken<'a> {
    run: &'a Run<'a>,
    id: NodeId,
    node: &'a Node,
    snapshot: &'a SnapshotRun,
}

/// Each snapshot costs two queries while all is well: one of its table, and one of its source.
fn check(run: &Run) -> Result<Vec<Diagnostic>> {
    let mut found = Vec::new();
    for (result, snapshot) in run.results.iter().filter_map(|result| Some((result, result.snapshot.as_deref()?))) {
        let Some((id, node)) = run.built().find(|(_, node)| node.unique_id == result.unique_id) else { continue };
        let taken = Taken { run, id, node, snapshot };
        // A hook may have dropped a table, which is no reason to pass over the other snapshots.
        if let Ok(current_rows) = versions::check(&taken, &mut found) {
            found.extend(source_rows::check(&taken, current_rows).unwrap_or_default());
        }
        if found.len() >= MAX_FINDINGS {
            break;
        }
    }
    Ok(found)
}

impl Taken<'_> {
    /// The parent that gave it less than all of its rows, and whether that was for `--sample` or `--empty`.
    fn narrowed_input(&self) -> Option<(String, &'static str)> {
        let compiled = self.run.compiled(self.id)?;
        let own = compiled.narrowed().map(|(parent, read)| (*parent, read.empty));
        let inherited = compiled
            .reads
            .iter()
            .filter_map(|(parent, read)| Some((*parent, self.run.ledger.partial(read)?.window.is_none())));
        let (parent, is_empty) = own.chain(inherited).next()?;
        Some((self.run.manifest.nodes[parent].search_name(), if is_empty { "--empty" } else { "--sample" }))
    }
}
