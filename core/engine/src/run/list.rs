//! `dbt ls`.

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{self, Json, JsonExt, Map};

use super::Task;
use crate::manifest::ResourceType::{self, *};
use crate::manifest::dictionary::node_json;
use crate::manifest::{NodeId, NodeSet};
use crate::results::Report;

/// Analyses come last, since they are listed only on request.
const LISTED: [ResourceType; 12] =
    [Model, Seed, Snapshot, Source, Test, UnitTest, Exposure, Metric, SemanticModel, SavedQuery, Function, Analysis];
const USUAL_KEYS: [&str; 11] = [
    "name",
    "resource_type",
    "package_name",
    "original_file_path",
    "unique_id",
    "source_name",
    "alias",
    "config",
    "tags",
    "depends_on",
    "direct_parents",
];

impl Task<'_> {
    pub(super) fn list(&self) -> Result<Report> {
        let invocation = &self.session.invocation;
        let manifest = &self.manifest;
        let mut selected: Vec<_> = self.listed()?.ones().collect();
        selected.sort_by_key(|id| &manifest.nodes[*id].unique_id);
        if selected.is_empty() {
            self.session.log.warn(Diagnostic::warning(Code::NoNodesSelected, "No nodes selected"))?;
        }
        let output = invocation.output.as_deref().unwrap_or_default().to_lowercase();
        for (id, node) in selected.into_iter().map(|id| (id, &manifest.nodes[id])) {
            self.session.log.print(match output.as_str() {
                "name" => node.search_name(),
                "path" => manifest.original_path(node).into(),
                "json" => json::dumps(&self.listed_json(id).into()),
                _ if node.kind.is_executable() => node.fqn.join("."),
                _ => {
                    let version = node
                        .unit_test()
                        .and_then(|test| test.version.as_ref())
                        .map_or(String::new(), |version| format!("_v{}", version.text()));
                    format!("{}:{}.{}{version}", node.kind, node.package, node.search_name())
                }
            });
        }
        Ok(Report { ok: true, ..Report::default() })
    }

    pub(super) fn listed(&self) -> Result<NodeSet> {
        let by_models_flag = self.session.invocation.selection.by_models_flag;
        self.select(if by_models_flag { &[Model] } else { &LISTED[..LISTED.len() - 1] }, &LISTED)
    }

    fn listed_json(&self, id: NodeId) -> Map {
        let manifest = &*self.manifest;
        let asked = &self.session.invocation.output_keys;
        let mut all = node_json(&manifest.project, &manifest.nodes[id], Some((manifest, id)));
        if manifest.nodes[id].kind == Model {
            all["direct_parents"] = all["depends_on"]["nodes"].clone();
        }
        let value = |key: &str| match key.contains('.') {
            true => Some(key.split('.').fold(&all, |value, part| &value[part])).filter(|value| !value.is_null()),
            false => all.get(key),
        };
        let keys = if asked.is_empty() { USUAL_KEYS.to_vec() } else { asked.iter().map(String::as_str).collect() };
        keys.into_iter().filter_map(|key| Some((key.to_owned(), Json::clone(value(key)?)))).collect()
    }
}
