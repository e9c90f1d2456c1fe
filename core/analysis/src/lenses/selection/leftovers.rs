//! What a paused node leaves in the warehouse, and who still reads it.

use dabble_base::text::join;
use dabble_engine::manifest::config::Materialization;
use dabble_engine::manifest::{Manifest, NodeId, ResourceType};
use dabble_engine::relation::{Relation, RelationKind};

/// A table or view that no node builds any more.
pub struct Leftover {
    pub relation: String,
    pub kind: &'static str,
    /// The reason not to drop it, if there is one.
    pub keep: Option<&'static str>,
}

impl Leftover {
    /// `found` is the relation as the warehouse lists it.
    pub fn new(found: &Relation, is_snapshot: bool) -> Self {
        Self {
            relation: found.render(),
            kind: found.kind.unwrap_or(RelationKind::Table).into(),
            keep: is_snapshot.then_some("a snapshot's history cannot be built again"),
        }
    }
}

/// The SQL that drops the leftovers. It does not use CASCADE, so each statement drops only what it names.
pub fn drops<'a>(leftovers: impl IntoIterator<Item = &'a Leftover>) -> Option<String> {
    let to_remove = leftovers.into_iter().filter(|leftover| leftover.keep.is_none());
    let sql = join(to_remove.map(|leftover| format!("drop {} if exists {};", leftover.kind, leftover.relation)), "\n");
    (!sql.is_empty()).then_some(sql)
}

/// The paused nodes whose relations `reader` reads, directly or through ephemeral models and paused views.
pub fn paused_inputs(manifest: &Manifest, reader: NodeId, is_paused: impl Fn(NodeId) -> bool) -> Vec<NodeId> {
    let mut seen = manifest.graph.empty_set();
    let mut pending = vec![reader];
    let mut inputs = Vec::new();
    while let Some(id) = pending.pop() {
        for parent in manifest.graph.parents(id).filter(|parent| !seen.put(*parent)) {
            let node = &manifest.nodes[parent];
            if node.kind.is_refable() && !node.is_ephemeral() && is_paused(parent) {
                inputs.push(parent);
            }
            if node.is_ephemeral()
                || (node.kind == ResourceType::Model && is_paused(parent) && !goes_stale(manifest, parent))
            {
                pending.push(parent);
            }
        }
    }
    inputs
}

/// Whether a paused node's rows get old. A view shows the current rows of its inputs, and a seed changes only with its
/// file.
pub fn goes_stale(manifest: &Manifest, id: NodeId) -> bool {
    !matches!(manifest.nodes[id].config.materialized(), Materialization::View | Materialization::Seed)
}
