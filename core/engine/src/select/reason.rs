//! The steps by which a selection was evaluated. They explain why a node is selected or not.

use std::fmt;

use dabble_base::text::join;

use super::spec::{Criterion, Indirect, Method, Operator};
use crate::manifest::{Manifest, NodeId, NodeSet};

/// The selected nodes, and separately the tests that have only some of their parents selected.
pub struct Selection {
    pub direct: NodeSet,
    pub(super) undecided: NodeSet,
    pub(super) origin: Origin,
}

pub(super) enum Origin {
    Criterion {
        criterion: Criterion,
        matched: NodeSet,
        /// The descendants that a trailing `+`, or `@`, added.
        below: NodeSet,
        /// Every node that the graph operators reached, before tests were added.
        reached: NodeSet,
    },
    Group {
        operator: Operator,
        parts: Vec<Selection>,
        typed: Option<String>,
    },
}

impl Selection {
    fn parts(&self) -> &[Selection] {
        if let Origin::Group { parts, .. } = &self.origin { parts } else { &[] }
    }

    /// Each word of `--select` and `--exclude` that matches nothing.
    pub fn unmatched(&self) -> Vec<&str> {
        let mut words: Vec<_> = self.parts().iter().flat_map(Self::unmatched).collect();
        if let Origin::Group { typed: Some(word), .. } = &self.origin {
            words.extend(self.direct.is_clear().then_some(word.as_str()));
        }
        words
    }

    /// The exclusion that names this node, if one does.
    pub fn exclusion(&self, id: NodeId) -> Option<&Selection> {
        match (&self.origin, self.parts()) {
            _ if self.direct.contains(id) => None,
            (Origin::Group { operator: Operator::Difference, .. }, [_, excluded]) if excluded.direct.contains(id) => {
                Some(excluded)
            }
            (_, parts) => parts.iter().find_map(|part| part.exclusion(id)),
        }
    }

    /// Why a node is selected, as a clause such as "it matches `tag:legacy`".
    pub fn why_in(&self, manifest: &Manifest, id: NodeId) -> String {
        let mut holders = self.parts().iter().filter(|part| part.direct.contains(id));
        match &self.origin {
            Origin::Group { operator: Operator::Intersection, parts, .. } if holders.clone().count() == parts.len() => {
                join(holders.map(|part| part.why_in(manifest, id)), ", and ")
            }
            Origin::Group { operator, .. } => {
                match holders.next().filter(|_| !matches!(operator, Operator::Intersection)) {
                    Some(part) => part.why_in(manifest, id),
                    None => "every node that it tests is selected, or is upstream of a selected node".into(),
                }
            }
            Origin::Criterion { criterion, matched, below, reached } => {
                let name = criterion.subject();
                let tested = manifest.graph.parents(id).find(|parent| reached.contains(*parent));
                let is_everything = criterion.method == Method::Package && criterion.value == "*";
                match tested {
                    _ if is_everything => "nothing narrows the selection".into(),
                    _ if matched.contains(id) => format!("it matches `{name}`"),
                    _ if below.contains(id) => format!("it is downstream of `{name}`, which `{criterion}` includes"),
                    Some(tested) if !reached.contains(id) => {
                        format!("it tests {}, which `{criterion}` selects", manifest.nodes[tested].search_name())
                    }
                    _ if criterion.childrens_parents => {
                        format!("it is upstream of `{name}` or of its descendants, which `{criterion}` includes")
                    }
                    _ => format!("it is upstream of `{name}`, which `{criterion}` includes"),
                }
            }
        }
    }

    /// Why a node is not selected, as a clause. `None` if no part of the selection concerns it.
    pub fn why_out(&self, manifest: &Manifest, id: NodeId) -> Option<String> {
        let (holders, others): (Vec<_>, Vec<_>) = self.parts().iter().partition(|part| part.direct.contains(id));
        match (&self.origin, self.parts()) {
            (Origin::Group { operator: Operator::Difference, .. }, [included, excluded]) => {
                match included.direct.contains(id) {
                    true => Some(format!("it is excluded: {}", excluded.why_in(manifest, id))),
                    false => included.why_out(manifest, id),
                }
            }
            (Origin::Group { .. }, _) => others.iter().find_map(|part| part.why_out(manifest, id)).or_else(|| {
                Some(format!("{}, but `{}` does not select it", holders.first()?.why_in(manifest, id), others.first()?))
            }),
            (Origin::Criterion { criterion, reached, .. }, _) => {
                let parents = || manifest.graph.parents(id).filter(|_| manifest.nodes[id].kind.is_test());
                let tested = manifest.nodes[parents().find(|parent| reached.contains(*parent))?].search_name();
                let unselected = parents().filter(|parent| !reached.contains(*parent));
                let unselected = join(unselected.map(|parent| manifest.nodes[parent].search_name()), " and ");
                Some(match criterion.indirect {
                    Indirect::Empty => format!("it tests {tested}, but empty indirect selection adds no tests"),
                    Indirect::Cautious => {
                        format!("it tests {tested}, but cautious indirect selection also needs {unselected}")
                    }
                    Indirect::Buildable => format!(
                        "it tests {tested}, but also reads what is neither selected nor upstream of the selection"
                    ),
                    Indirect::Eager => return None,
                })
            }
        }
    }
}

/// As it would be written on the command line.
impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.origin {
            Origin::Criterion { criterion, .. } => criterion.fmt(f),
            Origin::Group { operator, parts, .. } => f.write_str(&join(
                parts.iter().map(Self::to_string),
                match operator {
                    Operator::Union => " ",
                    Operator::Intersection => ",",
                    Operator::Difference => " --exclude ",
                },
            )),
        }
    }
}

impl Criterion {
    /// What it matches, without its graph operators.
    pub fn subject(&self) -> String {
        let arguments: String = self.arguments.iter().flat_map(|argument| [".", argument]).collect();
        match self.method {
            Method::Fqn => self.value.clone(),
            Method::Path if self.value.contains('/') => self.value.clone(),
            method => format!("{method}{arguments}:{}", self.value),
        }
    }

    /// This criterion's graph operators, written around another selector.
    pub fn around(&self, subject: &str) -> String {
        let depth = |depth: Option<usize>| depth.map_or(String::new(), |depth| depth.to_string());
        let up = self.parents.map_or(String::new(), |parents| format!("{}+", depth(parents)));
        let down = self.children.map_or(String::new(), |children| format!("+{}", depth(children)));
        format!("{}{up}{subject}{down}", if self.childrens_parents { "@" } else { "" })
    }
}

impl fmt::Display for Criterion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.around(&self.subject()))
    }
}
