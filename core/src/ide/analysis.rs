//! The whole project at a glance: its nodes for the DAG, and its problems.

use std::sync::Arc;

use serde::Serialize;
use tsify::Tsify;

use super::config_keys;
use crate::diagnostic::Diagnostic;
use crate::explain::traps;
use crate::files::line_number;
use crate::json::JsonExt;
use crate::manifest::{Manifest, Node, ResourceType};
use crate::order::Order;
use crate::session::Moment;
use crate::workspace::Workspace;

#[derive(Default)]
pub struct Analysis {
    pub project_name: String,
    pub targets: Vec<String>,
    pub target: String,
    pub nodes: Vec<NodeSummary>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct NodeSummary {
    #[tsify(type = "string")]
    pub unique_id: Arc<str>,
    pub name: String,
    pub kind: ResourceType,
    #[tsify(type = "string")]
    pub package: Arc<str>,
    #[tsify(type = "string")]
    pub path: Arc<str>,
    pub line: usize,
    pub enabled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub materialized: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event_time: Option<String>,
    pub tags: Vec<String>,
    pub description: String,
    /// Disabled ones too, so that a paused pipeline keeps its shape.
    #[tsify(type = "string[]")]
    pub parents: Vec<Arc<str>>,
}

impl Workspace {
    pub fn analyze(&mut self, moment: Moment) -> Analysis {
        let manifest = match self.edited_manifest(moment) {
            Ok(manifest) => manifest,
            Err(error) => return Analysis { diagnostics: vec![error], ..Analysis::default() },
        };
        let enabled = manifest.nodes.iter().map(|node| summarise(&manifest, node, true));
        let target = &manifest.project.target;
        Analysis {
            project_name: manifest.project.root().name.to_string(),
            targets: target.choices.clone(),
            target: target.name.clone(),
            nodes: enabled.chain(manifest.disabled.iter().map(|node| summarise(&manifest, node, false))).collect(),
            diagnostics: manifest
                .diagnostics()
                .cloned()
                .chain(manifest.check_cycles().err())
                .chain(config_keys::misspelt(&manifest, self.files()))
                .chain(traps::in_project(&manifest, self.files()))
                .collect(),
        }
    }
}

fn summarise(manifest: &Manifest, node: &Node, enabled: bool) -> NodeSummary {
    let model_under_test =
        node.unit_test().map(|test| crate::manifest::Reference::to_model(&test.model, test.version.clone()));
    let parent = |reference| {
        let enabled = manifest.find(&node.package, reference).ok().flatten().map(|id| &manifest.nodes[id]);
        Some(enabled.or_else(|| manifest.find_disabled(reference))?.unique_id.clone())
    };
    let mut parents: Vec<_> = node.references.iter().chain(&model_under_test).filter_map(parent).collect();
    parents.order_by(Ord::cmp);
    parents.dedup();
    let has_relation = (node.kind.is_refable() && !node.is_ephemeral()) || node.kind == ResourceType::Source;
    NodeSummary {
        unique_id: node.unique_id.clone(),
        name: node.search_name(),
        kind: node.kind,
        package: node.package.clone(),
        path: node.file.path.clone(),
        line: node.file.text().map_or(1, |text| line_number(text, node.at.range.start)),
        enabled,
        materialized: node.kind.is_refable().then(|| node.config.materialized().into()),
        relation: has_relation.then(|| manifest.relation(node).render()),
        event_time: node.config["event_time"].text_if_set(),
        tags: node.tags.clone(),
        description: node.description.clone(),
        parents,
    }
}
