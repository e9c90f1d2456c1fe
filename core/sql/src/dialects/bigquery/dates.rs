//! Printing and parsing dates and times, and what a constant allows before the query runs.

use super::date_elements::{FULL_FRACTION, read_elements, read_model};
use super::written;
use crate::dialects::shared::date_format::{self, Field, Moment, Name, Part};
use crate::dialects::shared::date_parse::{self, Digits, Reading};
use crate::translate::rules::Function;
use crate::translate::{Result, Translator, Type, Value};

pub fn function(name: &str) -> Option<Function> {
    Some(match name {
        "moment_of_text" => moment_of_text,
        "plus_interval" => plus_interval,
        "print_moment" => |translator, values| print_moment(translator, values, read_elements),
        "parse_moment" => |translator, values| parse_moment(translator, values, read_elements),
        "print_by_model" => |translator, values| print_moment(translator, values, read_model),
        "parse_by_model" => parse_by_model,
        "sort_of_zone" => |translator, values| {
            let is_offset = values[0].text().map(|zone| zone.trim_start_matches("UTC").starts_with(['+', '-']));
            Ok(translator.string(is_offset.map_or("either", |is_offset| if is_offset { "offset" } else { "name" })))
        },
        _ => return None,
    })
}

/// A literal in one of the usual forms needs no checks of BigQuery's own.
fn moment_of_text(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let own = translator.type_of(&values[1]);
    let text = values[0].text().unwrap_or_default();
    let shape = text.replace(|c: char| c.is_ascii_digit(), "0");
    let is_usual = match shape.as_str() {
        _ if text.contains("24:") => false,
        "0000-00-00" => own != Type::Time,
        "00:00:00" => own == Type::Time,
        "0000-00-00 00:00:00" | "0000-00-00T00:00:00" => matches!(own, Type::Timestamp | Type::TimestampTz),
        "0000-00-00 00:00:00+00" | "0000-00-00 00:00:00+00:00" => own == Type::TimestampTz,
        _ => false,
    };
    if is_usual { Ok(translator.plain_cast(&values[0], &own)) } else { translator.call("_moment", values) }
}

/// DuckDB's optimizer takes `a + 1 month` and `a + 30 days` for one expression. So months stand on the left.
fn plus_interval(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let interval = translator.finish(&values[1].to_string())?.sql;
    let has_months = ["to_months(", "to_quarters(", "to_years("].iter().any(|call| interval.contains(call));
    let [left, right] = if has_months { [&values[1], &values[0]] } else { [&values[0], &values[1]] };
    Ok(translator.typed(format!("({left} + {right})"), Type::Timestamp))
}

/// Turns a format into fields, for a value of this type. The error is the element that is not known.
type Reader = fn(&str, &Type) -> Result<Vec<Field>, String>;

fn fields(translator: &Translator, format: &Value, own: &Type, read: Reader) -> Result<Vec<Field>> {
    let name = translator.rules.type_name(own);
    read(written(translator, format, "a format")?, own)
        .map_err(|element| translator.unsupported(format!("the format element {element} for a {name}")))
}

/// The arguments are the format, the moment, and a zone if the moment is a TIMESTAMP.
fn print_moment(translator: &mut Translator, values: &[Value], read: Reader) -> Result<Value> {
    let own = translator.type_of(&values[1]);
    let fields = fields(translator, &values[0], &own, read)?;
    let print = |translator: &mut Translator, values: &[Value]| {
        let mut offset = "0".to_owned();
        let mut zone = "'UTC'".to_owned();
        let local = match values {
            [time] if own == Type::Time => format!("(date '1970-01-01' + {time})"),
            [instant, name] if name.text() != Some("UTC") => {
                let local = translator.call("datetime", values)?;
                offset = format!("date_diff('second', {instant}::timestamp, {local})");
                zone = format!(
                    "('UTC' || if({offset} = 0, '', if({offset} % 3600 = 0, printf('%+d', {offset} // 3600), \
                     printf('%+03d%02d', {offset} // 3600, abs({offset}) // 60 % 60))))"
                );
                local.to_string()
            }
            _ => format!("{}::timestamp", values[0]),
        };
        let sql = date_format::print(&fields, Moment { local: &local, offset: &offset, zone: &zone });
        Ok(translator.typed(sql, Type::Text))
    };
    match values[1..].iter().any(|value| translator.is_costly(value)) {
        true => translator.computing_once(&values[1..], print),
        false => print(translator, &values[1..]),
    }
}

const READING: Reading = Reading {
    digits: Digits::UpToWidth,
    text: date_parse::text_with_any_spaces,
    before: r"\s*",
    after: r"\s*",
    may_end_early: false,
    takes_either_name: true,
    default_year: 1970,
    first_short_year: 1969,
};

/// The arguments are the format, the text, a null of the result's type, and a zone if that is TIMESTAMP. The result is
/// null if the text does not fit.
fn parse_moment(translator: &mut Translator, values: &[Value], read: Reader) -> Result<Value> {
    let own = translator.type_of(&values[2]);
    let mut fields = fields(translator, &values[0], &own, read)?;
    for field in &mut fields {
        match field {
            Field::Printed(sql) if sql == FULL_FRACTION => *field = Field::ShortFraction,
            Field::Number(Part::Other(_) | Part::Quarter, ..) => *field = Field::Printed(String::new()),
            _ => {}
        }
    }
    // The point before a fraction may be missing, with the fraction.
    for index in 1..fields.len() {
        if let (Field::Text(point), Field::Fraction(digits)) = (&fields[index - 1], &fields[index])
            && point == "."
            && *digits >= 3
        {
            fields[index - 1] = Field::Skipped(r"\.?".into());
            fields[index] = Field::ShortFraction;
        }
    }
    let names_zone =
        |field: &Field| matches!(field, Field::Offset { .. } | Field::Zone | Field::Number(Part::EpochSecond, ..));
    let has_zone = own == Type::TimestampTz && fields.iter().any(names_zone);
    let text = values[1].to_string();
    let sql = match has_zone {
        true => date_parse::parse_instant(&fields, &text, &READING, "'UTC'"),
        false => date_parse::parse_local(&fields, &text, &READING),
    };
    let sql = sql.ok_or_else(|| translator.unsupported("parsing by this format"))?;
    match values.get(3).filter(|zone| !has_zone && zone.text() != Some("UTC")) {
        Some(zone) => {
            let local = translator.typed(sql, Type::Timestamp);
            translator.call("timestamp", &[local, zone.clone()])
        }
        None => Ok(translator.typed(format!("{sql}::{own}"), own)),
    }
}

/// A cast takes a missing year or month from today's date, and has a rule of its own for short years.
fn parse_by_model(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let own = translator.type_of(&values[2]);
    let fields = fields(translator, &values[0], &own, read_model)?;
    let has =
        |parts: &[Part]| fields.iter().any(|field| matches!(field, Field::Number(part, ..) if parts.contains(part)));
    let has_month_name = fields.iter().any(|field| matches!(field, Field::Name(Name::Month | Name::ShortMonth, ..)));
    if own != Type::Time && !(has(&[Part::Year]) && (has_month_name || has(&[Part::Month, Part::DayOfYear]))) {
        return Err(translator.unsupported("a cast by a format that lacks YYYY or the month"));
    }
    parse_moment(translator, values, read_model)
}
