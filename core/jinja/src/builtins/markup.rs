//! Filters for HTML and URLs.

use std::fmt::Write;

use crate::py::{self, Args, View, json};
use crate::{Result, State, Value, limits};

const ENTITIES: [(&str, &str); 5] = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&#34;"), ("'", "&#39;")];

pub fn escape(value: &Value) -> Value {
    if value.is_safe() {
        return value.clone();
    }
    let escaped = ENTITIES.iter().fold(py::str(value), |text, (plain, entity)| text.replace(plain, entity));
    if escaped.len() > limits::MAX_TEXT {
        limits::give_up(limits::TOO_LONG);
    }
    Value::from_safe_string(escaped)
}

pub fn strip_tags(_: &mut State, value: &Value, _: Args) -> Result<Value> {
    let mut text = py::str(value);
    for (start, end) in [("<!--", "-->"), ("<", ">")] {
        let mut kept = String::new();
        let mut rest = text.as_str();
        while let Some((before, (_, after))) =
            rest.split_once(start).and_then(|(before, tag)| Some((before, tag.split_once(end)?)))
        {
            kept.push_str(before);
            rest = after;
        }
        text = kept + rest;
    }
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let entities =
        [("\"", "&quot;"), ("'", "&apos;"), ("\u{a0}", "&nbsp;")].into_iter().chain(ENTITIES.into_iter().rev());
    Ok(entities.fold(text, |text, (plain, entity)| text.replace(entity, plain)).into())
}

/// Jinja's filter, unlike dbt's function of the same name, sorts keys and is safe in HTML.
pub fn to_json(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let [indent] = args.take(["indent"], 0)?;
    let indent = (!indent.is_none()).then(|| super::prose::indentation(&indent)).transpose()?;
    let text = json::Dump { sort_keys: true, indent: indent.as_deref() }.of(value)?;
    let text = ['<', '>', '&', '\''].iter().fold(text, |text, &c| text.replace(c, &format!("\\u{:04x}", c as u32)));
    limits::text(text.len()).map(|()| Value::from_safe_string(text))
}

pub fn url_encode(_: &mut State, value: &Value, _: Args) -> Result<Value> {
    let items = py::collect(value).ok().filter(|_| !matches!(py::view(value), View::Str(_)));
    let Some(items) = items else { return py::checked_text(quote(value, false)) };
    let pair = |item: &Value| py::unpack(item, 2).map(|pair| (pair[0].clone(), pair[1].clone()));
    let pairs = py::as_mapping(value).map_or_else(|| items.iter().map(pair).collect(), Ok)?;
    let fields =
        pairs.iter().map(|(key, value)| py::checked_text(format!("{}={}", quote(key, true), quote(value, true))));
    py::text::join(&fields.collect::<Result<Vec<_>>>()?, "&")
}

fn quote(value: &Value, in_query: bool) -> String {
    py::to_text(value).bytes().fold(String::new(), |mut out, byte| {
        match byte {
            b' ' if in_query => out.push('+'),
            b'/' if !in_query => out.push('/'),
            _ if byte.is_ascii_alphanumeric() || b"_.-~".contains(&byte) => out.push(byte.into()),
            _ => _ = write!(out, "%{byte:02X}"),
        }
        out
    })
}

pub fn xml_attributes(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let [auto_space] = args.optional(["autospace"], 0)?;
    let given = py::mapping(value)?.into_iter().filter(|(_, value)| !value.is_none() && !py::is_undefined(value));
    let text: String = given.map(|(key, value)| format!(" {}=\"{}\"", escape(&key), escape(&value))).collect();
    py::checked_text(if auto_space.is_none_or(|space| space.is_true()) { text } else { text.trim_start().to_owned() })
}
