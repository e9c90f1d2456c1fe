//! The traps of `--sample` and `--empty`.

mod event_times;
mod leftovers;
mod lost_batches;
mod unfiltered;
mod window;

use dabble_base::diagnostic::FixStep;
use dabble_base::time::Window;
use dabble_engine::command::{rewrite, sample_argument, with_flag};
use dabble_engine::manifest::{Direction, Node, NodeId, ResourceType};

use super::{Run, RunTrap};

pub const AFTER_RUN: &[RunTrap] = &[
    window::check,
    unfiltered::check,
    event_times::check,
    lost_batches::check,
    leftovers::incrementals,
    leftovers::views,
    leftovers::seeds,
];

/// The same command, with another window.
fn with_window(run: &Run, window: Window) -> FixStep {
    FixStep::Dbt(with_flag(&run.session.invocation.line, "--sample", Some(&sample_argument(window))))
}

/// The model's ancestors that hold sampled data, and then the model. They must be rebuilt with it.
fn with_sampled_ancestors<'a>(run: &'a Run, id: NodeId) -> Vec<&'a Node> {
    let nodes = &run.manifest.nodes;
    let ancestors = run.manifest.graph.reach([id], Direction::Parents, None);
    let is_sampled =
        |node: &Node| node.kind == ResourceType::Model && run.ledger.partial(&run.manifest.relation(node)).is_some();
    ancestors.ones().filter(|id| is_sampled(&nodes[*id])).chain([id]).map(|id| &*nodes[id]).collect()
}

/// A command on just these nodes, in the same project and target.
fn on_nodes<'a>(run: &Run, command: &str, nodes: impl IntoIterator<Item = &'a Node>, flags: &[&str]) -> FixStep {
    FixStep::Dbt(rewrite(&run.with_parse_flags(command), |words| {
        words.push("--select".into());
        words.extend(nodes.into_iter().map(Node::search_name));
        words.extend(flags.iter().map(ToString::to_string));
    }))
}
