//! The third stage: which nodes a command works on.

mod methods;
pub mod spec;
mod state;

use indexmap::IndexMap;

use self::spec::{Criterion, Group, Indirect, Method, Operator, Spec, invalid};
use crate::artifacts::Artifacts;
use crate::command::SelectionFlags;
use crate::diagnostic::{Diagnostic, Result};
use crate::manifest::{Direction, Manifest, NodeId, NodeSet, ResourceType};
use crate::project::Project;
use crate::session::Session;
use crate::sql::join;

/// How deep the selectors of selectors.yml may name each other.
const MAX_SELECTOR_DEPTH: usize = 30;

pub struct Selector<'a> {
    manifest: &'a Manifest,
    session: &'a Session,
    artifacts: &'a Artifacts,
    indirect: Indirect,
    named: NamedSelectors,
}

#[derive(Default)]
pub struct NamedSelectors {
    pub by_name: IndexMap<String, Spec>,
    default: Option<String>,
}

/// The nodes that are in, and beside them the tests that have only some of their parents in.
struct Selection {
    direct: NodeSet,
    undecided: NodeSet,
}

impl NamedSelectors {
    pub fn read(project: &Project, indirect: Indirect) -> Result<Self> {
        let mut named = Self::default();
        let Some((file, yaml)) = &project.selectors else { return Ok(named) };
        for entry in yaml.get("selectors").items() {
            let at = entry.location(file);
            let name = entry.get("name").text().ok_or_else(|| invalid("Each selector needs a `name`").at(&at))?;
            if let Some(first) =
                (entry.get("default").as_bool() == Some(true)).then(|| named.default.replace(name.clone())).flatten()
            {
                return Err(
                    invalid(format!("Only one selector can be the default, but {first} and {name} both are")).at(&at)
                );
            }
            let definition = entry.get("definition");
            if definition.entries().len() > 1 && definition.find("union").or(definition.find("intersection")).is_some()
            {
                return Err(invalid(format!(
                    "The definition of {name} may hold one union or intersection, and nothing beside it"
                ))
                .at(&at));
            }
            named.by_name.insert(name, Spec::from_yaml(definition, indirect).map_err(|error| error.at(&at))?);
        }
        Ok(named)
    }
}

impl<'a> Selector<'a> {
    pub fn new(manifest: &'a Manifest, session: &'a Session, artifacts: &'a Artifacts) -> Result<Self> {
        let by_default = manifest.project.root().settings.get("flags").get("indirect_selection").as_str();
        let indirect = session
            .invocation
            .selection
            .indirect
            .as_deref()
            .or(by_default)
            .map_or(Ok(Indirect::Eager), Indirect::parse)?;
        Ok(Self { manifest, session, artifacts, indirect, named: NamedSelectors::read(&manifest.project, indirect)? })
    }

    /// Every kind of node that the flags select; the command then keeps the kinds that it runs.
    pub fn select(&self, flags: &SelectionFlags) -> Result<NodeSet> {
        let has_flags = !flags.select.is_empty() || !flags.exclude.is_empty();
        let spec = match flags.selector.as_ref().or(self.named.default.as_ref().filter(|_| !has_flags)) {
            Some(name) => self.named.by_name.get(name).cloned().ok_or_else(|| self.no_such_selector(name))?,
            None => Spec::from_flags(&flags.select, &flags.exclude, self.indirect)?,
        };
        Ok(self.evaluate(&spec, 0)?.direct)
    }

    fn no_such_selector(&self, name: &str) -> Diagnostic {
        invalid(format!("selectors.yml has no selector named '{name}'"))
            .hint(format!("It has: [{}].", join(self.named.by_name.keys(), ", ")))
    }

    fn evaluate(&self, spec: &Spec, depth: usize) -> Result<Selection> {
        match spec {
            Spec::Criterion(criterion) => self.criterion(criterion, depth),
            Spec::Group(group) => self.group(group, depth),
        }
    }

    fn group(&self, group: &Group, depth: usize) -> Result<Selection> {
        let parts = group.parts.iter().map(|part| self.evaluate(part, depth)).collect::<Result<Vec<_>>>()?;
        let combine = |sets: &mut dyn Iterator<Item = NodeSet>| {
            let combined = sets.reduce(|mut all, set| {
                match group.operator {
                    Operator::Union => all.union_with(&set),
                    Operator::Intersection => all.intersect_with(&set),
                    Operator::Difference => all.difference_with(&set),
                }
                all
            });
            combined.unwrap_or_else(|| self.manifest.graph.empty_set())
        };
        let undecided = combine(&mut parts.iter().map(|part| &part.direct | &part.undecided));
        let mut direct = combine(&mut parts.into_iter().map(|part| part.direct));
        if matches!(group.indirect, Indirect::Cautious | Indirect::Buildable) {
            let enough = self.enough_for_a_test(&direct, group.indirect);
            direct.extend(
                undecided.ones().filter(|id| {
                    self.manifest.nodes[*id].kind == ResourceType::Test && self.has_parents_in(*id, &enough)
                }),
            );
        }
        if let Some(typed) = group.typed.as_ref().filter(|_| direct.is_clear()) {
            self.session.log.warn(self.matches_nothing(typed))?;
        }
        Ok(Selection { direct, undecided })
    }

    fn matches_nothing(&self, typed: &str) -> Diagnostic {
        let warning = Diagnostic::warning(
            "NoNodesForSelectionCriteria",
            format!("The selection criterion '{typed}' does not match any enabled nodes"),
        );
        let word = typed.trim_matches(|c: char| c == '+' || c == '@');
        let files = || self.manifest.nodes.iter().map(|node| self.manifest.original_path(node));
        if let Some(node) = self.manifest.disabled.iter().find(|node| *node.name == *word) {
            warning.hint(format!("{} is disabled.", node.name))
        } else if let Some(path) = files().find(|path| {
            word.contains('/') && (path.ends_with(word) || crate::files::split_extension(path).0.ends_with(word))
        }) {
            warning.hint(format!("A path starts at the project's root and has its extension. Did you mean '{path}'?"))
        } else {
            warning.suggest(word, self.manifest.nodes.iter().map(|node| &*node.name))
        }
    }

    fn criterion(&self, criterion: &Criterion, depth: usize) -> Result<Selection> {
        let graph = &self.manifest.graph;
        let found = if criterion.method == Method::Selector {
            self.named_selection(&criterion.value, depth)?
        } else {
            self.search(criterion)?
        };
        let mut direct = found.clone();
        if criterion.childrens_parents {
            direct.union_with(&graph.reach(found.ones(), Direction::Children, None));
            direct.union_with(&graph.reach(direct.ones(), Direction::Parents, None));
        }
        for (reach, direction) in [(criterion.parents, Direction::Parents), (criterion.children, Direction::Children)] {
            direct.extend(reach.iter().flat_map(|depth| graph.reach(found.ones(), direction, *depth).into_ones()));
        }
        let mut undecided = graph.empty_set();
        if criterion.indirect != Indirect::Empty && criterion.method != Method::Selector {
            let mut enough = self.enough_for_a_test(&direct, criterion.indirect);
            if criterion.indirect == Indirect::Buildable {
                enough.union_with(&self.matching(|node| node.kind == ResourceType::Source));
            }
            for test in graph
                .reach(direct.ones(), Direction::Children, Some(1))
                .ones()
                .filter(|id| self.manifest.nodes[*id].kind.is_test())
            {
                let is_in = criterion.indirect == Indirect::Eager || self.has_parents_in(test, &enough);
                if is_in { direct.insert(test) } else { undecided.insert(test) }
            }
        }
        Ok(Selection { direct, undecided })
    }

    /// The nodes among which a test must find all its parents.
    fn enough_for_a_test(&self, selected: &NodeSet, indirect: Indirect) -> NodeSet {
        let depth = if indirect == Indirect::Buildable { None } else { Some(0) };
        selected | &self.manifest.graph.reach(selected.ones(), Direction::Parents, depth)
    }

    fn has_parents_in(&self, id: NodeId, set: &NodeSet) -> bool {
        self.manifest.graph.parents(id).all(|parent| set.contains(parent))
    }

    fn named_selection(&self, pattern: &str, depth: usize) -> Result<NodeSet> {
        if depth > MAX_SELECTOR_DEPTH {
            return Err(invalid(format!("The selector '{pattern}' depends on itself")));
        }
        let pattern = methods::Wildcard::new(pattern);
        let mut selections = self
            .named
            .by_name
            .iter()
            .filter(|(name, _)| pattern.matches(name))
            .map(|(_, spec)| self.evaluate(spec, depth + 1))
            .peekable();
        selections.peek().ok_or_else(|| self.no_such_selector(pattern.text))?;
        selections.try_fold(self.manifest.graph.empty_set(), |all, selection| Ok(&all | &selection?.direct))
    }
}
