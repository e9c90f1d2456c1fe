//! JSON, both ways.

use std::fmt::Write;

use minijinja::value::ObjectRepr;
use serde_json::Value as Json;

use super::number::{Number, float_repr, integer, parse_float, parse_int};
use super::{
    DictKind, View, as_mapping, as_sequence, dict, error, list, none, sorted, to_text, tuple, type_name, view,
};
use crate::{Result, Value, limits};

/// Marks a string that stands for a number which Python reads and serde does not: NaN, infinity or a huge integer.
const NUMBER_MARK: char = '\u{ffff}';

/// JSON has only text for keys. This goes before one that stands for a number, a truth value or none.
pub const KEY_MARK: char = '\u{fffe}';

pub fn json_key(key: &Value) -> String {
    scalar(key).map_or_else(|| super::str(key), |text| format!("{KEY_MARK}{text}"))
}

/// The key that `json_key` gave this text for.
pub fn key_value(key: &str) -> Value {
    key.strip_prefix(KEY_MARK).and_then(parse).unwrap_or_else(|| key.into())
}

/// Python's `json.loads`.
pub(crate) fn parse(text: &str) -> Option<Value> {
    let mut marked = String::with_capacity(text.len());
    let mut in_string = false;
    let mut escaped = false;
    let is_boundary = |c: char| c.is_whitespace() || "[]{},:\"\\".contains(c);
    for piece in text.split_inclusive(is_boundary) {
        let (word, boundary) = piece.split_at(piece.trim_end_matches(is_boundary).len());
        let is_huge = word.len() > 18 && word.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        if !in_string && (is_huge || matches!(word, "NaN" | "Infinity" | "-Infinity")) {
            _ = write!(marked, "\"{NUMBER_MARK}{word}\"{boundary}");
        } else {
            marked.push_str(piece);
        }
        let is_escaped = escaped && word.is_empty();
        in_string ^= boundary == "\"" && !is_escaped;
        escaped = boundary == "\\" && !is_escaped;
    }
    let string = |text: &str| match text.strip_prefix(NUMBER_MARK) {
        Some(word) => parse_int(word, 10)
            .and_then(|whole| integer(whole).ok())
            .or(parse_float(word).map(Value::from))
            .unwrap_or_else(|| text.into()),
        None => text.into(),
    };
    Some(convert(&serde_json::from_str(&marked).ok()?, string))
}

pub fn from_json(value: &Json) -> Value {
    convert(value, |text| text.into())
}

fn convert(value: &Json, string: fn(&str) -> Value) -> Value {
    match value {
        Json::Null => none(),
        Json::Bool(truth) => (*truth).into(),
        Json::Number(number) => number
            .as_i64()
            .map(Value::from)
            .or(number.as_u64().map(Value::from))
            .unwrap_or_else(|| number.as_f64().into()),
        Json::String(text) => string(text),
        Json::Array(items) => list(items.iter().map(|item| convert(item, string))),
        Json::Object(pairs) => dict(pairs.iter().map(|(key, value)| (key_value(key), convert(value, string)))),
    }
}

/// Undefined becomes null, a set a list, and any other object its `str()`.
pub fn to_json(value: &Value) -> Json {
    to_json_at(value, 0)
}

fn to_json_at(value: &Value, depth: usize) -> Json {
    if !limits::afford(1) || depth > limits::MAX_NESTING && !limits::give_up(limits::TOO_NESTED) {
        return Json::Null;
    }
    let array = |items: &[Value]| items.iter().map(|item| to_json_at(item, depth + 1)).collect();
    match view(value) {
        View::Undefined | View::None => Json::Null,
        View::Bool(truth) => truth.into(),
        View::Int(number) => serde_json::Number::from_i128(number).map_or_else(|| (number as f64).into(), Json::Number),
        View::Float(number) => number.into(),
        View::Str(text) => text.into(),
        View::Dict(set) if set.kind == DictKind::Set => array(&set.keys()),
        _ => match (as_sequence(value), as_dict(value)) {
            (Some((_, items)), _) => array(&items),
            (_, Some(pairs)) => {
                Json::Object(pairs.iter().map(|(key, value)| (json_key(key), to_json_at(value, depth + 1))).collect())
            }
            _ => super::str(value).into(),
        },
    }
}

/// A host's map counts unless it prints as something else, as a Relation does.
fn as_dict(value: &Value) -> Option<Vec<(Value, Value)>> {
    match view(value) {
        View::Host(host) if host.repr() != ObjectRepr::Map || !to_text(value).starts_with('{') => None,
        _ => as_mapping(value),
    }
}

/// Python's `json.dumps` with its defaults. It fails past the limits of size and nesting.
pub fn dumps(value: &Value) -> Result<String> {
    Dump { sort_keys: false, indent: None }.of(value)
}

pub(crate) struct Dump<'a> {
    pub sort_keys: bool,
    pub indent: Option<&'a str>,
}

impl Dump<'_> {
    pub fn of(&self, value: &Value) -> Result<String> {
        let mut out = String::new();
        self.write(&mut out, value, 0).map(|()| out)
    }

    fn write(&self, out: &mut String, value: &Value, depth: usize) -> Result<()> {
        if depth > limits::MAX_NESTING || out.len() > limits::MAX_TEXT {
            let reason = if depth > limits::MAX_NESTING { limits::TOO_NESTED } else { limits::TOO_LONG };
            return Err(limits::exceeds(reason));
        }
        limits::spend(1)?;
        if let Some(text) = scalar(value) {
            out.push_str(&text);
            return Ok(());
        }
        let (entries, [start, end], keyed) = match (view(value), as_sequence(value), as_dict(value)) {
            (View::Str(text), ..) => {
                write_quoted(out, text);
                return Ok(());
            }
            (_, Some((kind, items)), _) if matches!(kind.name(), "list" | "tuple") => {
                (items.to_vec(), ['[', ']'], false)
            }
            (.., Some(pairs)) => {
                (pairs.into_iter().map(|(key, value)| tuple([key, value])).collect(), ['{', '}'], true)
            }
            _ => return Err(error(format!("Object of type {} is not JSON serializable", type_name(value)))),
        };
        let entries =
            if keyed && self.sort_keys { sorted(&entries, |pair| pair.get_item_by_index(0), false)? } else { entries };
        let new_line = |depth: usize| self.indent.map(|indent| format!("\n{}", indent.repeat(depth)));
        out.push(start);
        for (index, entry) in entries.iter().enumerate() {
            out.push_str(if index > 0 { "," } else { "" });
            out.push_str(new_line(depth + 1).as_deref().unwrap_or(if index > 0 { " " } else { "" }));
            if keyed {
                let key = entry.get_item_by_index(0)?;
                let name = key.as_str().map(str::to_owned).or_else(|| scalar(&key));
                let wrong = || error(format!("keys must be str, int, float, bool or None, not {}", type_name(&key)));
                write_quoted(out, &name.ok_or_else(wrong)?);
                out.push_str(": ");
            }
            self.write(out, &if keyed { entry.get_item_by_index(1)? } else { entry.clone() }, depth + 1)?;
        }
        out.extend(new_line(depth).filter(|_| !entries.is_empty()));
        out.push(end);
        Ok(())
    }
}

fn scalar(value: &Value) -> Option<String> {
    match (view(value), Number::of(value)) {
        (View::None, _) => Some("null".into()),
        (View::Bool(truth), _) => Some(truth.to_string()),
        (_, Some(Number::Int(number))) => Some(number.to_string()),
        (_, Some(Number::Float(number))) => Some(float_repr(number).replace("nan", "NaN").replace("inf", "Infinity")),
        _ => None,
    }
}

fn write_quoted(out: &mut String, text: &str) {
    for c in Json::from(text).to_string().chars() {
        if c < '\x7f' {
            out.push(c);
        } else {
            for unit in c.encode_utf16(&mut [0; 2]).iter() {
                _ = write!(out, "\\u{unit:04x}");
            }
        }
    }
}
