//! Functions, and their arguments by position or by name.

use std::fmt;
use std::sync::Arc;

use minijinja::value::{Kwargs, Object, ObjectRepr};

use super::{Class, View, error, none, object, require, type_name, view};
use crate::{Result, State, Value};

/// A call's arguments, with the named ones in a last value.
#[derive(Clone, Copy)]
pub(crate) struct Args<'a> {
    pub callee: &'a str,
    pub values: &'a [Value],
}

impl<'a> Args<'a> {
    pub fn new(callee: &'a str, values: &'a [Value]) -> Args<'a> {
        Args { callee, values }
    }

    pub fn positional(self) -> &'a [Value] {
        match self.values {
            [positional @ .., last] if last.is_kwargs() => positional,
            all => all,
        }
    }

    pub fn named(self) -> Vec<(Value, Value)> {
        let named = self.values.last().filter(|last| last.is_kwargs()).and_then(Value::as_object);
        named.and_then(|named| named.try_iter_pairs()).map(Iterator::collect).unwrap_or_default()
    }

    pub fn keyword(self, name: &str) -> Option<Value> {
        self.values.last().filter(|last| last.is_kwargs())?.as_object()?.get_value_by_str(name)
    }

    /// The first `required` must be given. The rest are `None` when left out.
    pub fn take<const N: usize>(self, names: [&str; N], required: usize) -> Result<[Value; N]> {
        Ok(self.optional(names, required)?.map(|slot| slot.unwrap_or_else(none)))
    }

    /// For when a `None` that was passed differs from an argument left out.
    pub fn optional<const N: usize>(self, names: [&str; N], required: usize) -> Result<[Option<Value>; N]> {
        let mut slots = [const { None }; N];
        self.fill(&names, required, &mut slots)?;
        Ok(slots)
    }

    fn fill(self, names: &[&str], required: usize, slots: &mut [Option<Value>]) -> Result<()> {
        let refuse = |problem: String| Err(error(format!("{}() {problem}", self.callee)));
        let positional = self.positional();
        if positional.len() > names.len() {
            return refuse(format!("takes at most {} argument(s) ({} given)", names.len(), positional.len()));
        }
        for (slot, value) in slots.iter_mut().zip(positional) {
            *slot = Some(value.clone());
        }
        for (name, value) in self.named() {
            match names.iter().position(|known| Some(*known) == name.as_str()) {
                None => return refuse(format!("got an unexpected keyword argument '{name}'")),
                Some(index) if slots[index].is_some() => {
                    return refuse(format!("got multiple values for argument '{name}'"));
                }
                Some(index) => slots[index] = Some(value),
            }
        }
        match slots[..required].iter().position(Option::is_none) {
            Some(index) => refuse(format!("missing required argument '{}'", names[index])),
            None => Ok(()),
        }
    }
}

/// Arguments by position or by name. Extras are an error.
pub fn bind<const N: usize>(callee: &str, args: &[Value], names: [&str; N]) -> Result<[Option<Value>; N]> {
    Args::new(callee, args).optional(names, 0)
}

pub fn split_kwargs(args: &[Value]) -> (&[Value], Vec<(String, Value)>) {
    let args = Args::new("", args);
    (args.positional(), args.named().into_iter().map(|(name, value)| (super::str(&name), value)).collect())
}

/// Named arguments, as the last argument of `Value::call`.
pub fn kwargs(pairs: impl IntoIterator<Item = (String, Value)>) -> Value {
    Kwargs::from_iter(pairs).into()
}

pub(crate) fn named_arguments(pairs: Vec<(Value, Value)>) -> Value {
    pairs.iter().map(|(name, value)| (name.as_str().unwrap_or_default(), value.clone())).collect::<Kwargs>().into()
}

pub(crate) fn text(value: &Value) -> Result<&str> {
    match view(value) {
        View::Str(text) => Ok(text),
        _ => Err(require(value).err().unwrap_or_else(|| error(format!("expected str, not {}", type_name(value))))),
    }
}

/// A number that is too large is clamped, as Python does for an index.
pub(crate) fn int(value: &Value) -> Result<i64> {
    match view(value) {
        View::Int(number) => Ok(number.clamp(-i128::from(i64::MAX), i64::MAX.into()) as i64),
        View::Bool(truth) => Ok(truth.into()),
        _ => {
            require(value).and(Err(error(format!("'{}' object cannot be interpreted as an integer", type_name(value)))))
        }
    }
}

pub(crate) fn int_or(value: &Value, default: i64) -> Result<i64> {
    if value.is_none() { Ok(default) } else { int(value) }
}

pub fn function(f: impl Fn(&mut State, &[Value]) -> Result<Value> + Send + Sync + 'static) -> Value {
    Value::from_object(HostFunction(Box::new(f)))
}

type Callback = dyn Fn(&mut State, &[Value]) -> Result<Value> + Send + Sync;

struct HostFunction(Box<Callback>);

impl fmt::Debug for HostFunction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<function>")
    }
}

impl Object for HostFunction {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn call(self: &Arc<Self>, state: &mut State<'_, '_>, args: &[Value]) -> Result<Value> {
        self.0(state, args)
    }
}

/// One of this crate's own functions. It finds `name` in `Args::callee`.
pub(crate) fn builtin(name: &str, function: fn(&mut State, Args) -> Result<Value>) -> Value {
    object(Builtin { name: name.into(), function })
}

struct Builtin {
    name: Value,
    function: fn(&mut State, Args) -> Result<Value>,
}

impl Class for Builtin {
    fn name(&self) -> &'static str {
        "function"
    }

    fn repr(&self) -> String {
        format!("<function {}>", self.name)
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(&self, state: &mut State, args: Args) -> Result<Value> {
        (self.function)(state, Args::new(self.name.as_str().unwrap_or_default(), args.values))
    }
}
