//! The parts of a project that can be left out if only one of its nodes matters.

use std::collections::BTreeSet;

use dabble_base::files::{File, Files, split_extension};
use dabble_base::json::Json;
use dabble_base::yaml::{self, Yaml};
use dabble_engine::manifest::{Detail, Direction, Manifest, Node, ResourceType};
use dabble_engine::materialize::BUILT_INS;
use dabble_engine::project::{Listing, PROJECT_FILES};

use super::strike::words;

/// This lists what to drop, and not what to keep, so that it also applies to earlier versions of the files.
pub struct Unneeded {
    pub paths: Vec<String>,
    /// Entries of property files, such as `models.orders` or `sources.raw.orders`.
    pub entries: Vec<String>,
}

impl Unneeded {
    /// All but the node, its ancestors, the project's hooks, and the macros and docs blocks that those name.
    pub fn by(unique_id: &str, manifest: &Manifest, files: &Files) -> Option<Self> {
        let chosen = manifest.nodes.iter().position(|node| &*node.unique_id == unique_id)?;
        let hooks = (0..manifest.nodes.len()).filter(|id| manifest.nodes[*id].kind == ResourceType::Operation);
        let starts: Vec<_> = hooks.chain([chosen]).collect();
        let needed_entries: BTreeSet<String> =
            with_ancestors(&starts, manifest).into_iter().filter_map(entry_of).collect();
        let all_entries = manifest.nodes.iter().chain(&manifest.disabled).filter_map(|node| entry_of(node));
        let entries = all_entries.filter(|entry| !needed_entries.contains(entry)).collect();

        // The files that dbt does not list are left for the review, which sends those that SQL reads and no others.
        let needed = needed_paths(&starts, [], manifest, files);
        let listing = Listing::new(files, &manifest.project.packages);
        let paths = listing.iter().map(|listed| &*listed.file.path).filter(|path| !needed.contains(path));
        Some(Self { paths: paths.map(String::from).collect(), entries })
    }
}

fn with_ancestors<'a>(starts: &[usize], manifest: &'a Manifest) -> Vec<&'a Node> {
    let mut ids = manifest.graph.reach(starts.iter().copied(), Direction::Parents, None);
    ids.extend(starts.iter().copied());
    ids.ones().map(|id| &*manifest.nodes[id]).collect()
}

/// The files of these nodes and their ancestors, and of the macros and docs blocks that those or the `texts` name.
pub(super) fn needed_paths<'a>(
    starts: &[usize],
    texts: impl IntoIterator<Item = &'a str>,
    manifest: &'a Manifest,
    files: &'a Files,
) -> BTreeSet<&'a str> {
    let nodes = with_ancestors(starts, manifest);
    let mut paths: BTreeSet<&str> = nodes.iter().map(|node| &*node.file.path).collect();
    paths.extend(nodes.iter().filter_map(|node| Some(&*node.patch.as_ref()?.at.file)));
    paths.extend(manifest.groups.iter().map(|group| &*group.file));
    paths.extend(files.iter().filter(|file| is_setting(file, manifest)).map(|file| &*file.path));
    if nodes.iter().any(|node| node.kind == ResourceType::UnitTest) {
        paths.extend(manifest.fixtures.values().map(|file| &*file.path));
    }
    add_mentioned(&mut paths, texts.into_iter().collect(), manifest, files);
    paths
}

/// dbt_project.yml, and the files beside it that dbt reads.
fn is_setting(file: &File, manifest: &Manifest) -> bool {
    manifest
        .project
        .packages
        .iter()
        .any(|package| file.path.strip_prefix(&package.folder).is_some_and(|name| PROJECT_FILES.contains(&name)))
}

/// Macros are found by searching the text, and not from parsing, because a macro may be called only when the node runs.
fn add_mentioned<'a>(
    paths: &mut BTreeSet<&'a str>,
    mut unread: Vec<&'a str>,
    manifest: &'a Manifest,
    files: &'a Files,
) {
    let project = &manifest.project;
    let mut definitions: Vec<(&str, &str)> =
        project.docs.iter().map(|((_, name), doc)| (&**name, &*doc.at.file)).collect();
    for definition in project.macros.iter() {
        // `duckdb__x` implements `x`, and `test_x` is used as `x`.
        let name = definition.name.rsplit("__").next().unwrap_or_default();
        let overrides = definition.package == project.root().name && BUILT_INS.contains(name);
        if overrides || name.starts_with("materialization_") {
            paths.insert(&definition.file.path);
        }
        let strategy = name.strip_prefix("snapshot_").and_then(|rest| rest.strip_suffix("_strategy"));
        let incremental = name.strip_prefix("get_incremental_").and_then(|rest| rest.strip_suffix("_sql"));
        let names = [Some(name), name.strip_prefix("test_"), strategy, incremental];
        definitions.extend(names.into_iter().flatten().map(|name| (name, &*definition.file.path)));
    }
    let text_of = |path: &str| files.text(path).map(|text| &**text);
    unread.extend(paths.iter().filter(|path| split_extension(path).1 != "csv").filter_map(|path| text_of(path)));
    while let Some(text) = unread.pop() {
        let said: BTreeSet<&str> = words(text).map(|(_, word)| word).collect();
        let mentioned = definitions.iter().filter(|(name, file)| said.contains(name) && paths.insert(file));
        unread.extend(mentioned.filter_map(|(_, file)| text_of(file)));
    }
}

fn entry_of(node: &Node) -> Option<String> {
    let section = match (&node.detail, node.kind) {
        (Detail::Source(source), _) => return Some(format!("sources.{}.{}", source.source_name, node.name)),
        (_, ResourceType::Test | ResourceType::Operation) => return None,
        (_, ResourceType::Analysis) => "analyses".into(),
        (_, ResourceType::SavedQuery) => "saved_queries".into(),
        (_, kind) => format!("{kind}s"),
    };
    Some(format!("{section}.{}", node.name))
}

/// A property file without these entries, or `None` if it has none of them. Its comments do not survive.
pub fn trim_properties(text: &str, entries: &[String]) -> Option<String> {
    let original = Yaml::from_argument(text).ok()?.to_json();
    let mut trimmed = original.clone();
    let drop_from = |list: &mut Json, prefix: &str| {
        if let Some(items) = list.as_array_mut() {
            items.retain(|item| !entries.contains(&format!("{prefix}.{}", item["name"].as_str().unwrap_or_default())));
        }
    };
    for (section, list) in trimmed.as_object_mut()? {
        drop_from(list, section);
        for source in list.as_array_mut().into_iter().flatten().filter(|_| section == "sources") {
            let prefix = format!("sources.{}", source["name"].as_str().unwrap_or_default());
            if let Some(tables) = source.get_mut("tables") {
                drop_from(tables, &prefix);
            }
        }
    }
    (trimmed != original).then(|| yaml::write(&trimmed))
}
