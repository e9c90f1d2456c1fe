//! The edits that pause nodes. They are made on a copy of the project, so that their effect is known before they are
//! offered.

use std::collections::BTreeMap;
use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::files::folder;
use dabble_base::json::Json;
use dabble_base::yaml::Yaml;
use dabble_engine::manifest::config::Key;
use dabble_engine::manifest::{Detail, Manifest, Node, ResourceType};
use dabble_engine::project::Role;
use dabble_engine::select::spec::{Criterion, Method};
use dabble_engine::workspace::Workspace;

use crate::config_edit::{ConfigEditor, ConfigValue};
use crate::yaml_edit::{self, Edit};

pub struct Draft<'a> {
    pub workspace: Workspace,
    /// Whole files by path; `None` deletes.
    pub changes: BTreeMap<String, Option<String>>,
    /// The project before any edit.
    manifest: &'a Manifest,
}

pub fn obstacle(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::CannotRetire, message)
}

fn cannot_edit(path: &str) -> Diagnostic {
    obstacle(format!("{path} is written in a way that Dabble cannot edit safely"))
}

/// Only a SQL model without versions, in the user's own project, can become an analysis.
pub fn is_movable(manifest: &Manifest, node: &Node) -> bool {
    node.kind == ResourceType::Model
        && node.package == manifest.project.root().name
        && node.version().is_none()
        && !matches!(node.detail, Detail::Python)
}

impl<'a> Draft<'a> {
    pub fn new(workspace: &Workspace, manifest: &'a Manifest) -> Self {
        Self { workspace: workspace.fork(), changes: BTreeMap::new(), manifest }
    }

    fn write(&mut self, path: &str, text: Option<String>) {
        self.workspace.write(path, text.as_deref().map(str::as_bytes));
        self.changes.insert(path.into(), text);
    }

    fn edit_yaml(&mut self, path: &str, edits: impl FnOnce(&str, &Yaml) -> Option<Vec<Edit>>) -> Result<()> {
        let refusal = || cannot_edit(path);
        let file = self.workspace.files().get(path).ok_or_else(refusal)?.clone();
        let text = file.text()?;
        let yaml = Yaml::from_file(&file, &mut Vec::new())?;
        let edits = edits(text, &yaml).ok_or_else(refusal)?;
        if !edits.is_empty() {
            self.write(path, Some(yaml_edit::apply(text, edits)));
        }
        Ok(())
    }

    /// Adds a default selector, which selects what ran by default so far and excludes `subject`.
    pub fn exclude(&mut self, subject: &Criterion) -> Result<()> {
        let path = format!("{}selectors.yml", self.manifest.project.root().folder);
        if self.workspace.files().text(&path).is_none_or(|text| text.trim().is_empty()) {
            self.write(&path, Some("selectors:\n".into()));
        }
        self.edit_yaml(&path, |text, yaml| {
            let (key, list) = yaml.entries().iter().find(|(key, _)| key.as_str() == Some("selectors"))?;
            let is_free = |name: &String| list.items().iter().all(|entry| entry.get("name").as_str() != Some(name));
            let stem: String = subject.value.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
            let name = (0..).map(|marks| format!("without_{stem}{}", "_".repeat(marks))).find(is_free)?;
            let earlier = list
                .items()
                .iter()
                .find(|entry| !entry.get("default").is_null() && entry.get("default").as_bool() != Some(false));
            let base = match earlier {
                Some(entry) => format!("selector:{}", entry.get("name").text()?),
                None => "package:*".into(),
            };
            let base = Json::from(base);
            let subject = Json::from(subject.to_string());
            let entry = format!(
                "- name: {name}\n  default: true # for each command without --select or \
                 --exclude\n  definition:\n    union:\n      - {base}\n      - exclude:\n          - {subject}"
            );
            let last = match list.items().last() {
                Some(last) => yaml_edit::item_lines(text, last)?,
                None => yaml_edit::line_of(text, key.range.start),
            };
            let indent = " ".repeat(if list.is_null() { 2 } else { text[last.clone()].find('-')? });
            let added = entry.lines().flat_map(|line| [yaml_edit::newline(text), &indent, line]).collect();
            // If Jinja decides the earlier `default`, it may hold for some targets only, so it is not edited.
            let demoted = earlier.map(|entry| {
                entry.get("default").as_bool().and_then(|_| yaml_edit::set(text, entry, &["default"], "false"))
            });
            demoted.into_iter().chain([Some((last.end..last.end, added))]).collect()
        })
    }

    /// If `subject` is a whole folder or source, disables it with one config.
    pub fn disable_whole(&mut self, subject: &Criterion) -> Result<()> {
        let root = self.manifest.project.root();
        let wanted = folder(&root.folder, &subject.value);
        let mut model_folders = root.paths.iter().filter(|(role, _)| *role == Role::Model);
        let below = model_folders.find_map(|(_, models)| wanted.strip_prefix(models)).filter(|below| !below.is_empty());
        let is_folder = subject.method == Method::Path && self.workspace.files().under(&wanted).next().is_some();
        if let Some(below) = below.filter(|_| is_folder) {
            return self.disable_in_project("models", [&*root.name].into_iter().chain(below.split_terminator('/')));
        }
        let is_its_table = |node: &&Arc<Node>| {
            node.package == root.name && node.source().is_some_and(|own| own.source_name == subject.value)
        };
        let Some(table) = self.manifest.nodes.iter().find(is_its_table).filter(|_| subject.method == Method::Source)
        else {
            return Ok(());
        };
        self.edit_yaml(&table.file.path, |text, yaml| {
            let source = yaml
                .get("sources")
                .items()
                .iter()
                .find(|source| source.get("name").as_str() == Some(&subject.value))?;
            Some(vec![yaml_edit::set(text, source, &["config", "enabled"], "false")?])
        })
    }

    fn disable_in_project<'b>(&mut self, section: &'b str, names: impl IntoIterator<Item = &'b str>) -> Result<()> {
        let path: Vec<_> = [section].into_iter().chain(names).chain(["+enabled"]).collect();
        self.edit_yaml(&self.manifest.project.root().file.path, |text, yaml| {
            Some(vec![yaml_edit::set(text, yaml, &path, "false")?])
        })
    }

    /// Disables each node in the place that overrides its other configs. The nodes must come from the current files.
    pub fn disable(&mut self, nodes: &[&Arc<Node>]) -> Result<()> {
        let mut editor = ConfigEditor::new(self.manifest, self.workspace.files());
        let (own, others): (Vec<&Arc<Node>>, Vec<_>) = nodes.iter().copied().partition(|node| editor.can_set(node));
        let mut edits: BTreeMap<Arc<str>, Vec<Edit>> = BTreeMap::new();
        for node in own {
            let refusal = || cannot_edit(node.patch.as_ref().map_or(&node.file.path, |patch| &patch.at.file));
            let (at, text) = editor.set(node, Key::Enabled, ConfigValue::Flag(false)).ok_or_else(refusal)?;
            edits.entry(at.file).or_default().push((at.range, text));
        }
        for (path, edits) in edits {
            self.write(&path, self.workspace.files().text(&path).map(|text| yaml_edit::apply(text, edits)));
        }
        for node in others {
            self.disable_in_project(node.kind.section(), node.fqn.iter().map(String::as_str))?;
        }
        Ok(())
    }

    /// Moves the models' files. Their YAML entries and unit tests would then describe nothing, so those become
    /// comments.
    pub fn move_to_analyses(&mut self, models: &[&Arc<Node>]) -> Result<()> {
        let mut folders = self.manifest.project.root().paths.iter().filter(|(role, _)| *role == Role::Analysis);
        let (_, analyses) = folders.next().ok_or_else(|| obstacle("The project has no analysis-paths"))?;
        for model in models {
            let path = [analyses, model.path.as_str()].concat();
            if self.workspace.files().get(&path).is_some() {
                return Err(obstacle(format!("{path} exists already")));
            }
            self.write(&path, Some(model.file.text()?.to_string()));
            self.write(&model.file.path, None);
        }
        let names: rustc_hash::FxHashSet<&str> = models.iter().map(|model| &*model.name).collect();
        let unit_tests =
            self.manifest.nodes.iter().filter(|node| node.unit_test().is_some_and(|test| names.contains(&*test.model)));
        let patches = models.iter().filter_map(|model| Some(&model.patch.as_ref()?.at.file));
        let paths: std::collections::BTreeSet<_> = patches.chain(unit_tests.map(|test| &test.file.path)).collect();
        paths.into_iter().try_for_each(|path| {
            self.edit_yaml(path, |text, yaml| {
                let mut lines = Vec::new();
                for (key, list) in yaml.entries() {
                    let name_key = match key.as_str() {
                        Some("models") => "name",
                        Some("unit_tests") => "model",
                        _ => continue,
                    };
                    let gone = list
                        .items()
                        .iter()
                        .filter(|entry| entry.get(name_key).as_str().is_some_and(|name| names.contains(name)));
                    let gone: Vec<_> = gone.filter_map(|entry| yaml_edit::item_lines(text, entry)).collect();
                    // dbt refuses a section with no list under it.
                    if !gone.is_empty() && gone.len() == list.items().len() {
                        lines.push(yaml_edit::line_of(text, key.range.start));
                    }
                    lines.extend(gone);
                }
                Some(lines.into_iter().map(|lines| yaml_edit::comment_out(text, lines)).collect())
            })
        })
    }
}
