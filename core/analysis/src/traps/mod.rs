//! Traps: places where dbt reports success and does what few would expect. docs/traps.md has an entry for each.
//!
//! A trap changes no result and fails no command. If its own query fails, the `Explainer` keeps the message, for tests.

mod pausing;
mod sampling;
mod seeds;
mod snapshots;

use std::sync::Arc;

use dabble_base::diagnostic::{Diagnostic, Evidence, Location, Result, Severity};
use dabble_base::files::Files;
use dabble_engine::command::with_flag;
use dabble_engine::compile::Compiled;
use dabble_engine::manifest::config::Key;
use dabble_engine::manifest::{Manifest, Node, NodeId};
use dabble_engine::results::NodeResult;
use dabble_engine::select::Selection;
use dabble_engine::session::Session;

use crate::config_edit::ConfigEditor;
use crate::evidence::{MAX_FINDINGS, first_rows};
use crate::ledger::Ledger;
use crate::run_notes::RunNotes;

/// A trap that is found from the project's files. It runs for every command, so it must return quickly when it does not
/// apply.
pub type ProjectTrap = fn(&Manifest, &Files) -> Vec<Diagnostic>;
/// A trap that is found after a command has run. It should query the warehouse only when the results already suggest
/// the trap.
pub type RunTrap = fn(&Run) -> Result<Vec<Diagnostic>>;

/// A command that has finished running its nodes.
pub struct Run<'a> {
    pub session: &'a Arc<Session>,
    pub manifest: &'a Arc<Manifest>,
    pub results: &'a [NodeResult],
    pub ledger: &'a Ledger,
    pub notes: &'a RunNotes,
    /// Absent for a command that selects nothing, such as `retry`.
    pub selection: Option<&'a Selection>,
}

pub fn in_project(manifest: &Manifest, files: &Files) -> Vec<Diagnostic> {
    let traps = [snapshots::IN_PROJECT, pausing::IN_PROJECT].into_iter().flatten();
    traps.flat_map(|trap| findings(trap(manifest, files))).collect()
}

pub fn after_run(run: &Run) -> Vec<Diagnostic> {
    run.session.adapter.forbid_writes();
    let traps = [seeds::AFTER_RUN, sampling::AFTER_RUN, snapshots::AFTER_RUN, pausing::AFTER_RUN].into_iter().flatten();
    traps.flat_map(|trap| findings(trap(run).unwrap_or_default())).collect()
}

fn findings(found: Vec<Diagnostic>) -> impl Iterator<Item = Diagnostic> {
    found.into_iter().take(MAX_FINDINGS).map(|mut finding| {
        finding.severity = Severity::Advice;
        finding.is_trap = true;
        finding
    })
}

impl Run<'_> {
    /// The models, seeds and snapshots that succeeded, in the order in which they ran.
    pub fn built(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        self.notes.built().iter().map(|id| (*id, &*self.manifest.nodes[*id]))
    }

    pub fn compiled(&self, id: NodeId) -> Option<&Compiled> {
        self.notes.compiled(id)
    }

    /// `command`, with the project, profile, target and vars of the command that ran. A fix adds its own flags to it.
    pub(crate) fn with_parse_flags(&self, command: &str) -> String {
        let parse_flags = &self.session.invocation.parse_flags;
        let flags = [
            ("--project-dir", Some(parse_flags.project_dir.clone()).filter(|folder| !folder.is_empty())),
            ("--profiles-dir", parse_flags.profiles_dir.clone()),
            ("--profile", parse_flags.profile.clone()),
            ("--target", parse_flags.target.clone()),
            ("--vars", parse_flags.vars.is_map().then(|| parse_flags.vars.to_json().to_string())),
        ];
        flags.iter().fold(command.into(), |line, (flag, value)| with_flag(&line, flag, value.as_deref()))
    }

    pub(crate) fn config_editor(&self) -> ConfigEditor<'_> {
        ConfigEditor::new(self.manifest, &self.session.files)
    }

    /// Where a config's value is written. If that is not known, where the node is defined.
    pub(crate) fn place_of(&self, node: &Node, key: Key) -> Location {
        self.config_editor().place_of_value(node, key).unwrap_or_else(|| node.at.clone())
    }

    pub fn counts<const N: usize>(&self, fields: [&str; N], rest: &str) -> Result<[u64; N]> {
        self.session.adapter.counts(fields, rest)
    }

    /// The first few rows of a query.
    pub fn evidence(&self, caption: impl Into<String>, select: &str) -> Result<Evidence> {
        first_rows(&self.session.adapter, caption, select)
    }
}
