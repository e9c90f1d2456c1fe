//! Converts DuckDB's text for a value into the Python value that dbt would see.

use crate::modules::{Delta, Moment, Part, parse_iso};
use crate::py::{self, Decimal, View, number};
use crate::{Value, limits};

pub fn value(text: &str, data_type: &str) -> Value {
    let Some(value) = driver_value(text, data_type, 0) else { return text.into() };
    match py::view(&value) {
        View::Float(float) => Decimal::parse(&number::float_repr(float)).map_or(value, py::object),
        View::Seq(_) | View::Dict(_) => py::dumps(&value).map_or_else(|_| text.into(), Value::from),
        // agate has no column type for these, so they become text.
        View::Instance(class) if matches!(class.name(), "datetime.time" | "timedelta") => class.str().into(),
        _ => value,
    }
}

/// None for what the driver gives as text.
fn driver_value(text: &str, data_type: &str, depth: usize) -> Option<Value> {
    let (name, parameters) = data_type
        .split_once('(')
        .map_or((data_type, ""), |(name, rest)| (name, rest.strip_suffix(')').unwrap_or(rest)));
    let inner = || text.get(1..text.len().checked_sub(1)?).filter(|_| depth < limits::MAX_NESTING);
    if let Some((item_type, _)) = data_type.strip_suffix(']').and_then(|rest| rest.rsplit_once('[')) {
        return Some(py::list(split(inner()?, ',').into_iter().map(|item| nested(item, item_type, depth))));
    }
    Some(match name {
        "BOOLEAN" => (text == "true").into(),
        "FLOAT" => f64::from(text.parse::<f32>().ok()?).into(),
        "DOUBLE" => text.parse::<f64>().ok()?.into(),
        "DECIMAL" => py::object(Decimal::parse(text)?),
        "DATE" => parse_iso(text, Part::Date)?.into(),
        "INTERVAL" => py::object(interval(text)?),
        "STRUCT" => {
            py::dict(split(inner()?, ',').into_iter().zip(split(parameters, ',')).filter_map(|(entry, field)| {
                let entry = split(entry, ':');
                let field = split(field, ' ');
                Some((unquote(entry.first()?), nested(&entry.get(1..)?.join(":"), &field.get(1..)?.join(" "), depth)))
            }))
        }
        "MAP" => {
            let [key_type, value_type] = split(parameters, ',').try_into().ok()?;
            py::dict(split(inner()?, ',').into_iter().filter_map(|entry| {
                let [key, value] = split(entry, '=').try_into().ok()?;
                Some((nested(key, key_type, depth), nested(value, value_type, depth)))
            }))
        }
        _ if name.starts_with("TIME") => {
            parse_iso(text, if name.starts_with("TIMESTAMP") { Part::DateTime } else { Part::Time })?.into()
        }
        _ if name.ends_with("INT") || name.ends_with("INTEGER") => {
            number::integer(number::parse_int(text, 10)?).ok()?
        }
        _ => return None,
    })
}

/// A value inside a list or struct, in the form that dbt's JSON encoder gives it.
fn nested(text: &str, data_type: &str, depth: usize) -> Value {
    if text == "NULL" {
        return py::none();
    }
    let text = unquote(text);
    let value = driver_value(&text, data_type, depth + 1).unwrap_or_else(|| text.into());
    match py::view(&value) {
        View::Instance(class) => match (py::instance::<Decimal>(&value), py::instance::<Moment>(&value)) {
            (Some(decimal), _) => decimal.to_f64().into(),
            (_, Some(moment)) => moment.iso("T", "auto").into(),
            _ => class.str().into(),
        },
        _ => value,
    }
}

/// Splits at the separators outside quotes and brackets.
fn split(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let mut quote = None;
    let mut escaped = false;
    let parts = text.split(|c| {
        match (quote, c) {
            _ if escaped => escaped = false,
            (Some(_), '\\') => escaped = true,
            (Some(open), _) => quote = (c != open).then_some(open),
            (None, '\'' | '"') => quote = Some(c),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            _ => return depth == 0 && c == separator,
        }
        false
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).collect()
}

fn unquote(text: &str) -> String {
    let Some(inner) = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) else { return text.to_owned() };
    let mut chars = inner.chars();
    std::iter::from_fn(|| chars.next().and_then(|c| if c == '\\' { chars.next() } else { Some(c) })).collect()
}

/// The driver counts a month as 30 days, and a year as 12 months.
fn interval(text: &str) -> Option<Delta> {
    let mut words = text.split(' ');
    let mut seconds = 0.0;
    while let Some(word) = words.next() {
        if word.contains(':') {
            let length = word
                .trim_start_matches('-')
                .split(':')
                .try_fold(0.0, |total, part| Some(total * 60.0 + part.parse::<f64>().ok()?))?;
            seconds += if word.starts_with('-') { -length } else { length };
            continue;
        }
        let days = match words.next()?.trim_end_matches('s') {
            "year" => 360.0,
            "month" => 30.0,
            _ => 1.0,
        };
        seconds += word.parse::<f64>().ok()? * days * 86_400.0;
    }
    Some(Delta((seconds * 1e6f64).round() as i128))
}
