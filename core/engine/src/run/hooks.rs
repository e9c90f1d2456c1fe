//! on-run-start and on-run-end.

use std::sync::Arc;

use dabble_base::diagnostic::Result;
use dabble_base::json::{Json, JsonExt};
use dabble_jinja::{Value, py};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::Task;
use super::announce::announce;
use super::hook_results::result_object;
use super::node::new_result;
use crate::command::Command;
use crate::compile::Compiler;
use crate::context::{Execution, Scope, statements};
use crate::manifest::{NodeId, ResourceType};
use crate::results::{NodeResult, Status};

impl Task<'_> {
    /// Packages' hooks run first, by name. After a failure the rest are skipped.
    pub(super) fn project_hooks(
        &mut self,
        compiler: &Compiler,
        when: &str,
        so_far: &[&NodeResult],
    ) -> Result<Vec<NodeResult>> {
        let manifest = &compiler.manifest;
        let session = self.session;
        let are_off = session.invocation.command == Command::Freshness
            && manifest.project.flag("source_freshness_run_project_hooks") == Some(false);
        let is_hook = |id: &NodeId| {
            manifest.nodes[*id].kind == ResourceType::Operation
                && manifest.nodes[*id].tags.iter().any(|tag| tag == when)
                && !are_off
        };
        let mut hooks: Vec<_> = (0..manifest.nodes.len()).filter(is_hook).collect();
        hooks.sort_by_key(|id| {
            (manifest.nodes[*id].package == manifest.project.root().name, &manifest.nodes[*id].package)
        });
        let extras = (when == "on-run-end" && !hooks.is_empty()).then(|| self.run_so_far(&compiler.execution, so_far));
        // After this commit, Postgres keeps what each hook writes.
        session.adapter.commit()?;
        let mut results: Vec<NodeResult> = Vec::new();
        for (index, id) in hooks.iter().enumerate() {
            let node = &manifest.nodes[*id];
            let mut result = new_result(manifest, node, Status::Skipped);
            if results.iter().all(NodeResult::is_ok) {
                let scope: Arc<Scope> = compiler.scope(Some(*id)).into();
                for (name, value) in extras.iter().flatten() {
                    scope.set(name, value.clone());
                }
                let traced = compiler.trace(*id, &scope)?;
                let sql = traced.compiled.sql.clone();
                let as_dictionary = serde_json::from_str::<Json>(&sql).ok().and_then(|hook| hook["sql"].text_if_set());
                result.status = Status::Success;
                let execute = || statements::execute(&scope, as_dictionary.as_deref().unwrap_or(&sql), false);
                traced.run(execute).unwrap_or_else(|error| {
                    result.explain(
                        Status::Error,
                        self.observer.explain_error(error, Some(&sql), manifest, *id).at(&node.at),
                    )
                });
            }
            announce(&result, &session.log, node, (index + 1, hooks.len()));
            results.push(result);
        }
        session.adapter.release();
        Ok(results)
    }

    /// `results`, `schemas` and `database_schemas`.
    fn run_so_far(&self, execution: &Execution, results: &[&NodeResult]) -> [(&'static str, Value); 3] {
        let manifest = &*self.manifest;
        let ids: FxHashMap<_, _> = manifest.nodes.iter().enumerate().map(|(id, node)| (&node.unique_id, id)).collect();
        let result_value = |result: &&NodeResult| result_object(execution, ids[&result.unique_id], result);
        let built = results
            .iter()
            .filter(|result| !matches!(result.status, Status::Error | Status::Fail | Status::Skipped))
            .map(|result| &manifest.nodes[ids[&result.unique_id]]);
        let places: IndexSet<_> = built
            .filter(|node| manifest.is_relational(node))
            .map(|node| (node.database.clone(), node.schema.clone()))
            .collect();
        let schemas: IndexSet<_> = places.iter().map(|(_, schema)| schema.clone()).collect();
        [
            ("results", py::list(results.iter().map(result_value))),
            ("schemas", py::list(schemas.into_iter().map(Value::from))),
            (
                "database_schemas",
                py::list(places.into_iter().map(|(database, schema)| py::tuple([database.into(), schema.into()]))),
            ),
        ]
    }
}
