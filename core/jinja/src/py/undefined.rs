//! Jinja's strict undefined, which knows what was missing. minijinja's own undefined is used as the forgiving one.

use std::fmt;
use std::sync::Arc;

use minijinja::value::{Object, ObjectRepr};

use super::{repr, type_name};
use crate::{Error, ErrorKind, Failure, FailureKind, Result, Value};

#[derive(Debug)]
pub(crate) enum Missing {
    Variable(Value),
    Parameter(Value),
    Member { owner: &'static str, key: Value },
    Because(Value),
}

/// An undefined that is an error to use, even in [`crate::Mode::Parse`].
pub fn undefined(reason: &str) -> Value {
    Missing::Because(reason.into()).into()
}

pub fn is_undefined(value: &Value) -> bool {
    value.is_undefined() || value.downcast_object_ref::<Missing>().is_some()
}

pub(crate) fn require(value: &Value) -> Result<()> {
    match value.downcast_object_ref::<Missing>() {
        Some(missing) => Err(missing.error()),
        None if value.is_undefined() => Err(Error::new(ErrorKind::UndefinedError, "a value is undefined")),
        None => Ok(()),
    }
}

impl Missing {
    pub fn member(owner: &Value, key: &Value) -> Missing {
        // Holding a container would let undefined values nest without limit.
        let key = if key.as_object().is_some() { type_name(key).into() } else { key.clone() };
        Missing::Member { owner: type_name(owner), key }
    }

    pub fn error(&self) -> Error {
        let message = match self {
            Missing::Variable(name) => format!("'{name}' is undefined"),
            Missing::Parameter(name) => format!("parameter '{name}' was not provided"),
            Missing::Because(reason) => reason.to_string(),
            Missing::Member { owner, key } => {
                let owner = if *owner == "NoneType" { "None".to_owned() } else { format!("{owner} object") };
                match key.as_str() {
                    Some(_) => format!("'{owner}' has no attribute {}", repr(key)),
                    None => format!("{owner} has no element {}", repr(key)),
                }
            }
        };
        let name = match self {
            Missing::Variable(name) | Missing::Parameter(name) | Missing::Member { key: name, .. } => name.as_str(),
            Missing::Because(_) => None,
        };
        Failure { missing_name: name.map(String::from), ..Failure::new(FailureKind::Undefined, message) }.into()
    }
}

impl From<Missing> for Value {
    fn from(missing: Missing) -> Value {
        Value::from_object(missing)
    }
}

impl Object for Missing {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn is_true(self: &Arc<Self>) -> bool {
        false
    }

    fn render(self: &Arc<Self>, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}
