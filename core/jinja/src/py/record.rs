//! Python objects that the host describes, and members that Python has and this engine lacks.

use std::sync::Arc;

use super::{Args, Class, Items, instance, object};
use crate::{Failure, FailureKind, Result, State, Value};

type Attributes = Box<dyn Fn(&str) -> Option<Value> + Send + Sync>;

/// An instance of a class, whose attributes are worked out when they are read. Unlike a dict, it has no `get`.
pub struct Record {
    class: &'static str,
    attributes: Attributes,
    text: Option<String>,
    keys: Option<Items>,
    function: Option<Value>,
}

impl Record {
    pub fn new(class: &'static str, attributes: impl Fn(&str) -> Option<Value> + Send + Sync + 'static) -> Self {
        Self { class, attributes: Box::new(attributes), text: None, keys: None, function: None }
    }

    /// Its `repr()`.
    pub fn printed_as(self, text: String) -> Self {
        Self { text: Some(text), ..self }
    }

    /// What a loop over it gives, and what `in` looks at.
    pub fn with_keys(self, keys: Vec<Value>) -> Self {
        Self { keys: Some(Arc::new(keys)), ..self }
    }

    /// What calling it does.
    pub fn called_as(self, function: Value) -> Self {
        Self { function: Some(function), ..self }
    }
}

impl From<Record> for Value {
    fn from(record: Record) -> Self {
        object(record)
    }
}

impl Class for Record {
    fn name(&self) -> &'static str {
        self.class
    }

    fn repr(&self) -> String {
        self.text.clone().unwrap_or_else(|| format!("<{} object>", self.class))
    }

    fn attribute(&self, name: &str) -> Option<Value> {
        (self.attributes)(name)
    }

    fn items(&self) -> Option<Items> {
        self.keys.clone()
    }

    fn is_callable(&self) -> bool {
        self.function.is_some()
    }

    fn call(&self, state: &mut State, args: Args) -> Result<Value> {
        match &self.function {
            Some(function) => function.call(state, args.values),
            None => Err(super::error(format!("'{}' object is not callable", self.class))),
        }
    }
}

/// If `name` is among the space-separated `names`, a member of `owner` that is an error even to look at. A macro
/// that found it undefined would take another branch than under dbt, and say nothing.
pub fn unsupported(owner: &str, names: &str, name: &str) -> Option<Value> {
    names.split_whitespace().any(|known| known == name).then(|| object(Unsupported(format!("{owner}.{name}"))))
}

/// The same, as entries of a module's dict.
pub(crate) fn unsupported_entries(owner: &str, names: &'static str) -> Vec<(&'static str, Value)> {
    names.split_whitespace().filter_map(|name| Some((name, unsupported(owner, name, name)?))).collect()
}

/// Every value that a name, an attribute, an item or a call gives passes through here.
pub(crate) fn supported(value: Value) -> Result<Value> {
    match instance::<Unsupported>(&value) {
        Some(member) => Err(member.failure().into()),
        None => Ok(value),
    }
}

struct Unsupported(String);

impl Unsupported {
    fn failure(&self) -> Failure {
        Failure::new(FailureKind::Unsupported, &self.0)
    }
}

impl Class for Unsupported {
    fn name(&self) -> &'static str {
        "Unsupported"
    }

    fn call(&self, _: &mut State, _: Args) -> Result<Value> {
        Err(self.failure().into())
    }
}
