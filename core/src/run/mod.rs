//! The last stage: carries out a command.

mod build;
mod clean;
mod clock_type;
mod clone;
mod freshness;
mod hooks;
mod list;
mod microbatch;
mod node;
mod operation;
mod plan;
mod preview;
mod result;
pub mod retry;
mod schedule;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::clean::clean;
pub use self::plan::Plan;
pub use self::result::{NodeResult, SampledInput, Status};
use self::retry::Retry;
use crate::artifacts::{Artifact, Artifacts, ManifestRecord, Metadata, RunRecord, saved_node, sql_path};
use crate::command::Command;
use crate::compile::{Compiled, Compiler};
use crate::deps::Changes;
use crate::diagnostic::{Diagnostic, Result};
use crate::explain::Ledger;
use crate::explain::traps::{self, Watch};
use crate::json::JsonExt;
use crate::log::Remark;
use crate::manifest::{Manifest, Node, NodeId, NodeSet, ParseCache, ResourceType};
use crate::need::Need;
use crate::relation::Relation;
use crate::select::Selector;
use crate::session::{Locked, Session};
use crate::warehouse::QueryResult;

#[derive(Default)]
pub struct Report {
    pub ok: bool,
    pub results: Arc<Vec<NodeResult>>,
    /// The rows of `dbt show`.
    pub preview: Option<QueryResult>,
    /// If set, nothing has been done yet.
    pub need: Option<Need>,
    /// The changes to the project's files, which the host makes.
    pub wrote: Changes,
    /// A new lock file that pins packages from GitHub.
    pub lock: Option<String>,
    /// The labels of packages that could not be fetched.
    pub missing: Vec<String>,
}

/// One command, once the project has parsed.
struct Task<'a> {
    session: &'a Arc<Session>,
    manifest: Arc<Manifest>,
    artifacts: &'a mut Artifacts,
    target_path: String,
    retry: Option<Retry>,
    watch: Watch,
}

/// An `Err` is a failure that has not been logged yet.
pub fn execute(
    session: &Arc<Session>,
    cache: &mut ParseCache,
    artifacts: &mut Artifacts,
    ledger: &mut Ledger,
    retry: Option<Retry>,
) -> Result<Report> {
    let manifest = cache.load(session)?;
    session.log.set_policy(manifest.project.root().warn_policy(session)?);
    session.adapter.aim_at(&manifest.project.target);
    session.adapter.attach(manifest.other_databases().into_iter());
    let has_parsed = say_remarks(session, &manifest);
    say_traps(session, traps::in_project(&manifest, &session.files));
    if !has_parsed {
        return Ok(Report::default());
    }
    let mut task = Task::new(session, manifest, artifacts, retry);
    // Its constructor checks selectors.yml, which dbt does for every command.
    Selector::new(&task.manifest, session, task.artifacts)?;
    if session.invocation.selection.by_models_flag {
        session
            .log
            .warn(Diagnostic::warning("ModelParamUsageDeprecation", "--models is an older name for --select"))?;
    }
    task.write_manifest(FxHashMap::default());
    if session.invocation.command != Command::Parse {
        task.manifest.check_cycles()?;
    }
    if session.invocation.command != Command::List {
        session.log.line(task.census());
    }
    let report = match session.invocation.command {
        Command::Parse => Ok(Report { ok: true, ..Report::default() }),
        Command::List => task.list(),
        Command::Compile | Command::Show => task.preview(),
        Command::RunOperation => task.operation(),
        _ => task.build(),
    };
    if report.as_ref().is_ok_and(|report| report.need.is_some()) {
        return report;
    }
    let Task { manifest, watch, .. } = &task;
    ledger.record(session, manifest, watch);
    if let Ok(Report { results, .. }) = &report {
        say_traps(session, traps::after_run(&traps::Run { session, manifest, results, ledger, watch }));
    }
    report
}

fn say_traps(session: &Session, found: Vec<Diagnostic>) {
    // They are advice, which no flag turns into an error.
    found.into_iter().for_each(|trap| drop(session.log.warn(trap)));
}

/// Says all that parsing found, and tells whether the command may go on.
fn say_remarks(session: &Session, manifest: &Manifest) -> bool {
    /// One broken macro can fail thousands of nodes in the same way.
    const MAX_ERRORS: usize = 20;
    let (mut errors, mut deprecations, mut repeats) = (0, FxHashSet::default(), 0);
    for remark in &manifest.remarks {
        match remark {
            // As in dbt, each kind of deprecation is shown once.
            Remark::Diagnostic(warning)
                if warning.code.ends_with("Deprecation")
                    && !session.invocation.shows_all_deprecations
                    && !deprecations.insert(warning.code) =>
            {
                repeats += 1;
            }
            Remark::Printed(text) => session.log.print(text),
            Remark::Diagnostic(diagnostic) => session.log.warn(diagnostic.clone()).unwrap_or_else(|error| {
                errors += 1;
                if errors <= MAX_ERRORS {
                    session.log.report(error);
                }
            }),
        }
    }
    if repeats > 0 {
        session.log.line(format!("... and {repeats} more of those deprecations, which --show-all-deprecations shows"));
    }
    if errors > MAX_ERRORS {
        session.log.line(format!("... and {} more errors", errors - MAX_ERRORS));
    }
    errors == 0
}

impl<'a> Task<'a> {
    fn new(
        session: &'a Arc<Session>,
        manifest: Arc<Manifest>,
        artifacts: &'a mut Artifacts,
        retry: Option<Retry>,
    ) -> Self {
        let target_path = manifest.project.target_path(session);
        Self { session, manifest, artifacts, target_path, retry, watch: Watch::default() }
    }

    fn census(&self) -> String {
        let counts = <ResourceType as strum::IntoEnumIterator>::iter()
            .filter(|kind| *kind != ResourceType::SqlOperation)
            .filter_map(|kind| {
                let plural = if kind == ResourceType::Operation { "operations" } else { kind.section() };
                match self.manifest.nodes.iter().filter(|node| node.kind == kind).count() {
                    0 => None,
                    1 => Some(format!("1 {kind}")),
                    count => Some(format!("{count} {plural}")),
                }
            });
        let counts = crate::sql::join(counts, ", ").replace('_', " ");
        format!("Found {}", if counts.is_empty() { "no resources" } else { &counts })
    }

    /// The selected nodes that are of the `usual` kinds, or of those that `--resource-type` picks among the `possible`.
    fn select(&self, usual: &[ResourceType], possible: &[ResourceType]) -> Result<NodeSet> {
        let flags = &self.session.invocation.selection;
        let kinds = |names: &[String]| -> Result<Vec<ResourceType>> {
            let named =
                names.iter().flat_map(|names| names.split(' ')).map(|name| match name.to_lowercase().as_str() {
                    "all" => Ok(possible.to_vec()),
                    "default" => Ok(usual.to_vec()),
                    name => name
                        .parse()
                        .map(|kind| vec![kind])
                        .map_err(|_| Diagnostic::error("Usage", format!("'{name}' is not a resource type"))),
                });
            Ok(named.collect::<Result<Vec<_>>>()?.concat())
        };
        let (wanted, excluded) = (
            if flags.resource_types.is_empty() { usual.to_vec() } else { kinds(&flags.resource_types)? },
            kinds(&flags.excluded_resource_types)?,
        );
        let selected = match &self.retry {
            Some(retry) => self
                .manifest
                .graph
                .set_of((0..self.manifest.nodes.len()).filter(|id| retry.includes(&self.manifest.nodes[*id]))),
            None => {
                let selection = Selector::new(&self.manifest, self.session, self.artifacts)?.select(flags)?;
                self.watch.selection.get_or_init(|| selection).direct.clone()
            }
        };
        let is_kept = |node: &Node| {
            wanted.contains(&node.kind)
                && possible.contains(&node.kind)
                && !excluded.contains(&node.kind)
                && (!node.is_empty() || self.session.invocation.command == Command::List)
        };
        Ok(self.manifest.graph.set_of(selected.ones().filter(|id| is_kept(&self.manifest.nodes[*id]))))
    }

    fn nothing_to_do(&mut self) -> Result<Report> {
        self.session.log.warn(Diagnostic::warning(
            "NothingToDo",
            "Nothing to do: the selection holds no node that this command runs",
        ))?;
        Ok(self.conclude(None, Vec::new()))
    }

    fn compiler(&self, selected: NodeSet, maps_sources: bool) -> Result<Arc<Compiler>> {
        let mut compiler = Compiler::new(self.session, &self.manifest);
        (compiler.selected, compiler.maps_sources, compiler.deferred) = (selected, maps_sources, self.deferred()?);
        Ok(compiler.into())
    }

    fn deferred(&self) -> Result<FxHashMap<NodeId, Relation>> {
        let invocation = &self.session.invocation;
        if !invocation.defer && invocation.command != Command::CloneState {
            return Ok(FxHashMap::default());
        }
        let missing = || {
            Diagnostic::error("Usage", "This needs --state, naming a folder with a manifest.json")
                .hint("Save one with `dbt build --target-path prod`.")
        };
        let folder = self
            .manifest
            .project
            .folder(invocation.defer_state.as_ref().or(invocation.state.as_ref()).ok_or_else(missing)?);
        let saved = self.artifacts.json(&self.session.files, &format!("{folder}manifest.json"))?.ok_or_else(missing)?;
        let relations = self.manifest.nodes.iter().enumerate().filter(|(_, node)| node.kind.is_refable()).filter_map(
            |(id, node)| {
                let other = saved_node(&saved, node).filter(|other| other["config"]["materialized"] != "ephemeral")?;
                Some((
                    id,
                    Relation::new(
                        ["database", "schema", "alias"].map(|key| other[key].text_if_set().map(Arc::from)),
                        self.manifest.project.quoting,
                    ),
                ))
            },
        );
        Ok(relations.collect())
    }

    fn write_sql(&mut self, node: &Node, stage: &str, batch: Option<&str>, sql: Arc<str>) -> String {
        let path = sql_path(&self.manifest, node, &self.target_path, stage, batch);
        self.artifacts.write(path.clone(), Artifact::Sql(sql));
        path
    }

    fn write_json(&mut self, name: &str, artifact: impl FnOnce(Metadata) -> Artifact) {
        if self.session.invocation.write_json.or(self.manifest.project.flag("write_json")) != Some(false) {
            self.artifacts.write(
                format!("{}{name}", self.target_path),
                artifact(Metadata::new(self.session, self.target_path.clone())),
            );
        }
    }

    fn write_manifest(&mut self, compiled: FxHashMap<NodeId, Arc<Compiled>>) {
        let manifest = self.manifest.clone();
        self.write_json("manifest.json", |metadata| {
            Artifact::Manifest(ManifestRecord { metadata, manifest, compiled })
        });
    }

    /// Writes target/compiled, and the manifest again with that SQL in it.
    fn write_compiled(&mut self, compiler: &Compiler) {
        let (compiled, manifest) = (std::mem::take(&mut *compiler.compiled.locked()), self.manifest.clone());
        let is_batched = |node: &Node| {
            node.is_microbatch() && matches!(self.session.invocation.command, Command::Run | Command::Build)
        };
        for (id, compiled) in compiled
            .iter()
            .filter(|(id, compiled)| !compiled.sql.is_empty() && !is_batched(&manifest.nodes[**id]))
            .collect::<Vec<_>>()
        {
            self.write_sql(&manifest.nodes[*id], "compiled", None, compiled.sql.clone());
        }
        self.write_manifest(compiled);
    }

    fn conclude(&mut self, compiler: Option<&Compiler>, results: Vec<NodeResult>) -> Report {
        compiler.into_iter().for_each(|compiler| self.write_compiled(compiler));
        let (results, invocation) = (Arc::new(results), &self.session.invocation);
        let record = |metadata| RunRecord { metadata, args: invocation.to_json(), results: results.clone() };
        match (invocation.command, &invocation.output) {
            (Command::Freshness, Some(path)) => {
                let path = self.manifest.project.folder(path).trim_end_matches('/').to_owned();
                self.artifacts.write(path, Artifact::Sources(record(Metadata::new(self.session, String::new()))));
            }
            (Command::Freshness, None) => {
                self.write_json("sources.json", |metadata| Artifact::Sources(record(metadata)))
            }
            _ => self.write_json("run_results.json", |metadata| Artifact::RunResults(record(metadata))),
        }
        Report { ok: results.iter().all(NodeResult::is_ok), results, ..Report::default() }
    }
}
