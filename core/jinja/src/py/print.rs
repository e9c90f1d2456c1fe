//! `str()` and `repr()`.

use std::borrow::Cow;
use std::fmt::Write;

use minijinja::value::{DynObject, ObjectRepr};

use super::{DictKind, SeqKind, View, as_mapping, as_sequence, number, view};
use crate::{Result, Value, limits};

pub fn str(value: &Value) -> String {
    to_text(value).into_owned()
}

pub fn repr(value: &Value) -> String {
    let mut out = String::new();
    write_repr(&mut out, value, &mut Vec::new());
    out
}

pub(crate) fn to_text(value: &Value) -> Cow<'_, str> {
    if let View::Str(text) = view(value) {
        return text.into();
    }
    let mut out = String::new();
    write_str(&mut out, value);
    out.into()
}

pub(crate) fn checked_text(text: String) -> Result<Value> {
    limits::text(text.len()).map(|()| text.into())
}

pub(crate) fn write_str(out: &mut String, value: &Value) {
    match view(value) {
        View::Str(text) => out.push_str(text),
        View::Undefined => {}
        View::Instance(class) => out.push_str(&class.str()),
        View::Host(host) if has_own_text(host) => _ = write!(out, "{host}"),
        _ => write_repr(out, value, &mut Vec::new()),
    }
}

/// `open` holds the addresses of the containers being printed, since one may hold itself.
fn write_repr(out: &mut String, value: &Value, open: &mut Vec<usize>) {
    if !limits::afford(4) || out.len() > limits::MAX_TEXT && !limits::give_up(limits::TOO_LONG) {
        return;
    }
    match view(value) {
        View::Undefined => out.push_str("Undefined"),
        View::None => out.push_str("None"),
        View::Bool(truth) => out.push_str(if truth { "True" } else { "False" }),
        View::Int(number) => _ = write!(out, "{number}"),
        View::Float(number) => out.push_str(&number::float_repr(number)),
        View::Str(text) => write_quoted(out, text),
        View::Bytes(bytes) => _ = write!(out, "b'{}'", bytes.escape_ascii()),
        View::Instance(class) => out.push_str(&class.repr()),
        View::Host(host) if has_own_text(host) => match host.get_value_by_str("__repr__") {
            Some(text) => write_str(out, &text),
            None => _ = write!(out, "{host}"),
        },
        _ if address(value).is_some_and(|address| open.contains(&address)) => {
            out.push_str(if matches!(view(value), View::Seq(_)) { "[...]" } else { "{...}" })
        }
        _ if open.len() > limits::MAX_NESTING => _ = limits::give_up(limits::TOO_NESTED),
        _ => {
            open.push(address(value).unwrap_or_default());
            write_container(out, value, open);
            open.pop();
        }
    }
}

fn address(container: &Value) -> Option<usize> {
    match view(container) {
        View::Seq(seq) => Some(std::ptr::from_ref(seq).addr()),
        View::Dict(dict) => Some(std::ptr::from_ref(dict).addr()),
        _ => None,
    }
}

fn has_own_text(host: &DynObject) -> bool {
    host.repr() != ObjectRepr::Seq && !is_collection(host)
}

/// A plain Rust map, as opposed to an object with a text of its own.
fn is_collection(host: &DynObject) -> bool {
    ["alloc::", "std::", "indexmap::", "minijinja::"].iter().any(|prefix| host.type_name().starts_with(prefix))
        && host.repr() == ObjectRepr::Map
}

fn write_container(out: &mut String, value: &Value, open: &mut Vec<usize>) {
    let single = |items: &[Value]| items.iter().map(|item| (item.clone(), None)).collect::<Vec<_>>();
    let paired = |pairs: Vec<(Value, Value)>| pairs.into_iter().map(|(key, value)| (key, Some(value))).collect();
    let (start, entries, end) = match (view(value), as_sequence(value)) {
        (_, Some((SeqKind::Range([start, stop, 1]), _))) => return write!(out, "range({start}, {stop})").unwrap_or(()),
        (_, Some((SeqKind::Range([start, stop, step]), _))) => {
            return write!(out, "range({start}, {stop}, {step})").unwrap_or(());
        }
        (_, Some((SeqKind::List, items))) => ("[", single(&items), "]"),
        (_, Some((SeqKind::View(name), items))) => {
            out.push_str(name);
            ("([", single(&items), "])")
        }
        (_, Some((_, items))) => ("(", single(&items), if items.len() == 1 { ",)" } else { ")" }),
        (View::Dict(set), _) if set.kind == DictKind::Set && set.len() == 0 => ("set(", Vec::new(), ")"),
        (View::Dict(set), _) if set.kind == DictKind::Set => ("{", single(&set.keys()), "}"),
        (View::Dict(namespace), _) if namespace.kind == DictKind::Namespace => {
            ("<Namespace {", paired(namespace.pairs()), "}>")
        }
        _ => ("{", paired(as_mapping(value).unwrap_or_default()), "}"),
    };
    out.push_str(start);
    for (index, (key, value)) in entries.iter().enumerate() {
        out.push_str(if index > 0 { ", " } else { "" });
        write_repr(out, key, open);
        if let Some(value) = value {
            out.push_str(": ");
            write_repr(out, value, open);
        }
    }
    out.push_str(end);
}

fn write_quoted(out: &mut String, text: &str) {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    out.push(quote);
    for c in text.chars() {
        match c {
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            _ if c == quote || c == '\\' => out.extend(['\\', c]),
            _ if is_printable(c) => out.push(c),
            _ => write_escaped(out, c),
        }
    }
    out.push(quote);
}

pub(super) fn write_escaped(out: &mut String, c: char) {
    _ = match c as u32 {
        code @ ..=0xff => write!(out, "\\x{code:02x}"),
        code @ ..=0xffff => write!(out, "\\u{code:04x}"),
        code => write!(out, "\\U{code:08x}"),
    };
}

pub(super) fn is_printable(c: char) -> bool {
    let invisible = matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{206f}' | '\u{e000}'..='\u{f8ff}' | '\u{feff}');
    c == ' ' || !(c.is_control() || c.is_whitespace() || invisible)
}

/// The name of the value's Python type, for messages.
pub fn type_name(value: &Value) -> &'static str {
    match view(value) {
        View::Undefined => "Undefined",
        View::None => "NoneType",
        View::Bool(_) => "bool",
        View::Int(_) => "int",
        View::Float(_) => "float",
        View::Str(_) => "str",
        View::Bytes(_) => "bytes",
        View::Seq(seq) => seq.kind.name(),
        View::Dict(dict) => match dict.kind {
            DictKind::Dict => "dict",
            DictKind::Set => "set",
            DictKind::Namespace => "Namespace",
        },
        View::Instance(class) => class.name(),
        View::Host(host) if host.repr() == ObjectRepr::Seq => "list",
        View::Host(host) if is_collection(host) => "dict",
        View::Host(host) if host.type_name().starts_with(env!("CARGO_CRATE_NAME")) => "function",
        View::Host(host) => host.type_name().rsplit("::").next().unwrap_or_default(),
    }
}
