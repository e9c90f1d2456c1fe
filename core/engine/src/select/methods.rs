//! What each selection method matches.

use std::cmp::Ordering;

use dabble_base::diagnostic::Result;
use dabble_base::files::{file_name, file_stem, folder};
use dabble_base::json::{Json, JsonExt};
use dabble_base::text::join;
use glob::{MatchOptions, Pattern};

use super::Selector;
use super::spec::{Criterion, Method, invalid};
use crate::manifest::config::Key;
use crate::manifest::{Node, NodeSet, ResourceType, Version};

/// A shell pattern in which `*` crosses dots and slashes.
pub struct Wildcard<'a> {
    pub text: &'a str,
    pattern: Option<Pattern>,
}

fn has_wildcard(text: &str) -> bool {
    text.contains(['*', '?', '[', ']'])
}

impl<'a> Wildcard<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut single_stars: Vec<char> = text.chars().collect();
        single_stars.dedup_by(|a, b| (*a, *b) == ('*', '*'));
        Self {
            text,
            pattern: has_wildcard(text).then(|| Pattern::new(&String::from_iter(single_stars)).ok()).flatten(),
        }
    }

    pub fn matches(&self, text: &str) -> bool {
        self.text == "*" || self.pattern.as_ref().map_or(self.text == text, |pattern| pattern.matches(text))
    }
}

impl Selector<'_> {
    pub(super) fn matching(&self, test: impl Fn(&Node) -> bool) -> NodeSet {
        self.manifest
            .graph
            .set_of(self.manifest.nodes.iter().enumerate().filter(|(_, node)| test(node)).map(|(id, _)| id))
    }

    pub(super) fn search(&self, criterion: &Criterion, depth: usize) -> Result<NodeSet> {
        let value = criterion.value.as_str();
        let wildcard = Wildcard::new(value);
        Ok(match criterion.method {
            Method::Fqn => {
                let pattern = FqnPattern::new(value);
                self.matching(|node| {
                    node.kind != ResourceType::Source
                        && [0, 1].iter().any(|skipped| pattern.matches(&node.fqn[*skipped..], node.version().is_some()))
                })
            }
            Method::Tag => self.matching(|node| node.tags.iter().any(|tag| wildcard.matches(tag))),
            Method::Group => self.matching(|node| {
                (node.kind.is_executable() || node.kind == ResourceType::Metric)
                    && node.config.group().is_some_and(|group| wildcard.matches(group))
            }),
            Method::Access => {
                self.matching(|node| node.kind == ResourceType::Model && node.config[Key::Access] == value)
            }
            Method::Package if value == "this" => {
                self.matching(|node| node.package == self.manifest.project.root().name)
            }
            Method::Package => self.matching(|node| wildcard.matches(&node.package)),
            Method::File => self.matching(|node| {
                wildcard.matches(file_name(&node.file.path)) || wildcard.matches(file_stem(&node.file.path))
            }),
            Method::Path => self.by_path(value),
            Method::Config => self.matching(|node| {
                (node.kind.is_executable() || node.kind == ResourceType::Source) && has_config(node, criterion)
            }),
            Method::ResourceType => {
                let kind: ResourceType =
                    value.parse().map_err(|_| invalid(format!("'{value}' is not a resource type")))?;
                self.matching(|node| node.kind == kind)
            }
            Method::TestName => self.matching(|node| match node.generic_test() {
                Some(test) => wildcard.matches(&test.name),
                None => node.kind == ResourceType::UnitTest && wildcard.matches(&node.name),
            }),
            Method::TestType => match value {
                "generic" | "schema" => self.matching(|node| node.generic_test().is_some()),
                // dbt accepts any substring of these three words.
                _ if "data".contains(value) => self.matching(|node| node.kind == ResourceType::Test),
                _ if "singular".contains(value) => {
                    self.matching(|node| node.kind == ResourceType::Test && node.generic_test().is_none())
                }
                _ if "unit".contains(value) => self.matching(|node| node.kind == ResourceType::UnitTest),
                _ => return Err(invalid(format!("test_type is generic, singular, data or unit, not '{value}'"))),
            },
            Method::Version => {
                let wanted = match value {
                    "latest" => Some(Ordering::Equal),
                    "prerelease" => Some(Ordering::Greater),
                    "old" => Some(Ordering::Less),
                    "none" => None,
                    _ => return Err(invalid(format!("version is latest, prerelease, old or none, not '{value}'"))),
                };
                self.matching(|node| {
                    node.kind == ResourceType::Model
                        && node.version().map(|version| Version::compare(&version.number, &version.latest)) == wanted
                })
            }
            Method::Source => self.by_source(value)?,
            Method::Exposure => self.by_name(ResourceType::Exposure, value)?,
            Method::Metric => self.by_name(ResourceType::Metric, value)?,
            Method::SemanticModel => self.by_name(ResourceType::SemanticModel, value)?,
            Method::SavedQuery => self.by_name(ResourceType::SavedQuery, value)?,
            Method::UnitTest => self.by_name(ResourceType::UnitTest, value)?,
            Method::State => self.by_state(value)?,
            Method::Result => self.by_result(value)?,
            Method::SourceStatus => self.by_source_status(value)?,
            Method::Selector => self.named_selection(value, depth)?,
        })
    }

    fn by_source(&self, value: &str) -> Result<NodeSet> {
        let [package, source, table] = match value.split('.').collect::<Vec<_>>()[..] {
            [source] => ["*", source, "*"],
            [source, table] => ["*", source, table],
            [package, source, table] => [package, source, table],
            _ => {
                return Err(invalid(format!(
                    "'{value}' is not of the form source, source.table or project.source.table"
                )));
            }
        }
        .map(Wildcard::new);
        Ok(self.matching(|node| {
            node.source().is_some_and(|own| source.matches(&own.source_name))
                && package.matches(&node.package)
                && table.matches(&node.name)
        }))
    }

    fn by_name(&self, kind: ResourceType, value: &str) -> Result<NodeSet> {
        let (package, name) = value.split_once('.').unwrap_or(("*", value));
        if name.contains('.') {
            return Err(invalid(format!("'{value}' is not of the form name or project.name")));
        }
        let package = Wildcard::new(package);
        let name = Wildcard::new(name);
        Ok(self.matching(|node| node.kind == kind && package.matches(&node.package) && name.matches(&node.name)))
    }

    /// dbt matches the pattern against what exists in the root project, then compares each node's path in its package.
    /// It does not resolve `..`, so nothing matches a path with one.
    fn by_path(&self, value: &str) -> NodeSet {
        if value.split('/').any(|part| part == "..") {
            return self.matching(|_| false);
        }
        let prefix = folder("", value);
        let wanted = prefix.trim_end_matches('/');
        let pattern = has_wildcard(wanted).then(|| Pattern::new(wanted).ok()).flatten();
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let project = &self.manifest.project;
        let exists = |path: &str| {
            self.session.files.get(&format!("{}{path}", project.root().folder)).is_some()
                || self.session.files.under(&project.folder(path)).next().is_some()
        };
        let is_wanted = |path: &str| {
            pattern.as_ref().map_or(path == wanted, |pattern| pattern.matches_with(path, options)) && exists(path)
        };
        self.matching(|node| {
            let path = self.manifest.original_path(node);
            let patch_path = node.patch.as_ref().map(|patch| project.package(&patch.package).own_path(&patch.at.file));
            wanted.is_empty()
                || path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]).chain(patch_path).any(is_wanted)
        })
    }
}

/// A node's name, or the start of its dotted path.
struct FqnPattern<'a> {
    whole: Wildcard<'a>,
    parts: Vec<&'a str>,
    /// How many parts come before the first with a wildcard.
    literal: usize,
    rest: Wildcard<'a>,
}

impl<'a> FqnPattern<'a> {
    fn new(text: &'a str) -> Self {
        let parts: Vec<_> = text.split('.').collect();
        let literal = parts.iter().take_while(|part| !has_wildcard(part)).count();
        let rest = Wildcard::new(text.splitn(literal + 1, '.').last().unwrap_or_default());
        Self { whole: Wildcard::new(text), parts, literal, rest }
    }

    fn matches(&self, fqn: &[String], is_versioned: bool) -> bool {
        let Some(leaf) = fqn.len().checked_sub(1 + usize::from(is_versioned)) else { return false };
        let names_a_version =
            || is_versioned && fqn[leaf..].join("_") == self.parts[self.parts.len().saturating_sub(2)..].join("_");
        if (self.parts.len() == 1 && self.whole.matches(&fqn[leaf]))
            || fqn[leaf] == self.whole.text
            || names_a_version()
        {
            return true;
        }
        let mut flat = fqn.iter().flat_map(|part| part.split('.'));
        let starts_alike = self.parts[..self.literal].iter().all(|part| flat.next() == Some(part));
        starts_alike
            && (self.literal == self.parts.len()
                || (flat.clone().count() >= self.parts.len() - self.literal && self.rest.matches(&join(flat, "."))))
    }
}

fn has_config(node: &Node, criterion: &Criterion) -> bool {
    let wanted = criterion.value.as_str();
    let Some((first, rest)) = criterion.arguments.split_first() else { return false };
    let value = rest.iter().fold(node.config.by_name(first).unwrap_or(&Json::Null), |value, key| &value[key]);
    value.items().iter().any(|item| match item {
        _ if criterion.is_number => item.is_number() && item.as_f64() == wanted.parse().ok(),
        Json::Bool(flag) => wanted.eq_ignore_ascii_case(&flag.to_string()),
        Json::String(text) => text == wanted || (first == Key::Severity.name() && text.eq_ignore_ascii_case(wanted)),
        _ => false,
    })
}
