//! A node's database, schema and alias, which a project can decide with `generate_*_name` macros.

use std::fmt;
use std::sync::{Arc, OnceLock};

use dabble_base::diagnostic::Result;
use dabble_base::json::JsonExt;
use dabble_jinja::minijinja::value::{Enumerator, Object};
use dabble_jinja::{Error, State, Value, py};

use super::function::Function;
use super::{BuiltIns, Scope, Stage, builtins};
use crate::manifest::Node;
use crate::manifest::config::Key;
use crate::manifest::dictionary::node_json;
use crate::project::{Project, Target};
use crate::session::Session;

#[derive(Clone, Copy)]
pub enum NamePart {
    Database,
    Schema,
    Alias,
}

pub fn has_naming_macro(project: &Project, package: &str) -> bool {
    let names = ["generate_database_name", "generate_schema_name", "generate_alias_name"];
    names.iter().any(|name| builtins::overriding(project, package, name).is_some())
}

pub fn generate_name(
    session: &Arc<Session>,
    project: &Arc<Project>,
    built_ins: &'static BuiltIns,
    node: &Node,
    part: NamePart,
) -> Result<Option<Arc<str>>> {
    let (key, name) = match part {
        NamePart::Database => (Key::Database, "generate_database_name"),
        NamePart::Schema => (Key::Schema, "generate_schema_name"),
        NamePart::Alias => (Key::Alias, "generate_alias_name"),
    };
    let custom = &node.config[key];
    if builtins::overriding(project, &node.package, name).is_none() {
        let custom = (!custom.is_null()).then(|| custom.text());
        return Ok(Some(match part {
            NamePart::Database => database(&project.target, custom),
            NamePart::Schema => schema(&project.target, custom),
            NamePart::Alias => alias(custom, &node.name, node.version().map(|version| version.number.text())),
        }));
    }
    // The macro sees the root project's vars and macros, whichever package the node is in.
    let scope = Scope::new(session, project, built_ins, None, Stage::Naming);
    let args = [
        py::from_json(custom),
        Value::from_object(NodeView { project: project.clone(), node: node.clone(), whole: OnceLock::new() }),
    ];
    let generated = match project.macros.visible(&node.package, name) {
        Some(definition) => scope.call_value(&definition.value, &args)?,
        None => scope.call(name, &args)?,
    };
    Ok((!generated.is_none()).then(|| py::str(&generated).trim().into()))
}

fn database(target: &Target, custom: Option<String>) -> Arc<str> {
    custom.map_or_else(|| target.database.clone(), |custom| custom.trim().into())
}

fn schema(target: &Target, custom: Option<String>) -> Arc<str> {
    custom.map_or_else(|| target.schema.clone(), |custom| format!("{}_{}", target.schema, custom.trim()).into())
}

fn alias(custom: Option<String>, name: &Arc<str>, version: Option<String>) -> Arc<str> {
    match (custom.filter(|custom| !custom.is_empty()), version) {
        (Some(custom), _) => custom.trim().into(),
        (None, Some(version)) => format!("{name}_v{}", version.replace('.', "_")).into(),
        (None, None) => name.clone(),
    }
}

pub(super) static MACROS: &[Function] = &[
    Function("default__generate_database_name(custom_database_name, node)", |scope, args| {
        Ok(database(&scope.project.target, args.optional_text("custom_database_name")).into())
    }),
    Function("default__generate_schema_name(custom_schema_name, node)", |scope, args| {
        Ok(schema(&scope.project.target, args.optional_text("custom_schema_name")).into())
    }),
    Function("default__generate_alias_name(custom_alias_name, node)", |_, args| {
        let attribute =
            |name: &str| args.value("node").get_attr(name).ok().filter(Value::is_true).map(|value| py::str(&value));
        Ok(alias(
            args.optional_text("custom_alias_name"),
            &attribute("name").unwrap_or_default().into(),
            attribute("version"),
        )
        .into())
    }),
];

/// The `node` argument. Most macros read a key or two, so the whole dictionary is built only on demand.
struct NodeView {
    project: Arc<Project>,
    node: Node,
    whole: OnceLock<Value>,
}

impl NodeView {
    fn whole(&self) -> &Value {
        self.whole.get_or_init(|| py::from_json(&node_json(&self.project, &self.node, None)))
    }
}

impl Object for NodeView {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        match key.as_str()? {
            "name" => Some(self.node.name.clone().into()),
            "resource_type" => Some(<&str>::from(self.node.kind).into()),
            "package_name" => Some(self.node.package.clone().into()),
            _ => self.whole().get_item(key).ok().filter(|value| !value.is_undefined()),
        }
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.whole().try_iter().into_iter().flatten().collect())
    }

    fn is_true(self: &Arc<Self>) -> bool {
        true
    }

    fn call_method(self: &Arc<Self>, state: &mut State, method: &str, args: &[Value]) -> Result<Value, Error> {
        self.whole().call_method(state, method, args)
    }
}

impl fmt::Debug for NodeView {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.node.unique_id)
    }
}
