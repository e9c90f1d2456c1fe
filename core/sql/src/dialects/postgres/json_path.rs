//! SQL/JSON paths in lax mode, with keys, positions, wildcards, and filters that compare with a constant.

use crate::translate::{Result, Translator, Type, Value};

/// The list of what a path finds in a value.
pub fn query(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let path = values[1].text().unwrap_or_default();
    let start = translator.call("_path_start", &values[..1])?;
    let found = match path.trim().trim_start_matches("lax ").strip_prefix('$') {
        Some(steps) => follow(translator, start, steps)?,
        None => None,
    };
    found.ok_or_else(|| translator.unsupported(format!("the JSON path '{path}'")))
}

/// `None` if the steps have something that is not known.
fn follow(translator: &mut Translator, mut found: Value, mut steps: &str) -> Result<Option<Value>> {
    while let Some(mark) = steps.chars().next() {
        let rest = steps[mark.len_utf8()..].trim_start();
        let split = match (mark, rest.strip_prefix('"')) {
            ('.', Some(quoted)) => quoted.split_once('"'),
            ('.', None) => Some(rest.split_at(rest.find(['.', '[', '?', ' ']).unwrap_or(rest.len()))),
            ('[', _) => rest.split_once(']'),
            ('?', _) => rest.strip_prefix('(').and_then(|filter| filter.split_once(')')),
            _ => None,
        };
        let Some((step, after)) = split else { return Ok(None) };
        if mark != '[' || step == "*" {
            found = translator.call("_path_items", &[found])?;
        }
        found = match (mark, step) {
            ('[', "*") => found,
            ('.', "*") => translator.call("_path_values", &[found])?,
            ('.', _) if !step.contains(['(', '*', '\\']) => {
                let key = translator.string(step);
                translator.call("_path_step", &[found, key])?
            }
            ('[', _) if step == "last" || step.parse::<u16>().is_ok() => {
                let place = translator.plain_number(if step == "last" { "-1" } else { step })?;
                translator.call("_path_step", &[found, place])?
            }
            ('?', _) if let Some(kept) = filter(translator, &found, step)? => kept,
            _ => return Ok(None),
        };
        steps = after.trim_start();
    }
    Ok(Some(found))
}

/// Keeps the values that pass comparisons such as `@.price > 5`, which `&&` and `||` may join.
fn filter(translator: &mut Translator, found: &Value, condition: &str) -> Result<Option<Value>> {
    let node = translator.name("_node", Type::Json);
    let mut choices = Vec::new();
    for choice in condition.split("||") {
        let mut tests = Vec::new();
        for written in choice.split("&&") {
            let Some(test) = comparison(translator, &node, written.trim())? else { return Ok(None) };
            tests.push(test);
        }
        choices.push(tests.join(" and "));
    }
    Ok(Some(translator.typed_like(format!("list_filter({found}, lambda _node: {})", choices.join(" or ")), found)))
}

fn comparison(translator: &mut Translator, node: &Value, written: &str) -> Result<Option<String>> {
    // `!=` is left out, since it also holds for a null.
    let split = |operator| written.strip_prefix('@')?.split_once(operator).map(|sides| (operator, sides));
    let Some((operator, (steps, constant))) = ["==", ">=", "<=", ">", "<"].into_iter().find_map(split) else {
        return Ok(None);
    };
    let constant = constant.trim();
    let (reader, constant) = match constant.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
        Some(text) if !text.contains(['"', '\\']) => ("_path_string", translator.string(text)),
        None if let Ok(is_true) = constant.parse() => ("_path_boolean", translator.boolean(is_true)),
        None if constant.parse::<f64>().is_ok() => ("_path_number", translator.plain_number(constant)?),
        _ => return Ok(None),
    };
    let start = translator.call("_path_start", std::slice::from_ref(node))?;
    let Some(found) = follow(translator, start, steps.trim())? else { return Ok(None) };
    let items = translator.call("_path_items", &[found])?;
    let answers = translator.transform(&items, |translator, item| {
        let item = translator.call(reader, &[item])?;
        Ok(translator.typed(format!("({item} {operator} {constant})"), Type::Boolean))
    })?;
    Ok(Some(format!("list_contains({answers}, true)")))
}
