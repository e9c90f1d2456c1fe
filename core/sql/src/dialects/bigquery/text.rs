//! What a constant argument lets the functions of text do before the query runs.

use crate::dialects::shared::regexp;
use crate::translate::rules::Function;
use crate::translate::{Result, Translator, Type, Value};

pub fn function(name: &str) -> Option<Function> {
    Some(match name {
        "concat_as_text" => |translator, values| {
            let texts = values.iter().map(|value| translator.cast(value, &Type::Text)).collect::<Result<Vec<_>>>()?;
            translator.call("concat", &texts)
        },
        "like" => |translator, values| {
            let escape =
                if values[1].text().is_some_and(|pattern| !pattern.contains('\\')) { "" } else { " escape '\\'" };
            Ok(translator.typed(format!("({} like {}{escape})", values[0], values[1]), Type::Boolean))
        },
        "nonempty" => |translator, values| match values[0].text() {
            Some(text) if !text.is_empty() => Ok(values[0].clone()),
            _ => translator.call("_nonempty", values),
        },
        "only_group" => only_group,
        "replacement" => replacement,
        "start_of_substring" => |translator, values| match values[1].integer() {
            Some(1..) => Ok(values[1].clone()),
            _ => translator.call("_start_of_substring", values),
        },
        _ => return None,
    })
}

/// The group that a pattern extracts: its only one, or else the whole match.
fn only_group(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    match values[0].text().map(regexp::count_groups) {
        Some(count @ (0 | 1)) => Ok(translator.number(&count.to_string(), Type::Integer)),
        _ => translator.call("_only_group", values),
    }
}

/// For a backslash before anything but a digit or a backslash, DuckDB would silently replace nothing.
fn replacement(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let is_valid = |text: &str| {
        text.replace(r"\\", "").split('\\').skip(1).all(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    if values[0].text().is_some_and(is_valid) { Ok(values[0].clone()) } else { translator.call("_replacement", values) }
}
