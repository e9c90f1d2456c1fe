//! The manifest in the form that dbt gives it, for manifest.json, for `graph` and `model` in Jinja, and for `state:`.

mod node;
mod semantic;

use dabble_base::files::{file_name, split_extension};
use dabble_base::json::{Json, Map};
use serde_json::json;

pub(crate) use self::node::node_json;
use self::semantic::owner_json;
use super::{Manifest, Node, ResourceType};
use crate::adapter_type::AdapterType;
use crate::project::Project;
use crate::project::macros::MacroDefinition;

pub const SECTIONS: [&str; 8] =
    ["nodes", "sources", "exposures", "metrics", "semantic_models", "saved_queries", "unit_tests", "functions"];

pub fn section_of(node: &Node) -> &'static str {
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
    graph["groups"] = groups_json(manifest);
    graph
}

pub fn groups_json(manifest: &Manifest) -> Json {
    (manifest.groups.iter())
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
        .collect()
}

/// The project's macros that a macro's text names, as a call or for dispatch.
pub fn macro_dependencies(project: &Project, definition: &MacroDefinition) -> Vec<String> {
    let macros = &project.macros;
    let source = definition.source();
    let words = source.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '.'));
    let called = words.filter(|word| !word.is_empty()).filter_map(|word| {
        let after = &source[word.as_ptr() as usize - source.as_ptr() as usize + word.len()..];
        match word.split_once('.') {
            Some((package, name)) => macros.get(package, name),
            None if after.starts_with(['\'', '"']) => AdapterType::of(project.target.dialect)
                .implementations(word)
                .find_map(|name| macros.visible(&definition.package, &name)),
            None => macros.visible(&definition.package, word).filter(|_| after.trim_start().starts_with('(')),
        }
    });
    let ids: indexmap::IndexSet<_> =
        called.filter(|other| !std::ptr::eq(&***other, definition)).map(|other| other.unique_id()).collect();
    ids.into_iter().collect()
}

/// Where a node's SQL goes below `target_path`; `stage` is `compiled` or `run`. Each batch gets a file of its own.
pub fn sql_path(manifest: &Manifest, node: &Node, target_path: &str, stage: &str, batch: Option<&str>) -> String {
    let original = manifest.original_path(node);
    let mut path = [target_path, stage, "/", &node.package, "/", original].concat();
    if node.unit_test().is_some() {
        path.extend(["/", original.rsplit_once('/').map_or("", |(folder, _)| folder), "/", &node.name, ".sql"]);
    } else if node.kind == ResourceType::Snapshot {
        path.extend(["/", &node.name, ".sql"]);
    } else if file_name(&node.path) != file_name(original) {
        path.extend(["/", &node.path]);
    }
    match (batch, split_extension(&path)) {
        (Some(batch), (stem, extension)) => format!("{stem}/{}_{batch}.{extension}", file_name(stem)),
        (None, _) => path,
    }
}
