//! Dicts, in the order of insertion. Sets and Jinja's namespaces use the same table.

use std::fmt;
use std::sync::{Arc, Mutex};

use indexmap::IndexMap;
use minijinja::value::{Enumerator, Object, ObjectRepr};
use rustc_hash::FxBuildHasher;

use super::release::release;
use super::{
    Args, Key, SeqKind, View, access, collect, error, lock, none, repr, sequence, tuple, type_name, unpack, view,
};
use crate::{Result, State, Value, limits};

pub(super) const METHODS: &[&str] =
    &["get", "items", "keys", "values", "update", "pop", "popitem", "setdefault", "copy", "clear", "fromkeys"];

pub(crate) struct Dict {
    pub kind: DictKind,
    entries: Mutex<IndexMap<Key, Value, FxBuildHasher>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DictKind {
    Dict,
    Set,
    Namespace,
}

/// Leaves out any pair whose key Python could not hash.
pub fn dict<K: Into<Value>>(pairs: impl IntoIterator<Item = (K, Value)>) -> Value {
    let entries = pairs.into_iter().filter_map(|(key, value)| Some((Key::new(key.into()).ok()?, value)));
    Dict { kind: DictKind::Dict, entries: Mutex::new(entries.collect()) }.into()
}

/// The pairs of a dict, ours or the host's.
pub(crate) fn as_mapping(value: &Value) -> Option<Vec<(Value, Value)>> {
    match view(value) {
        View::Dict(dict) if dict.kind == DictKind::Dict => Some(dict.pairs()),
        View::Host(host) if host.repr() == ObjectRepr::Map => Some(host.try_iter_pairs()?.collect()),
        _ => None,
    }
}

pub(crate) fn mapping(value: &Value) -> Result<Vec<(Value, Value)>> {
    super::require(value)?;
    as_mapping(value).ok_or_else(|| error(format!("expected a mapping, not {}", type_name(value))))
}

impl Dict {
    pub fn new(kind: DictKind) -> Dict {
        Dict { kind, entries: Mutex::default() }
    }

    pub fn len(&self) -> usize {
        lock(&self.entries).len()
    }

    pub fn get(&self, key: &Value) -> Option<Value> {
        let key = Key::new(key.clone()).ok()?;
        lock(&self.entries).get(&key).cloned()
    }

    pub fn contains(&self, key: &Value) -> Result<bool> {
        let key = Key::new(key.clone())?;
        Ok(lock(&self.entries).contains_key(&key))
    }

    pub fn insert(&self, key: Value, value: Value) -> Result<()> {
        let key = Key::new(key)?;
        let mut entries = lock(&self.entries);
        limits::room_for(entries.len())?;
        entries.insert(key, value);
        Ok(())
    }

    pub fn remove(&self, key: &Value) -> Result<Option<Value>> {
        let key = Key::new(key.clone())?;
        limits::spend(self.len() / 64)?;
        Ok(lock(&self.entries).shift_remove(&key))
    }

    pub fn clear(&self) {
        release(std::mem::take(&mut *lock(&self.entries)));
    }

    pub fn pairs(&self) -> Vec<(Value, Value)> {
        limits::afford(self.len() / 4);
        lock(&self.entries).iter().map(|(key, value)| (key.value.clone(), value.clone())).collect()
    }

    pub fn keys(&self) -> Vec<Value> {
        let mut keys: Vec<Value> = self.pairs().into_iter().map(|(key, _)| key).collect();
        // Python's order for a set depends on hashes: small integers come out ascending, and text at random.
        if self.kind == DictKind::Set && keys.iter().all(Value::is_integer) {
            keys = super::sorted(&keys, |key| Ok(key.clone()), false).unwrap_or(keys);
        }
        keys
    }

    /// The arguments of `dict()` and `update()`.
    pub fn update(&self, args: Args) -> Result<()> {
        let [source] = Args::new(args.callee, args.positional()).optional(["iterable"], 0)?;
        if let Some(source) = source {
            super::require(&source)?;
            let pair = |item: &Value| unpack(item, 2).map(|pair| (pair[0].clone(), pair[1].clone()));
            let pairs = as_mapping(&source).map_or_else(|| collect(&source)?.iter().map(pair).collect(), Ok)?;
            for (key, value) in pairs {
                self.insert(key, value)?;
            }
        }
        args.named().into_iter().try_for_each(|(key, value)| self.insert(key, value))
    }

    pub(super) fn call_method(&self, args: Args) -> Result<Value> {
        match args.callee {
            "get" | "pop" | "setdefault" if args.positional().len() < args.values.len() => {
                Err(error(format!("dict.{}() takes no keyword arguments", args.callee)))
            }
            "get" => {
                let [key, default] = args.take(["key", "default"], 1)?;
                let key = Key::new(key)?;
                Ok(lock(&self.entries).get(&key).cloned().unwrap_or(default))
            }
            "update" => self.update(args).map(|()| none()),
            "pop" => {
                let [key, default] = args.optional(["key", "default"], 1)?;
                let key = key.unwrap_or_default();
                self.remove(&key)?.or(default).ok_or_else(|| error(format!("KeyError: {}", repr(&key))))
            }
            "popitem" => {
                let last = lock(&self.entries).pop();
                last.map(|(key, value)| tuple([key.value, value]))
                    .ok_or_else(|| error("popitem(): dictionary is empty"))
            }
            "setdefault" => {
                let [key, default] = args.take(["key", "default"], 1)?;
                self.get(&key).map_or_else(|| self.insert(key, default.clone()).map(|()| default), Ok)
            }
            "clear" => {
                self.clear();
                Ok(none())
            }
            _ => read(self.pairs(), args),
        }
    }
}

pub(super) fn call_read_only(host: &Value, args: Args) -> Result<Value> {
    if args.callee != "get" {
        return read(as_mapping(host).unwrap_or_default(), args);
    }
    let [key, default] = args.take(["key", "default"], 1)?;
    Ok(host_get(host, &key).unwrap_or(default))
}

pub(super) fn host_get(host: &Value, key: &Value) -> Option<Value> {
    let host = host.as_object()?;
    match key.as_str() {
        Some(name) => host.get_value_by_str(name),
        None => host.get_value(&Key::new(key.clone()).ok()?.value),
    }
}

fn read(pairs: Vec<(Value, Value)>, args: Args) -> Result<Value> {
    let view = |name, item: fn((Value, Value)) -> Value, pairs: Vec<(Value, Value)>| {
        args.take([], 0).map(|[]| sequence(SeqKind::View(name), Arc::new(pairs.into_iter().map(item).collect())))
    };
    match args.callee {
        "keys" => view("dict_keys", |(key, _)| key, pairs),
        "values" => view("dict_values", |(_, value)| value, pairs),
        "items" => view("dict_items", |(key, value)| tuple([key, value]), pairs),
        "copy" => Ok(dict(pairs)),
        "fromkeys" => {
            let [keys, value] = args.take(["iterable", "value"], 1)?;
            let made = Dict::new(DictKind::Dict);
            for key in collect(&keys)?.iter() {
                made.insert(key.clone(), value.clone())?;
            }
            Ok(made.into())
        }
        method => Err(error(format!("this dict is read-only; call {method}() on a copy"))),
    }
}

impl From<Dict> for Value {
    fn from(dict: Dict) -> Value {
        Value::from_object(dict)
    }
}

impl Drop for Dict {
    fn drop(&mut self) {
        self.clear();
    }
}

impl fmt::Debug for Dict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = Mutex::new(lock(&self.entries).clone());
        f.write_str(&repr(&Dict { kind: self.kind, entries }.into()))
    }
}

impl Object for Dict {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        if self.kind == DictKind::Set { ObjectRepr::Iterable } else { ObjectRepr::Map }
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get(key).filter(|_| self.kind != DictKind::Set)
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.keys())
    }

    fn enumerator_len(self: &Arc<Self>) -> Option<usize> {
        Some(self.len())
    }

    fn is_true(self: &Arc<Self>) -> bool {
        self.kind == DictKind::Namespace || self.len() > 0
    }

    fn call_method(self: &Arc<Self>, state: &mut State<'_, '_>, method: &str, args: &[Value]) -> Result<Value> {
        access::answer_host(state, Value::from_dyn_object(self.clone()), method, args)
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
