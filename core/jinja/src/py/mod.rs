//! Python's values and operations, on minijinja's `Value`.

mod access;
mod args;
mod class;
mod compare;
mod decimal;
mod dict;
mod format;
mod iter;
pub(crate) mod json;
pub(crate) mod number;
mod operator;
mod print;
mod record;
mod release;
mod seq;
mod set;
pub(crate) mod text;
mod undefined;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use access::bound_method;
pub(crate) use access::{attribute, call, call_method, is_callable, item, own_attribute, slice, takes_any_undefined};
pub(crate) use args::{Args, builtin, int, int_or, named_arguments, text};
pub use args::{bind, function, kwargs, split_kwargs};
pub(crate) use class::{Class, instance, object};
pub(crate) use compare::{Comparison, Key, equal, order, same_object, sorted};
pub(crate) use decimal::Decimal;
pub use dict::dict;
pub(crate) use dict::{Dict, DictKind, as_mapping, mapping};
pub(crate) use format::percent;
pub(crate) use iter::{Stream, collect, generator, iterate, length, unpack};
pub use json::{KEY_MARK, dumps, from_json, json_key, key_value, to_json};
use minijinja::value::{DynObject, ValueKind};
pub(crate) use operator::{Operator, binary, sign};
pub(crate) use print::{checked_text, to_text, write_str};
pub use print::{repr, str, type_name};
pub use record::{Record, unsupported};
pub(crate) use record::{supported, unsupported_entries};
pub(crate) use seq::{Items, Seq, SeqKind, as_sequence, sequence};
pub use seq::{list, tuple};
pub(crate) use undefined::{Missing, require};
pub use undefined::{is_undefined, undefined};

pub use crate::modules::{Clock, date, datetime, datetime_from_iso, modules};
use crate::{Error, ErrorKind, Value};

pub fn error(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidOperation, message.into())
}

/// A value, sorted by its Python type.
#[derive(Clone, Copy)]
pub(crate) enum View<'a> {
    Undefined,
    None,
    Bool(bool),
    Int(i128),
    Float(f64),
    Str(&'a str),
    Bytes(&'a [u8]),
    Seq(&'a Seq),
    Dict(&'a Dict),
    Instance(&'a dyn Class),
    /// An object from outside this crate.
    Host(&'a DynObject),
}

pub(crate) fn view(value: &Value) -> View<'_> {
    if let Some(object) = value.as_object() {
        return if let Some(seq) = object.downcast_ref() {
            View::Seq(seq)
        } else if let Some(dict) = object.downcast_ref() {
            View::Dict(dict)
        } else if let Some(class::Instance(class)) = object.downcast_ref() {
            View::Instance(&**class)
        } else if object.is::<Missing>() {
            View::Undefined
        } else {
            View::Host(object)
        };
    }
    match value.kind() {
        ValueKind::String => View::Str(value.as_str().unwrap_or_default()),
        ValueKind::Number if value.is_integer() => View::Int(value.clone().try_into().unwrap_or(i128::MAX)),
        ValueKind::Number => View::Float(value.clone().try_into().unwrap_or(f64::NAN)),
        ValueKind::Bool => View::Bool(value.is_true()),
        ValueKind::None => View::None,
        ValueKind::Bytes => View::Bytes(value.as_bytes().unwrap_or_default()),
        _ => View::Undefined,
    }
}

pub(crate) fn none() -> Value {
    Value::from(())
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
