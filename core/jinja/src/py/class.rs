//! The Python classes beyond the built-in containers: dates, patterns, tables and so on share one trait.

use std::any::Any;
use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use minijinja::value::{Enumerator, Object, ObjectRepr};

use super::{Args, Items, Operator, error};
use crate::{ErrorKind, Result, State, Value};

pub(crate) trait Class: Any + Send + Sync {
    fn name(&self) -> &'static str;

    fn repr(&self) -> String {
        format!("<{} object>", self.name())
    }

    fn str(&self) -> String {
        self.repr()
    }

    fn attribute(&self, _name: &str) -> Option<Value> {
        None
    }

    fn item(&self, _key: &Value) -> Option<Value> {
        None
    }

    /// The contents, if this is a sequence.
    fn items(&self) -> Option<Items> {
        None
    }

    fn is_true(&self) -> bool {
        self.items().is_none_or(|items| !items.is_empty())
    }

    /// The names that `call_method` answers to.
    fn methods(&self) -> &'static [&'static str] {
        &[]
    }

    fn call_method(&self, _state: &mut State, _args: Args) -> Result<Value> {
        Err(ErrorKind::UnknownMethod.into())
    }

    fn is_callable(&self) -> bool {
        false
    }

    fn call(&self, _state: &mut State, _args: Args) -> Result<Value> {
        Err(error(format!("'{}' object is not callable", self.name())))
    }

    fn compare(&self, _other: &Value) -> Option<Ordering> {
        None
    }

    /// The same for instances that are equal.
    fn hash_key(&self) -> i128 {
        0
    }

    /// `self op other`, or `other op self` when `reflected`. None if the types do not go together.
    fn operate(&self, _operator: Operator, _other: &Value, _reflected: bool) -> Option<Result<Value>> {
        None
    }

    /// For classes with a format language of their own.
    fn format(&self, _spec: &str) -> Option<String> {
        None
    }
}

pub(crate) fn object(class: impl Class) -> Value {
    Value::from_object(Instance(Box::new(class)))
}

pub(crate) fn instance<T: Class>(value: &Value) -> Option<&T> {
    (&*value.downcast_object_ref::<Instance>()?.0 as &dyn Any).downcast_ref()
}

pub(super) struct Instance(pub Box<dyn Class>);

impl Drop for Instance {
    fn drop(&mut self) {
        struct Gone;
        impl Class for Gone {
            fn name(&self) -> &'static str {
                ""
            }
        }
        super::release::release(std::mem::replace(&mut self.0, Box::new(Gone)));
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.repr())
    }
}

/// How the host sees an instance.
impl Object for Instance {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        if self.0.name() == super::iter::GENERATOR {
            ObjectRepr::Iterable
        } else if self.0.items().is_some() {
            ObjectRepr::Seq
        } else {
            ObjectRepr::Plain
        }
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        super::item(&Value::from_dyn_object(self.clone()), key)
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        match super::collect(&Value::from_dyn_object(self.clone())) {
            Ok(items) => Enumerator::Values(Arc::unwrap_or_clone(items)),
            Err(_) => Enumerator::NonEnumerable,
        }
    }

    fn enumerator_len(self: &Arc<Self>) -> Option<usize> {
        self.0.items().map(|items| items.len())
    }

    fn is_true(self: &Arc<Self>) -> bool {
        self.0.is_true()
    }

    fn call(self: &Arc<Self>, state: &mut State<'_, '_>, args: &[Value]) -> Result<Value> {
        self.0.call(state, Args::new(self.0.name(), args))
    }

    fn call_method(self: &Arc<Self>, state: &mut State<'_, '_>, method: &str, args: &[Value]) -> Result<Value> {
        super::access::answer_host(state, Value::from_dyn_object(self.clone()), method, args)
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.str())
    }
}
