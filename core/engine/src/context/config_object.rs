//! `config`: called while parsing, it sets configs; afterwards it only reads them.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{self, Json, JsonExt, Map};
use dabble_base::lock::Locked;
use dabble_jinja::minijinja::value::{Object, ObjectRepr};
use dabble_jinja::{Error, ErrorKind, State, Value, py};

use super::function::{Args, blank, misuse};
use super::nodes::config_value;
use super::{Scope, Stage, unsupported};
use crate::manifest::MetaColumns;
use crate::manifest::config::{self, Key};

#[derive(Debug)]
pub struct ConfigObject(pub Arc<Scope>);

impl ConfigObject {
    fn is_parsing(&self) -> bool {
        matches!(self.0.stage, Stage::Parse)
    }

    fn set(&self, values: Map) -> Result<Value> {
        let is_doubled = |hook: &Key| values.contains_key(hook.name()) && values.contains_key(hook.stored_name());
        if [Key::PreHook, Key::PostHook].iter().any(is_doubled) {
            return Err(misuse("config() was given a hook under both its spellings"));
        }
        for (key, value) in values.iter() {
            config::merge(&mut self.0.notes.locked().config, key, value);
        }
        blank()
    }

    fn find(&self, name: &str, in_meta: bool) -> Option<Json> {
        let config = &self.0.node.as_ref()?.config;
        match name {
            _ if in_meta => config[Key::Meta].get(name).cloned(),
            // dbt knows these configs only as pre_hook and post_hook.
            "pre-hook" | "post-hook" => None,
            "snapshot_table_column_names" => {
                config.get(Key::SnapshotMetaColumnNames).map(|names| MetaColumns::new(names).to_json())
            }
            _ => config.by_name(name).cloned(),
        }
    }

    fn read(&self, state: &mut State, method: &str, args: &[Value]) -> Result<Value, Error> {
        let is_required = method.ends_with("require");
        let args = Args::bind(
            if is_required { "config.require(name, validator)" } else { "config.get(name, default, validator)" },
            args,
        )?;
        let name = args.text("name")?;
        let in_meta = method.starts_with("meta_");
        let is_microbatch = !in_meta && self.0.node.as_ref().is_some_and(|node| node.is_microbatch());
        let found = self.find(&name, in_meta).map(|value| config_value(&name, &value, is_microbatch));
        let found =
            found.or_else(|| Some(self.0.batch.as_ref()?.configs().into_iter().find(|(key, _)| *key == name)?.1));
        if found.is_none() && !self.is_parsing() && self.find(&name, true).is_some() {
            let message = format!("config.{method}('{name}') does not find '{name}', which is under `meta`");
            let hint = format!("Use config.meta_{method}('{name}').");
            self.0.warn(Diagnostic::warning(Code::GetMetaKeyWarning, message).hint(hint))?;
        }
        let value = match found {
            _ if self.is_parsing() => return Ok(blank()?),
            Some(value) => value,
            None if is_required => return Err(misuse(format!("The required config '{name}' is not set")).into()),
            None => args.value("default"),
        };
        if let Some(validator) = args.get("validator").filter(|_| is_required || args.get("default").is_some()) {
            validator.call(state, std::slice::from_ref(&value))?;
        }
        Ok(value)
    }
}

impl Object for ConfigObject {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        match key.as_str()? {
            "model" => Some(self.0.node_object()),
            name @ ("get"
            | "require"
            | "meta_get"
            | "meta_require"
            | "set"
            | "persist_relation_docs"
            | "persist_column_docs") => Some(py::bound_method(Value::from_dyn_object(self.clone()), name)),
            name => unsupported::CONFIG.member(name).filter(|_| self.is_parsing()),
        }
    }

    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn call(self: &Arc<Self>, _: &mut State, args: &[Value]) -> Result<Value, Error> {
        let values = match py::split_kwargs(args) {
            _ if !self.is_parsing() => Map::new(),
            ([values], named) if named.is_empty() && py::to_json(values).is_object() => {
                json::object(py::to_json(values))
            }
            ([], named) if !named.is_empty() => {
                // dbt does not accept a tuple as a list of tags, or a date as a datetime.
                let read = |(key, value): (String, Value)| match (Key::named(&key), py::type_name(&value)) {
                    (Some(Key::Tags), "tuple") | (Some(Key::Begin), "datetime.date") => (key, py::repr(&value).into()),
                    _ => (key, py::to_json(&value)),
                };
                named.into_iter().map(read).collect()
            }
            _ => {
                let message = "config() takes named arguments, as in config(materialized='table'), or one dictionary";
                return Err(misuse(message).into());
            }
        };
        Ok(self.set(values)?)
    }

    fn call_method(self: &Arc<Self>, state: &mut State, method: &str, args: &[Value]) -> Result<Value, Error> {
        let persists = |what: &str| Ok((!self.is_parsing() && self.0.config()[Key::PersistDocs][what].truthy()).into());
        match (method, args) {
            ("get" | "require" | "meta_get" | "meta_require", _) => self.read(state, method, args),
            ("set", [name, value]) => self.call(state, &[py::dict([(name.clone(), value.clone())])]),
            ("persist_relation_docs", _) => persists("relation"),
            ("persist_column_docs", _) => persists("columns"),
            _ => Err(ErrorKind::UnknownMethod.into()),
        }
    }
}
