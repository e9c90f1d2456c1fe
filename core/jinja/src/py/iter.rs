//! Iteration.

use std::sync::{Arc, Mutex};

use super::{Class, DictKind, Items, View, error, instance, lock, object, type_name, view};
use crate::{Result, Value, limits};

pub(crate) type Stream = Box<dyn Iterator<Item = Value> + Send + Sync>;

pub(super) const GENERATOR: &str = "generator";

/// What `map`, `select` and `zip` give: always true, of no length, and empty once read.
struct Generator(Mutex<Stream>);

impl Class for Generator {
    fn name(&self) -> &'static str {
        GENERATOR
    }
}

pub(crate) fn generator(items: impl IntoIterator<Item = Value, IntoIter: Send + Sync + 'static>) -> Value {
    object(Generator(Mutex::new(Box::new(items.into_iter()))))
}

pub(crate) fn iterate(value: &Value) -> Result<Stream> {
    let owner = value.clone();
    Ok(match view(value) {
        // By position, so that a loop sees what its body appends.
        View::Seq(_) => Box::new((0..).map_while(move |index| owner.downcast_object_ref::<super::Seq>()?.get(index))),
        View::Instance(class) if class.name() == GENERATOR => Box::new(std::iter::from_fn(move || {
            let next =
                limits::call(|| Ok(lock(&instance::<Generator>(&owner).ok_or_else(|| error(GENERATOR))?.0).next()));
            next.inspect_err(|_| _ = limits::give_up(limits::TOO_NESTED)).ok()?
        })),
        _ => {
            let items = collect(value)?;
            Box::new((0..items.len()).map(move |index| items[index].clone()))
        }
    })
}

pub(crate) fn collect(value: &Value) -> Result<Items> {
    let bounded = |items: &mut dyn Iterator<Item = Value>| Some(Arc::new(items.take(limits::MAX_ITEMS + 1).collect()));
    let items: Option<Items> = match view(value) {
        View::Undefined => Some(Items::default()),
        View::Seq(seq) => Some(seq.items()),
        View::Dict(dict) if dict.kind != DictKind::Namespace => Some(Arc::new(dict.keys())),
        View::Str(text) => bounded(&mut text.chars().map(Value::from)),
        View::Bytes(bytes) => bounded(&mut bytes.iter().map(|&byte| byte.into())),
        View::Instance(class) if class.name() == GENERATOR => bounded(&mut iterate(value)?),
        View::Instance(class) => class.items(),
        View::Host(host) => host.try_iter().and_then(|mut items| bounded(&mut items)),
        _ => None,
    };
    let items = items.ok_or_else(|| error(format!("'{}' object is not iterable", type_name(value))))?;
    limits::items(items.len())?;
    Ok(items)
}

pub(crate) fn unpack(value: &Value, count: usize) -> Result<Items> {
    let items = collect(value)?;
    match items.len() {
        found if found < count => Err(error(format!("not enough values to unpack (expected {count}, got {found})"))),
        found if found > count => Err(error(format!("too many values to unpack (expected {count})"))),
        _ => Ok(items),
    }
}

pub(crate) fn length(value: &Value) -> Result<usize> {
    let length = match view(value) {
        View::Undefined => Some(0),
        View::Dict(dict) if dict.kind == DictKind::Namespace => None,
        _ => value.len(),
    };
    length.ok_or_else(|| error(format!("object of type '{}' has no len()", type_name(value))))
}
