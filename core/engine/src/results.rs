//! The results of a command, and of each node in it.

use std::collections::BTreeMap;
use std::sync::Arc;

use chrono::NaiveDateTime;
use dabble_base::diagnostic::Diagnostic;
use dabble_base::json::Json;
use dabble_base::time::{Window, iso_text};
use serde::Serialize;
use serde_json::json;

use crate::need::Need;
use crate::resource_type::ResourceType;
use crate::warehouse::QueryResult;

#[derive(Default)]
pub struct Report {
    pub ok: bool,
    pub results: Arc<Vec<NodeResult>>,
    /// The rows of `dbt show`.
    pub preview: Option<QueryResult>,
    /// What the host must fetch first. If this is set, the command has done nothing.
    pub need: Option<Need>,
    /// The changes to the project's files, which the host makes.
    pub wrote: Changes,
    /// A new lock file that pins packages from GitHub.
    pub lock: Option<String>,
    /// The labels of packages that could not be fetched.
    pub missing: Vec<String>,
}

/// Text by path. `None` deletes.
pub type Changes = BTreeMap<String, Option<String>>;

#[derive(Clone, Default)]
pub struct NodeResult {
    pub unique_id: Arc<str>,
    pub name: Arc<str>,
    pub kind: ResourceType,
    pub status: Status,
    pub failures: Option<i64>,
    pub message: String,
    pub affected: Option<Affected>,
    pub milliseconds: f64,
    pub path: Arc<str>,
    /// The name of the profile's target that it ran in.
    pub target: String,
    pub relation: Option<String>,
    /// The artifact under target/run that holds its main statement.
    pub run_path: Option<String>,
    /// For a test that failed or warned, one SELECT of the offending rows.
    pub failing_rows_sql: Option<String>,
    /// Complete only if a page is following the run.
    pub sampled: Vec<SampledInput>,
    pub compiled: Option<Arc<str>>,
    pub problem: Option<Diagnostic>,
    pub batches: Option<Box<Batches>>,
    pub freshness: Option<Box<Freshness>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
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

/// The rest of the adapter's response, where it says more than "OK".
#[derive(Clone)]
pub struct Affected {
    /// Such as `INSERT`.
    pub code: String,
    pub rows: Option<i64>,
}

#[derive(Clone)]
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
    pub checked_at: NaiveDateTime,
    pub criteria: Json,
}

impl Status {
    pub(crate) fn is_failure(self) -> bool {
        matches!(self, Self::Error | Self::Fail | Self::PartialSuccess | Self::RuntimeError)
    }
}

impl NodeResult {
    /// Sets the status, with the diagnostic that explains it.
    pub fn explain(&mut self, status: Status, problem: Diagnostic) {
        self.status = status;
        self.message = problem.message.clone();
        self.problem = Some(problem);
    }

    /// Skipping fails a command, except for an exposure, which would have done nothing anyway.
    pub fn is_ok(&self) -> bool {
        !self.status.is_failure() && (self.status != Status::Skipped || self.kind == ResourceType::Exposure)
    }

    /// What run_results.json and on-run-end both see. The clock stands still during a command, so every duration is zero.
    pub fn to_json(&self, now: NaiveDateTime) -> Json {
        let phases: &[&str] = match self.status {
            Status::Skipped => &[],
            Status::Error if self.compiled.is_none() && self.kind != ResourceType::Seed => &["compile"],
            _ => &["compile", "execute"],
        };
        let now = iso_text(now) + "Z";
        let timing: Json =
            phases.iter().map(|name| json!({"name": name, "started_at": now, "completed_at": now})).collect();
        let windows = |windows: &[Window]| -> Json {
            windows
                .iter()
                .map(|window| Json::from([window.start, window.end].map(|time| iso_text(time) + "+00:00").to_vec()))
                .collect()
        };
        let batches = (self.batches.as_ref())
            .map(|batches| json!({"successful": windows(&batches.successful), "failed": windows(&batches.failed)}));
        let message = match self.status {
            Status::NoOp => Some("NO-OP"),
            _ if self.freshness.is_some() || self.message.is_empty() => None,
            _ => Some(self.message.as_str()),
        };
        let is_hook = self.kind == ResourceType::Operation;
        let failures = match self.status {
            Status::NoOp => Some(0),
            status if is_hook => Some(i64::from(status != Status::Success)),
            _ => self.failures,
        };
        json!({
            "status": self.status, "timing": timing, "thread_id": "Thread-1 (worker)", "execution_time": 0.0,
            "adapter_response": self.adapter_response(),
            "message": message, "failures": failures, "batch_results": batches,
        })
    }

    pub(crate) fn adapter_response(&self) -> Json {
        match (self.status, &self.affected) {
            (Status::Success, Some(Affected { code, rows })) if self.batches.is_none() => {
                json!({"_message": self.message, "code": code, "rows_affected": rows})
            }
            (Status::Success, _) if !self.message.is_empty() && self.batches.is_none() => {
                json!({"_message": self.message})
            }
            (Status::Pass | Status::Warn | Status::Fail, _) => json!({"_message": "OK"}),
            _ => json!({}),
        }
    }
}
