//! A microbatch run deletes whole batches, even where `--sample` or `--empty` reads fewer rows back.

use std::collections::BTreeMap;

use chrono::NaiveDateTime;

use crate::command::rewrite;
use crate::compile::Compiler;
use crate::diagnostic::{Diagnostic, Evidence, FixStep, Result};
use crate::explain::traps::{EVIDENCE_ROWS, Run};
use crate::explain::{count, grouped};
use crate::json::JsonExt;
use crate::manifest::Node;
use crate::time::{Grain, Window, parse_utc, python_text};

/// The rows of each batch, before and after. They are counted around the node, as deleted rows leave no trace.
pub struct BatchLoss {
    grain: Grain,
    batches: BTreeMap<NaiveDateTime, [u64; 2]>,
}

impl BatchLoss {
    pub fn before(compiler: &Compiler, node: &Node) -> Option<Self> {
        let grain = node.config["batch_size"].text().parse().ok().filter(|_| node.is_microbatch())?;
        // A sample that starts and ends between batches reads each of them whole.
        let cuts =
            |window: Window| [window.start, window.end].iter().any(|bound| Grain::floor(grain, *bound) != *bound);
        if !compiler.empty && !compiler.sample.is_some_and(cuts) {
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

    pub fn rows(&self) -> u64 {
        self.shrunk().map(|(_, [before, after])| before - after).sum()
    }
}

fn rows_by_batch(compiler: &Compiler, node: &Node, grain: Grain) -> Option<BTreeMap<NaiveDateTime, u64>> {
    let (unit, column) = (node.config["batch_size"].text(), node.event_time_column()?);
    let at_risk = match compiler.sample.filter(|_| !compiler.empty) {
        Some(window) => {
            let batch = |bound| Some(Window { start: grain.floor(bound), end: grain.shift(grain.floor(bound), 1)? });
            format!("({}) or ({})", batch(window.start)?.condition(&column), batch(window.end)?.condition(&column))
        }
        None => "true".into(),
    };
    let rest = format!(
        "from (select date_trunc('{unit}', {column}::timestamp)::timestamp as batch from {} where {at_risk}) group by batch",
        compiler.manifest.relation(node).render()
    );
    let rows = compiler.session.adapter.select(&["batch", "count(*)"], &rest).ok()?;
    Some(rows.iter().filter_map(|row| Some((parse_utc(&row[0])?, row[1].parse().ok()?))).collect())
}

pub fn check(run: &Run) -> Result<Vec<Diagnostic>> {
    Ok(run.built().filter_map(|(id, node)| finding(run, node, run.watch.batch_losses.get(&id)?)).collect())
}

fn finding(run: &Run, node: &Node, loss: &BatchLoss) -> Option<Diagnostic> {
    let (first, last) = (loss.shrunk().next()?.0, loss.shrunk().last()?.0);
    let flag = if run.session.invocation.empty { "--empty" } else { "--sample" };
    let row = |(start, [before, after])| [loss.grain.label(start), grouped(before), grouped(after)].map(Some).into();
    let evidence = Evidence {
        caption: "The batches that shrank".into(),
        columns: ["batch", "rows before", "rows now"].map(String::from).into(),
        rows: loss.shrunk().take(EVIDENCE_ROWS).map(row).collect(),
    };
    let [start, end] = [first, loss.grain.shift(last, 1)?].map(python_text);
    let backfill = rewrite(&run.same_setting("run"), |words| {
        let flags = ["--select", &node.search_name(), "--event-time-start", &start, "--event-time-end", &end];
        words.extend(flags.map(String::from));
    });
    let message = format!("{flag} deleted {} from the microbatch model {}", count(loss.rows(), "row"), node.name);
    Some(
        Diagnostic::advice("MicrobatchRowsDeleted", message)
            .at(&node.place_of("microbatch"))
            .hint(format!(
                "Each batch is deleted whole, and then refilled with only the rows that {flag} lets through. \
                 A plain run goes back no further than its lookback."
            ))
            .evidence(evidence)
            .fix_step("Backfill those batches", FixStep::Dbt(backfill)),
    )
}
