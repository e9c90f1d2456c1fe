//! The functions that every template can call.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use md5::{Digest, Md5};

use crate::py::{self, Args, Class, Dict, DictKind, SeqKind, json};
use crate::{Result, State, Value, failure, limits};

/// The limit of Jinja's sandbox, which dbt uses.
const MAX_RANGE: i128 = 100_000;

pub fn md5_hex(text: &str) -> String {
    format!("{:032x}", u128::from_be_bytes(Md5::digest(text).into()))
}

pub fn global(name: &str) -> Option<Value> {
    let function: fn(&mut State, Args) -> Result<Value> = match name {
        "return" => |_, args| args.take(["data"], 1).and_then(|[value]| Err(failure::returning(value))),
        "range" => range,
        "dict" => return Some(py::object(DictClass)),
        "namespace" => |_, args| filled(DictKind::Namespace, args),
        "cycler" => cycler,
        "joiner" => |_, args| {
            let [separator] = args.optional(["sep"], 0)?;
            Ok(py::object(Joiner { separator: separator.unwrap_or_else(|| ", ".into()), calls: AtomicUsize::new(0) }))
        },
        "lipsum" => |_, _| Err(py::error("lipsum() is not supported")),
        "tojson" => |_, args| {
            let [value, _, sort_keys] = args.take(["value", "default", "sort_keys"], 1)?;
            json::Dump { sort_keys: sort_keys.is_true(), indent: None }.of(&value).and_then(py::checked_text)
        },
        "fromjson" => |_, args| {
            let [text, default] = args.take(["string", "default"], 1)?;
            limits::spend(py::text(&text)?.len() / 16)?;
            Ok(json::parse(py::text(&text)?).unwrap_or(default))
        },
        "set" => |_, args| {
            let [value, default] = args.take(["value", "default"], 1)?;
            Ok(set(&value).unwrap_or(default))
        },
        "set_strict" => |_, args| set(&args.take(["value"], 1)?[0]),
        "zip" => {
            |_, args| Ok(zip(args.positional()).unwrap_or_else(|_| args.keyword("default").unwrap_or_else(py::none)))
        }
        "zip_strict" => |_, args| zip(args.positional()),
        "local_md5" => |_, args| {
            let [text] = args.take(["value"], 1)?;
            limits::spend(py::text(&text)?.len() / 16)?;
            Ok(md5_hex(py::text(&text)?).into())
        },
        "diff_of_two_dicts" => diff_of_two_dicts,
        _ => return None,
    };
    Some(py::builtin(name, function))
}

fn range(_: &mut State, args: Args) -> Result<Value> {
    let [start, stop, step] = match args.optional(["start", "stop", "step"], 1)? {
        [Some(start), Some(stop), step] => {
            [py::int(&start)?, py::int(&stop)?, step.map_or(Ok(1), |step| py::int(&step))?]
        }
        [stop, ..] => [0, py::int(&stop.unwrap_or_default())?, 1],
    };
    if step == 0 {
        return Err(py::error("range() arg 3 must not be zero"));
    }
    let distance = i128::from(stop) - i128::from(start);
    let stride = i128::from(step);
    let count = ((distance + stride - stride.signum()) / stride).max(0);
    if count > MAX_RANGE {
        return Err(limits::exceeds("Range too big. The sandbox blocks ranges larger than MAX_RANGE (100000)."));
    }
    limits::items(count as usize)?;
    let items = (0..count as i64).map(|turn| start.wrapping_add(turn.wrapping_mul(step)).into());
    Ok(py::sequence(SeqKind::Range([start, stop, step]), Arc::new(items.collect())))
}

fn filled(kind: DictKind, args: Args) -> Result<Value> {
    let dict = Dict::new(kind);
    dict.update(args).map(|()| dict.into())
}

fn set(value: &Value) -> Result<Value> {
    Dict::set_of(&py::collect(value)?).map(Value::from)
}

fn zip(sources: &[Value]) -> Result<Value> {
    let mut streams = sources.iter().map(py::iterate).collect::<Result<Vec<_>>>()?;
    Ok(py::generator(std::iter::from_fn(move || {
        let row: Vec<Value> = streams.iter_mut().map(Iterator::next).collect::<Option<_>>()?;
        (!row.is_empty() && limits::afford(row.len())).then(|| py::tuple(row))
    })))
}

/// For each key of the first dict, the entries that the second lacks, ignoring letter case.
fn diff_of_two_dicts(_: &mut State, args: Args) -> Result<Value> {
    let [ours, theirs] = args.take(["dict_a", "dict_b"], 2)?;
    let fold = |value: &Value| py::text::recase(&py::to_text(value), "casefold");
    let theirs = py::dict(py::mapping(&theirs)?.into_iter().map(|(key, entries)| (fold(&key), entries)));
    let mut difference = Vec::new();
    for (key, entries) in py::mapping(&ours)? {
        let others = theirs.get_attr(&fold(&key))?;
        if others.is_undefined() {
            difference.push((key, entries));
            continue;
        }
        let others = Dict::set_of(&py::collect(&others)?.iter().map(|entry| fold(entry).into()).collect::<Vec<_>>())?;
        let extra =
            py::list(py::collect(&entries)?.iter().filter(|entry| others.get(&fold(entry).into()).is_none()).cloned());
        difference.extend(extra.is_true().then_some((key, extra)));
    }
    Ok(py::dict(difference))
}

struct DictClass;

impl Class for DictClass {
    fn name(&self) -> &'static str {
        "dict"
    }

    fn repr(&self) -> String {
        "<class 'dict'>".into()
    }

    fn attribute(&self, name: &str) -> Option<Value> {
        py::own_attribute(&Dict::new(DictKind::Dict).into(), name).filter(|_| name == "fromkeys")
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(&self, _: &mut State, args: Args) -> Result<Value> {
        filled(DictKind::Dict, args)
    }
}

fn cycler(_: &mut State, args: Args) -> Result<Value> {
    match args.positional() {
        [] => Err(py::error("at least one item has to be provided")),
        items => Ok(py::object(Cycler { items: items.to_vec(), turns: AtomicUsize::new(0) })),
    }
}

struct Cycler {
    items: Vec<Value>,
    turns: AtomicUsize,
}

impl Class for Cycler {
    fn name(&self) -> &'static str {
        "Cycler"
    }

    fn attribute(&self, name: &str) -> Option<Value> {
        (name == "current").then(|| self.items[self.turns.load(Relaxed) % self.items.len()].clone())
    }

    fn methods(&self) -> &'static [&'static str] {
        &["next", "reset"]
    }

    fn call_method(&self, _: &mut State, args: Args) -> Result<Value> {
        if args.callee == "next" {
            return Ok(self.items[self.turns.fetch_add(1, Relaxed) % self.items.len()].clone());
        }
        self.turns.store(0, Relaxed);
        Ok(py::none())
    }
}

struct Joiner {
    separator: Value,
    calls: AtomicUsize,
}

impl Class for Joiner {
    fn name(&self) -> &'static str {
        "Joiner"
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(&self, _: &mut State, _: Args) -> Result<Value> {
        Ok(if self.calls.fetch_add(1, Relaxed) == 0 { "".into() } else { self.separator.clone() })
    }
}
