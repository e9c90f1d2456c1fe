//! `dbt clone`. DuckDB has no zero-copy tables, so each clone is a view of the other state's relation.

use std::sync::Arc;

use super::result::summary;
use super::{NodeResult, Report, Status, Task};
use crate::compile::Compiler;
use crate::diagnostic::Result;
use crate::manifest::{Node, NodeId};
use crate::materialize::materialize;

impl Task<'_> {
    pub(super) fn clone_nodes(&mut self, compiler: &Arc<Compiler>, order: &[NodeId]) -> Report {
        let (manifest, log) = (self.manifest.clone(), &self.session.log);
        let ids: Vec<_> = order.iter().copied().filter(|id| !manifest.nodes[*id].is_ephemeral()).collect();
        let mut results = Vec::new();
        for (index, node) in ids.iter().map(|id| &manifest.nodes[*id]).enumerate() {
            let mut result = NodeResult::new(&manifest, node, Status::Success);
            match self.clone_node(compiler, ids[index]) {
                Ok(message) => result.message = message,
                Err(error) => result.explain(Status::Error, error.at(&node.at)),
            }
            self.session.adapter.release();
            log.finished(&result, &result.line(node, (index + 1, ids.len())));
            result.problem.iter().for_each(|problem| log.report(problem.clone()));
            results.push(result);
        }
        log.line(summary(&results));
        self.conclude(None, results)
    }

    fn clone_node(&self, compiler: &Arc<Compiler>, id: NodeId) -> Result<String> {
        let node = &self.manifest.nodes[id];
        let Some(original) = compiler.deferred.get(&id) else { return Ok("No-op: it is not in that state".into()) };
        if self.session.adapter.find(&self.manifest.relation(node))?.is_some() && !self.session.invocation.full_refresh
        {
            return Ok("No-op: it exists already".into());
        }
        let mut view = Node { detail: Default::default(), ..Node::clone(node) };
        view.config.set("materialized", crate::json::json!("view"));
        let (view, mut scope) = (Arc::new(view), compiler.scope(Some(id)));
        scope.node = Some(view.clone());
        scope.set_compiled(&format!("select * from {original}").into());
        materialize(&scope.into(), &view)
    }
}
