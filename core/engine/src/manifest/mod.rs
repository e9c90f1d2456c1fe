//! The second stage: the project's nodes, and the graph that their refs make.

mod checks;
pub mod config;
pub(crate) mod dictionary;
mod graph;
mod link;
mod node;
mod parse;
mod snapshot_columns;

use std::collections::BTreeSet;
use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::files::File;
use dabble_base::json::{Json, JsonExt};
use rustc_hash::FxHashMap;

pub use self::config::Config;
pub use self::graph::{Direction, Graph, NodeSet};
pub use self::node::*;
pub(crate) use self::parse::fixture_rows;
pub use self::parse::{ParseCache, read_reference};
pub use self::snapshot_columns::MetaColumns;
use crate::context::BuiltIns;
use crate::log::ParseMessage;
use crate::project::Project;
use crate::relation::Relation;
pub use crate::resource_type::ResourceType;

/// An index into [`Manifest::nodes`].
pub type NodeId = usize;

/// A manifest is always usable. Whatever could not be parsed is reported in `messages`, and the other nodes are here.
#[derive(Clone)]
pub struct Manifest {
    pub project: Arc<Project>,
    pub built_ins: &'static BuiltIns,
    /// The enabled nodes.
    pub nodes: Vec<Arc<Node>>,
    pub disabled: Vec<Arc<Node>>,
    pub graph: Graph,
    pub groups: Vec<Group>,
    pub macro_patches: Vec<Arc<Patch>>,
    /// The files of tests/fixtures, by package and name.
    pub fixtures: FxHashMap<(Arc<str>, String), File>,
    pub messages: Vec<ParseMessage>,
    /// Every enabled node that something can refer to.
    by_name: Arc<FxHashMap<Arc<str>, Vec<NodeId>>>,
}

#[derive(Clone)]
pub struct Group {
    pub name: String,
    pub package: Arc<str>,
    pub file: Arc<str>,
    pub path: String,
    pub properties: Json,
}

impl Manifest {
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.messages.iter().filter_map(|message| {
            if let ParseMessage::Diagnostic(diagnostic) = message { Some(diagnostic) } else { None }
        })
    }

    pub fn relation(&self, node: &Node) -> Relation {
        node.relation(self.project.quoting)
    }

    /// The databases, other than the target's, that the project's real warehouse has. A DuckDB profile attaches its
    /// own.
    pub fn other_databases(&self) -> BTreeSet<String> {
        let target = &self.project.target;
        let is_reserved =
            |name: &str| ["", "main", "temp", "system"].iter().any(|word| name.eq_ignore_ascii_case(word));
        let nodes = self.nodes.iter().filter(|_| !target.is_duckdb_profile());
        nodes
            .filter_map(|node| node.database.as_deref())
            .filter(|name| **name != *target.database)
            .map(|name| target.dialect.database_in_duckdb(&target.dialect.fold(name)))
            .filter(|name| !is_reserved(name))
            .collect()
    }

    pub fn is_relational(&self, node: &Node) -> bool {
        node.is_relational(self.project.parse_flags.store_failures)
    }

    /// The path of its file from the root of its package.
    pub fn original_path<'a>(&self, node: &'a Node) -> &'a str {
        self.project.package(&node.package).own_path(&node.file.path)
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = NodeId> {
        self.by_name.get(name).into_iter().flatten().copied()
    }

    /// What `reference` means inside `package`. The root project's node wins, then the package's own.
    pub fn find(&self, package: &str, reference: &Reference) -> Result<Option<NodeId>> {
        if let Reference::Measure(measure) = reference {
            let has_it = |node: &Arc<Node>| match &node.detail {
                Detail::Described(model) => model["measures"].items().iter().any(|known| known["name"] == **measure),
                _ => false,
            };
            return Ok(self.nodes.iter().position(has_it));
        }
        let candidates = || self.named(reference.name()).filter(|id| answers(&self.nodes[*id], reference));
        let mut preferred = [&*self.project.root().name, package];
        if preferred[0] != package && self.project.flag("require_ref_searches_node_package_before_root") == Some(true) {
            preferred.reverse();
        }
        if let Some(id) =
            preferred.iter().find_map(|package| candidates().filter(|id| &*self.nodes[*id].package == *package).last())
        {
            return Ok(Some(id));
        }
        let mut elsewhere = candidates();
        match (elsewhere.next(), elsewhere.next()) {
            (Some(first), Some(second)) if matches!(reference, Reference::Ref { .. }) => {
                let [first, second] = [first, second].map(|id| &self.nodes[id].unique_id);
                let hint = format!("Name the package too: ref('package', '{}').", reference.name());
                Err(Diagnostic::error(Code::AmbiguousRef, format!("{reference} could mean {first} or {second}"))
                    .hint(hint))
            }
            (first, _) => Ok(first),
        }
    }

    pub fn find_disabled(&self, reference: &Reference) -> Option<&Arc<Node>> {
        self.disabled.iter().find(|node| *node.name == *reference.name() && answers(node, reference))
    }

    /// A generic test belongs to the group of the node that it is attached to.
    pub(crate) fn group_of<'a>(&'a self, node: &'a Node) -> Option<&'a str> {
        self.attached_node(node).unwrap_or(node).config.group()
    }

    pub(crate) fn attached_node(&self, test: &Node) -> Option<&Node> {
        let subject = Some(&test.generic_test()?.subject).filter(|subject| matches!(subject, Reference::Ref { .. }))?;
        Some(&self.nodes[self.find(&test.package, subject).ok()??])
    }
}

fn answers(node: &Node, reference: &Reference) -> bool {
    match reference {
        Reference::Ref { package, version, .. } => {
            let is_that_version = match (version, node.version()) {
                (Some(wanted), own) => own.is_some_and(|own| own.number.text() == wanted.text()),
                (None, own) => own.is_none_or(Version::is_latest),
            };
            node.kind.is_refable()
                && is_that_version
                && package.as_ref().is_none_or(|package| **package == *node.package)
        }
        Reference::Source { source, .. } => node.source().is_some_and(|own| own.source_name == *source),
        Reference::Metric(_) => node.kind == ResourceType::Metric,
        Reference::Measure(_) | Reference::SemanticModel(_) => node.kind == ResourceType::SemanticModel,
    }
}
