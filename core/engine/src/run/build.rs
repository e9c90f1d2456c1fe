//! The commands that work through the graph in the warehouse: build, run, test, seed, snapshot and source freshness.

use std::sync::Arc;

use dabble_base::diagnostic::Result;
use dabble_base::text::join;
use dabble_jinja::py;
use indexmap::IndexSet;

use super::announce::{announce, summary};
use super::node::new_result;
use super::schedule::Schedule;
use super::{Task, clock_type, freshness, messages};
use crate::adapter_type::{AdapterType, DefaultSchema};
use crate::command::Command;
use crate::compile::Compiler;
use crate::log::Event;
use crate::manifest::ResourceType::{self, *};
use crate::manifest::{Node, NodeId, NodeSet};
use crate::need::Need;
use crate::relation::Relation;
use crate::results::{NodeResult, Report, Status};
use crate::sql::Dialect;

impl Task<'_> {
    pub(super) fn build(&mut self) -> Result<Report> {
        let command = self.session.invocation.command;
        let manifest = self.manifest.clone();
        let (selected, mut schedule, order) = self.scheduled()?;
        if order.is_empty() {
            return self.nothing_to_do();
        }
        let python = order.iter().map(|id| &manifest.nodes[*id]).filter(|node| node.is_python());
        let paths: Vec<_> = python.map(|node| node.file.path.to_string()).collect();
        if !paths.is_empty()
            && self.session.adapter.dialect() == Dialect::DuckDb
            && self.session.adapter.awaits_python()
        {
            return Ok(Report { need: Some(Need::Python { paths }), ..Report::default() });
        }
        let compiler = self.compiler(selected, true)?;
        self.prepare_schemas(&compiler, &order)?;
        let shown = order.iter().map(|id| &manifest.nodes[*id]).filter(|node| !node.is_ephemeral());
        self.session.log.emit(&Event::Planned(&shown.map(|node| node.unique_id.clone()).collect::<Vec<_>>()));

        if command == Command::CloneState {
            return Ok(self.clone_nodes(&compiler, &order));
        }
        let mut results = self.project_hooks(&compiler, "on-run-start", &[])?;
        let may_start = results.iter().all(NodeResult::is_ok)
            || manifest.project.flag("skip_nodes_if_on_run_start_fails") == Some(false);
        let opening_hooks = results.len();
        self.run_nodes(&compiler, &order, &mut schedule, may_start, &mut results);
        let seen_by_hooks = results
            .iter()
            .enumerate()
            .filter(|(index, result)| may_start && (*index >= opening_hooks || result.status == Status::Error));
        let closing_hooks =
            self.project_hooks(&compiler, "on-run-end", &seen_by_hooks.map(|(_, result)| result).collect::<Vec<_>>());
        results.extend(closing_hooks.inspect_err(|_| self.write_compiled(&compiler))?);
        if let Some(message) = clock_type::message(self.session, &results) {
            self.session.log.report(message);
        }
        self.session.log.line(summary(&results));
        let report = self.conclude(Some(&compiler), results);
        messages::check_warned_tests(self.session, &report.results).map(|()| report)
    }

    /// The selected nodes, and the order in which they run.
    pub(super) fn scheduled(&self) -> Result<(NodeSet, Schedule, Vec<NodeId>)> {
        let command = self.session.invocation.command;
        let manifest = &self.manifest;
        let kinds: &[ResourceType] = match command {
            Command::Run => &[Model],
            Command::Test => &[Test, UnitTest],
            Command::Seed => &[Seed],
            Command::Snapshot => &[Snapshot],
            Command::Freshness => &[Source],
            Command::CloneState => &[Model, Seed, Snapshot],
            _ => &[Model, Seed, Snapshot, Test, UnitTest, Exposure, SavedQuery],
        };
        let mut selected = self.select(kinds, kinds)?;
        if command == Command::Freshness {
            selected = manifest.graph.set_of(selected.ones().filter(|id| freshness::is_watched(&manifest.nodes[*id])));
        }
        let schedule = Schedule::new(manifest, &selected, command == Command::Build);
        let order = self.with_unit_tests_first(schedule.order(manifest, &selected), &selected);
        Ok((selected, schedule, order))
    }

    /// A build runs each unit test just before its model, and only if that is selected too.
    fn with_unit_tests_first(&self, order: Vec<NodeId>, selected: &NodeSet) -> Vec<NodeId> {
        if self.session.invocation.command != Command::Build {
            return order;
        }
        let graph = &self.manifest.graph;
        let is_unit_test = |id: &NodeId| self.manifest.nodes[*id].kind == UnitTest;
        let is_run_alone = |id: &NodeId| {
            !is_unit_test(id) || (self.retry.is_some() && graph.parents(*id).all(|model| !selected.contains(model)))
        };
        let with_its_tests = |id: NodeId| {
            graph.children(id).filter(move |child| is_unit_test(child) && selected.contains(*child)).chain([id])
        };
        order.into_iter().filter(is_run_alone).flat_map(with_its_tests).collect()
    }

    /// Creates the schemas that the selection needs, then notes what exists, before any hook can add to it.
    fn prepare_schemas(&self, compiler: &Compiler, order: &[NodeId]) -> Result<()> {
        let manifest = &self.manifest;
        let scope = compiler.scope(None);
        let schemas = |nodes: &mut dyn Iterator<Item = &Arc<Node>>| {
            let mut seen = IndexSet::<_, rustc_hash::FxBuildHasher>::default();
            let built =
                nodes.filter(|node| manifest.is_relational(node) && !node.is_ephemeral() && node.schema.is_some());
            built
                .filter(|node| seen.insert((node.database.clone(), node.schema.clone())))
                .map(|node| manifest.relation(node).without_identifier())
                .collect::<Vec<_>>()
        };
        let needed = schemas(&mut order.iter().map(|id| &manifest.nodes[*id]));
        if scope.overrides(&["create_schema", "list_schemas", "run_query"]) {
            for schema in needed {
                // dbt passes the database name with its quotes, so the built-in macro finds no schemas in it.
                let database = Relation { schema: None, ..schema.clone() }.render();
                let listed = scope.call_for_adapter("list_schemas", [("database", database.into())])?;
                let mut names = listed.try_iter().into_iter().flatten().filter_map(|row| row.get_item_by_index(0).ok());
                if !names.any(|name| schema.schema.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(&py::str(&name))))
                {
                    scope.call_for_adapter("create_schema", [("relation", schema.into())])?;
                }
                self.session.adapter.commit()?;
                self.session.adapter.release();
            }
        } else if !needed.is_empty() {
            let statements = needed.iter().map(|schema| format!("create schema if not exists {}", schema.in_duckdb()));
            self.session.adapter.execute_duckdb(&join(statements, ";"))?;
            if AdapterType::of(scope.dialect()).default_schema == DefaultSchema::OfTarget {
                // The connection may have been opened before its default schema was made.
                self.session.adapter.mark_touched();
                self.session.adapter.release();
            }
        }
        self.session.adapter.load_schemas(&schemas(&mut manifest.nodes.iter()))
    }

    fn run_nodes(
        &mut self,
        compiler: &Compiler,
        order: &[NodeId],
        schedule: &mut Schedule,
        mut may_go_on: bool,
        results: &mut Vec<NodeResult>,
    ) {
        let manifest = self.manifest.clone();
        let session = self.session;
        let fails_fast = session.invocation.fail_fast.or(manifest.project.flag("fail_fast")) == Some(true);
        let total = order.iter().filter(|id| !manifest.nodes[**id].is_ephemeral()).count();
        let mut number = 0;
        for (id, node) in order.iter().map(|id| (*id, &manifest.nodes[*id])) {
            if !may_go_on && node.kind == UnitTest && session.invocation.command == Command::Build {
                continue;
            }
            let result = if may_go_on && !schedule.is_skipped(id) {
                self.observer.before_node(compiler, id);
                let result = self.run_node(compiler, id);
                self.observer.after_node(compiler, id, &result);
                result
            } else {
                new_result(&manifest, node, Status::Skipped)
            };
            if result.status.is_failure() {
                schedule.skip_after_failure(&manifest, id);
            }
            // An ephemeral model has no result of its own, unless the run was cut short.
            let is_reported = !node.is_ephemeral() || !may_go_on;
            may_go_on &= !(fails_fast && result.status.is_failure());
            number += usize::from(!node.is_ephemeral());
            announce(&result, &session.log, node, (number, total));
            results.extend(is_reported.then_some(result));
        }
    }
}
