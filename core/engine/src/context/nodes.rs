//! A node in Jinja: as a dictionary in `model` and `graph`, and as an object in `results` and `config.model`.

use std::fmt;
use std::sync::{Arc, Mutex};

use dabble_base::json::{self, Json, JsonExt};
use dabble_base::lock::Locked;
use dabble_jinja::minijinja::value::{Enumerator, Object};
use dabble_jinja::py::{self, Record};
use dabble_jinja::{Error, ErrorKind, State, Value};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde_json::json;

use super::function::Args;
use super::unsupported;
use crate::manifest::config::Key;
use crate::manifest::dictionary::{SECTIONS, groups_json, node_json, section_of, sql_path};
use crate::manifest::{Config, Manifest, Node, NodeId, ResourceType};
use crate::project::Project;

/// The manifest's nodes as a command has them so far.
pub struct LiveNodes {
    manifest: Arc<Manifest>,
    target_path: String,
    /// Under `--defer`, what the other state says of each node.
    deferred: Mutex<FxHashMap<NodeId, Json>>,
    compiled: Mutex<FxHashMap<NodeId, Arc<str>>>,
    build_paths: Mutex<FxHashMap<NodeId, String>>,
    /// dbt makes a node's dictionary anew for each use, which would make a loop over `graph.nodes` slow.
    dictionaries: Mutex<FxHashMap<NodeId, Value>>,
}

impl LiveNodes {
    pub(super) fn new(manifest: &Arc<Manifest>, target_path: String) -> Self {
        Self {
            manifest: manifest.clone(),
            target_path,
            deferred: Mutex::default(),
            compiled: Mutex::default(),
            build_paths: Mutex::default(),
            dictionaries: Mutex::default(),
        }
    }

    /// `saved` is the node in the other state's manifest.
    pub fn note_deferred(&self, id: NodeId, saved: &Json) {
        let fields =
            "database schema alias relation_name resource_type name description compiled_code meta tags config";
        self.deferred.locked().insert(id, fields.split(' ').map(|key| (key, saved[key].clone())).collect());
    }

    pub fn note_compiled(&self, id: NodeId, sql: &Arc<str>) {
        self.compiled.locked().insert(id, sql.clone());
        self.dictionaries.locked().remove(&id);
    }

    pub fn note_built(&self, id: NodeId, path: &str) {
        self.build_paths.locked().insert(id, path.into());
        self.dictionaries.locked().remove(&id);
    }

    /// `node` may differ from the manifest's, as it does for one batch.
    pub fn json(&self, id: NodeId, node: &Node) -> Json {
        let mut all = jinja_json(&self.manifest.project, node, Some((&self.manifest, id)));
        if let Some(deferred) = self.deferred.locked().get(&id) {
            all["defer_relation"] = deferred.clone();
        }
        if let Some(path) = self.build_paths.locked().get(&id) {
            all["build_path"] = path.as_str().into();
        }
        if let Some(sql) = self.compiled.locked().get(&id).filter(|_| node.kind != ResourceType::Seed) {
            let path = sql_path(&self.manifest, node, &self.target_path, "compiled", None);
            let compiled = json!({
                "compiled_path": path, "compiled": true, "compiled_code": &**sql, "extra_ctes_injected": true,
                "extra_ctes": [],
            });
            json::extend(&mut all, compiled);
        }
        all
    }

    fn dictionary(&self, id: NodeId) -> Value {
        let known = self.dictionaries.locked().get(&id).cloned();
        known.unwrap_or_else(|| {
            let made = to_value(&self.json(id, &self.manifest.nodes[id]));
            self.dictionaries.locked().insert(id, made.clone());
            made
        })
    }

    pub(super) fn graph(self: &Arc<Self>) -> Value {
        let nodes = &self.manifest.nodes;
        let mut order: Vec<_> = (0..nodes.len()).filter(|id| nodes[*id].kind != ResourceType::SqlOperation).collect();
        order.sort_by_cached_key(|id| self.turn_in_parsing(&nodes[*id]));
        let section = |name: &'static str| {
            let members = order.iter().filter(|id| section_of(&nodes[**id]) == name);
            let ids = members.map(|id| (nodes[*id].unique_id.clone(), *id)).collect();
            (name, Value::from_object(GraphSection { nodes: self.clone(), ids }))
        };
        let groups = ("groups", py::from_json(&groups_json(&self.manifest)));
        py::dict(SECTIONS.into_iter().map(section).chain([groups]))
    }

    /// dbt parses each package's code, one kind after another, and then each package's YAML.
    fn turn_in_parsing(&self, node: &Node) -> (bool, Option<usize>, Option<usize>) {
        use ResourceType::*;
        let is_from_yaml = node.kind != Operation && [".yml", ".yaml"].iter().any(|end| node.file.path.ends_with(end));
        let package = self.manifest.project.packages.iter().position(|package| package.name == node.package);
        let kind = [Model, Snapshot, Analysis, Test, Seed, Operation].iter().position(|kind| *kind == node.kind);
        (is_from_yaml, package, kind)
    }
}

/// Jinja sees a few keys that manifest.json leaves out.
pub(super) fn jinja_json(project: &Project, node: &Node, links: Option<(&Manifest, NodeId)>) -> Json {
    let mut all = node_json(project, node, links);
    if node.kind.is_executable() {
        all["config_call_dict"] = node.inline_config.clone().into();
        all["unrendered_config_call_dict"] = json!({});
    }
    if node.kind.is_refable() {
        all["defer_relation"] = Json::Null;
    }
    if node.kind == ResourceType::Model {
        all["batch"] = Json::Null;
    }
    all
}

/// dbt's `omit_none`, which reaches into its own classes, and not into a user's dictionaries.
pub(super) fn omit_none(value: &mut Json) {
    const CLASSES: &str = "config docs contract latest_version_pointer snapshot_meta_column_names test_metadata \
        defer_relation refs constraints pre-hook post-hook";
    if let Json::Array(items) = value {
        items.iter_mut().for_each(omit_none);
        return;
    }
    json::drop_nulls(value);
    for (key, member) in value.as_object_mut().into_iter().flatten() {
        if key == "columns" {
            member.as_object_mut().into_iter().flat_map(|columns| columns.values_mut()).for_each(omit_none);
        } else if CLASSES.split_whitespace().any(|class| class == key) {
            omit_none(member);
        }
    }
}

/// A result, a node or a config, as a dictionary.
pub(super) fn to_value(all: &Json) -> Value {
    if all.is_object() { py::dict(entries(all)) } else { py::from_json(all) }
}

pub(super) fn entries(all: &Json) -> Vec<(Value, Value)> {
    let is_microbatch = all["materialized"] == "incremental" && all["incremental_strategy"] == "microbatch";
    let entry = |(key, value): (&String, &Json)| {
        let value = match key.as_str() {
            "node" | "config" => to_value(value),
            _ => config_value(key, value, is_microbatch),
        };
        (py::key_value(key), value)
    };
    all.as_object().into_iter().flatten().map(entry).collect()
}

/// dbt makes a datetime of a microbatch model's `begin`, and JSON has no such type.
pub(super) fn config_value(name: &str, value: &Json, is_microbatch: bool) -> Value {
    let begin = value.as_str().filter(|_| is_microbatch && name == Key::Begin.name());
    begin.and_then(py::datetime_from_iso).unwrap_or_else(|| py::from_json(value))
}

/// A `to_dict` method.
pub fn to_dict(all: Arc<Json>) -> Value {
    py::function(move |_, args| {
        let mut all = Json::clone(&all);
        if Args::bind("to_dict(omit_none, context)", args)?.flag("omit_none", false) {
            omit_none(&mut all);
        }
        Ok(to_value(&all))
    })
}

/// The node as an object. `all` is its dictionary.
pub fn node_object(project: &Arc<Project>, node: &Arc<Node>, all: Json) -> Value {
    let project = project.clone();
    let node = node.clone();
    let all = Arc::new(all);
    let attribute = move |name: &str| {
        Some(match name {
            "config" => config_object(&node),
            "to_dict" => to_dict(all.clone()),
            "identifier" => node.alias.clone().into(),
            "search_name" => node.search_name().into(),
            "file_id" => format!("{}://{}", node.package, all["original_file_path"].text()).into(),
            "empty" => node.is_empty().into(),
            "depends_on_nodes" => py::list(all["depends_on"]["nodes"].items().iter().map(py::from_json)),
            "depends_on_macros" => py::list(all["depends_on"]["macros"].items().iter().map(py::from_json)),
            "is_ephemeral" | "is_ephemeral_model" => node.is_ephemeral().into(),
            "is_external_node" => false.into(),
            "is_refable" => node.kind.is_refable().into(),
            "is_relational" => node.is_relational(project.parse_flags.store_failures).into(),
            "is_versioned" => node.version().is_some().into(),
            "is_latest_version" => node.version().is_some_and(|version| version.is_latest()).into(),
            "should_store_failures" => {
                (node.kind.is_test() && node.is_relational(project.parse_flags.store_failures)).into()
            }
            "get_materialization" => {
                let name = py::from_json(&node.config[Key::Materialized]);
                py::function(move |_, _| Ok(name.clone()))
            }
            "compiled" if node.kind != ResourceType::Seed => (all["compiled"] == true).into(),
            "compiled_code" if node.kind != ResourceType::Seed => py::from_json(&all["compiled_code"]),
            _ => return all.get(name).map(py::from_json).or_else(|| unsupported::NODE.dataclass_member(name)),
        })
    };
    Record::new("Node", attribute).into()
}

fn config_object(node: &Arc<Node>) -> Value {
    let all = Arc::new(node.config.to_json());
    let keys = all.as_object().into_iter().flatten().map(|(key, _)| key.replace('-', "_").into()).collect();
    let node = node.clone();
    let attribute = move |name: &str| {
        let getter = |from: Json, is_microbatch: bool| {
            py::function(move |_, args| {
                let args = Args::bind("get(key, default)", args)?;
                let key = args.text("key")?;
                let found = from.get(&key).or_else(|| from.get(key.replace('_', "-")));
                Ok(found.map_or_else(|| args.value("default"), |found| config_value(&key, found, is_microbatch)))
            })
        };
        Some(match name {
            "get" => getter(Json::clone(&all), node.is_microbatch()),
            "meta_get" => getter(all["meta"].clone(), false),
            "to_dict" => to_dict(all.clone()),
            "extra" => {
                let defaults = Config::empty(node.kind).to_json();
                let own = all.as_object().into_iter().flatten().filter(|(key, _)| defaults.get(key).is_none());
                py::dict(own.map(|(key, value)| (key.as_str(), py::from_json(value))))
            }
            _ => {
                let found = node.config.by_name(name).map(|found| config_value(name, found, node.is_microbatch()));
                // Jinja falls back on `config[name]`, which is none for any other name.
                found.or_else(|| unsupported::NODE_CONFIG.dataclass_member(name)).unwrap_or(Value::from(()))
            }
        })
    };
    Record::new("NodeConfig", attribute).with_keys(keys).into()
}

/// One part of `graph`, such as `graph.nodes`. As in dbt, it cannot be changed.
struct GraphSection {
    nodes: Arc<LiveNodes>,
    ids: IndexMap<Arc<str>, NodeId>,
}

impl Object for GraphSection {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        Some(self.nodes.dictionary(*self.ids.get(key.as_str()?)?))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.ids.keys().cloned().map(Value::from).collect())
    }

    fn enumerator_len(self: &Arc<Self>) -> Option<usize> {
        Some(self.ids.len())
    }

    fn call_method(self: &Arc<Self>, _: &mut State, method: &str, args: &[Value]) -> Result<Value, Error> {
        match (method, args) {
            ("get", [key, default @ ..]) => Ok(self.get_value(key).or(default.first().cloned()).into()),
            ("values", []) => Ok(py::list(self.ids.values().map(|id| self.nodes.dictionary(*id)))),
            _ => Err(ErrorKind::UnknownMethod.into()),
        }
    }
}

impl fmt::Debug for GraphSection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("<FlatGraphMapping object>")
    }
}
