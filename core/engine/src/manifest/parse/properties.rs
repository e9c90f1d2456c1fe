//! A properties file: schema.yml and its like.

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::yaml::Yaml;
use dabble_base::yaml::shape::misspelt;

use super::{Parser, shapes};
use crate::log::ParseMessage;
use crate::manifest::{Group, PatchSubject, ResourceType};

/// Tests, descriptions, hooks and the semantic layer's filters are rendered later, in a context of their own, or never.
fn is_rendered_now(section: &str, path: &[&str]) -> bool {
    let is_own = |key: &str| matches!(key, "tests" | "data_tests" | "description" | "loaded_at_query");
    match (section, path) {
        ("sources", ["tables", _, rest @ ..]) | ("macros", ["arguments", rest @ ..]) => is_rendered_now("", rest),
        (_, ["config", "pre_hook" | "post_hook", ..] | [_, _, _, _, "description"])
        | ("saved_queries", ["query_params", "where", ..]) => false,
        (_, [.., "filter"] | [.., "filter", _]) if section == "metrics" || path[0] == "metrics" => false,
        (
            _,
            [key, ..]
            | [_, key]
            | ["versions" | "columns" | "dimensions" | "measures" | "entities" | "metrics", _, key, ..]
            | ["derived_semantics", _, _, key, ..]
            | ["versions", _, "columns", _, key, ..],
        ) if is_own(key) => false,
        _ => true,
    }
}

/// One named entry, rendered and as it was written.
pub(super) struct Entry<'a> {
    pub name: String,
    pub yaml: &'a Yaml,
    pub unrendered: &'a Yaml,
}

type Reader<'a> = fn(&mut Parser<'a>, &Entry) -> Result<()>;

impl<'a> Parser<'a> {
    /// A broken entry is reported, and the others are still read.
    pub(super) fn properties(&mut self) -> Result<()> {
        let mut warnings = Vec::new();
        let yaml = Yaml::from_trimmed_file(self.file, &mut warnings)?;
        if self.package.name == self.project.root().name {
            self.find_misspelt(&yaml, &mut warnings);
            for warning in warnings {
                self.report(warning);
            }
        }
        if !yaml.is_map() && !yaml.is_null() {
            return Err(self
                .invalid(&yaml, "A properties file must be a dictionary, with keys such as `models:` or `sources:`"));
        }
        for (key, entries) in yaml.entries() {
            let section = key.as_str().unwrap_or_default();
            let Some(read) = Self::reader(section) else { continue };
            if !entries.is_list() {
                self.report(
                    self.invalid(key, format!("`{section}` must be a list")).hint("Start each entry with `- name:`."),
                );
                continue;
            }
            for entry in entries.items() {
                self.entry(section, entry, read).unwrap_or_else(|error| self.report(error.at(&self.at(entry))));
            }
        }
        Ok(())
    }

    fn find_misspelt(&self, yaml: &Yaml, found: &mut Vec<Diagnostic>) {
        for (key, entries) in yaml.entries() {
            let section = key.as_str().unwrap_or_default();
            if Self::reader(section).is_none() {
                found.extend(misspelt(&self.file.path, key, shapes::section_names()));
            }
            for entry in entries.items() {
                shapes::of_section(section).find_misspelt(&self.file.path, entry, found);
            }
        }
    }

    fn reader(section: &str) -> Option<Reader<'a>> {
        use ResourceType::*;
        Some(match section {
            "models" => Self::model_entry,
            "seeds" => |parser, entry| parser.testable_entry(Seed, entry),
            "snapshots" => |parser, entry| parser.testable_entry(Snapshot, entry),
            "analyses" => |parser, entry| parser.plain_entry(PatchSubject::Node(Analysis), entry),
            "data_tests" => |parser, entry| parser.plain_entry(PatchSubject::Node(Test), entry),
            "macros" => |parser, entry| parser.plain_entry(PatchSubject::Macro, entry),
            "sources" => Self::source_entry,
            "unit_tests" => Self::unit_test_entry,
            "exposures" => Self::exposure_entry,
            "semantic_models" => Self::semantic_model_entry,
            "metrics" => |parser, entry| parser.metric_entry(entry, None),
            "saved_queries" => Self::saved_query_entry,
            "groups" => Self::group_entry,
            _ => return None,
        })
    }

    fn entry(&mut self, section: &str, unrendered: &Yaml, read: Reader<'a>) -> Result<()> {
        let mut rendered = None;
        if self.file.text().is_ok_and(|text| dabble_jinja::has_jinja(text)) {
            let renders = |path: &[&str]| is_rendered_now(section, path);
            self.yaml_scope().render_tree(rendered.insert(unrendered.clone()), &self.file.path, &renders)?;
        }
        let yaml = rendered.as_ref().unwrap_or(unrendered);
        let name = self.name_of(yaml, section)?;
        let earlier = self.parsed.messages.len();
        if let Some(enabled) = yaml.find("enabled").filter(|_| matches!(section, "sources" | "exposures")) {
            self.report(self.invalid(enabled, format!("'{name}' may have `enabled` only under its `config`")));
        }
        read(self, &Entry { name, yaml, unrendered })?;
        // An error that was already reported for this entry is clearer than the shape check's would be.
        let is_faulted = self.parsed.messages[earlier..]
            .iter()
            .any(|message| matches!(message, ParseMessage::Diagnostic(found) if found.is_error()));
        if is_faulted || (section == "sources" && yaml.find("overrides").is_some()) {
            return Ok(());
        }
        shapes::of_section(section).check(Code::BadProperties, &self.file.path, yaml.get("name"), yaml)
    }

    pub(super) fn name_of(&self, entry: &Yaml, section: &str) -> Result<String> {
        match entry.get("name") {
            name if name.is_null() => Err(self
                .invalid(entry, format!("Each entry under `{section}` needs a `name`"))
                .hint("Start it with `- name:`.")),
            name => name.as_str().map(String::from).ok_or_else(|| {
                self.invalid(name, format!("This `name` under `{section}` is not text"))
                    .hint("YAML reads on and no as booleans, and 2024 as a number. Put the name in quotes.")
            }),
        }
    }

    /// The list under `key`, which may be left out.
    pub(super) fn list<'y>(&self, entry: &'y Yaml, key: &str) -> Result<&'y [Yaml]> {
        match entry.get(key) {
            list if list.is_list() || list.is_null() => Ok(list.items()),
            other => Err(self
                .invalid(other, format!("`{key}` must be a list"))
                .hint("Start each item with a dash and a space.")),
        }
    }

    fn group_entry(&mut self, entry: &Entry) -> Result<()> {
        self.require_owner(entry)?;
        let package = self.package.name.clone();
        let file = self.file.path.clone();
        let path = self.relative.into();
        self.parsed.groups.push(Group {
            name: entry.name.clone(),
            package,
            file,
            path,
            properties: entry.yaml.to_json(),
        });
        Ok(())
    }

    pub(super) fn require_owner(&self, entry: &Entry) -> Result<()> {
        let owner = entry.yaml.get("owner");
        if owner.get("name").is_null() && owner.get("email").is_null() {
            return Err(
                self.invalid(entry.yaml, format!("'{}' needs an `owner` with a `name` or an `email`", entry.name))
            );
        }
        Ok(())
    }
}
