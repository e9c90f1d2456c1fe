//! The DAG. An edge leads from a parent to the node that reads it.

pub use fixedbitset::FixedBitSet as NodeSet;
use petgraph::algo::{kosaraju_scc, toposort};
use petgraph::graph::{DiGraph, NodeIndex};

use super::NodeId;

#[derive(Clone, Default)]
pub struct Graph(DiGraph<(), ()>);

#[derive(Clone, Copy)]
pub enum Direction {
    Parents,
    Children,
}

impl Graph {
    pub fn new(size: usize) -> Self {
        let mut graph = DiGraph::with_capacity(size, size);
        for _ in 0..size {
            graph.add_node(());
        }
        Self(graph)
    }

    pub fn link(&mut self, parent: NodeId, child: NodeId) {
        self.0.add_edge(NodeIndex::new(parent), NodeIndex::new(child), ());
    }

    pub fn empty_set(&self) -> NodeSet {
        NodeSet::with_capacity(self.0.node_count())
    }

    pub fn set_of(&self, ids: impl IntoIterator<Item = NodeId>) -> NodeSet {
        let mut set = self.empty_set();
        set.extend(ids);
        set
    }

    /// Latest edge first.
    pub fn neighbours(&self, id: NodeId, direction: Direction) -> impl Iterator<Item = NodeId> {
        let direction = match direction {
            Direction::Parents => petgraph::Incoming,
            Direction::Children => petgraph::Outgoing,
        };
        self.0.neighbors_directed(NodeIndex::new(id), direction).map(NodeIndex::index)
    }

    pub fn parents(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.neighbours(id, Direction::Parents)
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.neighbours(id, Direction::Children)
    }

    /// The nodes within `depth` steps of `from`, or at any distance if there is no depth. A node of `from` is included
    /// only if another one leads to it.
    pub fn reach(&self, from: impl IntoIterator<Item = NodeId>, direction: Direction, depth: Option<usize>) -> NodeSet {
        let mut reached = self.empty_set();
        let mut frontier: Vec<NodeId> = from.into_iter().collect();
        for _ in 0..depth.unwrap_or(usize::MAX) {
            frontier =
                frontier.iter().flat_map(|id| self.neighbours(*id, direction)).filter(|id| !reached.put(*id)).collect();
            if frontier.is_empty() {
                break;
            }
        }
        reached
    }

    /// The nodes with parents before children. The error is one cycle, in which each node reads the next.
    pub fn order(&self) -> Result<Vec<NodeId>, Vec<NodeId>> {
        toposort(&self.0, None).map(|order| order.into_iter().map(NodeIndex::index).collect()).map_err(|_| {
            let is_knot = |nodes: &Vec<NodeIndex>| nodes.len() > 1 || self.0.contains_edge(nodes[0], nodes[0]);
            let knot = self.set_of(
                kosaraju_scc(&self.0).into_iter().find(is_knot).unwrap_or_default().into_iter().map(NodeIndex::index),
            );
            let mut seen = self.empty_set();
            let mut walk =
                std::iter::successors(knot.minimum(), |id| self.parents(*id).find(|parent| knot.contains(*parent)));
            let repeated = walk.by_ref().find(|id| seen.put(*id));
            repeated.into_iter().chain(walk.take_while(|id| Some(*id) != repeated)).collect()
        })
    }
}
