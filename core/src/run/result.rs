//! What became of a node, and how the log words it.

use std::sync::Arc;

use chrono::NaiveDateTime;
use serde::Serialize;
use tsify::Tsify;

use crate::diagnostic::Diagnostic;
use crate::json::{Json, json};
use crate::log::Log;
use crate::manifest::{Manifest, Node, ResourceType};
use crate::time::Window;

#[derive(Clone, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct NodeResult {
    #[tsify(type = "string")]
    pub unique_id: Arc<str>,
    #[tsify(type = "string")]
    pub name: Arc<str>,
    pub kind: ResourceType,
    pub status: Status,
    #[tsify(type = "number | null")]
    pub failures: Option<i64>,
    pub message: String,
    pub milliseconds: f64,
    #[tsify(type = "string")]
    pub path: Arc<str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relation: Option<String>,
    /// The artifact under target/run that holds its main statement.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_path: Option<String>,
    /// For a test that failed or warned, one SELECT of the offending rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failing_rows_sql: Option<String>,
    /// Counted only while a page follows the run.
    pub sampled: Vec<SampledInput>,
    #[serde(skip)]
    pub compiled: Option<Arc<str>>,
    #[serde(skip)]
    pub problem: Option<Diagnostic>,
    #[serde(skip)]
    pub snapshot: Option<Arc<crate::materialize::SnapshotRun>>,
    #[serde(skip)]
    pub batches: Option<Box<Batches>>,
    #[serde(skip)]
    pub freshness: Option<Box<Freshness>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Success,
    Error,
    Skipped,
    Pass,
    Fail,
    Warn,
    #[serde(rename = "partial success")]
    PartialSuccess,
    #[serde(rename = "no-op")]
    NoOp,
    #[serde(rename = "runtime error")]
    RuntimeError,
}

#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SampledInput {
    pub relation: String,
    pub name: String,
    pub rows_read: f64,
    pub rows_total: f64,
}

#[derive(Clone, Default)]
pub struct Batches {
    pub successful: Vec<Window>,
    pub failed: Vec<Window>,
}

#[derive(Clone)]
pub struct Freshness {
    pub loaded_at: NaiveDateTime,
    pub criteria: Json,
}

impl Status {
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Error | Self::Fail | Self::PartialSuccess | Self::RuntimeError)
    }

    fn label(self) -> &'static str {
        match self {
            Self::Success => "OK",
            Self::Error | Self::RuntimeError => "ERROR",
            Self::Skipped => "SKIP",
            Self::Pass => "PASS",
            Self::Fail => "FAIL",
            Self::Warn => "WARN",
            Self::PartialSuccess => "PARTIAL SUCCESS",
            Self::NoOp => "NO-OP",
        }
    }
}

impl NodeResult {
    pub fn new(manifest: &Manifest, node: &Node, status: Status) -> Self {
        let has_relation = (manifest.is_relational(node) && !node.is_ephemeral()) || node.kind == ResourceType::Source;
        Self {
            unique_id: node.unique_id.clone(),
            name: node.name.clone(),
            kind: node.kind,
            status,
            path: node.file.path.clone(),
            relation: has_relation.then(|| manifest.relation(node).render()),
            ..Self::default()
        }
    }

    /// Sets the status, with the diagnostic that explains it.
    pub fn explain(&mut self, status: Status, problem: Diagnostic) {
        (self.status, self.message) = (status, problem.message.clone());
        self.problem = Some(problem);
    }

    /// Skipping fails a command, except for an exposure, which would have done nothing anyway.
    pub fn is_ok(&self) -> bool {
        !self.status.is_failure() && (self.status != Status::Skipped || self.kind == ResourceType::Exposure)
    }

    /// DuckDB's adapter says only "OK". A seed's message holds a code and a count, as in `INSERT 3`.
    pub fn adapter_response(&self) -> Json {
        match (self.status, self.message.split_once(' ')) {
            (Status::Success, Some((code, rows))) if self.kind == ResourceType::Seed => {
                json!({"_message": self.message, "code": code, "rows_affected": rows.parse::<u64>().ok()})
            }
            (Status::Success, _) if !self.message.is_empty() && self.batches.is_none() => {
                json!({"_message": self.message})
            }
            (Status::Pass | Status::Warn | Status::Fail, _) => json!({"_message": "OK"}),
            _ => json!({}),
        }
    }

    /// Logs its line, which an ephemeral model lacks, and its problem.
    pub fn announce(&self, log: &Log, node: &Node, place: (usize, usize)) {
        if !node.is_ephemeral() {
            log.finished(self, &self.line(node, place));
        }
        self.problem.iter().for_each(|problem| log.report(problem.clone()));
    }

    /// Such as `3 of 9 OK created sql table model main.orders ...... [OK]`.
    fn line(&self, node: &Node, place: (usize, usize)) -> String {
        let relation = || format!("{}.{}", node.schema.as_deref().unwrap_or_default(), node.alias);
        let verb = |done: &'static str, doing: &'static str| if self.status == Status::Success { done } else { doing };
        let subject = match node.kind {
            kind if kind.is_refable() && self.status == Status::Skipped => format!("relation {}", relation()),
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
        let count = self
            .failures
            .filter(|count| *count != 0 && node.kind.is_test())
            .map_or(String::new(), |count| format!(" {count}"));
        let label = format!("{}{count}", self.status.label());
        let opening = format!("{} of {} {label} {subject} ", place.0, place.1);
        let word = if self.status == Status::Success && !self.message.is_empty() { &self.message } else { &label };
        format!("{opening:.<80} [{word}]")
    }
}

pub fn summary(results: &[NodeResult]) -> String {
    let count = |wanted: &dyn Fn(Status) -> bool| results.iter().filter(|result| wanted(result.status)).count();
    let [warned, skipped, idle] =
        [Status::Warn, Status::Skipped, Status::NoOp].map(|wanted| count(&|status| status == wanted));
    let (passed, failed) =
        (count(&|status| matches!(status, Status::Success | Status::Pass)), count(&Status::is_failure));
    format!("Done. PASS={passed} WARN={warned} ERROR={failed} SKIP={skipped} NO-OP={idle} TOTAL={}", results.len())
}
