//! A properties file: schema.yml and its like.

use super::Parser;
use crate::diagnostic::Result;
use crate::manifest::{Group, PatchSubject, ResourceType};
use crate::yaml::Yaml;

/// These are rendered later, in a context of their own, or never.
fn is_rendered_now(key: &str) -> bool {
    !matches!(key, "tests" | "data_tests" | "description" | "loaded_at_query" | "pre_hook" | "post_hook")
}

/// Filters of the semantic layer hold Jinja that is not dbt's to render.
fn is_rendered_in_semantics(key: &str) -> bool {
    is_rendered_now(key) && !matches!(key, "filter" | "where")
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
        let yaml = Yaml::from_file(self.file, &mut warnings)?;
        if self.package.name == self.project.root().name {
            warnings.into_iter().for_each(|warning| self.report(warning));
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
            let renders = if section == "sources" { is_rendered_now } else { is_rendered_in_semantics };
            self.yaml_scope().render_tree(rendered.insert(unrendered.clone()), &self.file.path, &renders)?;
        }
        let yaml = rendered.as_ref().unwrap_or(unrendered);
        let name = self.name_of(yaml, section)?;
        if let Some(enabled) = yaml.find("enabled").filter(|_| matches!(section, "sources" | "exposures")) {
            self.report(self.invalid(enabled, format!("'{name}' may have `enabled` only under its `config`")));
        }
        if !yaml.get("config").is_map() && !yaml.get("config").is_null() {
            return Err(self.invalid(yaml.get("config"), format!("The `config` of '{name}' must be a dictionary")));
        }
        read(self, &Entry { name, yaml, unrendered })
    }

    pub(super) fn name_of(&self, entry: &Yaml, section: &str) -> Result<String> {
        match entry.get("name") {
            name if name.is_null() => Err(self
                .invalid(entry, format!("Each entry under `{section}` needs a `name`"))
                .hint("Start it with `- name:`.")),
            name => name.as_str().map(String::from).ok_or_else(|| {
                self.invalid(name, format!("This `name` under `{section}` is not text"))
                    .hint("YAML reads words like on, no and 2024 as other things. Put it in quotes.")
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
        let (package, file, path) = (self.package.name.clone(), self.file.path.clone(), self.relative.into());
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
