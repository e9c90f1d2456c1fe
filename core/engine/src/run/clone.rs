//! `dbt clone`. Where the adapter cannot clone a table, a clone is a view of the other state's relation.

use std::sync::Arc;

use dabble_base::diagnostic::Result;

use super::Task;
use super::announce::{announce, summary};
use super::node::new_result;
use crate::compile::Compiler;
use crate::manifest::{Node, NodeId};
use crate::materialize::{Differences, own_materialization, view_of};
use crate::relation::RelationKind;
use crate::results::{Report, Status};

impl Task<'_> {
    pub(super) fn clone_nodes(&mut self, compiler: &Compiler, order: &[NodeId]) -> Report {
        let manifest = self.manifest.clone();
        let log = &self.session.log;
        let ids: Vec<_> = order.iter().copied().filter(|id| !manifest.nodes[*id].is_ephemeral()).collect();
        let mut results = Vec::new();
        for (index, node) in ids.iter().map(|id| &manifest.nodes[*id]).enumerate() {
            let mut result = new_result(&manifest, node, Status::Success);
            match self.clone_node(compiler, ids[index]) {
                Ok(message) => result.message = message,
                Err(error) => result.explain(Status::Error, error.at(&node.at)),
            }
            self.session.adapter.release();
            announce(&result, log, node, (index + 1, ids.len()));
            results.push(result);
        }
        log.line(summary(&results));
        self.conclude(None, results)
    }

    fn clone_node(&self, compiler: &Compiler, id: NodeId) -> Result<String> {
        let node = &self.manifest.nodes[id];
        let original = compiler.execution.deferred.get(&id);
        let scope = Arc::new(compiler.scope(Some(id)));
        if let Some(own) = own_materialization(&scope, "clone") {
            if let Some(original) = &original {
                scope.set_compiled(&format!("select * from {original}").into());
            }
            return scope.call_value(&own.value, &[]).map(|_| "OK".into());
        }
        scope.refuse_overrides(&["can_clone_table"])?;
        let Some(original) = original else { return Ok("No-op: it is not in that state".into()) };
        let adapter = &self.session.adapter;
        let clone = self.manifest.relation(node);
        let existing = adapter.find(&clone)?;
        if existing.is_some() && !self.session.invocation.full_refresh {
            return Ok("No-op: it exists already".into());
        }
        let clones_tables = Differences::of(scope.dialect()).clones_tables;
        if clones_tables && adapter.find(original)?.is_some_and(|found| found.is(RelationKind::Table)) {
            if let Some(old) = existing.filter(|old| !old.is(RelationKind::Table)) {
                scope.drop_relation(&old)?;
            }
            return adapter.execute(&format!("create or replace table {clone} clone {original}")).map(|()| "OK".into());
        }
        view_of(compiler.scope(Some(id)), Node::clone(node), original)
    }
}
