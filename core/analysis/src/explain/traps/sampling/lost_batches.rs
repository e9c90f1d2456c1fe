//! A microbatch run deletes whole batches, even where `--sample` or `--empty` reads fewer rows back.

use std::collections::BTreeMap;

use chrono::NaiveDateTime;
use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::time::{Grain, Window, python_text};
use dabble_engine::compile::Compiler;
use dabble_engine::manifest::{Node, NodeId};

use super::{on_nodes, with_sampled_ancestors};
use crate::explain::traps::Run;
use crate::explain::{count, grouped, listed, rows_by_time};

/// The rows of each batch, before and after. They are counted around the node, as deleted rows leave no trace.
pub struct BatchLoss {
    grain: Grain,
    batches: BTreeMap<NaiveDateTime, [u64; 2]>,
}

impl BatchLoss {
    pub fn before(compiler: &Compiler, node: &Node) -> Option<Self> {
        let grain = node.config.batch_size().filter(|_| node.is_microbatch())?;
        // A sample that starts and ends between batches reads each of them whole.
        let cuts =
            |window: Window| [window.start, window.end].iter().any(|bound| Grain::floor(grain, *bound) != *bound);
        if !compiler.execution.empty && !compiler.execution.sample.is_some_and(cuts) {
            return None;
        }
        let batches = rows_by_batch(compiler, node, grain)?.into_iter().map(|(start, rows)| (start, [rows; 2]));
        Some(Self { grain, batches: batches.collect() })
    }

    pub fn after(&mut self, compiler: &Compiler, node: &Node) {
        let Some(left) = rows_by_batch(compiler, node, self.grain) else { return };
        self.batches.iter_mut().for_each(|(start, [_, after])| *after = left.get(start).copied().unwrap_or(0));
    }

    fn shrunk(&self) -> impl Iterator<Item = (NaiveDateTime, [u64; 2])> {
        self.batches.iter().map(|(start, rows)| (*start, *rows)).filter(|(_, [before, after])| after < before)
    }

    /// From the first batch that shrank to the end of the last.
    pub fn span(&self) -> Option<Window> {
        Some(Window { start: self.shrunk().next()?.0, end: self.grain.shift(self.shrunk().last()?.0, 1)? })
    }
}

fn rows_by_batch(compiler: &Compiler, node: &Node, grain: Grain) -> Option<BTreeMap<NaiveDateTime, u64>> {
    let column = node.event_time_column()?;
    let at_risk = match compiler.execution.sample.filter(|_| !compiler.execution.empty) {
        Some(window) => {
            let batch = |bound| Some(Window { start: grain.floor(bound), end: grain.shift(grain.floor(bound), 1)? });
            format!("({}) or ({})", batch(window.start)?.condition(&column), batch(window.end)?.condition(&column))
        }
        None => "true".into(),
    };
    rows_by_time(&compiler.session.adapter, &compiler.manifest.relation(node).render(), &column, grain, &at_risk).ok()
}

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
            "Each batch is deleted whole, and then refilled with only the rows that {flag} lets through. \
                 A plain run goes back no further than its lookback."
        ))
        .fix_step("Backfill those batches", backfill),
    )
}
