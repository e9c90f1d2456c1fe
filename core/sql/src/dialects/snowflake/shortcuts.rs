//! Choices between two translations that a constant decides. In each, the last two arguments are the translation if the
//! test holds and the general one.

use crate::translate::{Result, Translator, Value};

fn choose(holds: bool, values: &[Value]) -> Result<Value> {
    Ok(values[values.len() - if holds { 2 } else { 1 }].clone())
}

pub fn if_at_least(_: &mut Translator, values: &[Value]) -> Result<Value> {
    choose(values[0].integer() >= values[1].integer(), values)
}

pub fn if_not_empty(_: &mut Translator, values: &[Value]) -> Result<Value> {
    choose(values[0].text().is_some_and(|text| !text.is_empty()), values)
}

/// Whether it is a literal such as `2024-01-31` or `2024-01-31 10:00:00.5`, which DuckDB reads as Snowflake does.
fn is_plain_date(value: &Value) -> bool {
    let shape = value.text().unwrap_or_default().replace(|c: char| c.is_ascii_digit(), "9").replace('T', " ");
    [10, 19].contains(&shape.len().min(19)) && "9999-99-99 99:99:99.999999".starts_with(&shape)
}

pub fn if_plain_date(_: &mut Translator, values: &[Value]) -> Result<Value> {
    choose(is_plain_date(&values[0]), values)
}

fn is_session_zone(translator: &mut Translator, zone: &str) -> Result<bool> {
    Ok(translator.ask_once("select current_setting('TimeZone')")?.iter().any(|own| own.eq_ignore_ascii_case(zone)))
}

pub fn if_session_zone(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    choose(values[0].text().map_or(Ok(false), |zone| is_session_zone(translator, zone))?, values)
}

/// Whether it is a literal with no offset, or with the session's.
pub fn if_in_session_zone(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let names_utc = values[0].text().is_some_and(|text| ["Z", "+00:00", "+0000"].iter().any(|end| text.ends_with(end)));
    choose(is_plain_date(&values[0]) || (names_utc && is_session_zone(translator, "UTC")?), values)
}
