//! The order in which nodes run, and which are skipped when one fails.

use crate::manifest::config::OnError;
use crate::manifest::{Direction, Graph, Manifest, NodeId, NodeSet, ResourceType};

pub struct Schedule {
    graph: Graph,
    skipped: NodeSet,
    tests_block: bool,
}

impl Schedule {
    /// In a build, a test runs after the nodes that it tests, and before every node that is downstream of all of them.
    pub fn new(manifest: &Manifest, selected: &NodeSet, tests_block: bool) -> Self {
        let mut graph = manifest.graph.clone();
        let given = &manifest.graph;
        let can_wait =
            |id: &NodeId| manifest.nodes[*id].kind.is_executable() && manifest.nodes[*id].kind != ResourceType::Test;
        for test in selected.ones().filter(|id| tests_block && manifest.nodes[*id].kind == ResourceType::Test) {
            let depth = (given.parents(test).count() == 1).then_some(1);
            let below_all = given
                .parents(test)
                .map(|parent| given.reach([parent], Direction::Children, depth))
                .reduce(|a, b| &a & &b);
            for waiting in below_all.iter().flat_map(NodeSet::ones).filter(can_wait) {
                graph.link(test, waiting);
            }
        }
        Self { skipped: graph.empty_set(), graph, tests_block }
    }

    /// As dbt with one thread: by depth among the selected nodes, then by id.
    pub fn order(&self, manifest: &Manifest, selected: &NodeSet) -> Vec<NodeId> {
        let mut depths = vec![0; manifest.nodes.len()];
        for id in self.graph.order().unwrap_or_default() {
            depths[id] = self
                .graph
                .parents(id)
                .map(|parent| depths[parent] + usize::from(selected.contains(parent)))
                .max()
                .unwrap_or(0);
        }
        let mut order: Vec<_> = selected.ones().collect();
        order.sort_by_key(|id| (depths[*id], &manifest.nodes[*id].unique_id));
        order
    }

    pub fn is_skipped(&self, id: NodeId) -> bool {
        self.skipped.contains(id)
    }

    /// In a build, a failed unit test skips its model and the model's other unit tests.
    pub fn skip_after_failure(&mut self, manifest: &Manifest, failed: NodeId) {
        let is_unit_test = |id: &NodeId| manifest.nodes[*id].kind == ResourceType::UnitTest;
        let model = self.graph.parents(failed).next().filter(|_| self.tests_block && is_unit_test(&failed));
        self.skipped.extend(model);
        let id = model.unwrap_or(failed);
        let goes_on = manifest.nodes[id].kind == ResourceType::Model
            && manifest.nodes[id].config.on_error() == Some(OnError::Continue);
        let is_blocked = |child: &NodeId| !goes_on || (model.is_some() && is_unit_test(child));
        let mut pending: Vec<_> = self.graph.children(id).filter(is_blocked).collect();
        while let Some(id) = pending.pop() {
            if !self.skipped.put(id) {
                pending.extend(self.graph.children(id));
            }
        }
    }
}
