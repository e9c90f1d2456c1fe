//! What blocks a build, ranked by the models that each cause blocks. The causes come from the latest run of each node
//! and, for nodes that have not run since the project last changed, from a dry run.

mod dry_run;

use dabble_base::diagnostic::{DatabaseError, Diagnostic, Result};
use dabble_engine::adapter::Access;
use dabble_engine::manifest::{Direction, Manifest, Node, NodeId, NodeSet, ResourceType};
use dabble_engine::session::Moment;
use dabble_engine::workspace::Workspace;
use indexmap::IndexMap;

use super::made_up::made_up_functions;
use crate::compiler::{CompileView, editing_compiler};
use crate::latest_results::LatestResults;

#[derive(Default)]
pub struct Blockers {
    /// The one that blocks most models comes first.
    pub causes: Vec<Cause>,
    /// How many models a build would make. Ephemeral ones do not count.
    pub models: usize,
    /// How many of them fail or are skipped, for any cause.
    pub blocked: usize,
    /// Whether every node and hook has run and passed, since the files and the data last changed.
    pub has_built: bool,
    pub made_up_functions: Vec<String>,
}

pub struct Cause {
    /// The error of the first node that fails.
    pub problem: Diagnostic,
    /// The names of the nodes and hooks that fail.
    pub nodes: Vec<String>,
    /// The models that fail for it, and those that are then skipped.
    pub blocked: usize,
    /// Whether the cause is a table that the project reads and does not build.
    pub lacks_data: bool,
}

pub fn blockers(workspace: &mut Workspace, latest: &LatestResults, moment: Moment, access: Access) -> Result<Blockers> {
    let compiler = editing_compiler(workspace, &CompileView::Full, moment, access)?.mapping_sources();
    let manifest = compiler.manifest.clone();
    if let Some(error) = manifest.diagnostics().find(|found| found.is_error()) {
        return Err(error.clone());
    }
    compiler.session.adapter.attach(manifest.other_databases().iter().map(String::as_str));
    let results = latest.for_project(&compiler.session, &manifest);
    let result_of = |node: &Node| results?.get(&node.unique_id);
    let has_built = manifest.nodes.iter().filter(|node| runs(node)).all(|node| matches!(result_of(node), Some(None)));
    let mut failures = dry_run::failures(&compiler, |node| result_of(node).is_some());
    failures.extend(manifest.nodes.iter().enumerate().filter_map(|(id, node)| Some((id, result_of(node)?.clone()?))));

    let mut groups: IndexMap<String, Vec<(NodeId, Diagnostic)>> = IndexMap::new();
    for (id, problem) in failures {
        groups.entry(cause_of(&manifest.nodes[id], &problem)).or_default().push((id, problem));
    }
    let is_model = |id: &NodeId| manifest.nodes[*id].kind == ResourceType::Model && runs(&manifest.nodes[*id]);
    let mut all_blocked = manifest.graph.empty_set();
    let mut causes = Vec::new();
    for group in groups.values() {
        let mut blocked = manifest.graph.empty_set();
        for (id, _) in group {
            blocked.union_with(&blocked_by(&manifest, *id));
        }
        all_blocked.union_with(&blocked);
        causes.push(Cause {
            problem: group[0].1.clone(),
            nodes: group.iter().map(|(id, _)| manifest.nodes[*id].search_name()).collect(),
            blocked: blocked.ones().filter(is_model).count(),
            lacks_data: lacks_data(&manifest.nodes[group[0].0], &group[0].1),
        });
    }
    causes.sort_by_key(|cause| std::cmp::Reverse(cause.blocked));
    Ok(Blockers {
        has_built: has_built && causes.is_empty(),
        causes,
        models: (0..manifest.nodes.len()).filter(is_model).count(),
        blocked: all_blocked.ones().filter(is_model).count(),
        made_up_functions: made_up_functions(&compiler.session.adapter),
    })
}

/// Whether `dbt build` gives the node a result that can be a failure.
fn runs(node: &Node) -> bool {
    let is_check = matches!(node.kind, ResourceType::Test | ResourceType::UnitTest | ResourceType::Operation);
    (node.kind.is_refable() || is_check) && !node.is_ephemeral() && !node.is_empty()
}

fn lacks_data(node: &Node, problem: &Diagnostic) -> bool {
    use DatabaseError::{MissingCatalog, MissingSchema, MissingTable};
    node.kind != ResourceType::Operation
        && matches!(problem.database_error, Some(MissingTable { .. } | MissingSchema(_) | MissingCatalog(_)))
}

/// Failures with the same text are one cause.
fn cause_of(node: &Node, problem: &Diagnostic) -> String {
    match problem.message.lines().next() {
        _ if lacks_data(node, problem) => String::new(),
        Some(line) if problem.database_error.is_some() || node.kind.is_refable() => line.into(),
        _ => node.unique_id.to_string(),
    }
}

fn blocked_by(manifest: &Manifest, id: NodeId) -> NodeSet {
    let node = &manifest.nodes[id];
    let graph = &manifest.graph;
    let and_below = |ids: Vec<NodeId>| {
        let mut below = graph.reach(ids.clone(), Direction::Children, None);
        below.extend(ids);
        below
    };
    match node.kind {
        ResourceType::Operation => {
            let skips_all = node.tags.iter().any(|tag| tag == "on-run-start")
                && manifest.project.flag("skip_nodes_if_on_run_start_fails") != Some(false);
            graph.set_of((0..manifest.nodes.len()).filter(|_| skips_all))
        }
        // A test blocks what depends on all the nodes that it reads.
        ResourceType::Test => {
            let below = graph.parents(id).map(|parent| graph.reach([parent], Direction::Children, None));
            below.reduce(|all, next| &all & &next).unwrap_or_else(|| graph.empty_set())
        }
        ResourceType::UnitTest => and_below(graph.parents(id).collect()),
        _ => and_below(vec![id]),
    }
}
