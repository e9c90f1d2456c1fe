//! The editor's warning about a config whose name is misspelt.

use dabble_base::diagnostic::{Code, ConfigClue, Diagnostic, nearest};
use dabble_base::files::Files;
use dabble_engine::manifest::config::{self, ConfigPlace, Key};
use dabble_engine::manifest::{Manifest, ResourceType};
use rustc_hash::FxHashSet;

/// dbt accepts any key as a config, so a misspelt key has no effect and gives no warning.
pub fn misspelt(manifest: &Manifest, files: &Files) -> Vec<Diagnostic> {
    let mut seen = FxHashSet::default();
    let mut found = Vec::new();
    let own =
        manifest.nodes.iter().chain(&manifest.disabled).filter(|node| node.package == manifest.project.root().name);
    for node in own {
        for typed in node.config.names().filter(|name| Key::named(name).is_none()) {
            let Some(meant) = meant_by(typed, node.kind) else { continue };
            let place = config::place_of(&manifest.project, files, node, &ConfigClue::Name(typed.into()));
            let Some(ConfigPlace { key: at, .. }) = place else { continue };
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
    // Other warehouses have their own configs, and some have names close to dbt's. So only very close names are
    // reported.
    nearest(spelling, Key::offered_for(kind).map(Key::name)).filter(|near| strsim::osa_distance(near, spelling) <= 2)
}
