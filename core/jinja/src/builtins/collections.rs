//! Filters on lists and dicts.

use std::sync::Arc;

use md5::{Digest, Md5};

use crate::py::{self, Args, Missing, Operator, SeqKind, View};
use crate::{Result, State, Value, limits};

/// Follows an `attribute` argument: a dotted path, an index, or `None` for the item itself.
fn pick(item: &Value, path: &Value, default: &Value) -> Result<Value> {
    let step = |owner: Value, key: Value| {
        py::require(&owner)?;
        let found = py::item(&owner, &key).filter(|found| !py::is_undefined(found)).map(py::supported).transpose()?;
        Ok(found
            .unwrap_or_else(|| if default.is_none() { Missing::member(&owner, &key).into() } else { default.clone() }))
    };
    match py::view(path) {
        View::None => Ok(item.clone()),
        View::Str(path) => path
            .split('.')
            .map(|part| part.parse::<u32>().map_or_else(|_| part.into(), Value::from))
            .try_fold(item.clone(), step),
        _ => step(item.clone(), path.clone()),
    }
}

fn picked(value: &Value, path: &Value) -> Result<Vec<Value>> {
    py::collect(value)?.iter().map(|item| pick(item, path, &py::none())).collect()
}

fn fold_case(value: Value, case_sensitive: &Value) -> Value {
    match py::view(&value) {
        View::Str(text) if !case_sensitive.is_true() => text.to_lowercase().into(),
        _ => value,
    }
}

fn sort_key(item: &Value, path: &Value, case_sensitive: &Value) -> Result<Value> {
    Ok(fold_case(pick(item, path, &py::none())?, case_sensitive))
}

/// `map` and `select` read a false value, even `None`, as empty.
fn items_if_true(value: &Value) -> Result<py::Items> {
    if value.is_true() { py::collect(value) } else { Ok(Arc::default()) }
}

pub fn map(state: &mut State, value: &Value, args: Args) -> Result<Value> {
    let items = items_if_true(value)?;
    let mapped: Result<Vec<Value>> = match args.positional().first() {
        _ if items.is_empty() => Ok(Vec::new()),
        None => {
            let [path, default] = args.take(["attribute", "default"], 1)?;
            items.iter().map(|item| pick(item, &path, &default)).collect()
        }
        Some(name) => {
            let name = py::to_text(name);
            let filter = super::filter(&name).map_err(py::error)?;
            limits::call(|| items.iter().map(|item| filter(state, item, Args::new(&name, &args.values[1..]))).collect())
        }
    };
    mapped.map(py::generator)
}

pub fn select(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let (path, rest) = match args.values.split_first() {
        _ if !args.callee.ends_with("attr") => (py::none(), args.values),
        Some((path, rest)) => (path.clone(), rest),
        None => return Err(py::error("Missing parameter for attribute name")),
    };
    let mut kept = Vec::new();
    for item in items_if_true(value)?.iter() {
        let tested = pick(item, &path, &py::none())?;
        let passes = match rest.split_first() {
            Some((name, rest)) => {
                super::test(&py::to_text(name)).map_err(py::error)?(&tested, Args::new(&py::to_text(name), rest))?
            }
            None => tested.is_true(),
        };
        kept.extend((passes == args.callee.starts_with("select")).then(|| item.clone()));
    }
    Ok(py::generator(kept))
}

pub fn join(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let [separator, path] = args.optional(["d", "attribute"], 0)?;
    py::text::join(&picked(value, &path.unwrap_or_else(py::none))?, &py::to_text(&separator.unwrap_or_default()))
}

pub fn sum(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let [path, start] = args.take(["attribute", "start"], 0)?;
    if start.as_str().is_some() {
        return Err(py::error("sum() can't sum strings [use ''.join(seq) instead]"));
    }
    picked(value, &path)?
        .iter()
        .try_fold(if start.is_none() { 0.into() } else { start }, |total, item| py::binary(Operator::Add, &total, item))
}

pub fn sort(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let [reverse, case_sensitive, paths] = args.take(["reverse", "case_sensitive", "attribute"], 0)?;
    let paths: Vec<Value> =
        paths.as_str().map_or_else(|| vec![paths.clone()], |paths| paths.split(',').map(Value::from).collect());
    // A key is a list even for one path, so equal values that have no order, such as `None`, still sort.
    let key = |item: &Value| {
        paths.iter().map(|path| sort_key(item, path, &case_sensitive)).collect::<Result<Vec<_>>>().map(py::list)
    };
    py::sorted(&py::collect(value)?, key, reverse.is_true()).map(py::list)
}

pub fn dictsort(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let [case_sensitive, by, reverse] = args.take(["case_sensitive", "by", "reverse"], 0)?;
    let position = match by.as_str() {
        None | Some("key") => 0,
        Some("value") => 1,
        Some(_) => return Err(py::error("You can only sort by either \"key\" or \"value\"")),
    };
    py::sorted(&pairs(value)?, |pair| sort_key(pair, &position.into(), &case_sensitive), reverse.is_true())
        .map(py::list)
}

fn pairs(value: &Value) -> Result<Vec<Value>> {
    Ok(py::mapping(value)?.into_iter().map(|(key, value)| py::tuple([key, value])).collect())
}

pub fn items(_: &mut State, value: &Value, _: Args) -> Result<Value> {
    Ok(py::generator(if py::is_undefined(value) { Vec::new() } else { pairs(value)? }))
}

pub fn unique(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let [case_sensitive, path] = args.take(["case_sensitive", "attribute"], 0)?;
    let seen = py::Dict::new(py::DictKind::Set);
    let mut kept = Vec::new();
    for item in py::collect(value)?.iter() {
        seen.insert(sort_key(item, &path, &case_sensitive)?, py::none())?;
        kept.extend((seen.len() > kept.len()).then(|| item.clone()));
    }
    Ok(py::generator(kept))
}

pub fn extreme(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let [case_sensitive, path] = args.take(["case_sensitive", "attribute"], 0)?;
    let beats = if args.callee == "max" { py::Comparison::Greater } else { py::Comparison::Less };
    let mut best: Option<(Value, Value)> = None;
    for item in py::collect(value)?.iter() {
        let key = sort_key(item, &path, &case_sensitive)?;
        if best.as_ref().map_or(Ok(true), |(best, _)| beats.holds(&key, best))? {
            best = Some((key, item.clone()));
        }
    }
    Ok(best.map_or_else(|| py::undefined("No aggregated item, sequence was empty."), |(_, item)| item))
}

pub fn group_by(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let [path, default, case_sensitive] = args.take(["attribute", "default", "case_sensitive"], 1)?;
    let key = |item: &Value| Ok(fold_case(pick(item, &path, &default)?, &case_sensitive));
    let ordered = py::sorted(&py::collect(value)?, key, false)?;
    let groups =
        ordered.chunk_by(|a, b| matches!((key(a), key(b)), (Ok(a), Ok(b)) if py::equal(&a, &b))).map(|members| {
            let group = vec![pick(&members[0], &path, &default)?, py::list(members.iter().cloned())];
            Ok(py::sequence(SeqKind::Named(&["grouper", "list"]), Arc::new(group)))
        });
    groups.collect::<Result<Vec<_>>>().map(py::list)
}

fn count(value: &Value) -> Result<usize> {
    let count = usize::try_from(py::int(value)?)
        .ok()
        .filter(|count| *count > 0)
        .ok_or_else(|| py::error("the count must be at least 1"))?;
    limits::items(count).map(|()| count)
}

pub fn batch(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let [size, fill] = args.take(["linecount", "fill_with"], 1)?;
    let size = count(&size)?;
    let padded = |chunk: &[Value]| {
        py::list(
            chunk
                .iter()
                .cloned()
                .chain(std::iter::repeat_n(fill.clone(), if fill.is_none() { 0 } else { size - chunk.len() })),
        )
    };
    Ok(py::generator(py::collect(value)?.chunks(size).map(padded).collect::<Vec<_>>()))
}

pub fn slice(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let [slices, fill] = args.take(["slices", "fill_with"], 1)?;
    let slices = count(&slices)?;
    let items = py::collect(value)?;
    let size = items.len() / slices;
    let longer = items.len() % slices;
    let mut rest = items.iter().cloned();
    let column = |index: usize| {
        py::list(
            rest.by_ref()
                .take(size + usize::from(index < longer))
                .chain((index >= longer && !fill.is_none()).then(|| fill.clone())),
        )
    };
    Ok(py::generator((0..slices).map(column).collect::<Vec<_>>()))
}

pub fn last(_: &mut State, value: &Value, _: Args) -> Result<Value> {
    if matches!(py::type_name(value), "generator" | "set") {
        return Err(py::error(format!("'{}' object is not reversible", py::type_name(value))));
    }
    Ok(py::collect(value)?.last().cloned().unwrap_or_else(|| py::undefined("No last item, sequence was empty.")))
}

pub fn reverse(_: &mut State, value: &Value, _: Args) -> Result<Value> {
    if let View::Str(text) = py::view(value) {
        return Ok(text.chars().rev().collect::<String>().into());
    }
    let reversed: Vec<Value> = py::collect(value)?.iter().rev().cloned().collect();
    Ok(if matches!(py::type_name(value), "generator" | "set") { py::list(reversed) } else { py::generator(reversed) })
}

/// The random choices differ within a render, but are the same each time it is replayed.
pub fn random(state: &mut State, value: &Value, _: Args) -> Result<Value> {
    struct Draws(u64);
    let items = py::collect(value)?;
    let draws = state.get_or_insert_extension(Draws(0));
    draws.0 += 1;
    let seed = u64::from_le_bytes(*Md5::digest(draws.0.to_le_bytes()).first_chunk().unwrap_or(&[0; 8]));
    let index = seed.checked_rem(items.len() as u64);
    Ok(index
        .map_or_else(|| py::undefined("No random item, sequence was empty."), |index| items[index as usize].clone()))
}
