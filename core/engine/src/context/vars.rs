//! `var`.

use std::sync::{Arc, Mutex};

use dabble_base::lock::Locked;
use dabble_base::yaml::Yaml;
use dabble_jinja::py::{self, Record};
use dabble_jinja::{Error, State, Value};
use rustc_hash::FxHashMap;

use super::{Scope, Stage, unsupported};
use crate::project::base_context;

/// `var()` gives the project's own list or dictionary, so what one macro adds to it, a later one sees. Each goes by
/// the address of its YAML, which lives as long as the project.
#[derive(Default)]
pub(super) struct SharedVars(Mutex<FxHashMap<usize, Value>>);

pub(super) fn var(scope: &Arc<Scope>) -> Value {
    let caller = scope.clone();
    let scope = scope.clone();
    let attribute = move |name: &str| match name {
        "has_var" => {
            let scope = scope.clone();
            Some(py::function(move |_, args| {
                let [name] = py::bind("has_var", args, ["var_name"])?;
                let name = py::str(&name.unwrap_or_default());
                Ok(mocked(&scope, &name).or_else(|| scope.project.var(&scope.package, &name)).is_some().into())
            }))
        }
        "node_name" => Some(scope.node.as_ref().map_or("<Configuration>", |node| &node.name).into()),
        _ => unsupported::VAR.member(name),
    };
    Record::new("Var", attribute).called_as(py::function(move |state, args| read(&caller, state, args))).into()
}

fn mocked<'a>(scope: &'a Scope, name: &str) -> Option<&'a Yaml> {
    scope.mocks.as_ref()?.overrides.get("vars").find(name)
}

fn read(scope: &Scope, state: &mut State, args: &[Value]) -> Result<Value, Error> {
    let [name, default] = py::bind("var", args, ["var_name", "default"])?;
    let name = py::str(&name.unwrap_or_default());
    let mock = mocked(scope, &name);
    let Some(value) = mock.or_else(|| scope.project.var(&scope.package, &name)) else {
        return match default {
            Some(default) => Ok(default),
            None if matches!(scope.stage, Stage::Parse) => Ok(Value::from(())),
            None => Err(base_context::missing_var(&name).into()),
        };
    };
    if let Some(text) = value.as_str().filter(|text| dabble_jinja::has_jinja(text)) {
        return Ok(dabble_jinja::render_str_in(state, text)?.into());
    }
    if mock.is_some() || !(value.is_list() || value.is_map()) {
        return Ok(value.to_value());
    }
    // A file's parse is kept between commands, so it must not depend on which other files were parsed before it.
    let shared = scope.execution().map_or(&scope.vars, |execution| &execution.vars);
    Ok(shared.0.locked().entry(std::ptr::from_ref(value).addr()).or_insert_with(|| value.to_value()).clone())
}
