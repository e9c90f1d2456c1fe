//! Sets.

use super::{Args, Dict, DictKind, SeqKind, View, collect, error, none, repr, view};
use crate::{Result, Value};

pub(super) const METHODS: &[&str] = &[
    "add",
    "remove",
    "discard",
    "pop",
    "clear",
    "copy",
    "union",
    "intersection",
    "difference",
    "symmetric_difference",
    "update",
    "intersection_update",
    "difference_update",
    "symmetric_difference_update",
    "issubset",
    "issuperset",
    "isdisjoint",
];

impl Dict {
    pub fn set_of(items: &[Value]) -> Result<Dict> {
        let set = Dict::new(DictKind::Set);
        for item in items.iter() {
            set.insert(item.clone(), none())?;
        }
        Ok(set)
    }
}

/// The members of a set, or of a dict's view that acts as one.
pub(super) fn members(value: &Value) -> Option<Vec<Value>> {
    match view(value) {
        View::Dict(set) if set.kind == DictKind::Set => Some(set.keys()),
        View::Seq(seq) if matches!(seq.kind, SeqKind::View("dict_keys" | "dict_items")) => Some(seq.items().to_vec()),
        _ => None,
    }
}

/// Those of `items` that are, or are not, among `others`.
pub(super) fn sift(items: &[Value], others: &[Value], among: bool) -> Result<Vec<Value>> {
    let others = Dict::set_of(others)?;
    Ok(items.iter().filter(|item| others.get(item).is_some() == among).cloned().collect())
}

pub(super) fn call_method(set: &Dict, args: Args) -> Result<Value> {
    let only = || args.take(["other"], 1).map(|[other]| other);
    match args.callee {
        "add" => set.insert(only()?, none())?,
        "discard" => {
            set.remove(&only()?)?;
        }
        "remove" => {
            let item = only()?;
            set.remove(&item)?.ok_or_else(|| error(format!("KeyError: {}", repr(&item))))?;
        }
        "pop" => {
            let first = set.keys().into_iter().next().ok_or_else(|| error("pop from an empty set"))?;
            return set.remove(&first).map(|_| first);
        }
        "clear" => set.clear(),
        "issubset" => return Ok(sift(&set.keys(), &collect(&only()?)?, false)?.is_empty().into()),
        "issuperset" => return Ok(sift(&collect(&only()?)?, &set.keys(), false)?.is_empty().into()),
        "isdisjoint" => return Ok(sift(&set.keys(), &collect(&only()?)?, true)?.is_empty().into()),
        method => {
            let mut items = set.keys();
            for other in args.positional() {
                let other = collect(other)?;
                items = match method.trim_end_matches("_update") {
                    "intersection" => sift(&items, &other, true)?,
                    "difference" => sift(&items, &other, false)?,
                    "symmetric_difference" => [sift(&items, &other, false)?, sift(&other, &items, false)?].concat(),
                    _ => [items, other.to_vec()].concat(),
                };
            }
            let result = Dict::set_of(&items)?;
            if !method.ends_with("update") {
                return Ok(result.into());
            }
            set.clear();
            for item in items {
                set.insert(item, none())?;
            }
        }
    }
    Ok(none())
}
