//! `results`, as on-run-end sees it.

use std::sync::Arc;

use dabble_base::json::{self, Json};
use dabble_base::time::iso_text;
use dabble_jinja::Value;
use dabble_jinja::py::{self, Record};
use serde_json::json;

use crate::context::nodes::{node_object, to_dict};
use crate::context::{Execution, unsupported};
use crate::manifest::config::Key;
use crate::manifest::{NodeId, ResourceType};
use crate::results::{NodeResult, Status};

pub fn result_object(execution: &Execution, id: NodeId, result: &NodeResult) -> Value {
    let mut node = execution.manifest.nodes[id].clone();
    if node.kind == ResourceType::UnitTest {
        Arc::make_mut(&mut node).config.set(Key::Materialized, "unit");
    }
    let now = execution.session.moment.now;
    let node_json = execution.nodes.json(id, &node);
    let mut all = result.to_json(now);
    let more = json!({"node": node_json, "agate_table": null, "overload_results": null, "state_decision_id": null});
    json::extend(&mut all, more);

    let timing = |phase: &Json| {
        let phase = Arc::new(phase.clone());
        let attribute = move |name: &str| match name {
            "name" => Some(py::from_json(&phase[name])),
            "started_at" | "completed_at" => Some(py::datetime(now, false)),
            "to_dict" => Some(to_dict(phase.clone())),
            _ => unsupported::TIMING.dataclass_member(name),
        };
        Value::from(Record::new("TimingInfo", attribute))
    };
    let mut objects = vec![
        ("node", node_object(&execution.manifest.project, &node, node_json)),
        ("timing", py::list(all["timing"].as_array().into_iter().flatten().map(timing))),
        ("skipped", (result.status == Status::Skipped).into()),
    ];
    if let Some(freshness) = &result.freshness {
        all["age"] = (freshness.checked_at - freshness.loaded_at).as_seconds_f64().into();
        for (name, time) in [("max_loaded_at", freshness.loaded_at), ("snapshotted_at", freshness.checked_at)] {
            all[name] = (iso_text(time) + "+00:00").into();
            objects.push((name, py::datetime(time, true)));
        }
    }
    let all = Arc::new(all);
    objects.push(("to_dict", to_dict(all.clone())));
    let attribute = move |name: &str| {
        let object = objects.iter().find(|(key, _)| *key == name).map(|(_, object)| object.clone());
        object.or_else(|| all.get(name).map(py::from_json)).or_else(|| unsupported::RESULT.dataclass_member(name))
    };
    Record::new("RunResult", attribute).into()
}
