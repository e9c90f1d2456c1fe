//! The editor's warning about a config whose name is misspelt.

use dabble_base::diagnostic::{Code, Diagnostic, Location, nearest};
use dabble_base::files::Files;
use dabble_engine::manifest::config::Key;
use dabble_engine::manifest::{Manifest, Node, ResourceType};
use rustc_hash::FxHashSet;

use crate::tags::is_word;

/// dbt takes any key for a config, so a slip in one does nothing and says nothing.
pub fn misspelt(manifest: &Manifest, files: &Files) -> Vec<Diagnostic> {
    let mut seen = FxHashSet::default();
    let mut found = Vec::new();
    let own =
        manifest.nodes.iter().chain(&manifest.disabled).filter(|node| node.package == manifest.project.root().name);
    for node in own {
        for typed in node.config.names().filter(|name| Key::named(name).is_none()) {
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
    let spelling = if typed.starts_with("materiali") && typed.ends_with("ation") { "materialized" } else { typed };
    // Other warehouses have configs of their own, some of which are only a little further from dbt's.
    nearest(spelling, Key::offered_for(kind).map(Key::name)).filter(|near| strsim::osa_distance(near, spelling) <= 2)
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
