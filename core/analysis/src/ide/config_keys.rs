//! The configs that the editor offers and describes, and its warning about a misspelt one.

use dabble_base::diagnostic::{Code, Diagnostic, Location, nearest};
use dabble_base::files::Files;
use dabble_engine::manifest::ResourceType::{self, *};
use dabble_engine::manifest::{Manifest, Node, config};
use rustc_hash::FxHashSet;

use super::tags::is_word;

pub struct ConfigKey {
    pub name: &'static str,
    pub kinds: &'static [ResourceType],
    pub values: Values,
    pub about: &'static str,
}

#[derive(Clone, Copy)]
pub enum Values {
    Any,
    Switch,
    /// Words with spaces between them.
    OneOf(&'static str),
    Column,
    Tag,
}

const fn key(name: &'static str, kinds: &'static [ResourceType], values: Values, about: &'static str) -> ConfigKey {
    ConfigKey { name, kinds, values, about }
}

const ALL: &[ResourceType] = &[Model, Seed, Snapshot, Source, Test, UnitTest, Analysis, Exposure];
const BUILT: &[ResourceType] = &[Model, Seed, Snapshot];
const PLACED: &[ResourceType] = &[Model, Seed, Snapshot, Test];

#[rustfmt::skip]
pub static CONFIG_KEYS: &[ConfigKey] = {
    use Values::*;
    &[
        key("materialized", &[Model], OneOf("view table incremental ephemeral"), "How the model is built"),
        key("enabled", ALL, Switch, "Whether it is part of the project at all"),
        key("tags", ALL, Tag, "Labels to select it by, as in --select tag:nightly"),
        key("meta", ALL, Any, "Keys and values of your own"),
        key("schema", PLACED, Any, "What generate_schema_name adds to the target's schema"),
        key("database", PLACED, Any, "The database to build in"),
        key("alias", PLACED, Any, "The relation's name, in place of the node's"),
        key("group", PLACED, Any, "The group that it belongs to"),
        key("access", &[Model], OneOf("private protected public"), "Who may ref it"),
        key("event_time", &[Model, Seed, Snapshot, Source], Column, "The column on which --sample and microbatch filter it for its readers"),
        key("unique_key", &[Model, Snapshot], Column, "The columns that tell one row from another"),
        key("incremental_strategy", &[Model], OneOf("append delete+insert merge microbatch"), "How new rows join the old ones"),
        key("incremental_predicates", &[Model], Any, "Conditions that limit which old rows are matched"),
        key("on_schema_change", &[Model], OneOf("ignore fail append_new_columns sync_all_columns"), "What an incremental run does when the columns change"),
        key("merge_update_columns", &[Model], Column, "The only columns that a merge updates"),
        key("merge_exclude_columns", &[Model], Column, "The columns that a merge leaves as they are"),
        key("batch_size", &[Model], OneOf("hour day month year"), "The length of one microbatch"),
        key("begin", &[Model], Any, "The date of the first microbatch"),
        key("lookback", &[Model], Any, "How many earlier microbatches each run does again"),
        key("full_refresh", &[Model, Seed], Switch, "Always or never rebuild, whatever --full-refresh says"),
        key("on_error", &[Model], OneOf("skip_children continue"), "Whether its children run when it fails"),
        key("contract", &[Model], Any, "With enforced: true, the columns must be those in its YAML"),
        key("indexes", &[Model], Any, "Indexes to create on the table"),
        key("sql_header", &[Model, Snapshot], Any, "SQL to run just before it is created"),
        key("pre_hook", BUILT, Any, "SQL to run before it is built"),
        key("post_hook", BUILT, Any, "SQL to run after it is built"),
        key("persist_docs", BUILT, Any, "Whether descriptions become comments on the relation and its columns"),
        key("grants", BUILT, Any, "Privileges on the relation"),
        key("docs", BUILT, Any, "How dbt's documentation site shows it"),
        key("column_types", &[Seed], Any, "A type for each column that should not be inferred"),
        key("quote_columns", &[Seed], Switch, "Whether column names are quoted"),
        key("delimiter", &[Seed], Any, "What separates the fields"),
        key("strategy", &[Snapshot], OneOf("timestamp check"), "How a changed row is noticed"),
        key("updated_at", &[Snapshot], Column, "The column that says when a row last changed"),
        key("check_cols", &[Snapshot], Column, "The columns that the check strategy compares, or 'all'"),
        key("hard_deletes", &[Snapshot], OneOf("ignore invalidate new_record"), "What becomes of a row that has left the source"),
        key("invalidate_hard_deletes", &[Snapshot], Switch, "An older form of hard_deletes: invalidate"),
        key("dbt_valid_to_current", &[Snapshot], Any, "SQL for a current row's dbt_valid_to, in place of NULL"),
        key("snapshot_meta_column_names", &[Snapshot], Any, "Other names for dbt_valid_from and its kin"),
        key("target_schema", &[Snapshot], Any, "One schema for every target"),
        key("target_database", &[Snapshot], Any, "One database for every target"),
        key("severity", &[Test], OneOf("error warn"), "Whether failing rows fail the run"),
        key("where", &[Test], Any, "A condition on the rows to test"),
        key("limit", &[Test], Any, "The most failing rows to return"),
        key("error_if", &[Test], Any, "How many failures make an error, as in \">10\""),
        key("warn_if", &[Test], Any, "How many failures make a warning"),
        key("fail_calc", &[Test], Any, "The SQL that counts failures"),
        key("store_failures", &[Test], Switch, "Keep the failing rows in the warehouse"),
        key("store_failures_as", &[Test], OneOf("table view ephemeral"), "The form in which failing rows are kept"),
        key("loaded_at_field", &[Source], Column, "The column that freshness is measured on"),
        key("loaded_at_query", &[Source], Any, "A query for when it was last loaded"),
        key("freshness", &[Source], Any, "How old it may get: warn_after and error_after"),
    ]
};

pub fn keys_of(kind: ResourceType) -> impl Iterator<Item = &'static ConfigKey> {
    CONFIG_KEYS.iter().filter(move |key| key.kinds.contains(&kind))
}

/// dbt takes any key for a config, so a slip in one does nothing and says nothing.
pub fn misspelt(manifest: &Manifest, files: &Files) -> Vec<Diagnostic> {
    let mut seen = FxHashSet::default();
    let mut found = Vec::new();
    let own =
        manifest.nodes.iter().chain(&manifest.disabled).filter(|node| node.package == manifest.project.root().name);
    for node in own {
        for typed in node.config.keys().filter(|key| !config::defaults(node.kind).contains_key(*key)) {
            let Some(meant) = meant_by(typed, node.kind) else { continue };
            let Some(at) = place_of_key(manifest, files, node, typed) else { continue };
            if seen.insert((at.file.clone(), at.range.start)) {
                let message = format!("`{typed}` is not one of dbt's configs, so it has no effect");
                found.push(Diagnostic::advice(Code::MisspeltConfig, message).correct(at, meant));
            }
        }
    }
    found
}

fn meant_by(typed: &str, kind: ResourceType) -> Option<&'static str> {
    if CONFIG_KEYS.iter().any(|key| key.name == typed) {
        return None;
    }
    let spelling = if typed.starts_with("materiali") && typed.ends_with("ation") { "materialized" } else { typed };
    // Other warehouses have configs of their own, some of which are only a little further from dbt's.
    nearest(spelling, keys_of(kind).map(|key| key.name)).filter(|near| strsim::osa_distance(near, spelling) <= 2)
}

fn place_of_key(manifest: &Manifest, files: &Files, node: &Node, key: &str) -> Option<Location> {
    let (file, start) = match &node.patch {
        _ if node.inline_config.contains_key(key) => (&node.at.file, node.at.range.start),
        Some(patch) if patch.config.contains_key(key) => (&patch.at.file, patch.at.range.start),
        _ => (&manifest.project.root().file.path, 0),
    };
    let text = files.text(file)?;
    let is_key = |index: &usize| {
        let after = text[index + key.len()..].trim_start_matches(['\'', '"', ' ']);
        !text[..*index].ends_with(is_word) && after.starts_with([':', '='])
    };
    let places = text.match_indices(key).map(|(index, _)| index).filter(is_key);
    let index = places.min_by_key(|index| (*index < start, index.abs_diff(start)))?;
    Some(Location { file: file.clone(), range: index..index + key.len() })
}
