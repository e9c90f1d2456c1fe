//! A snapshot's past runs. A scratch workspace replays the scenario, and keeps what each run read and decided.

use std::sync::{Arc, Mutex};

use dabble_jinja::py;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::fates::{self, SnapshotFates, Wording};
use super::history::{Chart, SnapshotHistory};
use super::{Cells, KEY_ORDER, SnapshotKeys, SnapshotStep, is_called, steps};
use crate::adapter::Access;
use crate::command::Command;
use crate::compile::Compiler;
use crate::context::{Scope, Stage};
use crate::diagnostic::{Diagnostic, Result};
use crate::json::{Json, JsonExt};
use crate::manifest::config::{POST_HOOK, PRE_HOOK};
use crate::manifest::{Manifest, Node, NodeId};
use crate::materialize::snapshot_sql::Plan;
use crate::materialize::{HardDeletes, SnapshotRun, materialize};
use crate::relation::Relation;
use crate::session::{Locked, Moment, Session};
use crate::sql::literal;
use crate::workspace::Workspace;

const SCHEMA: &str = "dabble_study";

/// What a snapshot takes for a change, and what it does about deletes.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SnapshotRules {
    pub strategy: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub updated_at: Option<String>,
    /// Absent: all columns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check_cols: Option<Vec<String>>,
    pub hard_deletes: HardDeletes,
}

impl SnapshotRules {
    pub fn of(scope: &Scope, plan: &Plan) -> Self {
        Self {
            strategy: scope.config("strategy").text(),
            updated_at: scope.config("updated_at").text_if_set(),
            check_cols: Some(scope.config("check_cols")).filter(|columns| columns.is_array()).map(JsonExt::texts),
            hard_deletes: plan.strategy.hard_deletes,
        }
    }

    pub fn checks(&self, column: &str) -> bool {
        let is_it = |name: &String| name.trim_matches('"').eq_ignore_ascii_case(column);
        self.check_cols.as_ref().is_none_or(|names| names.iter().any(is_it))
    }

    fn apply_to(&self, node: &mut Node) {
        node.config.set("strategy", self.strategy.clone());
        node.config.set("updated_at", self.updated_at.clone());
        node.config.set("check_cols", self.check_cols.clone().map_or(Json::from("all"), Json::from));
        node.config.set("hard_deletes", <&str>::from(self.hard_deletes));
        node.config.set("invalidate_hard_deletes", Json::Null);
    }
}

#[derive(Serialize, Tsify)]
pub struct PastSnapshotRun {
    /// The index of its step in the scenario.
    pub step: usize,
    pub at: String,
}

#[derive(Serialize, Tsify)]
pub struct SnapshotComparison {
    /// Both have lanes for the same keys, and those whose histories differ most come first.
    pub actual: SnapshotHistory,
    pub other: SnapshotHistory,
    /// How many keys have other versions, or other dates.
    pub differing: u64,
}

pub struct Study {
    name: String,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    step: usize,
    records: Vec<Arc<Record>>,
    /// A run that could not be recorded failed here though it did not in earnest, so all after it is in doubt.
    failure: Option<Diagnostic>,
    /// The rules under which the other history was last built, and from how many runs.
    other: Option<(String, usize)>,
}

struct Record {
    step: usize,
    manifest: Arc<Manifest>,
    id: NodeId,
    table: Relation,
    is_first: bool,
    /// The time that it gave to deletes.
    at: String,
    wording: Wording,
    steps: Vec<SnapshotStep>,
}

/// A table of the study's own. It shares the snapshot's database, as a transaction can write to only one.
fn beside(table: &Relation, name: &str, step: usize) -> Relation {
    Relation { schema: Some(SCHEMA.into()), identifier: Some(format!("{name}_{step}").into()), ..table.clone() }
}

impl Study {
    /// Called within the run's transaction, once the changes are staged.
    pub fn record(&self, scope: &Arc<Scope>, run: &SnapshotRun) -> Result<()> {
        let Stage::Run { compiler, id: Some(id) } = &scope.stage else { return Ok(()) };
        if scope.session.invocation.command == Command::Compile || !is_called(&compiler.manifest.nodes[*id], &self.name)
        {
            return Ok(());
        }
        let (adapter, step) = (scope.adapter(), self.state.locked().step);
        let [source, fates] = ["source", "fates"].map(|name| beside(&run.table, name, step));
        let made = run.staging.as_ref().unwrap_or(&run.table).render();
        let record = || -> Result<Record> {
            adapter.execute(&format!(
                "create schema if not exists {}; create table {source} as (\n{}\n); create table {fates} as {}",
                source.without_identifier(),
                run.source,
                fates::select(run, &format!("from {source}"), &made)
            ))?;
            Ok(Record {
                step,
                manifest: compiler.manifest.clone(),
                id: *id,
                table: run.table.clone(),
                is_first: run.staging.is_none(),
                at: adapter.select(&[&run.now], "")?.concat().concat(),
                wording: Wording::new(scope, run),
                steps: steps::list(scope, run, &made)?,
            })
        };
        let recorded = record().inspect_err(|error| self.state.locked().failure = Some(error.clone()))?;
        self.state.locked().records.push(recorded.into());
        Ok(())
    }
}

impl Workspace {
    /// Makes this a scratch workspace, whose next command is the scenario's step of that index.
    pub fn study_snapshot(&mut self, name: &str, step: usize) {
        let study = self.study.get_or_insert_with(|| Study { name: name.into(), state: Mutex::default() }.into());
        study.state.locked().step = step;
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
        fates::read(&session.adapter, &record.wording, &format!("from {}", beside(&record.table, "fates", step)), keys)
    }

    pub fn past_snapshot_steps(&self, step: usize, moment: Moment, access: Access) -> Result<Vec<SnapshotStep>> {
        Ok(record_of(&self.records(moment, access)?.1, step)?.steps.clone())
    }

    /// Runs the real materialization, under other rules, on the rows that each run of the present table read.
    pub fn compare_snapshot(
        &self,
        rules: &SnapshotRules,
        keys: &SnapshotKeys,
        moment: Moment,
        access: Access,
    ) -> Result<SnapshotComparison> {
        let (session, mut records) = self.records(moment, access)?;
        let (Some(study), Some(last)) = (&self.study, records.last().cloned()) else {
            return Err(Diagnostic::error("Usage", "The snapshot has not run yet, so there is no history to compare"));
        };
        records.retain(|record| record.table.render().eq_ignore_ascii_case(&last.table.render()));
        records.drain(..records.iter().rposition(|record| record.is_first).unwrap_or(0));

        let compiler = Arc::new(Compiler::new(&session, &last.manifest));
        let mut node = Node::clone(&last.manifest.nodes[last.id]);
        (node.schema, node.alias) = (Some(SCHEMA.into()), "other".into());
        rules.apply_to(&mut node);
        for extra in [PRE_HOOK, POST_HOOK, "indexes", "persist_docs", "grants", "contract"] {
            node.config.set(extra, Json::Null);
        }
        let node = Arc::new(node);
        let other_scope = || {
            let mut scope = compiler.scope(Some(last.id));
            scope.node = Some(node.clone());
            Arc::new(scope)
        };
        let wanted = Some((serde_json::to_string(rules).unwrap_or_default(), last.step));
        if study.state.locked().other.take() != wanted {
            let table = last.manifest.relation(&node);
            session.adapter.execute(&format!("drop table if exists {table}"))?;
            session.adapter.forget(&table);
            for record in &records {
                let (scope, now) = (other_scope(), format!("timestamp {}", literal(&record.at)));
                scope.set("snapshot_get_time", py::function(move |_, _| Ok(now.clone().into())));
                scope.set_compiled(&format!("select * from {}", beside(&record.table, "source", record.step)).into());
                materialize(&scope, &node).map_err(|error| {
                    error.hint(format!("That is how the run of {} would have failed under these rules.", record.at))
                })?;
            }
        }
        study.state.locked().other = wanted;
        compare(&session, [Chart::new(compiler.scope(Some(last.id)).into())?, Chart::new(other_scope())?], keys)
    }

    /// The runs that were committed. One that failed took its tables with it.
    fn records(&self, moment: Moment, access: Access) -> Result<(Arc<Session>, Vec<Arc<Record>>)> {
        let study =
            self.study.as_ref().ok_or_else(|| Diagnostic::error("Usage", "Past runs are known only to a replay"))?;
        let (session, state) = (self.question(moment, access)?, study.state.locked());
        if let Some(failure) = &state.failure {
            return Err(failure.clone());
        }
        state.records.last().into_iter().for_each(|last| session.adapter.aim_at(&last.manifest.project.target));
        let mut committed = Vec::new();
        for record in &state.records {
            committed
                .extend(session.adapter.find(&beside(&record.table, "fates", record.step))?.map(|_| record.clone()));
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

fn compare(session: &Session, charts: [Chart; 2], keys: &SnapshotKeys) -> Result<SnapshotComparison> {
    let [actual, other] = charts.each_ref().map(|chart| {
        format!(
            "(select key, count(*) as versions, sum(hash(since, until, is_marker)) as shape, sum(hash(until)) as ends \
             from {} where {} group by key)",
            chart.versions(""),
            keys.matches()
        )
    });
    let order = format!("distance desc, ends_differ desc, differs desc, versions desc, {KEY_ORDER}");
    let sql = format!(
        "with dabble_keys as materialized (select key, abs(coalesce(a.versions, 0) - coalesce(b.versions, 0)) as distance, \
           a.ends is distinct from b.ends as ends_differ, a.shape is distinct from b.shape as differs, a.versions \
           from {actual} as a full join {other} as b using (key))\n\
         select (select count(*) filter (differs) from dabble_keys), key from dabble_keys order by {order} limit {}",
        keys.limit().max(1)
    );
    let (mut differing, mut chosen) = (0, Vec::new());
    for mut cells in Cells::of(&session.adapter, &sql)? {
        differing = cells.count();
        chosen.extend(cells.text());
    }
    let [actual, other] = charts.map(|chart| chart.with_lanes(chart.survey(&keys.matches(), 0)?.0, &chosen));
    Ok(SnapshotComparison { actual: actual?, other: other?, differing })
}
