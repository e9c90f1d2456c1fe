//! The Rust functions that Postgres's table calls.

use super::{collections, dates, formats, json_path, numbers, patterns, text};
use crate::translate::rules::Function;
use crate::translate::{Result, Translator, Type, Value};

pub fn named(name: &str) -> Option<Function> {
    Some(match name {
        "as_item" => collections::as_item,
        "change_at" => collections::change_at,
        "each" => collections::each,
        "each_field" => collections::each_field,
        "each_item" => collections::each_item,
        "each_pair" => collections::each_pair,
        "flat" => collections::flat,
        "item_at" => collections::item_at,
        "json_path" => collections::json_path,
        "one_item" => collections::one_item,
        "row_of" => collections::row_of,
        "sizes" => collections::sizes,
        "sorted_if_distinct" => collections::sorted_if_distinct,
        "zipped" => collections::zipped,
        "in_zone" => dates::in_zone,
        "interval_in" => dates::interval_in,
        "read_moment" => dates::read_moment,
        "with_interval" => dates::with_interval,
        "parse_date" => formats::parse_date,
        "parse_number" => formats::parse_number,
        "parse_timestamp" => formats::parse_timestamp,
        "print_date" => formats::print_date,
        "print_interval" => formats::print_interval,
        "print_number" => formats::print_number,
        "path_query" => json_path::query,
        "at_most_38" => numbers::at_most_38,
        "bits" => numbers::bits,
        "divide" => numbers::divide,
        "float_format" => numbers::float_format,
        "float_text" => numbers::float_text,
        "is_wide" => numbers::is_wide,
        "multiply" => numbers::multiply,
        "number_in" => numbers::number_in,
        "numeric_in_json" => numbers::numeric_in_json,
        "numeric_text" => numbers::numeric_text,
        "on_floats" => numbers::on_floats,
        "on_ints" => numbers::on_ints,
        "on_numerics" => numbers::on_numerics,
        "sum_of_ints" => numbers::sum_of_ints,
        "to_places" => numbers::to_places,
        "written_number" => numbers::written_number,
        "all_groups" => patterns::all_groups,
        "escape_for" => patterns::escape_for,
        "first_group" => patterns::first_group,
        "regexp" => patterns::regexp,
        "regexp_test" => patterns::regexp_test,
        "replace_matches" => patterns::replace_matches,
        "replacement" => patterns::replacement,
        "similar" => patterns::similar,
        "at_least_1" => text::at_least_1,
        "beside_padded" => text::beside_padded,
        "format_text" => text::format_text,
        "padded" => text::padded,
        "split_part_of" => text::split_part_of,
        "substring_of" => text::substring_of,

        "with_width" => text::with_width,
        "invalid" => |translator, values| Err(translator.invalid(values[0].text().unwrap_or_default())),
        "line_break" => |translator, _| Ok(translator.string(", \n ")),
        "reserved_words" => |translator, _| Ok(translator.string(text::RESERVED_WORDS)),
        "type_of" => type_of,
        _ => return None,
    })
}

fn type_of(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let name = match translator.type_of(&values[0]) {
        _ if values[0].text().is_some() || values[0].is_null() => "unknown".into(),
        Type::Decimal(..) => "numeric".into(),
        own => translator.rules.type_name(&own),
    };
    Ok(translator.string(&name).not_constant())
}
