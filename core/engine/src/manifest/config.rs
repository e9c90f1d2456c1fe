//! A node's config: how the layers merge, what the defaults are, and which values dbt accepts.

use std::ops::Index;
use std::sync::LazyLock;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{self, Json, JsonExt, Map};
use rustc_hash::FxHashMap;
use serde_json::json;

use super::{Node, ResourceType};
use crate::project::{Package, Project};

/// Holds only what was set. Configs are open-ended in dbt, so they stay a map; indexing applies the defaults.
#[derive(Clone, PartialEq)]
pub struct Config {
    kind: ResourceType,
    values: Map,
}

pub struct Hook {
    pub sql: String,
    pub in_transaction: bool,
}

pub const PRE_HOOK: &str = "pre-hook";
pub const POST_HOOK: &str = "post-hook";

/// The layers that apply to a node, weakest first. The root project has the last word on a package's nodes.
pub fn layers<'a>(
    project: &'a Project,
    tree: fn(&Package) -> &crate::project::ConfigTree,
    (kind, fqn): (ResourceType, &'a [String]),
    own: [&'a Map; 2],
) -> impl Iterator<Item = &'a Map> {
    let follows_models =
        kind == ResourceType::Analysis && project.flag("require_corrected_analysis_fqns") != Some(true);
    let section = if follows_models { "models" } else { kind.section() };
    let (package, root) = (project.package(&fqn[0]), project.root());
    let from_root = (package.name != root.name).then(|| tree(root).along(section, fqn));
    tree(package).along(section, fqn).chain(own).chain(from_root.into_iter().flatten())
}

/// Whether the node is enabled before its entry in a properties file is read, which decides whether dbt finds it.
pub fn is_enabled_without_patch(project: &Project, node: &Node) -> bool {
    let none = Map::new();
    let layers = layers(project, |package| &package.configs, (node.kind, &node.fqn), [&none, &node.inline_config]);
    layers.filter_map(|layer| layer.get("enabled")).last() != Some(&Json::Bool(false))
}

impl Config {
    pub fn empty(kind: ResourceType) -> Self {
        Self { kind, values: Map::new() }
    }

    /// `own` is the node's YAML config, then its `config()` calls.
    pub fn resolve(project: &Project, kind: ResourceType, fqn: &[String], own: [&Map; 2]) -> Result<Self> {
        let mut config = Self::empty(kind);
        for layer in layers(project, |package| &package.configs, (kind, fqn), own) {
            for (key, value) in layer {
                match (key.as_str(), value) {
                    ("tags", _) if kind == ResourceType::Source => config.set(key, value.items()),
                    ("snapshot_meta_column_names", _) => config.set(key, value.clone()),
                    ("grants", Json::Object(grants)) => {
                        add_grants(config.values.entry(key).or_insert(Json::Null), grants, "+")
                    }
                    (PRE_HOOK | POST_HOOK, _) if layer.contains_key(&key.replace('-', "_")) => {}
                    _ => merge(&mut config.values, key, value),
                }
            }
        }
        // dbt lays the final config, less its nones, over the project's, so `none` cannot undo a folder's setting.
        // It has by then named the relation, and checked the settings that cannot be none.
        let falls_back = |key: &&String| {
            config.values.get(*key).is_some_and(Json::is_null)
                && kind.is_executable()
                && defaults(kind)
                    .get(*key)
                    .is_some_and(|default| default.is_null() || matches!(key.as_str(), "on_schema_change" | "lookback"))
                && !matches!(key.as_str(), "database" | "schema" | "alias")
        };
        for key in own.into_iter().flat_map(Map::keys).filter(falls_back).collect::<Vec<_>>() {
            let inherited = Self::resolve(project, kind, fqn, [&Map::new(), &Map::new()])?;
            config.set(key, inherited[key.as_str()].clone());
        }
        config.settle()?;
        Ok(config)
    }

    pub fn get(&self, key: &str) -> Option<&Json> {
        let key = canonical(key);
        self.given(key).or_else(|| DEFAULTS[self.kind as usize].1.get(key))
    }

    /// Few keys are set, and looking through them is quicker than the map's hashing.
    fn given(&self, key: &str) -> Option<&Json> {
        self.values.iter().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    /// The keys that were set.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    pub fn set(&mut self, key: &str, value: impl Into<Json>) {
        self.values.insert(key.into(), value.into());
    }

    pub fn enabled(&self) -> bool {
        self.given("enabled") != Some(&Json::Bool(false))
    }

    pub fn materialized(&self) -> &str {
        self["materialized"].as_str().unwrap_or_default()
    }

    pub fn enforces_contract(&self) -> bool {
        self["contract"]["enforced"].truthy()
    }

    pub fn hooks(&self, key: &str) -> impl Iterator<Item = Hook> {
        let hooks = self.given(key).map_or(&[][..], JsonExt::items).iter();
        hooks.map(|hook| Hook { sql: hook["sql"].text(), in_transaction: hook["transaction"] != false })
    }

    pub fn has_hooks(&self) -> bool {
        self.hooks(PRE_HOOK).chain(self.hooks(POST_HOOK)).next().is_some()
    }

    pub fn to_json(&self) -> Json {
        let mut all = defaults(self.kind).clone();
        all.extend(self.values.clone());
        all.into()
    }

    /// Checks types, and gives each value its final form.
    fn settle(&mut self) -> Result<()> {
        let defaults = defaults(self.kind);
        for (key, value) in &mut self.values {
            let Some(default) = defaults.get(key) else { continue };
            let expected = match key.as_str() {
                "enabled" if !value.is_boolean() => "true or false",
                "full_refresh" | "store_failures" | "quote_columns" if !value.is_boolean() && !value.is_null() => {
                    "true or false"
                }
                "severity" if !["warn", "error"].contains(&value.text().to_lowercase().as_str()) => "warn or error",
                "access" if !["private", "protected", "public"].contains(&value.text().as_str()) => {
                    "private, protected or public"
                }
                "on_error" if !value.is_null() && *value != "continue" && *value != "skip_children" => {
                    "continue or skip_children"
                }
                "limit" if !value.is_null() && value.text().trim().parse::<i64>().is_err() => "a whole number",
                "materialized"
                    if self.kind != ResourceType::Model
                        && matches!(default.as_str(), Some("seed" | "test" | "snapshot"))
                        && value != default =>
                {
                    default.as_str().unwrap_or_default()
                }
                "on_configuration_change" if !["apply", "continue", "fail"].contains(&value.text().as_str()) => {
                    "apply, continue or fail"
                }
                "contract" if value.get("enforced").is_some_and(|enforced| !enforced.is_boolean()) => {
                    "a dictionary whose `enforced` is true or false"
                }
                PRE_HOOK | POST_HOOK
                    if !value.items().iter().all(|hook| hook.is_string() || hook.get("sql").is_some()) =>
                {
                    "SQL, a dictionary with `sql`, or a list of those"
                }
                "freshness" if self.kind == ResourceType::Source && value.is_object() => {
                    *value = json::fill(default.clone(), value);
                    continue;
                }
                "freshness" | "latest_version_pointer" => continue,
                _ if default.is_object() && !value.is_object() => "a dictionary",
                _ => {
                    normalise(key, value, default);
                    continue;
                }
            };
            let diagnostic = Diagnostic::error(
                Code::BadConfig,
                format!("The config `{key}` of a {} must be {expected}, not {value}", self.kind),
            );
            let is_text_for_bool = value.is_string() && expected == "true or false";
            return Err(if is_text_for_bool {
                diagnostic.hint("Drop the quotes, or in YAML end the expression with | as_bool.")
            } else {
                diagnostic
            });
        }
        if self.kind == ResourceType::Test {
            match (self["store_failures_as"].as_str(), self["store_failures"].as_bool()) {
                (Some(form), _) => self.set("store_failures", form != "ephemeral"),
                (None, Some(stores)) => self.set("store_failures_as", if stores { "table" } else { "ephemeral" }),
                (None, None) => {}
            }
        }
        let change = &self["on_schema_change"];
        if self.enforces_contract()
            && self.materialized() == "incremental"
            && change != "append_new_columns"
            && change != "fail"
        {
            let message = format!(
                "An incremental model with a contract needs on_schema_change set to 'append_new_columns' or 'fail', \
                 not {change}"
            );
            return Err(Diagnostic::error(Code::BadConfig, message));
        }
        Ok(())
    }
}

impl Index<&str> for Config {
    type Output = Json;

    fn index(&self, key: &str) -> &Json {
        self.get(key).unwrap_or(&Json::Null)
    }
}

fn canonical(key: &str) -> &str {
    match key {
        "pre_hook" => PRE_HOOK,
        "post_hook" => POST_HOOK,
        other => other,
    }
}

/// Joins `config()` calls: tags and hooks add up, a few dictionaries merge by key, and all else is replaced.
/// Layers merge in the same way, but for what `Config::resolve` singles out.
pub fn merge(values: &mut Map, key: &str, value: &Json) {
    let key = canonical(key);
    let slot = values.entry(key).or_insert(Json::Null);
    match (key, value) {
        ("tags" | "packages" | PRE_HOOK | POST_HOOK, _) => *slot = appended(slot, value),
        ("quoting" | "column_types" | "meta" | "docs" | "contract" | "snapshot_meta_column_names", Json::Object(_)) => {
            json::extend(slot, value.clone())
        }
        // The plus is kept for when these meet the inherited grants.
        ("grants", Json::Object(grants)) => add_grants(slot, grants, ""),
        _ => *slot = value.clone(),
    }
}

/// A none is added as an item, so an empty `+tags:` gives the tag None.
fn appended(list: &Json, more: &Json) -> Json {
    [list.items(), more.as_array().map_or(std::slice::from_ref(more), Vec::as_slice)].concat().into()
}

/// A privilege with a plus adds to its grantees, and one without replaces them.
fn add_grants(slot: &mut Json, grants: &Map, dropped_prefix: &str) {
    let mut merged = json::object(slot.take());
    for (privilege, grantees) in grants {
        let name = privilege.strip_prefix(dropped_prefix).unwrap_or(privilege);
        let kept = merged.get(name).filter(|_| privilege.starts_with('+')).unwrap_or(&Json::Null);
        merged.insert(name.into(), appended(kept, grantees));
    }
    *slot = merged.into();
}

fn normalise(key: &str, value: &mut Json, default: &Json) {
    match key {
        "tags" => *value = value.texts().into(),
        "limit" if value.is_string() => *value = value.text().trim().parse::<i64>().ok().into(),
        "alias"
        | "schema"
        | "database"
        | "group"
        | "where"
        | "target_schema"
        | "unique_key"
        | "incremental_strategy"
            if value.is_number() =>
        {
            *value = value.text().into()
        }
        "materialized" | "warn_if" | "error_if" | "fail_calc" => *value = value.text().into(),
        "docs" | "contract" | "snapshot_meta_column_names" => *value = json::fill(default.clone(), value),
        PRE_HOOK | POST_HOOK => {
            // before_begin() and its kin give a hook as JSON text.
            let full = |hook: &Json| {
                let given = hook.as_str().map_or(hook.clone(), |text| {
                    serde_json::from_str(text).ok().filter(Json::is_object).unwrap_or_else(|| json!({"sql": text}))
                });
                json::fill(json!({"sql": "", "transaction": true, "index": null}), &given)
            };
            *value = value.items().iter().map(full).collect();
        }
        _ => {}
    }
}

pub fn defaults(kind: ResourceType) -> &'static Map {
    &DEFAULTS[kind as usize].0
}

/// For each kind, in order and then under a quicker hash.
static DEFAULTS: LazyLock<Vec<(Map, FxHashMap<String, Json>)>> = LazyLock::new(|| {
    let groups: Json = serde_json::from_str(include_str!("config_defaults.json")).unwrap_or_default();
    let of_kind = |kind: ResourceType| {
        let shared: &[&str] = match kind {
            ResourceType::Test => &["executable"],
            kind if kind.is_executable() => &["executable", "buildable"],
            _ => &[],
        };
        let names = shared.iter().copied().chain([kind.into()]);
        let values: Map = names.flat_map(|group: &str| json::object(groups[group].clone())).collect();
        (values.clone(), values.into_iter().collect())
    };
    <ResourceType as strum::IntoEnumIterator>::iter().map(of_kind).collect()
});
