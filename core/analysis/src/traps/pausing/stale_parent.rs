//! A model that was built from the old table of an excluded parent.

use std::collections::BTreeMap;

use dabble_base::diagnostic::{Code, Diagnostic, FixStep, Result};
use dabble_base::text::join;
use dabble_engine::command::rewrite;
use dabble_engine::manifest::NodeId;

use crate::evidence::listed;
use crate::lenses::selection::leftovers::{goes_stale, paused_inputs};
use crate::traps::{MAX_FINDINGS, Run};
use crate::wording::grouped;

pub fn check(run: &Run) -> Result<Vec<Diagnostic>> {
    let manifest = run.manifest;
    // Under --defer, an unbuilt parent is read from elsewhere on purpose.
    let Some(selection) = run.selection.filter(|_| !run.session.invocation.defer) else {
        return Ok(Vec::new());
    };
    let mut readers: BTreeMap<NodeId, Vec<NodeId>> = BTreeMap::new();
    for (id, _) in run.built() {
        let inputs = paused_inputs(manifest, id, |parent| selection.exclusion(parent).is_some());
        for input in inputs.into_iter().filter(|input| goes_stale(manifest, *input)) {
            readers.entry(input).or_default().push(id);
        }
    }
    let mut found = Vec::new();
    for (parent, readers) in readers.into_iter().take(MAX_FINDINGS) {
        let parent = &manifest.nodes[parent];
        let reader = &manifest.nodes[readers[0]];
        let name = parent.search_name();
        let relation = manifest.relation(parent);
        if run.session.adapter.find(&relation)?.is_none() {
            continue;
        }
        let [rows] = run.counts(["count(*)"], &format!("from {}", relation.in_duckdb()))?;
        let built = run.ledger.get(&relation).map_or("not by dbt".into(), |built| built.at.to_string());
        let names = join(readers.iter().take(5).map(|id| manifest.nodes[*id].search_name()), ", ");
        let more = if readers.len() > 5 { format!(" and {} more", readers.len() - 5) } else { String::new() };
        let rebuild =
            rewrite(&run.with_parse_flags("build"), |words| words.extend(["--select".into(), format!("{name}+")]));
        found.push(
            Diagnostic::advice(
                Code::StaleExcludedParent,
                format!("{name} is excluded, but {names}{more} still read its old table"),
            )
            .at(&reader.place_of(&parent.name))
            .evidence(listed(
                "The table that was read",
                ["relation", "rows", "last built"],
                [[relation.render(), grouped(rows), built]],
            ))
            .hint(format!(
                "Excluding a model does not stop the models that read it. To pause those too, exclude {name}+."
            ))
            .fix_step("Rebuild it and its readers", FixStep::Dbt(rebuild)),
        );
    }
    Ok(found)
}
