//! A microbatch run deletes whole batches, even where `--sample` or `--empty` reads fewer rows back.

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::time::python_text;
use dabble_engine::manifest::{Node, NodeId};

use super::{on_nodes, with_sampled_ancestors};
use crate::batch_loss::BatchLoss;
use crate::evidence::listed;
use crate::traps::Run;
use crate::wording::{count, grouped};

pub fn check(run: &Run) -> Result<Vec<Diagnostic>> {
    Ok(run.built().filter_map(|(id, node)| finding(run, id, node, run.notes.batch_losses.get(&id)?)).collect())
}

fn finding(run: &Run, id: NodeId, node: &Node, loss: &BatchLoss) -> Option<Diagnostic> {
    let [start, end] = loss.span().map(|span| [span.start, span.end].map(python_text))?;
    let flag = if run.session.invocation.empty { "--empty" } else { "--sample" };
    let lost = count(loss.shrunk().map(|(_, [before, after])| before - after).sum(), "row");
    let rows = loss.shrunk().map(|(start, [before, after])| [loss.grain.label(start), grouped(before), grouped(after)]);
    let backfill = on_nodes(
        run,
        "run",
        with_sampled_ancestors(run, id),
        &["--event-time-start", &start, "--event-time-end", &end],
    );
    Some(
        Diagnostic::advice(
            Code::MicrobatchRowsDeleted,
            format!("{flag} deleted {lost} from the microbatch model {}", node.name),
        )
        .at(&node.place_of("microbatch"))
        .evidence(listed("The batches that shrank", ["batch", "rows before", "rows now"], rows))
        .hint(format!(
            "Each batch is deleted whole, and then refilled with only the rows that {flag} lets through. A \
                 plain run rebuilds only the latest batches, as many as `lookback` says."
        ))
        .fix_step("Backfill those batches", backfill),
    )
}
