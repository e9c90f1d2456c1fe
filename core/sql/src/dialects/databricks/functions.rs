//! The Rust functions that the table calls.

use sqlparser::ast::NullTreatment;

use super::{collections, dates, formats, intervals, json, numbers, regexps};
use crate::translate::rules::Function;
use crate::translate::{Constant, Kind, Result, Translator, Value};

pub fn named(name: &str) -> Option<Function> {
    Some(match name {
        "invalid" => |translator, values| Err(translator.invalid(values[0].text().unwrap_or_default())),
        "like_typed" => |translator, values| Ok(translator.typed_like(values[0].to_string(), &values[1])),
        "at_least" => at_least,
        "holds" => holds,
        "is_nonzero" => is_nonzero,
        "type_text" => type_text,
        "without_ntz" => without_ntz,
        "choose" => choose,
        "pick" => pick,
        "if_ordered" => if_ordered,
        "arithmetic" => numbers::arithmetic,
        "whole_quotient" => numbers::whole_quotient,
        "decimal_sum" => numbers::decimal_sum,
        "decimal_average" => numbers::decimal_average,
        "rounded" => numbers::rounded,
        "rounded_float" => numbers::rounded_float,
        "short_decimal_digits" => numbers::short_decimal_digits,
        "is_quick_to_round" => numbers::is_quick_to_round,
        "decimal_text" => numbers::decimal_text,
        "float_text" => numbers::float_text,
        "print_number" => formats::print_number,
        "read_number" => formats::read_number,
        "decimal_pattern" => formats::decimal_pattern,
        "java_format" => formats::java_format,
        "interval" => |translator, values| intervals::literal(translator, values[0].text().unwrap_or_default()),
        "in_units" => intervals::in_units,
        "units" => intervals::units,
        "holds_months" => intervals::holds_months,
        "last_unit" => intervals::last_unit,
        "interval_text" => intervals::text,
        "print_timestamp" => dates::print,
        "read_timestamp" => dates::read,
        "is_plain_date" => dates::is_plain,
        "re2" => regexps::re2,
        "has_match" => regexps::has_match,
        "first_match" => regexps::first_match,
        "all_matches" => regexps::all_matches,
        "replace_matches" => regexps::replace_matches,
        "split_at_matches" => regexps::split_at_matches,
        "each" => collections::each,
        "list_of" => collections::list_of,
        "map_of" => collections::map_of,
        "map_from_lists" => collections::map_from_lists,
        "as_key" => collections::as_key,
        "struct_of" => collections::struct_of,
        "field" => collections::field,
        "apply_to_fields" => collections::apply_to_fields,
        "fold" => collections::fold,
        "schema_of" => json::schema_of,
        "zip" => collections::zip,
        "numbered" => collections::numbered,
        "stacked" => collections::stack,
        "sort_key" => collections::sort_key,
        "join_fields" => collections::join_fields,
        "join_calls" => collections::join_calls,
        "cast_map" => collections::cast_map,
        "at_path" => json::at_path,
        "json_key_path" => json::key_path,
        "null_of" => json::null_of,
        "json_as_collection" => json::as_collection,
        "tuple_of" => json::tuple,
        _ => return None,
    })
}

/// `@at_least(int, least)`, as a BIGINT or a constant. Null stays null.
fn at_least(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let [value, least] = [&values[0], &values[1]];
    if value.integer().is_some() {
        return Ok(if value.integer() < least.integer() { least } else { value }.clone());
    }
    translator.call("_at_least", values)
}

/// `@is_nonzero(number)` tells whether a number is written out and is not zero.
fn is_nonzero(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    Ok(translator.boolean(matches!(&values[0].constant, Some(Constant::Number(digits)) if digits.parse() != Ok(0.0))))
}

/// `@holds(text, part)` tells whether a text is written out and holds this part.
fn holds(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    Ok(translator.boolean(values[0].text().zip(values[1].text()).is_some_and(|(text, part)| text.contains(part))))
}

/// `@type_text(value)`
fn type_text(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let name = translator.rules.type_name(&translator.type_of(&values[0]));
    if name.contains("timestamp") {
        without_ntz(translator, values)?;
    }
    let name = translator.string(&name);
    // The query must stay one that aggregates.
    let has_aggregate = translator.facts(&values[0]).has_aggregate;
    Ok(if has_aggregate { translator.value(format!("if({} is null, {name}, {name})", values[0])) } else { name })
}

/// `@without_ntz(timestamp)`, for the few places where TIMESTAMP and TIMESTAMP_NTZ differ although the zone is UTC.
fn without_ntz(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    if translator.source.to_ascii_lowercase().contains("timestamp_ntz") {
        return Err(translator.unsupported("telling TIMESTAMP from TIMESTAMP_NTZ"));
    }
    Ok(values[0].clone())
}

/// `@choose(value, key, result, ..., otherwise)`, for `decode`.
fn choose(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let branches = values[1..].chunks(2);
    let mut results: Vec<Value> = branches.clone().filter_map(|branch| branch.last().cloned()).collect();
    let own = translator.unify(&mut results)?;
    let mut sql = String::from("(case");
    for (branch, result) in branches.zip(results) {
        sql += &match branch {
            [key, _] => format!(" when {} then {result}", translator.call("<=>", &[values[0].clone(), key.clone()])?),
            _ => format!(" else {result}"),
        };
    }
    Ok(translator.typed(sql + " end)", own))
}

/// `@pick('first', value, ignores_nulls)`, which is an aggregate or a window function.
fn pick(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    if !translator.is(&values[2], Kind::Bool) {
        return Err(translator.invalid("The second argument must be true or false."));
    }
    if values[2].constant == Some(Constant::Bool(true)) {
        translator.modifiers.nulls = Some(NullTreatment::IgnoreNulls);
    }
    let suffix = if translator.modifiers.window.is_some() { "_value" } else { "" };
    let name = format!("{}{suffix}", values[0].text().unwrap_or_default());
    let picked = translator.aggregate(&name, &values[1].to_string(), None, None);
    let own = translator.type_of(&values[1]);
    Ok(translator.retype(&picked, own))
}

/// `@if_ordered(value)` refuses a window that has no ORDER BY.
fn if_ordered(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    match &translator.modifiers.window {
        Some(window) if window.order.is_empty() => Err(translator.invalid("This window function needs an ORDER BY.")),
        _ => Ok(values[0].clone()),
    }
}
