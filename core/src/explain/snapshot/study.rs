//! A snapshot's past runs. A scratch workspace replays the scenario, and keeps what its runs read and decided.

use std::sync::{Arc, Mutex};

use serde::Serialize;
use tsify::Tsify;

use super::fates::{self, SnapshotFates, Wording};
use super::{SnapshotKeys, SnapshotRules, SnapshotStep, is_called, steps};
use crate::adapter::Access;
use crate::command::Command;
use crate::context::{Scope, Stage};
use crate::diagnostic::{Diagnostic, Result};
use crate::explain::grouped;
use crate::manifest::{Manifest, NodeId};
use crate::materialize::SnapshotRun;
use crate::relation::Relation;
use crate::session::{Locked, Moment, Session};
use crate::workspace::Workspace;

pub const SCHEMA: &str = "dabble_study";
/// How many rows of the source are kept over all runs: at most, and for runs that nobody has asked about yet.
const MAX_ROWS: u64 = 3_000_000;
const MAX_SPARE_ROWS: u64 = 200_000;

#[derive(Serialize, Tsify)]
pub struct PastSnapshotRun {
    /// The index of its step in the scenario.
    pub step: usize,
    pub at: String,
}

#[derive(Default)]
pub struct Study {
    name: String,
    state: Mutex<State>,
    /// The rules under which the other history was last built, and the step of its last run.
    pub(super) other: Mutex<Option<(SnapshotRules, usize)>>,
}

#[derive(Default)]
struct State {
    step: usize,
    /// Whether this step's run is asked about.
    is_wanted: bool,
    rows_kept: u64,
    records: Vec<Arc<Record>>,
    /// A run that could not be recorded failed here though it did not in earnest, so all after it is in doubt.
    failure: Option<Diagnostic>,
}

pub(super) struct Record {
    pub step: usize,
    pub manifest: Arc<Manifest>,
    pub id: NodeId,
    pub table: Relation,
    pub is_first: bool,
    /// The time that it gave to deletes.
    pub at: String,
    /// Absent if there was no room for its rows.
    kept: Option<Kept>,
}

pub(super) struct Kept {
    wording: Wording,
    steps: Vec<SnapshotStep>,
}

impl Record {
    /// A table of the study's own. It shares the snapshot's database, as a transaction can write to only one.
    pub fn beside(&self, name: &str) -> Relation {
        let identifier = Some(format!("{name}_{}", self.step).into());
        Relation { schema: Some(SCHEMA.into()), identifier, ..self.table.clone() }
    }

    pub fn kept(&self) -> Result<&Kept> {
        self.kept.as_ref().ok_or_else(|| {
            let message = format!("This needs more than the {} source rows that a replay keeps", grouped(MAX_ROWS));
            Diagnostic::error("RunNotKept", message)
                .hint("A past run needs the rows that it read, and a comparison those of every run.")
        })
    }

    fn keep(&self, scope: &Arc<Scope>, run: &SnapshotRun) -> Result<Kept> {
        let (source, made) = (self.beside("source"), run.staging.as_ref().unwrap_or(&run.table).render());
        scope.adapter().execute(&format!(
            "create table {source} as (\n{}\n); create table {} as {}",
            run.source,
            self.beside("fates"),
            fates::select(run, &format!("from {source}"), &made)
        ))?;
        Ok(Kept { wording: Wording::new(scope, run), steps: steps::list(scope, run, &made)? })
    }
}

impl Study {
    /// Called within the run's transaction, once the changes are staged.
    pub fn record(&self, scope: &Arc<Scope>, run: &SnapshotRun) -> Result<()> {
        let Stage::Run { compiler, id: Some(id) } = &scope.stage else { return Ok(()) };
        if scope.session.invocation.command == Command::Compile || !is_called(&compiler.manifest.nodes[*id], &self.name)
        {
            return Ok(());
        }
        let (adapter, mut state) = (scope.adapter(), self.state.locked());
        let mut record = || -> Result<()> {
            let mut record = Record {
                step: state.step,
                manifest: compiler.manifest.clone(),
                id: *id,
                table: run.table.clone(),
                is_first: run.staging.is_none(),
                at: adapter.select(&[&run.now], "")?.concat().concat(),
                kept: None,
            };
            let mark = record.beside("committed");
            let schema = mark.without_identifier();
            adapter.execute(&format!("create schema if not exists {schema}; create table {mark} (unused int)"))?;
            let [rows] = adapter.counts(["count(*)"], &format!("from (\n{}\n)", run.source))?;
            if state.rows_kept + rows <= if state.is_wanted { MAX_ROWS } else { MAX_SPARE_ROWS } {
                record.kept = Some(record.keep(scope, run)?);
                state.rows_kept += rows;
            }
            state.records.push(record.into());
            Ok(())
        };
        record().inspect_err(|error| state.failure = Some(error.clone()))
    }
}

impl Workspace {
    /// Makes this a scratch workspace, whose next command is the scenario's step of that index.
    pub fn study_snapshot(&mut self, name: &str, step: usize, is_wanted: bool) {
        let study = self.study.get_or_insert_with(|| Study { name: name.into(), ..Study::default() }.into());
        let mut state = study.state.locked();
        (state.step, state.is_wanted) = (step, is_wanted);
    }

    pub fn past_snapshot_runs(&self, moment: Moment, access: Access) -> Result<Vec<PastSnapshotRun>> {
        let (_, records) = self.records(moment, access)?;
        Ok(records.iter().map(|record| PastSnapshotRun { step: record.step, at: record.at.clone() }).collect())
    }

    pub fn past_snapshot_fates(
        &self,
        step: usize,
        keys: &SnapshotKeys,
        moment: Moment,
        access: Access,
    ) -> Result<SnapshotFates> {
        let (session, records) = self.records(moment, access)?;
        let record = record_of(&records, step)?;
        fates::read(&session.adapter, &record.kept()?.wording, &format!("from {}", record.beside("fates")), keys)
    }

    pub fn past_snapshot_steps(&self, step: usize, moment: Moment, access: Access) -> Result<Vec<SnapshotStep>> {
        Ok(record_of(&self.records(moment, access)?.1, step)?.kept()?.steps.clone())
    }

    /// The runs that were committed. One that failed took its tables with it.
    pub(super) fn records(&self, moment: Moment, access: Access) -> Result<(Arc<Session>, Vec<Arc<Record>>)> {
        let study =
            self.study.as_ref().ok_or_else(|| Diagnostic::error("Usage", "Past runs are known only to a replay"))?;
        let (session, state) = (self.question(moment, access)?, study.state.locked());
        if let Some(failure) = &state.failure {
            return Err(failure.clone());
        }
        state.records.last().into_iter().for_each(|last| session.adapter.aim_at(&last.manifest.project.target));
        let mut committed = Vec::new();
        for record in &state.records {
            committed.extend(session.adapter.find(&record.beside("committed"))?.map(|_| record.clone()));
        }
        Ok((session, committed))
    }
}

fn record_of(records: &[Arc<Record>], step: usize) -> Result<&Record> {
    let found = records.iter().find(|record| record.step == step);
    found
        .map(Arc::as_ref)
        .ok_or_else(|| Diagnostic::error("Usage", "That step did not run the snapshot's built-in materialization"))
}
