//! Microbatch models: one incremental run for each hour, day, month or year.

use std::sync::Arc;

use chrono::NaiveDateTime;
use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::time::{Grain, Window, parse_iso};
use serde_json::json;

use super::Task;
use crate::compile::Compiler;
use crate::context::Batch;
use crate::manifest::config::Key;
use crate::manifest::{Node, NodeId};
use crate::relation::RelationKind;
use crate::results::{Batches, NodeResult, Status};

/// This is more than eleven years of hourly batches.
const MAX_BATCHES: usize = 100_000;

impl Task<'_> {
    pub(super) fn microbatch(&mut self, compiler: &Compiler, id: NodeId, result: &mut NodeResult) -> Result<()> {
        let node = &compiler.manifest.nodes[id];
        let session = self.session;
        let grain = node.config.batch_size().unwrap_or(Grain::Day);
        let exists =
            session.adapter.find(&self.manifest.relation(node))?.is_some_and(|found| found.is(RelationKind::Table));
        let is_incremental = exists && !node.config.full_refresh().unwrap_or(session.invocation.full_refresh);
        let earlier = self.retry.as_ref().and_then(|retry| retry.batches(node));
        let windows = earlier
            .as_ref()
            .map_or_else(|| self.plan_batches(node, grain, is_incremental), |earlier| Ok(earlier.failed.clone()))?;
        let mut batches = Batches::default();
        for (index, window) in windows.iter().enumerate() {
            let label = grain.label(window.start);
            let place = format!("Batch {} of {}", index + 1, windows.len());
            // Without the first batch there may be no table for the others.
            if batches.successful.is_empty() && index > 0 {
                session.log.line(format!("{place} SKIP batch {label} of {}", node.name));
                batches.failed.push(*window);
                continue;
            }
            let mut scope = compiler.scope(Some(id));
            scope.batch = Some(Batch { label: label.clone(), window: *window, is_first: index == 0 });
            scope.node = Some(for_batch(node, index == 0, index + 1 == windows.len()));
            let outcome = self.materialized(compiler, id, scope, result);
            session.adapter.release();
            let verb = if outcome.is_ok() { "OK created" } else { "ERROR creating" };
            session.log.line(format!("{place} {verb} batch {label} of {}", node.name));
            if outcome.is_ok() { &mut batches.successful } else { &mut batches.failed }.push(*window);
            if let Err(error) = outcome {
                session.log.report(
                    self.observer.explain_error(error, result.compiled.as_deref(), &self.manifest, id).at(&node.at),
                );
            }
        }
        (result.status, result.message) = match (batches.successful.len(), batches.failed.len()) {
            (_, 0) => (Status::Success, "SUCCESS".into()),
            (0, _) => (Status::Error, "No batch was built".into()),
            (built, _) => (
                Status::PartialSuccess,
                format!("{built} of {} batches were built; `dbt retry` runs the rest", windows.len()),
            ),
        };
        batches.successful.extend(earlier.into_iter().flat_map(|earlier| earlier.successful));
        result.batches = Some(batches.into());
        Ok(())
    }

    /// The batches to run. They start at `--event-time-start`, or at `begin` on a first run, or else `lookback` batches
    /// before the current one.
    fn plan_batches(&self, node: &Node, grain: Grain, is_incremental: bool) -> Result<Vec<Window>> {
        let invocation = &self.session.invocation;
        let asked = invocation.sample.or(invocation.event_time);
        let now = self.retry.as_ref().map_or(self.session.moment.now, |retry| retry.started_at);
        let out_of_range = || {
            Diagnostic::error(
                Code::TooManyBatches,
                format!(
                    "{} has more than {MAX_BATCHES} batches, or has batches outside the years 1 to 9999",
                    node.name
                ),
            )
        };
        let shift = |time: NaiveDateTime, count| grain.shift(time, count).ok_or_else(out_of_range);
        let until = asked.map_or(now, |asked| asked.end);
        // The current time is always inside a batch, even at the batch's first instant. An end from a flag or a retry
        // may fall between two batches.
        let is_clock = asked.is_none() && self.retry.is_none();
        let end = shift(grain.floor(until), (is_clock || grain.floor(until) != until).into())?;
        let mut start = match asked {
            Some(asked) => grain.floor(asked.start),
            None if is_incremental => shift(end, (-1_i64).saturating_sub(node.config.lookback().unwrap_or(1)))?,
            None => grain.floor(node.config.begin().and_then(parse_iso).map_or(now, |(begin, _)| begin)),
        };
        let mut windows = Vec::new();
        while windows.len() < MAX_BATCHES {
            let next = shift(start, 1)?;
            windows.push(Window { start, end: next.min(end) });
            if next >= end {
                return Ok(windows);
            }
            start = next;
        }
        Err(out_of_range())
    }
}

/// Pre-hooks run with the first batch alone, and post-hooks with the last.
fn for_batch(node: &Node, is_first: bool, is_last: bool) -> Arc<Node> {
    let mut copy = node.clone();
    for (key, runs) in [(Key::PreHook, is_first), (Key::PostHook, is_last)] {
        if !runs {
            copy.config.set(key, json!([]));
        }
    }
    copy.into()
}
