//! Rust functions that Jinja calls with Python's conventions.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{Json, JsonExt};
use dabble_jinja::minijinja::value::Object;
use dabble_jinja::{Error, ErrorKind, State, Value, py};

use super::Scope;
use crate::relation::Relation;

/// A signature, such as `drop_relation(relation)`, and the code behind it.
pub struct Function(pub &'static str, pub fn(&Arc<Scope>, &Args) -> Result<Value>);

pub struct Args<'a> {
    signature: &'a str,
    values: Vec<Option<Value>>,
}

pub fn name_of(signature: &str) -> &str {
    signature.split_once('(').map_or(signature, |(name, _)| name)
}

pub fn parameters(signature: &str) -> impl Iterator<Item = &str> + Clone {
    declarations(signature).map(|declared| declared.split_once('=').map_or(declared, |(name, _)| name))
}

/// The default value of a parameter that is declared like `limit=true` or `suffix='__dbt_tmp'`.
fn default_of(declared: &str) -> Option<Value> {
    Some(match declared.split_once('=')?.1 {
        "true" => true.into(),
        "false" => false.into(),
        text => text.trim_matches('\'').into(),
    })
}

/// Named arguments, as the last argument of a call.
pub fn named<const N: usize>(arguments: [(&str, Value); N]) -> Value {
    py::kwargs(arguments.map(|(name, value)| (name.to_owned(), value)))
}

fn declarations(signature: &str) -> impl Iterator<Item = &str> + Clone {
    signature
        .split_once('(')
        .map_or("", |(_, rest)| rest.trim_end_matches(')'))
        .split(", ")
        .filter(|name| !name.is_empty())
}

pub fn misuse(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Jinja, message)
}

pub fn none() -> Result<Value> {
    Ok(Value::from(()))
}

/// The result of a macro that renders nothing.
pub fn blank() -> Result<Value> {
    Ok(Value::from(""))
}

impl Function {
    pub fn name(&self) -> &'static str {
        name_of(self.0)
    }

    pub fn call(&self, scope: &Arc<Scope>, args: &[Value]) -> Result<Value> {
        (self.1)(scope, &Args::bind(self.0, args)?)
    }

    pub(crate) fn bound_to(&'static self, scope: &Arc<Scope>) -> Value {
        let scope = scope.clone();
        py::function(move |_, args| Ok(self.call(&scope, args)?))
    }
}

pub fn find(functions: &'static [Function], name: &str) -> Option<&'static Function> {
    functions.iter().find(|function| function.0.strip_prefix(name).is_some_and(|rest| rest.starts_with('(')))
}

/// `owner.name` without a call, if `name` is in one of these space-separated lists of its methods.
pub fn method_of<T: Object + 'static>(owner: &Arc<T>, lists: &[&str], name: &str) -> Option<Value> {
    let is_method = lists.iter().flat_map(|list| list.split_whitespace()).any(|method| method == name);
    is_method.then(|| py::bound_method(Value::from_dyn_object(owner.clone()), name))
}

/// A method call on something that is a dictionary of callables, like `context` or a package.
pub fn call_entry(
    lookup: impl Fn(&str) -> Option<Value>,
    state: &mut State,
    method: &str,
    args: &[Value],
) -> Result<Value, Error> {
    match (lookup(method), method, args) {
        (Some(callee), ..) => callee.call(state, args),
        (None, "get", [name, default @ ..]) => {
            Ok(name.as_str().and_then(lookup).or(default.first().cloned()).unwrap_or(Value::from(())))
        }
        _ => Err(ErrorKind::UnknownMethod.into()),
    }
}

impl<'a> Args<'a> {
    pub fn bind(signature: &'a str, args: &[Value]) -> Result<Self> {
        let (positional, named) = py::split_kwargs(args);
        let count = parameters(signature).count();
        if positional.len() > count {
            return Err(misuse(format!(
                "{signature} takes at most {count} argument(s), and was given {}",
                positional.len()
            )));
        }
        let given_or_default = |(index, declared)| positional.get(index).cloned().or_else(|| default_of(declared));
        let mut values: Vec<_> = declarations(signature).enumerate().map(given_or_default).collect();
        for (name, value) in named {
            let index = parameters(signature).position(|known| known == name);
            values[index.ok_or_else(|| misuse(format!("{signature} takes no keyword argument '{name}'")))?] =
                Some(value);
        }
        Ok(Self { signature, values })
    }

    /// The argument if it was given, even as none.
    pub fn given(&self, name: &str) -> Option<&Value> {
        self.values[parameters(self.signature).position(|known| known == name)?].as_ref()
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.given(name).filter(|value| !value.is_none() && !value.is_undefined())
    }

    pub fn value(&self, name: &str) -> Value {
        self.given(name).cloned().unwrap_or(Value::from(()))
    }

    pub fn flag(&self, name: &str, default: bool) -> bool {
        self.given(name).map_or(default, Value::is_true)
    }

    pub fn optional_text(&self, name: &str) -> Option<String> {
        self.get(name).map(py::str)
    }

    pub fn text(&self, name: &str) -> Result<String> {
        self.given(name).map(py::str).ok_or_else(|| misuse(format!("{} needs its argument '{name}'", self.signature)))
    }

    pub fn json(&self, name: &str) -> Json {
        self.get(name).map_or(Json::Null, py::to_json)
    }

    pub fn texts(&self, name: &str) -> Vec<String> {
        self.json(name).texts()
    }

    pub fn items(&self, name: &str) -> Vec<Value> {
        self.get(name).and_then(|value| value.try_iter().ok()).into_iter().flatten().collect()
    }

    pub fn relation(&self, name: &str) -> Result<Relation> {
        let value = self.value(name);
        let relation = value.downcast_object_ref::<Relation>().cloned();
        relation
            .ok_or_else(|| misuse(format!("{} needs a Relation as '{name}', not {}", self.signature, py::repr(&value))))
    }
}
