//! Tables and views whose node has been disabled, moved, renamed or deleted. dbt never drops one.

use std::collections::BTreeMap;

use dabble_base::diagnostic::{Code, Diagnostic, FixStep, Result};
use dabble_engine::command::Command;
use dabble_engine::manifest::Node;
use dabble_engine::relation::Relation;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::evidence::listed;
use crate::lenses::selection::leftovers::{Leftover, drops};
use crate::traps::Run;
use crate::wording::count;

pub fn check(run: &Run) -> Result<Vec<Diagnostic>> {
    let manifest = run.manifest;
    if !matches!(run.session.invocation.command, Command::Build | Command::Run) || run.results.is_empty() {
        return Ok(Vec::new());
    }
    let key = |relation: &Relation| relation.parts().map(|part| part.as_deref().unwrap_or_default().to_lowercase());
    let is_stored = |node: &Node| node.source().is_some() || (manifest.is_relational(node) && !node.is_ephemeral());
    let claimed: FxHashSet<_> =
        manifest.nodes.iter().filter(|node| is_stored(node)).map(|node| key(&manifest.relation(node))).collect();
    let disabled = manifest
        .disabled
        .iter()
        .filter(|node| node.kind.is_refable())
        .map(|node| (&node.unique_id, manifest.relation(node)));
    let built = run.ledger.iter().map(|built| (&built.unique_id, built.relation.clone()));
    let unclaimed: BTreeMap<_, _> =
        built.chain(disabled).map(|entry| (key(&entry.1), entry)).filter(|(key, _)| !claimed.contains(key)).collect();
    if unclaimed.is_empty() {
        return Ok(Vec::new());
    }

    // Do not offer to drop what another target built.
    let nodes = || manifest.disabled.iter().chain(&manifest.nodes).filter(|node| node.kind.is_refable());
    let target = &manifest.project.target;
    let own_schema =
        Relation::new([Some(target.database.clone()), Some(target.schema.clone()), None], run.manifest.project.quoting);
    let schemas: FxHashSet<_> = nodes()
        .map(|node| manifest.relation(node).without_identifier())
        .chain([own_schema])
        .map(|schema| key(&schema))
        .collect();
    let by_id: FxHashMap<_, _> = nodes().map(|node| (&node.unique_id, node)).collect();
    let mut found = Vec::new();
    for (unique_id, relation) in
        unclaimed.into_values().filter(|(_, relation)| schemas.contains(&key(&relation.without_identifier())))
    {
        let Ok(Some(existing)) = run.session.adapter.find(&relation) else { continue };
        let why = match by_id.get(unique_id) {
            Some(node) if !node.config.enabled() => "is disabled",
            Some(node) if node.is_ephemeral() => "is ephemeral now",
            Some(_) => "is built elsewhere now",
            None => "is no longer in the project",
        };
        found.push((Leftover::new(&existing, unique_id.starts_with("snapshot.")), format!("{unique_id} {why}")));
    }
    if found.is_empty() {
        return Ok(Vec::new());
    }
    let rows = found.iter().map(|(leftover, why)| [leftover.relation.clone(), leftover.kind.into(), why.clone()]);
    let message =
        format!("The warehouse still has {} that no node builds any more", count(found.len() as u64, "relation"));
    let hint = "dbt never drops a relation whose node is gone, so anyone who queries it gets old rows. The fix does not \
         drop snapshots.";
    let evidence = listed("Left behind", ["relation", "kind", "why"], rows);
    let diagnostic = Diagnostic::advice(Code::TablesLeftBehind, message).evidence(evidence).hint(hint);
    Ok(vec![match drops(found.iter().map(|(leftover, _)| leftover)) {
        Some(sql) => diagnostic.fix_step("Drop them", FixStep::Sql(sql)),
        None => diagnostic,
    }])
}
