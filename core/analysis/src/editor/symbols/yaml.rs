//! What may be written in dbt_project.yml and in a properties file.

use std::ops::Range;
use std::sync::Arc;

use dabble_base::files::file_name;
use dabble_engine::manifest::config::Key;
use dabble_engine::manifest::{Node, Reference, ResourceType};
use dabble_engine::materialize::BUILT_INS;
use dabble_engine::project::settings;
use strum::IntoEnumIterator;

use super::{EditedFile, Symbol};
use crate::editor::outline::Outline;

const OTHER_FILES: [&str; 6] =
    ["profiles.yml", "packages.yml", "dependencies.yml", "package-lock.yml", "selectors.yml", "vars.yml"];

/// The keys of an entry, by the key that it is listed under.
const PROPERTIES: &[(&str, &str)] = &[
    ("", "version models seeds snapshots sources analyses macros exposures unit_tests data_tests groups"),
    ("models", "name description config columns data_tests constraints versions latest_version deprecation_date"),
    ("seeds", "name description config columns data_tests"),
    ("snapshots", "name description relation config columns data_tests"),
    ("analyses", "name description config columns"),
    ("sources", "name description database schema loader quoting config tables"),
    ("tables", "name description identifier quoting config columns data_tests"),
    ("columns", "name description data_type data_tests constraints quote config"),
    ("constraints", "type name expression columns to to_columns"),
    ("versions", "v defined_in description config columns data_tests"),
    ("macros", "name description arguments"),
    ("exposures", "name label type owner depends_on description maturity url config"),
    ("groups", "name owner"),
    ("owner", "name email"),
    ("unit_tests", "name model description given expect overrides config"),
    ("given", "input rows format fixture"),
    ("expect", "rows format fixture"),
    ("overrides", "macros vars env_vars"),
    ("freshness", "warn_after error_after filter"),
    ("warn_after", "count period"),
    ("error_after", "count period"),
    ("contract", "enforced alias_types"),
    ("persist_docs", "relation columns"),
];

fn kind_of(section: &str) -> Option<ResourceType> {
    let section = if section == "tests" { "data_tests" } else { section };
    ResourceType::iter().find(|kind| kind.section() == section)
}

fn properties_of(parent: &str) -> Vec<Symbol> {
    let known = PROPERTIES.iter().find(|(key, _)| *key == parent.trim_start_matches('+'));
    Symbol::words("key", known.map_or("", |(_, keys)| keys))
}

fn config_keys(kind: ResourceType, prefix: &str) -> Vec<Symbol> {
    Key::offered_for(kind).map(|key| Symbol::new("key", [prefix, key.name()].concat(), key.help())).collect()
}

impl<'a> EditedFile<'a> {
    pub(super) fn in_yaml(&self, word: Range<usize>) -> Vec<Symbol> {
        let name = file_name(&self.file.path);
        let outline = Outline::at_end_of(&self.text[..word.start]).filter(|_| !OTHER_FILES.contains(&name));
        let Some(outline) = outline else { return Vec::new() };
        let mut symbols =
            if name == "dbt_project.yml" { self.in_project(&outline) } else { self.in_properties(&outline) };
        if !self.text[word.end..].starts_with(':') {
            for key in symbols.iter_mut().filter(|symbol| symbol.kind == "key") {
                key.insert = Some(format!("{}: ", key.label));
            }
        }
        symbols
    }

    fn in_project(&self, outline: &Outline) -> Vec<Symbol> {
        let keys = outline.keys();
        let Some((section, path)) = keys.split_first() else { return Symbol::words("key", settings::KEYS) };
        let Some(kind) = kind_of(section) else { return Vec::new() };
        match path.last() {
            Some(key) if outline.is_value || outline.is_item => self.config_value(key, None),
            Some(key) if key.starts_with('+') => properties_of(key),
            _ if outline.is_value => Vec::new(),
            _ => {
                let is_below =
                    |node: &&Arc<Node>| node.kind == kind && node.fqn.iter().zip(path).all(|(part, key)| part == key);
                let next = self.nodes().filter(is_below).filter_map(|node| {
                    let name = node.fqn.get(path.len())?;
                    let what = if path.is_empty() {
                        "project"
                    } else if *node.name == **name {
                        kind.into()
                    } else {
                        "folder"
                    };
                    Some(Symbol::new("key", name, what))
                });
                next.chain(config_keys(kind, "+")).collect()
            }
        }
    }

    fn in_properties(&self, outline: &Outline) -> Vec<Symbol> {
        let keys = outline.keys();
        let kind = keys.first().and_then(|section| kind_of(section));
        let subject = self.subject(outline);
        let columns = || subject.map_or_else(Vec::new, |node| self.columns_of(node));
        let named = |kind| self.nodes().filter(|node| node.kind == kind).map(Symbol::of_node).collect();
        let test =
            keys.iter().skip(1).position(|key| matches!(*key, "data_tests" | "tests")).map(|index| &keys[index + 2..]);
        match (&keys[..], test) {
            (_, Some([])) if outline.is_item => self.generic_tests(),
            ([.., "config", key], _) if outline.is_value || outline.is_item => self.config_value(key, subject),
            (_, Some([_])) if !outline.is_value => Symbol::words("key", "arguments config name description"),
            (_, Some([test, "arguments"])) if !outline.is_value => self.test_arguments(test),
            (_, Some([.., "config"])) => config_keys(ResourceType::Test, ""),
            ([.., "columns", "config"], _) => Symbol::words("key", "meta tags"),
            ([.., "config"], _) => kind.map_or_else(Vec::new, |kind| config_keys(kind, "")),
            ([.., "columns", "name"] | [.., "column_name" | "loaded_at_field"], _) => columns(),
            (["models" | "seeds" | "snapshots" | "analyses", "name"], _) => kind.map_or_else(Vec::new, named),
            (["unit_tests", "model"], _) => named(ResourceType::Model),
            (["macros", "name"], _) => (self.manifest.into_iter())
                .flat_map(|manifest| manifest.project.macros.root().values().map(|own| Symbol::of_macro(own, manifest)))
                .collect(),
            (["exposures", "type"], _) => Symbol::words("value", "dashboard notebook analysis ml application"),
            ([.., "constraints", "type"], _) => {
                Symbol::words("value", "not_null unique primary_key foreign_key check custom")
            }
            ([.., "given" | "expect", "format"], _) => Symbol::words("value", "dict csv sql"),
            ([.., "period"], _) => Symbol::words("value", "minute hour day"),
            ([.., "enforced" | "quote"], _) => Symbol::words("value", "true false"),
            _ if outline.is_value => Vec::new(),
            _ => properties_of(keys.last().unwrap_or(&"")),
        }
    }

    /// The node whose entry this is.
    fn subject(&self, outline: &Outline) -> Option<&'a Arc<Node>> {
        let name = outline.levels.first()?.name?;
        self.find(&match outline.name_under("tables") {
            Some(table) => Reference::Source { source: name.into(), table: table.into() },
            None => Reference::to_model(name, None),
        })
    }

    fn config_value(&self, key: &str, subject: Option<&Arc<Node>>) -> Vec<Symbol> {
        let known = Key::named(key.trim_start_matches('+'));
        known.map_or_else(Vec::new, |key| {
            self.values_of(key, || subject.map_or_else(Vec::new, |node| self.columns_of(node)))
        })
    }

    fn generic_tests(&self) -> Vec<Symbol> {
        let mut tests = Vec::new();
        if let Some((manifest, package)) = self.manifest.zip(self.package()) {
            for definition in manifest.project.macros.iter() {
                let Some(name) = definition.name.strip_prefix("test_") else { continue };
                let label = if definition.package == package.name {
                    name.into()
                } else {
                    format!("{}.{name}", definition.package)
                };
                tests.push(Symbol { label, detail: "generic test".into(), ..Symbol::of_macro(definition, manifest) });
            }
        }
        tests.extend(BUILT_INS.names().filter_map(|name| {
            let parameters = format!("({})", BUILT_INS.parameters(name).join(", "));
            Some(Symbol { parameters, ..Symbol::new("macro", name.strip_prefix("test_")?, "generic test") })
        }));
        tests
    }

    fn test_arguments(&self, name: &str) -> Vec<Symbol> {
        let tests = self.generic_tests();
        let names = tests
            .iter()
            .filter(|test| test.label == name)
            .flat_map(|test| dabble_engine::context::function::parameters(&test.parameters));
        names.filter(|name| *name != "model").map(|name| Symbol::new("key", name, "")).collect()
    }
}
