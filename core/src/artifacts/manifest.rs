//! manifest.json, and `graph` in Jinja.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::semantic::owner_json;
use super::{Metadata, node_json};
use crate::compile::Compiled;
use crate::context::builtins::BUILT_INS;
use crate::json::{self, Json, JsonExt, Map, json};
use crate::manifest::{Direction, Manifest, Node, NodeId, ResourceType};
use crate::order::Order;
use crate::project::macros::{MacroDefinition, Macros};

const SECTIONS: [&str; 8] =
    ["nodes", "sources", "exposures", "metrics", "semantic_models", "saved_queries", "unit_tests", "functions"];

pub struct ManifestRecord {
    pub metadata: Metadata,
    pub manifest: Arc<Manifest>,
    pub compiled: FxHashMap<NodeId, Arc<Compiled>>,
}

fn section_of(node: &Node) -> &'static str {
    if node.kind.is_executable() { "nodes" } else { node.kind.section() }
}

/// What a saved manifest says of the node with the same id.
pub fn saved_node<'a>(saved: &'a Json, node: &Node) -> Option<&'a Json> {
    saved[section_of(node)].get(&*node.unique_id)
}

pub fn graph_json(manifest: &Manifest) -> Json {
    let mut graph: Json = SECTIONS.into_iter().map(|section| (section, Map::new())).collect();
    for (id, node) in manifest.nodes.iter().enumerate().filter(|(_, node)| node.kind != ResourceType::SqlOperation) {
        graph[section_of(node)][&*node.unique_id] = node_json(&manifest.project, node, Some((manifest, id)));
    }
    graph["groups"] = (manifest.groups.iter())
        .map(|group| {
            let unique_id = format!("group.{}.{}", group.package, group.name);
            let all = json!({
                "name": group.name, "resource_type": "group", "package_name": &*group.package, "path": group.path,
                "original_file_path": manifest.project.package(&group.package).own_path(&group.file),
                "unique_id": unique_id, "owner": owner_json(&group.properties["owner"]),
                "description": group.properties["description"],
            });
            (unique_id, all)
        })
        .collect();
    graph
}

/// The project's macros that a macro's text names, as a call or for dispatch.
pub fn macro_dependencies(macros: &Macros, definition: &MacroDefinition) -> Vec<String> {
    let source = definition.source();
    let words = source.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '.'));
    let called = words.filter(|word| !word.is_empty()).filter_map(|word| {
        let after = &source[word.as_ptr() as usize - source.as_ptr() as usize + word.len()..];
        match word.split_once('.') {
            Some((package, name)) => macros.get(package, name),
            None if after.starts_with(['\'', '"']) => ["duckdb__", "default__"]
                .iter()
                .find_map(|prefix| macros.visible(&definition.package, &[prefix, word].concat())),
            None => macros.visible(&definition.package, word).filter(|_| after.trim_start().starts_with('(')),
        }
    });
    let ids: indexmap::IndexSet<_> =
        called.filter(|other| !std::ptr::eq(&***other, definition)).map(|other| other.unique_id()).collect();
    ids.into_iter().collect()
}

impl ManifestRecord {
    pub(super) fn to_json(&self) -> Json {
        let (manifest, project) = (&*self.manifest, &self.manifest.project);
        let mut metadata = self.metadata.to_json("manifest/v12");
        let name = &*project.root().name;
        json::extend(
            &mut metadata,
            json!({"project_name": name, "project_id": dabble_jinja::md5_hex(name), "adapter_type": "duckdb"}),
        );
        let mut all = json!({"metadata": metadata});
        json::extend(&mut all, graph_json(manifest));
        for (id, compiled) in &self.compiled {
            let Some(node) =
                all["nodes"].get_mut(&*manifest.nodes[*id].unique_id).filter(|node| node["resource_type"] != "seed")
            else {
                continue;
            };
            let path = super::sql_path(manifest, &manifest.nodes[*id], &self.metadata.target_path, "compiled", None);
            let compiled = json!({
                "compiled": true, "compiled_code": &*compiled.sql, "compiled_path": path,
                "extra_ctes_injected": true, "extra_ctes": [],
            });
            json::extend(node, compiled);
        }
        let mut disabled = json!({});
        for node in &manifest.disabled {
            let slot = &mut disabled[&*node.unique_id];
            *slot = [slot.items(), &[node_json(project, node, None)]].concat().into();
        }
        let groups = manifest.groups.iter().map(|group| {
            let members = manifest.nodes.iter().filter(|node| manifest.group_of(node) == Some(&group.name));
            (group.name.clone(), members.map(|node| &*node.unique_id).collect())
        });
        let selectors = project.selectors.iter().flat_map(|(_, yaml)| yaml.get("selectors").items());
        let selectors = selectors.map(|entry| (entry.get("name").text().unwrap_or_default(), entry.to_json()));
        all["macros"] = self.macros();
        all["docs"] = self.docs();
        all["selectors"] = selectors.collect::<Map>().into();
        all["disabled"] = disabled;
        all["parent_map"] = self.neighbours(Direction::Parents);
        all["child_map"] = self.neighbours(Direction::Children);
        all["group_map"] = groups.collect::<Map>().into();
        all
    }

    fn neighbours(&self, direction: Direction) -> Json {
        let nodes = &self.manifest.nodes;
        let entry = |(id, node): (NodeId, &Arc<Node>)| {
            let mut ids: Vec<&str> =
                self.manifest.graph.neighbours(id, direction).map(|other| &*nodes[other].unique_id).collect();
            ids.order_by(Ord::cmp);
            (node.unique_id.to_string(), Json::from(ids))
        };
        nodes.iter().enumerate().map(entry).collect()
    }

    /// Built-in macros are listed without their text, since `depends_on` may name them.
    fn macros(&self) -> Json {
        let project = &self.manifest.project;
        let entry = |package: &str, name: &str, path: &str, sql: &str, called: Vec<String>| {
            let unique_id = format!("macro.{package}.{name}");
            let patch =
                self.manifest.macro_patches.iter().find(|patch| *patch.package == *package && patch.name == name);
            let argument = |argument: &crate::yaml::Yaml| {
                json::fill(json!({"name": "", "type": null, "description": ""}), &argument.to_json())
            };
            let arguments = patch.iter().flat_map(|patch| patch.entry.get("arguments").items());
            let all = json!({
                "name": name, "resource_type": "macro", "package_name": package, "path": path,
                "original_file_path": path, "unique_id": unique_id, "macro_sql": sql, "depends_on": {"macros": called},
                "description": patch.and_then(|patch| patch.description.text()).unwrap_or_default(),
                "arguments": arguments.map(argument).collect::<Json>(),
            });
            (unique_id, all)
        };
        let own = project.macros.iter().map(|own| {
            entry(
                &own.package,
                &own.name,
                project.package(&own.package).own_path(&own.file.path),
                own.source(),
                macro_dependencies(&project.macros, own),
            )
        });
        own.chain(BUILT_INS.keys().map(|name| entry("dbt", name, "", "", Vec::new()))).collect()
    }

    fn docs(&self) -> Json {
        let project = &self.manifest.project;
        let entries = project.docs.iter().map(|((package, name), doc)| {
            let (unique_id, path) = (format!("doc.{package}.{name}"), project.package(package).own_path(&doc.at.file));
            let relative = path.split_once('/').map_or(path, |(_, rest)| rest);
            let all = json!({
                "name": name, "resource_type": "doc", "package_name": &**package, "path": relative,
                "original_file_path": path, "unique_id": unique_id, "block_contents": doc.text,
            });
            (unique_id, all)
        });
        entries.collect()
    }
}
