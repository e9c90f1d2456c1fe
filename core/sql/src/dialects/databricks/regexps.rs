//! The functions that take a regular expression. One that is not written out goes to RE2 as it is.

use super::java_regexp::{Empty, Pattern};
use crate::dialects::shared::string;
use crate::translate::text::join;
use crate::translate::{Refusal, Result, Translator, Type, Value};

fn lacks(translator: &Translator, feature: &str) -> Refusal {
    translator.unsupported(format!("{feature} in a regular expression"))
}

fn read(translator: &Translator, pattern: &Value) -> Result<Option<Pattern>> {
    pattern.text().map(|text| Pattern::read(text).map_err(|feature| lacks(translator, &feature))).transpose()
}

fn checked(translator: &mut Translator, pattern: &Pattern) -> Result<Value> {
    match pattern.missing_feature() {
        Some(feature) => Err(lacks(translator, feature)),
        None => Ok(translator.string(&pattern.text)),
    }
}

/// `@re2(pattern)`
pub fn re2(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    read(translator, &values[0])?.map_or(Ok(values[0].clone()), |pattern| checked(translator, &pattern))
}

/// `@has_match(text, pattern)`
pub fn has_match(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let [text, written] = [&values[0], &values[1]];
    let Some(pattern) = read(translator, written)? else {
        return Ok(translator.typed(format!("regexp_matches({text}, {written})"), Type::Boolean));
    };
    let mut tests = Vec::new();
    for (is_wanted, part) in pattern.conditions() {
        let part = checked(translator, &part.for_first_match().unwrap_or(part))?;
        tests.push(format!("{}regexp_matches({text}, {part})", if is_wanted { "" } else { "not " }));
    }
    Ok(translator.typed(format!("({})", join(tests, " and ")), Type::Boolean))
}

/// Spark notices a missing group only in a row that matches.
fn missing_group(translator: &mut Translator, text: &Value, pattern: &Value, group: i64, otherwise: &str) -> Value {
    let failure = translator.fail(string(&format!("The regular expression has no group number {group}.")));
    translator.value(format!(
        "(case regexp_matches({text}, {pattern}) when true then {failure} when false then {otherwise} end)"
    ))
}

fn group_of(translator: &Translator, value: &Value) -> Result<i64> {
    let group = value.integer().filter(|group| *group < 9);
    group.ok_or_else(|| lacks(translator, "a group whose number is above 8, or is not written out,"))
}

/// `@first_match(text, pattern, group)`, which is empty if there is none.
pub fn first_match(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let text = &values[0];
    let mut group = group_of(translator, &values[2])?;
    let mut written = values[1].clone();
    if let Some(pattern) = read(translator, &written)? {
        let has_group = (0..=pattern.groups() as i64).contains(&group);
        let wrapped = pattern.for_first_match();
        written = checked(translator, wrapped.as_ref().unwrap_or(&pattern))?;
        if !has_group {
            return Ok(missing_group(translator, text, &written, group, "''"));
        }
        group += i64::from(wrapped.is_some());
    }
    Ok(translator.typed(format!("regexp_extract({text}, {written}, {group})"), Type::Text))
}

/// `@all_matches(text, pattern, group)`
pub fn all_matches(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let text = &values[0];
    let group = group_of(translator, &values[2])?;
    let pattern = re2(translator, &values[1..])?;
    if read(translator, &values[1])?.is_some_and(|pattern| !(0..=pattern.groups() as i64).contains(&group)) {
        return Ok(missing_group(translator, text, &pattern, group, "[]::varchar[]"));
    }
    let sql =
        format!("list_transform(regexp_extract_all({text}, {pattern}, {group}), lambda _match: coalesce(_match, ''))");
    Ok(translator.typed(sql, Type::list(Type::Text)))
}

/// After a match, Java takes an empty match at the same place, and RE2 does not.
fn refuse_if_sometimes_empty(translator: &Translator, pattern: &Pattern) -> Result<()> {
    if pattern.emptiness() == Empty::Sometimes && !pattern.is_anchored() {
        return Err(translator.unsupported("this use of a regular expression that can match both some text and none"));
    }
    Ok(())
}

/// `@replace_matches(text, pattern, replacement)`
pub fn replace_matches(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let pattern = read(translator, &values[1])?;
    let replacement = match (&pattern, values[2].text()) {
        (Some(pattern), Some(text)) => {
            let found = pattern.replacement(text);
            translator.string(
                &found.ok_or_else(|| translator.unsupported(format!("the replacement '{text}' for this pattern")))?,
            )
        }
        _ => translator.call("_replacement", &values[2..])?,
    };
    if let Some(pattern) = pattern.filter(|_| values[2].text() != Some("")) {
        refuse_if_sometimes_empty(translator, &pattern)?;
    }
    let pattern = re2(translator, &values[1..])?;
    Ok(translator.typed(format!("regexp_replace({}, {pattern}, {replacement}, 'g')", values[0]), Type::Text))
}

/// `@split_at_matches(text, pattern)`
pub fn split_at_matches(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    if let Some(pattern) = read(translator, &values[1])? {
        if let Some(separator) = pattern.plain_text() {
            let separator = translator.string(&separator);
            return Ok(translator.typed(format!("string_split({}, {separator})", values[0]), Type::list(Type::Text)));
        }
        refuse_if_sometimes_empty(translator, &pattern)?;
    }
    let pattern = re2(translator, &values[1..])?;
    translator.call("_split_at_matches", &[values[0].clone(), pattern])
}
