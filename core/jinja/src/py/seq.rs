//! Lists, tuples, ranges and dict views.

use std::fmt;
use std::sync::{Arc, Mutex};

use minijinja::value::{Enumerator, Object, ObjectRepr};

use super::release::release;
use super::{Args, View, access, collect, equal, error, int, int_or, lock, none, repr, sorted, view};
use crate::{Result, State, Value, limits};

/// A list's items at one moment. The list copies its items only if it changes while this is held.
pub(crate) type Items = Arc<Vec<Value>>;

pub(crate) struct Seq {
    pub kind: SeqKind,
    items: Mutex<Option<Items>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SeqKind {
    List,
    Tuple,
    /// A tuple whose items have these names.
    Named(&'static [&'static str]),
    Range([i64; 3]),
    /// `dict_keys`, `dict_values` or `dict_items`.
    View(&'static str),
}

impl SeqKind {
    pub fn is_tuple(self) -> bool {
        matches!(self, SeqKind::Tuple | SeqKind::Named(_))
    }

    pub fn name(self) -> &'static str {
        match self {
            SeqKind::List => "list",
            SeqKind::Tuple | SeqKind::Named(_) => "tuple",
            SeqKind::Range(_) => "range",
            SeqKind::View(name) => name,
        }
    }

    pub(super) fn methods(self) -> &'static [&'static str] {
        match self {
            SeqKind::List => {
                &["append", "extend", "insert", "pop", "remove", "clear", "sort", "reverse", "copy", "index", "count"]
            }
            SeqKind::View(_) => &[],
            _ => &["index", "count"],
        }
    }
}

pub fn list(items: impl IntoIterator<Item = Value>) -> Value {
    sequence(SeqKind::List, Arc::new(items.into_iter().collect()))
}

pub fn tuple(items: impl IntoIterator<Item = Value>) -> Value {
    sequence(SeqKind::Tuple, Arc::new(items.into_iter().collect()))
}

pub(crate) fn sequence(kind: SeqKind, items: Items) -> Value {
    Value::from_object(Seq { kind, items: Mutex::new(Some(items)) })
}

/// The items of one of this crate's sequences, or of one from the host.
pub(crate) fn as_sequence(value: &Value) -> Option<(SeqKind, Items)> {
    match view(value) {
        View::Seq(seq) => Some((seq.kind, seq.items())),
        View::Host(host) if host.repr() == ObjectRepr::Seq => {
            Some((if value.is_tuple() { SeqKind::Tuple } else { SeqKind::List }, Arc::new(host.try_iter()?.collect())))
        }
        _ => None,
    }
}

impl Seq {
    pub fn items(&self) -> Items {
        lock(&self.items).clone().unwrap_or_default()
    }

    pub fn get(&self, index: usize) -> Option<Value> {
        lock(&self.items).as_ref()?.get(index).cloned()
    }

    pub fn field(&self, name: &str) -> Option<Value> {
        match self.kind {
            SeqKind::Named(names) => self.get(names.iter().position(|known| *known == name)?),
            SeqKind::Range(parts) => {
                Some(parts[["start", "stop", "step"].iter().position(|known| *known == name)?].into())
            }
            _ => None,
        }
    }

    fn change<T>(&self, change: impl FnOnce(&mut Vec<Value>) -> T) -> T {
        change(Arc::make_mut(lock(&self.items).get_or_insert_default()))
    }

    pub(super) fn call_method(&self, state: &mut State, args: Args) -> Result<Value> {
        let length = self.items().len();
        let position = |index: i64| if index < 0 { index + length as i64 } else { index };
        match args.callee {
            "append" => {
                let [item] = args.take(["object"], 1)?;
                limits::room_for(length + 1)?;
                self.change(|items| items.push(item));
            }
            "extend" => {
                let more = collect(&args.take(["iterable"], 1)?[0])?;
                limits::room_for(length + more.len())?;
                self.change(|items| items.extend_from_slice(&more));
            }
            "insert" => {
                let [index, item] = args.take(["index", "object"], 2)?;
                let index = position(int(&index)?).clamp(0, length as i64) as usize;
                limits::room_for(length + 1).and(limits::spend((length - index) / 64))?;
                self.change(|items| items.insert(index, item));
            }
            "pop" => {
                let index = usize::try_from(position(int_or(&args.take(["index"], 0)?[0], -1)?))
                    .ok()
                    .filter(|index| *index < length);
                let index = index
                    .ok_or_else(|| error(if length == 0 { "pop from empty list" } else { "pop index out of range" }))?;
                limits::spend((length - index) / 64)?;
                return Ok(self.change(|items| items.remove(index)));
            }
            "remove" => {
                let [unwanted] = args.take(["value"], 1)?;
                let index = self.items().iter().position(|item| equal(item, &unwanted));
                let index = index.ok_or_else(|| error("list.remove(x): x not in list"))?;
                self.change(|items| items.remove(index));
            }
            "clear" => {
                self.change(std::mem::take);
            }
            "reverse" => limits::items(length).map(|()| self.change(|items| items.reverse()))?,
            "sort" => {
                let [key, reverse] = args.take(["key", "reverse"], 0)?;
                let key_of = |item: &Value| {
                    if key.is_none() { Ok(item.clone()) } else { access::call(state, &key, std::slice::from_ref(item)) }
                };
                let ordered = sorted(&self.items(), key_of, reverse.is_true())?;
                self.change(|items| *items = ordered);
            }
            _ => return call_read_only(&self.items(), args),
        }
        Ok(none())
    }
}

pub(super) fn call_read_only(items: &Items, args: Args) -> Result<Value> {
    match args.callee {
        "copy" => limits::items(items.len()).map(|()| sequence(SeqKind::List, items.clone())),
        "count" => {
            let [wanted] = args.take(["value"], 1)?;
            Ok(items.iter().filter(|item| equal(item, &wanted)).count().into())
        }
        "index" => {
            let [wanted, start, stop] = args.take(["value", "start", "stop"], 1)?;
            let length = items.len() as i64;
            let [start, stop] = [int_or(&start, 0)?, int_or(&stop, length)?]
                .map(|at| if at < 0 { at + length } else { at }.clamp(0, length) as usize);
            let index = (start..stop).find(|&index| equal(&items[index], &wanted));
            index.map(Value::from).ok_or_else(|| error(format!("{} is not in list", repr(&wanted))))
        }
        method => Err(error(format!("this list is read-only; call {method}() on a copy"))),
    }
}

impl Drop for Seq {
    fn drop(&mut self) {
        release(lock(&self.items).take());
    }
}

impl fmt::Debug for Seq {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&repr(&sequence(self.kind, self.items())))
    }
}

impl Object for Seq {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get(key.as_usize()?)
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.items().len())
    }

    fn call_method(self: &Arc<Self>, state: &mut State<'_, '_>, method: &str, args: &[Value]) -> Result<Value> {
        access::answer_host(state, Value::from_dyn_object(self.clone()), method, args)
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
