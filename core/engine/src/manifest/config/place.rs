//! Where a node's config was written: in a `config()` call, in a properties file, or in a dbt_project.yml.

use dabble_base::diagnostic::{ConfigClue, Diagnostic, Location};
use dabble_base::files::Files;
use dabble_base::json::{Json, JsonExt, Map};
use dabble_base::text::find_word;

use super::Key;
use super::merging::section_of;
use crate::manifest::{MacroUse, Node};
use crate::project::{Package, Project};

pub struct ConfigPlace {
    pub key: Location,
    /// The value, or the part of it that was asked for, if the file spells it out.
    pub value: Option<Location>,
}

impl ConfigPlace {
    pub(crate) fn most_exact(&self) -> &Location {
        self.value.as_ref().unwrap_or(&self.key)
    }
}

/// Gives an error that a config caused the place of that config, unless it has a place.
pub fn locate(error: Diagnostic, project: &Project, files: &Files, node: &Node) -> Diagnostic {
    match error.config.as_ref().and_then(|clue| place_of(project, files, node, clue)) {
        Some(place) => error.at(place.most_exact()),
        None => error,
    }
}

/// Looks in the layers from the strongest to the weakest, so that it finds the setting that counts.
pub fn place_of(project: &Project, files: &Files, node: &Node, clue: &ConfigClue) -> Option<ConfigPlace> {
    let in_project = |package: &Package| {
        let levels: Vec<_> = package.configs.levels(section_of(project, node.kind), &node.fqn).collect();
        levels.into_iter().rev().find_map(|level| {
            let setting = Setting::find(&level.configs, clue)?;
            let range = level.key_range(setting.name)?;
            setting.place_near(files, &Location { file: package.file.path.clone(), range })
        })
    };
    let in_code = || {
        let setting = Setting::find(&node.inline_config, clue)?;
        // A macro can call config() too.
        let macros = node.macros.iter().filter_map(|used| match used {
            MacroUse::Own(definition) => Some(definition.location()),
            MacroUse::BuiltIn(_) => None,
        });
        let places = [node.at.clone()].into_iter().chain(macros).filter_map(|at| setting.place_near(files, &at));
        places.min_by_key(|place| place.value.is_none())
    };
    let in_properties = || {
        let patch = node.patch.as_ref()?;
        Setting::find(&patch.config, clue)?.place_near(files, &patch.at)
    };
    let own = project.package(&node.package);
    let root = project.root();
    let overriding = if own.name == root.name { None } else { in_project(root) };
    overriding.or_else(in_code).or_else(in_properties).or_else(|| in_project(own))
}

/// One layer's setting of a config.
struct Setting<'a> {
    name: &'a str,
    value: &'a Json,
    clue: &'a ConfigClue,
}

impl<'a> Setting<'a> {
    fn find(layer: &'a Map, clue: &'a ConfigClue) -> Option<Self> {
        let (name, value) = layer.iter().find(|(name, value)| match clue {
            ConfigClue::Name(wanted) => stored_name(name) == stored_name(wanted),
            ConfigClue::Text(text) => holds(value, text),
        })?;
        Some(Self { name, value, clue })
    }

    /// Of the places in a file that set this config, the nearest after `near` that sets it to this value.
    fn place_near(&self, files: &Files, near: &Location) -> Option<ConfigPlace> {
        let text = files.text(&near.file)?;
        let location = |start: usize, length: usize| Location { file: near.file.clone(), range: start..start + length };
        // A hook has two spellings, of the same length.
        let other_spelling = self.name.replace('-', "_");
        let places = find_word(text, self.name).chain(find_word(text, &other_spelling)).filter_map(|start| {
            let after_key = text[start + self.name.len()..].trim_start_matches(['\'', '"', ' ']);
            let rest = after_key.strip_prefix([':', '='])?.trim_start().trim_start_matches(['\'', '"']);
            let value = self.written_in(rest).map(|(at, length)| location(text.len() - rest.len() + at, length));
            Some(ConfigPlace { key: location(start, self.name.len()), value })
        });
        places.min_by_key(|ConfigPlace { key, value }| {
            (value.is_none(), key.range.start < near.range.start, key.range.start.abs_diff(near.range.start))
        })
    }

    /// The start and length of what is looked for, in the text that follows the config's name.
    fn written_in(&self, rest: &str) -> Option<(usize, usize)> {
        match self.clue {
            ConfigClue::Text(text) => Some((find_word(rest, text).next()?, text.len())),
            ConfigClue::Name(_) => {
                let value = self.value.text();
                let is_there = !value.is_empty() && rest.get(..value.len())?.eq_ignore_ascii_case(&value);
                is_there.then_some((0, value.len()))
            }
        }
    }
}

fn stored_name(name: &str) -> &str {
    Key::named(name).map_or(name, |key| key.stored_name())
}

fn holds(value: &Json, text: &str) -> bool {
    match value {
        Json::String(value) => find_word(value, text).next().is_some(),
        Json::Array(items) => items.iter().any(|item| holds(item, text)),
        Json::Object(entries) => entries.values().any(|entry| holds(entry, text)),
        _ => false,
    }
}
