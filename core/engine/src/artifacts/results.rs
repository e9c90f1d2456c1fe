//! run_results.json and sources.json.

use std::sync::Arc;

use chrono::NaiveDateTime;
use dabble_base::json::{self, Json};
use dabble_base::time::iso_text;
use serde_json::json;

use crate::command::DBT_VERSION;
use crate::results::{NodeResult, Status};
use crate::session::Session;

#[derive(Clone)]
pub struct Metadata {
    now: NaiveDateTime,
    invocation_id: String,
    pub target_path: String,
}

pub struct RunRecord {
    pub metadata: Metadata,
    pub args: Json,
    pub results: Arc<Vec<NodeResult>>,
}

fn instant(time: NaiveDateTime) -> String {
    iso_text(time) + "+00:00"
}

impl Metadata {
    pub fn new(session: &Session, target_path: String) -> Self {
        Self { now: session.moment.now, invocation_id: session.invocation_id(), target_path }
    }

    pub(super) fn to_json(&self, schema: &str) -> Json {
        json!({
            "dbt_schema_version": format!("https://schemas.getdbt.com/dbt/{schema}.json"),
            "dbt_version": DBT_VERSION,
            "generated_at": iso_text(self.now) + "Z",
            "invocation_id": self.invocation_id,
            "invocation_started_at": iso_text(self.now) + "Z",
            "env": {},
        })
    }
}

impl RunRecord {
    pub(super) fn run_results(&self) -> Json {
        let entry = |result: &NodeResult| {
            let mut all = result.to_json(self.metadata.now);
            let own = json!({
                "unique_id": &*result.unique_id,
                "compiled": result.compiled.is_some(),
                "compiled_code": result.compiled.as_deref(),
                "relation_name": result.relation,
            });
            json::extend(&mut all, own);
            all
        };
        let mut all = self.listing("run-results/v6", self.results.iter().map(entry).collect());
        all["args"] = self.args.clone();
        all
    }

    pub(super) fn sources(&self) -> Json {
        let entry = |result: &NodeResult| {
            let Some(freshness) = &result.freshness else {
                return json!({"unique_id": &*result.unique_id, "error": result.message, "status": Status::RuntimeError});
            };
            let shared = result.to_json(self.metadata.now);
            let keys = ["status", "timing", "thread_id", "execution_time", "adapter_response"];
            let mut all: Json = keys.into_iter().map(|key| (key, shared[key].clone())).collect();
            let own = json!({
                "unique_id": &*result.unique_id,
                "max_loaded_at": instant(freshness.loaded_at),
                "snapshotted_at": instant(freshness.checked_at),
                "max_loaded_at_time_ago_in_s": (freshness.checked_at - freshness.loaded_at).as_seconds_f64(),
                "criteria": freshness.criteria,
            });
            json::extend(&mut all, own);
            all
        };
        let sources = self.results.iter().filter(|result| result.unique_id.starts_with("source."));
        self.listing("sources/v3", sources.map(entry).collect())
    }

    fn listing(&self, schema: &str, results: Json) -> Json {
        json!({"metadata": self.metadata.to_json(schema), "results": results, "elapsed_time": 0.0})
    }
}
