//! What a constant argument lets the functions of text do before the query runs.

use crate::dialects::shared::regexp::{self, Atom};
use crate::translate::rules::Function;
use crate::translate::{Result, Translator, Type, Value};

pub fn function(name: &str) -> Option<Function> {
    Some(match name {
        "concat_as_text" => |translator, values| {
            let texts = values.iter().map(|value| translator.cast(value, &Type::Text)).collect::<Result<Vec<_>>>()?;
            translator.call("concat", &texts)
        },
        "group_before" => |translator, values| {
            let pattern = values[0].text().and_then(with_group_before);
            Ok(pattern.map_or(translator.null(Type::Text), |pattern| translator.string(&pattern)))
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

/// The pattern with one more group, for all that stands before its own. `None` if its group is inside another, is
/// repeated, or has a choice or a flag around it.
fn with_group_before(pattern: &str) -> Option<String> {
    let mut depth = 0;
    let mut start = None;
    let mut is_in_group = false;
    for (atom, rest) in regexp::atoms(pattern) {
        let offset = pattern.len() - rest.len();
        match atom {
            Atom::Other('(') if depth == 0 && !rest.starts_with('?') => {
                start = Some(offset - 1);
                is_in_group = true;
                depth += 1;
            }
            Atom::Other('(') if depth == 0 && !rest.starts_with("?:") && offset > 1 => return None,
            Atom::Other('(') => depth += 1,
            Atom::Other(')') if depth == 1 && is_in_group && rest.starts_with(['*', '+', '{']) => return None,
            Atom::Other(')') => {
                depth -= 1;
                is_in_group &= depth > 0;
            }
            Atom::Other('|') if depth == 0 => return None,
            _ => {}
        }
    }
    // Flags at the start hold for the whole pattern, and so stay outside.
    let first_mark = pattern.strip_prefix("(?").and_then(|flags| flags.find([')', ':']));
    let flags = first_mark.filter(|end| pattern[2 + end..].starts_with(')')).map_or(0, |end| end + 3);
    start.map(|start| format!("{}({}){}", &pattern[..flags], &pattern[flags..start], &pattern[start..]))
}
