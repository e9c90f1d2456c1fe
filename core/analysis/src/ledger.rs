//! What commands have left in the warehouse: which node built each relation, when, and from how much of its input.

use std::cell::Cell;
use std::sync::Arc;

use chrono::NaiveDateTime;
use dabble_base::diagnostic::Result;
use dabble_base::time::Window;
use dabble_engine::adapter::Access;
use dabble_engine::manifest::config::Materialization;
use dabble_engine::manifest::{MacroUse, Manifest, Node, NodeId, ResourceType};
use dabble_engine::relation::Relation;
use dabble_engine::session::{Moment, Session};
use dabble_engine::workspace::Workspace;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::latest_results::LatestResults;
use crate::run_notes::RunNotes;
use crate::sql_step::{self, Effect, Name};
use crate::time::TimeRange;

/// A relation that is listed here may have been dropped since, by the user's own SQL.
#[derive(Default)]
pub struct Ledger {
    built: FxHashMap<String, Built>,
    /// Until there has been a `--sample` or an `--empty`, nothing is partial.
    has_sampled: bool,
    pub latest_results: LatestResults,
}

pub struct Built {
    pub unique_id: Arc<str>,
    pub relation: Relation,
    /// The clock of the last command that built it.
    pub at: NaiveDateTime,
    pub partial: Option<Partial>,
    /// For a snapshot, the approximate number of current versions at the last check for traps, if that check found no
    /// problem.
    pub healthy_versions: Cell<Option<u64>>,
    /// For a view, the relations that it reads.
    view_inputs: Vec<Relation>,
}

/// Why a relation holds less than a plain build would give it.
#[derive(Clone, Default)]
pub struct Partial {
    /// The sample's window. Absent for `--empty`.
    pub window: Option<Window>,
    /// The ancestor that the partial data came from, if this node's own refs were not filtered.
    pub through: Option<String>,
    /// Whether later runs have added to it.
    pub has_grown: bool,
    /// For a microbatch model, the batches that must be backfilled to make it complete.
    pub gap: Option<Window>,
}

/// A relation that holds sampled or empty data.
pub struct PartialRelation {
    pub unique_id: String,
    pub database: String,
    pub schema: String,
    pub name: String,
    /// The sample's window. Absent for `--empty`.
    pub window: Option<TimeRange>,
    /// The ancestor that the partial data came from, if this node's own refs were not filtered.
    pub through: Option<String>,
    /// Whether later runs have added to it.
    pub has_grown: bool,
}

fn key(relation: &Relation) -> String {
    Relation { quoted: [true; 3], ..relation.in_duckdb() }.render().to_lowercase()
}

/// Whether later runs read only new rows, and so never add the rows that the first run left out.
pub(crate) fn reads_only_new_rows(node: &Node) -> bool {
    let asks = node.raw_code().contains("is_incremental")
        || node.macros.iter().any(|used| matches!(used, MacroUse::BuiltIn("is_incremental")));
    node.is_microbatch() || (asks && node.config.materialized() == Materialization::Incremental)
}

impl Ledger {
    pub fn get(&self, relation: &Relation) -> Option<&Built> {
        self.built.get(&key(relation))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Built> {
        self.built.values()
    }

    pub fn has_sampled(&self) -> bool {
        self.has_sampled
    }

    /// Why the relation is partial, if it is. A view is partial whenever a relation that it reads is partial.
    pub fn partial(&self, relation: &Relation) -> Option<Partial> {
        let own = self.has_sampled.then(|| self.get(relation))??;
        own.partial.clone().or_else(|| self.inherited(&own.view_inputs))
    }

    fn inherited<'a>(&'a self, relations: impl IntoIterator<Item = &'a Relation>) -> Option<Partial> {
        let mut queue = Vec::from_iter(relations);
        let mut seen = FxHashSet::default();
        while let Some(relation) = queue.pop() {
            let Some(built) = self.get(relation).filter(|built| seen.insert(std::ptr::from_ref(*built))) else {
                continue;
            };
            if let Some(partial) = &built.partial {
                let through = partial.through.clone().or_else(|| Some(relation.name().into()));
                return Some(Partial { through, gap: None, ..partial.clone() });
            }
            queue.extend(&built.view_inputs);
        }
        None
    }

    pub fn record(&mut self, session: &Session, manifest: &Manifest, notes: &RunNotes) {
        self.has_sampled |= session.invocation.empty || session.invocation.sample.is_some();
        for &id in notes.built() {
            let node = &manifest.nodes[id];
            let relation = manifest.relation(&manifest.nodes[id]);
            let reads = notes.compiled(id).into_iter().flat_map(|compiled| &compiled.reads).map(|(_, read)| read);
            let is_view = node.config.materialized() == Materialization::View;
            let partial = self.has_sampled.then(|| {
                let cause =
                    own_cause(session, node, notes, id).or_else(|| self.inherited(reads.clone().filter(|_| !is_view)));
                if notes.added_to(id) {
                    self.after_adding(session, node, &relation, cause, notes.lost_batches(id))
                } else {
                    cause
                }
            });
            let view_inputs = if is_view { reads.cloned().collect() } else { Vec::new() };
            let unique_id = node.unique_id.clone();
            let at = session.moment.now;
            let healthy_versions = self.get(&relation).and_then(|built| built.healthy_versions.get()).into();
            let built = Built { unique_id, relation, at, partial: partial.flatten(), healthy_versions, view_inputs };
            self.built.insert(key(&built.relation), built);
        }
    }

    /// Updates the ledger for SQL that the user has run by hand.
    pub fn record_sql(&mut self, sql: &str) {
        self.latest_results.record_sql(sql);
        if !self.has_sampled {
            return;
        }
        for write in sql_step::writes(sql) {
            let find = |name: &Name| self.iter().map(|built| &built.relation).find(|relation| name.means(relation));
            let Some(target) = find(&write.target).map(key) else { continue };
            let inherited = self.inherited(write.reads.iter().filter_map(find));
            let Some(built) = self.built.get_mut(&target) else { continue };
            match write.effect {
                Effect::Adds => {
                    if let Some(partial) = &mut built.partial {
                        partial.has_grown = true;
                    }
                }
                Effect::Replaces => {
                    built.partial = inherited;
                    built.view_inputs = Vec::new();
                }
            }
        }
    }

    /// A table that a run only adds rows to still lacks the rows that it lacked before.
    fn after_adding(
        &self,
        session: &Session,
        node: &Node,
        relation: &Relation,
        cause: Option<Partial>,
        lost_batches: Option<Window>,
    ) -> Option<Partial> {
        let earlier = self.partial(relation);
        if let Some(lost) = lost_batches {
            let gap = earlier.map_or(Some(lost), |earlier| earlier.gap.map(|gap| gap.union(lost)));
            return cause.map(|cause| Partial { gap, ..cause });
        }
        let earlier = earlier?;
        let is_backfilled =
            earlier.gap.zip(session.invocation.event_time).is_some_and(|(gap, asked)| asked.union(gap) == asked);
        let is_whole = cause.is_none() && (is_backfilled || !reads_only_new_rows(node));
        (!is_whole).then_some(Partial { has_grown: true, ..earlier })
    }
}

fn own_cause(session: &Session, node: &Node, notes: &RunNotes, id: NodeId) -> Option<Partial> {
    let invocation = &session.invocation;
    let is_narrowed = || notes.compiled(id).is_some_and(|compiled| compiled.filtered_reads().next().is_some());
    if invocation.empty && (node.kind == ResourceType::Seed || is_narrowed()) {
        return Some(Partial::default());
    }
    let window = invocation.sample.filter(|_| node.is_microbatch() || is_narrowed())?;
    Some(Partial { window: Some(window), ..Partial::default() })
}

pub fn partial_relations(
    workspace: &mut Workspace,
    ledger: &Ledger,
    moment: Moment,
    access: Access,
) -> Result<Vec<PartialRelation>> {
    if !ledger.has_sampled {
        return Ok(Vec::new());
    }
    let session = workspace.editor_session(moment, access)?;
    workspace.edited_manifest(moment)?.project.target.configure(&session.adapter);
    let partial: Vec<_> = ledger.iter().filter_map(|built| Some((built, ledger.partial(&built.relation)?))).collect();
    session.adapter.load_schemas(partial.iter().map(|(built, _)| &built.relation))?;
    let mut found = Vec::new();
    for (built, Partial { window, through, has_grown, gap }) in partial {
        let Ok(Some(relation)) = session.adapter.find(&built.relation) else { continue };
        // A run that finds an empty table either fills it or leaves it empty.
        let any_row = format!("from (from {} limit 1)", relation.in_duckdb());
        if window.is_none()
            && has_grown
            && gap.is_none()
            && matches!(session.adapter.counts(["count(*)"], &any_row), Ok([1]))
        {
            continue;
        }
        let [database, schema, name] =
            relation.in_duckdb().parts().map(|part| part.as_deref().unwrap_or_default().into());
        let unique_id = built.unique_id.to_string();
        let window = window.map(TimeRange::from);
        found.push(PartialRelation { unique_id, database, schema, name, window, through, has_grown });
    }
    found.sort_by(|a, b| (&a.schema, &a.name).cmp(&(&b.schema, &b.name)));
    Ok(found)
}
