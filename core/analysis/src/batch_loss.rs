//! Counts the rows that `--sample` or `--empty` makes a microbatch model lose.

use std::collections::BTreeMap;

use chrono::NaiveDateTime;
use dabble_base::time::{Grain, Window};
use dabble_engine::compile::Compiler;
use dabble_engine::manifest::Node;

use crate::time::rows_by_time;

/// The number of rows in each batch, counted just before and just after the model runs. Deleted rows cannot be counted
/// later.
pub struct BatchLoss {
    pub grain: Grain,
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
        for (start, [_, after]) in self.batches.iter_mut() {
            *after = left.get(start).copied().unwrap_or(0);
        }
    }

    pub fn shrunk(&self) -> impl Iterator<Item = (NaiveDateTime, [u64; 2])> {
        self.batches.iter().map(|(start, rows)| (*start, *rows)).filter(|(_, [before, after])| after < before)
    }

    /// From the first batch that shrank to the end of the last.
    pub fn span(&self) -> Option<Window> {
        Some(Window { start: self.shrunk().next()?.0, end: self.grain.shift(self.shrunk().last()?.0, 1)? })
    }
}

fn rows_by_batch(compiler: &Compiler, node: &Node, grain: Grain) -> Option<BTreeMap<NaiveDateTime, u64>> {
    let adapter = &compiler.session.adapter;
    let table = compiler.manifest.relation(node).in_duckdb().render();
    let [column] = adapter.translate_on(&table, [&node.event_time_column(adapter.dialect())?]).ok()?;
    let at_risk = match compiler.execution.sample.filter(|_| !compiler.execution.empty) {
        Some(window) => {
            let batch = |bound| Some(Window { start: grain.floor(bound), end: grain.shift(grain.floor(bound), 1)? });
            format!("({}) or ({})", batch(window.start)?.condition(&column), batch(window.end)?.condition(&column))
        }
        None => "true".into(),
    };
    rows_by_time(adapter, &table, &column, grain, &at_risk).ok()
}
