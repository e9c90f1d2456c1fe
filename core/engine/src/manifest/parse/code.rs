//! Nodes that are code. dbt learns their refs and configs by rendering them once with `execute` false.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Location, Result};
use dabble_base::files::{file_stem, split_extension};
use dabble_base::json::{Json, JsonExt, Map};
use dabble_jinja::{Mode, Template, Value, has_jinja, py};

use super::{Parser, python};
use crate::context::{NamePart, Scope, Stage, generate_name, has_naming_macro, references};
use crate::manifest::config::{self, Key, Materialization};
use crate::manifest::{Config, Detail, Node, NodeCode, Patch, Reference, ResourceType};
use crate::session::JINJA;

impl Parser<'_> {
    pub(super) fn whole_file(&mut self, kind: ResourceType) -> Result<()> {
        let name = file_stem(self.relative);
        let has_old_path =
            kind == ResourceType::Analysis && self.project.flag("require_corrected_analysis_fqns") != Some(true);
        let path = if has_old_path { format!("analysis/{}", self.relative) } else { self.relative.into() };
        let mut node = Node { path, ..self.draft(kind, name, Vec::new(), self.file.start()) };
        node.fqn = self.fqn(&node.path, &[name]);
        let patch = self.patch_for(kind, name);
        if kind != ResourceType::Seed {
            let text = self.file.text()?.trim_start_matches('\u{feff}').trim_start();
            let offset = self.file.bytes().len() - text.len();
            if self.relative.ends_with(".py") {
                python::read(&mut node, text.trim_end(), offset).unwrap_or_else(|error| self.report(error));
            } else {
                node.code = Some(self.code(text.trim_end(), offset));
            }
        }
        self.add_code_node(node, patch);
        Ok(())
    }

    pub(super) fn snapshot_blocks(&mut self) -> Result<()> {
        let text = self.file.text()?;
        for block in dabble_jinja::blocks_of(&self.file.path, text, &["snapshot"])? {
            let fqn = self.fqn(self.relative, &[file_stem(split_extension(self.relative).0), &block.name]);
            let mut node = self.draft(
                ResourceType::Snapshot,
                &block.name,
                fqn,
                Location { file: self.file.path.clone(), range: block.name_range },
            );
            node.code = Some(self.code(&text[block.body.clone()], block.body.start));
            let patch = self.patch_for(ResourceType::Snapshot, &block.name);
            self.add_code_node(node, patch);
        }
        Ok(())
    }

    pub(super) fn hooks(&mut self) -> Result<()> {
        for key in ["on-run-start", "on-run-end"] {
            for (index, hook) in self.package.settings.get(key).items().iter().enumerate() {
                let sql = hook
                    .as_str()
                    .ok_or_else(|| self.invalid(hook, format!("Each entry of `{key}` must be a string of SQL")))?;
                let name = format!("{}-{key}-{index}", self.package.name);
                let mut node =
                    self.draft(ResourceType::Operation, &name, self.fqn("", &["hooks", &name]), self.at(hook));
                node.path = format!("hooks/{name}.sql");
                node.tags = vec![key.into()];
                node.detail = Detail::Hook { index };
                node.code = Some(self.code(sql, hook.range.start));
                self.add_code_node(node, None);
            }
        }
        Ok(())
    }

    pub(super) fn code(&mut self, raw: &str, offset: usize) -> NodeCode {
        let template = Template::parse(&self.file.path, raw, offset).map_err(|failure| {
            let error = Diagnostic::from(failure);
            let is_stray_block = raw.contains("endsnapshot");
            self.report(if is_stray_block {
                error.hint("A {% snapshot %} block is read only in the snapshots folder.")
            } else {
                error
            });
        });
        NodeCode { raw: raw.into(), offset, template: template.ok() }
    }

    /// A node that fails here is still added, so that the nodes which refer to it do not fail too.
    pub(super) fn add_code_node(&mut self, mut node: Node, patch: Option<Arc<Patch>>) {
        if let Some(template) =
            node.code.as_ref().filter(|code| has_jinja(&code.raw)).and_then(|code| code.template.clone())
        {
            node = self.observe(node, |scope| scope.render(&template).map(|_| ()));
            self.keep_backslashes(&mut node, &template);
        }
        let is_found = node.kind != ResourceType::Test || config::is_enabled_without_patch(self.project, &node);
        if let Some(patch) = patch.filter(|_| is_found) {
            self.apply(&mut node, patch).unwrap_or_else(|error| self.report(error));
        }
        self.add_configured(node);
    }

    /// Where dbt reads a model's `config()` without rendering it, an escape in a string stays as it was written.
    fn keep_backslashes(&self, node: &mut Node, template: &Template) {
        let is_overridden = |name| self.project.macros.visible(&node.package, name).is_some();
        if node.kind != ResourceType::Model
            || !node.raw_code().contains('\\')
            || ["ref", "source", "config"].into_iter().any(is_overridden)
            || self.project.flag("static_parser") == Some(false)
        {
            return;
        }
        if let Some(configs) = self.file.text().ok().and_then(|text| template.static_configs(text)) {
            node.inline_config.clear();
            for (key, value) in configs {
                config::merge(&mut node.inline_config, &key, &py::to_json(&value));
            }
        }
    }

    /// dbt settles a node once before it reads the YAML, and again if that has a config. The first time leaves two
    /// traces: the names that a naming macro gave, and the `config()` calls in its hooks.
    fn settle_without_yaml(&mut self, node: Node) -> Node {
        let has_config = node.patch.as_ref().is_some_and(|patch| !patch.config.is_empty());
        if !has_config || !node.kind.is_refable() || node.code.is_none() && node.kind != ResourceType::Seed {
            return node;
        }
        let has_hooks =
            [Key::PreHook, Key::PostHook].iter().any(|key| node.inline_config.contains_key(key.stored_name()));
        if !has_hooks && !has_naming_macro(self.project, &node.package) {
            return node;
        }
        let Ok(config) = Config::resolve(self.project, node.kind, &node.fqn, [&Map::new(), &node.inline_config]) else {
            return node;
        };
        let mut node = Node { config, ..node };
        // The second time reports any error.
        let _ = self.name_relation(&mut node);
        let hooks = node.config.hooks(Key::PreHook).chain(node.config.hooks(Key::PostHook));
        let hooks: Vec<_> = hooks.filter(|hook| hook.sql.contains("config(")).collect();
        self.observe(node, |scope| hooks.iter().try_for_each(|hook| scope.render_text(&hook.sql).map(|_| ())))
    }

    /// Renders something for the node, and notes on it the refs, configs and macros that this reached.
    pub(super) fn observe(&mut self, node: Node, render: impl FnOnce(&Arc<Scope>) -> Result<()>) -> Node {
        let node = Arc::new(node);
        let scope = Scope::new(self.session, self.project, self.built_ins, Some(node.clone()), Stage::Parse);
        let rendered = render(&scope);
        let notes = scope.take_notes();
        drop(scope);
        let mut node = Arc::unwrap_or_clone(node);
        self.parsed.messages.extend(notes.messages);
        rendered.unwrap_or_else(|error| self.report_for(&node, error));
        node.references.extend(notes.references);
        node.macros.extend(notes.macros);
        node.called_macros.extend(notes.called_macros);
        for (key, value) in notes.config.iter() {
            config::merge(&mut node.inline_config, key, value);
        }
        node
    }

    /// Computes the final config, and then what depends on it: tags, the relation's name, and the refs in hooks.
    pub(super) fn add_configured(&mut self, node: Node) {
        let node = self.settle_without_yaml(node);
        let mut node = self.configure(node);
        self.name_relation(&mut node).unwrap_or_else(|error| self.report(error.at(&node.at)));
        if node.kind != ResourceType::Test && node.config.has_hooks() {
            let hooks: Vec<_> = node.config.hooks(Key::PreHook).chain(node.config.hooks(Key::PostHook)).collect();
            let inline_config = node.inline_config.clone();
            node = self.observe(node, |scope| {
                let render = |sql: &str| scope.render_text(sql).map(|_| ()).map_err(|error| error.in_config_text(sql));
                hooks.iter().try_for_each(|hook| render(&hook.sql))
            });
            node.inline_config = inline_config;
        }
        if node.kind == ResourceType::Seed && !node.references.is_empty() {
            let message = format!(
                "The seed {} has a hook that calls ref() or source(), but a seed cannot depend on other nodes",
                node.name
            );
            self.report(Diagnostic::error(Code::BadConfig, message));
        }
        if node.kind == ResourceType::Model && node.patch.is_some() {
            self.check_contract(&node).unwrap_or_else(|error| self.report(error.at(&node.at)));
        }
        self.add(node);
    }

    pub(super) fn configure(&mut self, mut node: Node) -> Node {
        let mut from_yaml = node.patch.as_ref().map_or(Map::new(), |patch| patch.config.clone());
        if node.is_python() {
            from_yaml.entry(Key::Materialized.name()).or_insert(Materialization::Table.name().into());
        }
        match Config::resolve(self.project, node.kind, &node.fqn, [&from_yaml, &node.inline_config]) {
            Ok(config) => node.config = config,
            Err(error) => self.report_for(&node, error),
        }
        node.add_tags(node.config.tags());
        node
    }

    /// dbt renders descriptions only for enabled nodes.
    pub(super) fn add(&mut self, mut node: Node) {
        let at = node.patch.as_ref().map_or(node.at.clone(), |patch| patch.description.location(&patch.at.file));
        let texts = node
            .columns
            .iter_mut()
            .map(|column| (&mut column.description, &column.at))
            .chain([(&mut node.description, &at)]);
        for (text, at) in texts.filter(|(text, _)| node.config.enabled() && has_jinja(text)) {
            self.yaml_scope().render_text(text, at).unwrap_or_else(|error| self.report(error));
        }
        self.parsed.nodes.push(node.into());
    }

    fn name_relation(&self, node: &mut Node) -> Result<()> {
        node.database = generate_name(self.session, self.project, self.built_ins, node, NamePart::Database)?;
        node.schema = generate_name(self.session, self.project, self.built_ins, node, NamePart::Schema)?;
        node.alias = generate_name(self.session, self.project, self.built_ins, node, NamePart::Alias)?
            .unwrap_or_else(|| node.name.clone());
        if node.kind == ResourceType::Snapshot {
            let fixed = |key: Key| node.config[key].text_if_set().map(Arc::from);
            node.database = fixed(Key::TargetDatabase).or(node.database.clone());
            node.schema = fixed(Key::TargetSchema).or(node.schema.clone());
        }
        Ok(())
    }

    fn check_contract(&mut self, node: &Node) -> Result<()> {
        let invalid = |what: &str| Err(Diagnostic::error(Code::BadContract, format!("The model {} {what}", node.name)));
        let of_columns = || node.columns.iter().flat_map(|column| &column.constraints);
        let is_key = |constraint: &&Json| constraint["type"] == "primary_key";
        let column_keys = of_columns().filter(is_key).count();
        if column_keys > 1
            || (column_keys == 1 && node.model_constraints().iter().any(|constraint| is_key(&constraint)))
        {
            return invalid(
                "has more than one primary_key constraint; a key of several columns goes under the model's own \
                 `constraints`",
            );
        }
        if !node.config.enforces_contract() {
            return Ok(());
        }
        if node.is_python() {
            return invalid("is in Python, and only a SQL model can have an enforced contract");
        }
        if node.columns.is_empty() {
            return invalid("has an enforced contract, so its YAML must list its columns");
        }
        let materialized = node.config.materialized();
        if !matches!(materialized, Materialization::Table | Materialization::Incremental)
            && of_columns().any(|constraint| constraint["warn_unsupported"] != false)
        {
            let message =
                format!("Constraints are ignored on {}, since it is a {materialized} and not a table", node.name);
            self.report(Diagnostic::warning(Code::UnsupportedConstraintMaterialization, message));
        }
        Ok(())
    }
}

/// Reads a `ref(...)` or `source(...)` that YAML holds as text.
pub fn read_reference(text: &str) -> Result<Reference> {
    let wrong = || {
        Diagnostic::error(Code::BadReference, format!("'{text}' is not a ref(...) or source(...)"))
            .hint("Write it without {{ }}, as in ref('orders').")
    };
    let capture =
        |read: fn(&[Value]) -> Result<Reference>| py::function(move |_, args| Err(dabble_jinja::raise("", read(args))));
    let globals = py::dict([
        ("ref", capture(references::read_ref)),
        ("source", capture(references::read_source)),
        ("metric", capture(references::read_metric)),
    ]);
    let template = Template::parse(&Arc::from(""), &format!("{{{{ {text} }}}}"), 0).map_err(|_| wrong())?;
    let captured = JINJA.render(&template, globals, Mode::Run).err().and_then(|failure| failure.payload);
    captured.and_then(|payload| payload.downcast_ref::<Result<Reference>>().cloned()).unwrap_or_else(|| Err(wrong()))
}
