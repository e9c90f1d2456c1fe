//! The layers in which a node's configs are set, and how a later layer is merged into an earlier one.

use dabble_base::json::{self, Json, JsonExt, Map};

use super::{Key, ResourceType};
use crate::manifest::Node;
use crate::project::{ConfigTree, Package, Project};

#[derive(Clone, Copy)]
pub(super) enum Merging {
    Replace,
    Append,
    /// Dictionaries merge by key.
    ByKey,
    /// Merges by key between `config()` calls, but a later layer replaces an earlier one.
    ByKeyWithinLayer,
    /// A privilege with a plus adds to its grantees, and one without replaces them.
    ByPrivilege,
}

/// The layers that apply to a node, weakest first. For a package's nodes, the root project's configs win.
pub fn layers<'a>(
    project: &'a Project,
    tree: fn(&Package) -> &ConfigTree,
    (kind, fqn): (ResourceType, &'a [String]),
    own: [&'a Map; 2],
) -> impl Iterator<Item = &'a Map> {
    let section = section_of(project, kind);
    let package = project.package(&fqn[0]);
    let root = project.root();
    let from_root = (package.name != root.name).then(|| tree(root).along(section, fqn));
    tree(package).along(section, fqn).chain(own).chain(from_root.into_iter().flatten())
}

/// The section of dbt_project.yml that configures a kind of node.
pub(super) fn section_of(project: &Project, kind: ResourceType) -> &'static str {
    let follows_models =
        kind == ResourceType::Analysis && project.flag("require_corrected_analysis_fqns") != Some(true);
    if follows_models { "models" } else { kind.section() }
}

/// Whether the node is enabled before its entry in a properties file is read, which decides whether dbt finds it.
pub fn is_enabled_without_patch(project: &Project, node: &Node) -> bool {
    let none = Map::new();
    let layers = layers(project, |package| &package.configs, (node.kind, &node.fqn), [&none, &node.inline_config]);
    layers.filter_map(|layer| layer.get(Key::Enabled.name())).last() != Some(&Json::Bool(false))
}

/// Joins one setting to those of earlier `config()` calls.
pub fn merge(values: &mut Map, name: &str, value: &Json) {
    let (slot, merging) = slot(values, name, Key::named(name));
    merging.apply(slot, value);
}

/// Layers join as `config()` calls do, with a few exceptions.
pub(super) fn add_layer(values: &mut Map, kind: ResourceType, layer: &Map) {
    for (name, value) in layer {
        let key = Key::named(name);
        // Where a layer has both spellings of a hook, only `pre_hook` or `post_hook` counts.
        if key.is_some_and(|key| key.name() != name && layer.contains_key(key.name())) {
            continue;
        }
        let (slot, merging) = slot(values, name, key);
        match (merging, value) {
            _ if key == Some(Key::Tags) && kind == ResourceType::Source => *slot = value.items().into(),
            (Merging::ByKeyWithinLayer, _) => *slot = value.clone(),
            (Merging::ByPrivilege, Json::Object(grants)) => add_grants(slot, grants, "+"),
            _ => merging.apply(slot, value),
        }
    }
}

fn slot<'a>(values: &'a mut Map, name: &str, key: Option<Key>) -> (&'a mut Json, Merging) {
    let (name, merging) = key.map_or((name, Merging::Replace), |key| (key.stored_name(), key.schema().merging));
    (values.entry(name).or_insert(Json::Null), merging)
}

impl Merging {
    fn apply(self, slot: &mut Json, value: &Json) {
        match (self, value) {
            (Self::Append, _) => *slot = appended(slot, value),
            (Self::ByKey | Self::ByKeyWithinLayer, Json::Object(_)) => json::extend(slot, value.clone()),
            // The plus is kept, because it is needed when these grants are merged with the inherited ones.
            (Self::ByPrivilege, Json::Object(grants)) => add_grants(slot, grants, ""),
            _ => *slot = value.clone(),
        }
    }
}

/// A null is added as an item, so an empty `+tags:` gives the tag None.
fn appended(list: &Json, more: &Json) -> Json {
    [list.items(), more.as_array().map_or(std::slice::from_ref(more), Vec::as_slice)].concat().into()
}

fn add_grants(slot: &mut Json, grants: &Map, dropped_prefix: &str) {
    let mut merged = json::object(slot.take());
    for (privilege, grantees) in grants {
        let name = privilege.strip_prefix(dropped_prefix).unwrap_or(privilege);
        let kept = merged.get(name).filter(|_| privilege.starts_with('+')).unwrap_or(&Json::Null);
        merged.insert(name.into(), appended(kept, grantees));
    }
    *slot = merged.into();
}
