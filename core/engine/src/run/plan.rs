//! Finds the nodes that a command would run. It takes the command's own steps, and stops before the first node.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};

use super::Task;
use crate::artifacts::Artifacts;
use crate::command::Command;
use crate::manifest::{Manifest, NodeSet};
use crate::observer::NoObserver;
use crate::select::Selection;
use crate::session::Session;

pub struct Plan {
    pub session: Arc<Session>,
    pub manifest: Arc<Manifest>,
    /// The selected nodes, of every kind.
    pub selection: Selection,
    /// The selected nodes that the command runs or lists.
    pub to_run: NodeSet,
}

impl Plan {
    pub fn new(session: Arc<Session>, manifest: Arc<Manifest>, artifacts: &mut Artifacts) -> Result<Self> {
        let unplanned = || {
            Diagnostic::error(
                Code::Usage,
                "Dabble can explain the selection only for build, run, test, seed, snapshot, source freshness or \
                 ls",
            )
        };
        manifest.check_cycles()?;
        let task = Task::new(&session, manifest.clone(), artifacts, Arc::new(NoObserver), None);
        let to_run = match session.invocation.command {
            Command::List => task.listed()?,
            Command::Build | Command::Run | Command::Test | Command::Seed | Command::Snapshot | Command::Freshness => {
                manifest.graph.set_of(task.scheduled()?.2)
            }
            _ => return Err(unplanned()),
        };
        let selection = task.selection.into_inner().ok_or_else(unplanned)?;
        Ok(Self { session, manifest, selection, to_run })
    }
}
