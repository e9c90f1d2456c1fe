//! The `models:`, `seeds:` and like sections of dbt_project.yml: configs by folder.

use std::ops::Range;

use dabble_base::json::Map;
use dabble_base::yaml::Yaml;
use indexmap::IndexMap;

const SECTIONS: [&str; 11] = [
    "models",
    "seeds",
    "snapshots",
    "sources",
    "data_tests",
    "unit_tests",
    "exposures",
    "metrics",
    "semantic_models",
    "saved_queries",
    "analyses",
];

#[derive(Default)]
pub struct ConfigTree {
    pub configs: Map,
    /// Where each config's key stands in the file.
    key_ranges: Vec<(String, Range<usize>)>,
    children: IndexMap<String, ConfigTree>,
    /// Where this level's key stands in the file.
    range: Range<usize>,
}

impl ConfigTree {
    pub fn new(settings: &Yaml) -> Self {
        let sections = settings.entries().iter().filter_map(|(key, level)| {
            let name = key.as_str().map(|name| if name == "tests" { "data_tests" } else { name })?.replace('-', "_");
            SECTIONS.contains(&&*name).then(|| (name, Self::level(key, level)))
        });
        Self { children: sections.collect(), ..Self::default() }
    }

    /// Without a plus, a key is a config only if its value is not a map; otherwise it is a folder.
    fn level(key: &Yaml, level: &Yaml) -> Self {
        let mut tree = Self { range: key.range.clone(), ..Self::default() };
        for (key, value) in level.entries() {
            let name = key.text().unwrap_or_default();
            match name.strip_prefix('+') {
                None if value.is_map() => {
                    tree.children.insert(name, Self::level(key, value));
                }
                config => {
                    let name = config.unwrap_or(&name).trim();
                    tree.configs.insert(name.into(), value.to_json());
                    tree.key_ranges.push((name.into(), key.range.clone()));
                }
            }
        }
        tree
    }

    /// The configs that apply to a node, from the broadest to the most specific.
    pub fn along<'a>(&'a self, section: &str, fqn: &'a [String]) -> impl Iterator<Item = &'a Map> + use<'a> {
        self.levels(section, fqn).map(|level| &level.configs).filter(|configs| !configs.is_empty())
    }

    /// The section, then each folder on the way to a node.
    pub fn levels<'a>(&'a self, section: &str, fqn: &'a [String]) -> impl Iterator<Item = &'a Self> + use<'a> {
        let mut names = fqn.iter();
        std::iter::successors(self.children.get(section), move |level| level.children.get(names.next()?))
    }

    pub fn key_range(&self, config: &str) -> Option<Range<usize>> {
        self.key_ranges.iter().rfind(|(name, _)| name == config).map(|(_, range)| range.clone())
    }

    /// Each level that sets a config: its path, section first, and its place.
    pub fn configured_paths(&self) -> Vec<(Vec<&str>, Range<usize>)> {
        let mut paths = Vec::new();
        let mut pending = vec![(Vec::new(), self)];
        while let Some((path, level)) = pending.pop() {
            pending.extend(
                level.children.iter().rev().map(|(name, child)| ([&path[..], &[name.as_str()]].concat(), child)),
            );
            if !level.configs.is_empty() {
                paths.push((path, level.range.clone()));
            }
        }
        paths
    }
}
