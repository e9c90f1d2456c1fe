//! The log's line for each node's result.

use crate::log::Log;
use crate::manifest::{Node, ResourceType};
use crate::results::{NodeResult, Status};

/// Logs a node's result and its problem, if any. An ephemeral model gets no result line.
pub fn announce(result: &NodeResult, log: &Log, node: &Node, place: (usize, usize)) {
    if !node.is_ephemeral() {
        log.finished(result, &line(result, node, place));
    }
    if let Some(problem) = &result.problem {
        log.report(problem.clone());
    }
}

/// Such as `3 of 9 OK created sql table model main.orders ...... [OK]`.
fn line(result: &NodeResult, node: &Node, place: (usize, usize)) -> String {
    let relation = || format!("{}.{}", node.schema.as_deref().unwrap_or_default(), node.alias);
    let verb = |done: &'static str, doing: &'static str| if result.status == Status::Success { done } else { doing };
    let subject = match node.kind {
        kind if kind.is_refable() && result.status == Status::Skipped => format!("relation {}", relation()),
        ResourceType::Model => {
            format!("{} sql {} model {}", verb("created", "creating"), node.config.materialized(), relation())
        }
        ResourceType::Seed => format!("{} seed file {}", verb("loaded", "loading"), relation()),
        ResourceType::Snapshot => format!("{} {}", verb("snapshotted", "snapshotting"), relation()),
        ResourceType::Source => format!("freshness of {}", node.search_name()),
        ResourceType::Test => node.name.to_string(),
        ResourceType::UnitTest => format!("{}::{}", node.unit_test().map_or("", |test| &test.model), node.name),
        ResourceType::Operation => format!("hook: {}", node.name),
        kind => format!("{kind} {}", node.name),
    };
    let count = result
        .failures
        .filter(|count| *count != 0 && node.kind.is_test())
        .map_or(String::new(), |count| format!(" {count}"));
    let label = format!("{}{count}", label(result.status));
    let opening = format!("{} of {} {label} {subject} ", place.0, place.1);
    let word = if result.status == Status::Success && !result.message.is_empty() { &result.message } else { &label };
    format!("{opening:.<80} [{word}]")
}

fn label(status: Status) -> &'static str {
    match status {
        Status::Success => "OK",
        Status::Error | Status::RuntimeError => "ERROR",
        Status::Skipped => "SKIP",
        Status::Pass => "PASS",
        Status::Fail => "FAIL",
        Status::Warn => "WARN",
        Status::PartialSuccess => "PARTIAL SUCCESS",
        Status::NoOp => "NO-OP",
    }
}

pub fn summary(results: &[NodeResult]) -> String {
    let count = |wanted: &dyn Fn(Status) -> bool| results.iter().filter(|result| wanted(result.status)).count();
    let [warned, skipped, idle] =
        [Status::Warn, Status::Skipped, Status::NoOp].map(|wanted| count(&|status| status == wanted));
    let passed = count(&|status| matches!(status, Status::Success | Status::Pass));
    let failed = count(&Status::is_failure);
    format!("Done. PASS={passed} WARN={warned} ERROR={failed} SKIP={skipped} NO-OP={idle} TOTAL={}", results.len())
}
