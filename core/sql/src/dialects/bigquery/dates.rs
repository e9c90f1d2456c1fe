//! Formats of dates, times and numbers, and time zones.

use super::written;
use crate::dialects::shared::date_format::{self, Case, Field, Fill, Minutes, Moment, Name, Part};
use crate::dialects::shared::date_parse::{self, Digits, Reading};
use crate::dialects::shared::number_format::{NumberFormat, Sign};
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
        "print_number" => print_number,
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
            && *digits >= 6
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

/// The point and the digits of `%E*S`.
const FULL_FRACTION: &str = "rtrim(rtrim(strftime({}, '.%f'), '0'), '.')";

/// The elements that start with `%`.
fn read_elements(format: &str, own: &Type) -> Result<Vec<Field>, String> {
    let mut fields = Vec::new();
    let mut rest = format;
    while let Some((text, after)) = rest.split_once('%') {
        fields.extend((!text.is_empty()).then(|| Field::Text(text.into())));
        let start = usize::from(after.starts_with('E'));
        let last = after[start..].char_indices().find(|(_, c)| start == 0 || !(c.is_ascii_digit() || *c == '*'));
        let (element, after) = after.split_at(last.map_or(after.len(), |(at, c)| start + at + c.len_utf8()));
        let found = element_fields(element).filter(|found| found.iter().all(|field| applies(field, own)));
        fields.extend(found.ok_or_else(|| format!("%{element}"))?);
        rest = after;
    }
    fields.extend((!rest.is_empty()).then(|| Field::Text(rest.into())));
    Ok(fields)
}

fn element_fields(element: &str) -> Option<Vec<Field>> {
    let spelt = |format| read_elements(format, &Type::TimestampTz).ok();
    let offset = |minutes, separator| Field::Offset { minutes, separator, zero: None };
    let second = Field::number(Part::Second);
    Some(vec![match element {
        "c" => return spelt("%a %b %e %T %Y"),
        "D" | "x" => return spelt("%m/%d/%y"),
        "F" => return spelt("%Y-%m-%d"),
        "R" => return spelt("%H:%M"),
        "r" => return spelt("%I:%M:%S %p"),
        "T" | "X" => return spelt("%H:%M:%S"),
        "E*S" => return Some(vec![second, Field::Skipped(r"\.?".into()), Field::Printed(FULL_FRACTION.into())]),
        "S" | "E0S" => second,
        _ if let Some(digits) = element.strip_prefix('E').and_then(|rest| rest.strip_suffix('S')) => {
            let digits = digits.parse().ok().filter(|digits| *digits <= 12)?;
            return Some(vec![second, Field::Text(".".into()), Field::Fraction(digits)]);
        }
        "A" => Field::name(Name::Weekday),
        "a" => Field::name(Name::ShortWeekday),
        "B" => Field::name(Name::Month),
        "b" | "h" => Field::name(Name::ShortMonth),
        "C" => Field::Number(Part::Other("year({}) // 100"), 2, Fill::Zeros),
        "d" => Field::number(Part::Day),
        "e" => Field::Number(Part::Day, 2, Fill::Spaces),
        "G" => Field::number(Part::IsoYear),
        "g" => Field::Number(Part::Other("isoyear({}) % 100"), 2, Fill::Zeros),
        "H" => Field::number(Part::Hour),
        "I" => Field::number(Part::Hour12),
        "J" => Field::Number(Part::Other("(week({}) - 1) * 7 + isodow({})"), 3, Fill::Zeros),
        "j" => Field::number(Part::DayOfYear),
        "k" => Field::Number(Part::Hour, 2, Fill::Spaces),
        "l" => Field::Number(Part::Hour12, 2, Fill::Spaces),
        "M" => Field::number(Part::Minute),
        "m" => Field::number(Part::Month),
        "P" => Field::Name(Name::Meridiem, Case::Lower, 0),
        "p" => Field::name(Name::Meridiem),
        "Q" => Field::number(Part::Quarter),
        "s" => Field::number(Part::EpochSecond),
        "U" => Field::number(Part::WeekFromSunday),
        "u" => Field::number(Part::IsoWeekday),
        "V" => Field::number(Part::IsoWeek),
        "W" => Field::number(Part::WeekFromMonday),
        "w" => Field::number(Part::Weekday),
        "Y" | "E4Y" => Field::number(Part::Year),
        "y" => Field::number(Part::YearOfCentury),
        "Z" => Field::Zone,
        "z" => offset(Minutes::Always, ""),
        "Ez" => offset(Minutes::Always, ":"),
        "n" => Field::Text("\n".into()),
        "t" => Field::Text("\t".into()),
        "%" => Field::Text("%".into()),
        _ => return None,
    }])
}

/// Whether a value of this type has the field.
fn applies(field: &Field, own: &Type) -> bool {
    match field {
        Field::Text(_) | Field::Skipped(_) => true,
        Field::Offset { .. } | Field::OffsetMinutes | Field::Zone => *own == Type::TimestampTz,
        Field::Number(Part::Hour | Part::Hour12 | Part::Minute | Part::Second | Part::EpochSecond, ..)
        | Field::Name(Name::Meridiem, ..)
        | Field::Fraction(_)
        | Field::Printed(_) => *own != Type::Date,
        _ => *own != Type::Time,
    }
}

/// The format of a cast, such as `YYYY-MM-DD`.
fn read_model(format: &str, own: &Type) -> Result<Vec<Field>, String> {
    let mut fields = Vec::new();
    let mut rest = format;
    while !rest.is_empty() {
        let found = model_field(rest).filter(|(field, _)| applies(field, own));
        let (field, length) = found.ok_or_else(|| format!("at `{rest}`"))?;
        fields.push(field);
        rest = &rest[length..];
    }
    Ok(fields)
}

/// The field at the start of a cast's format, and its length there.
fn model_field(format: &str) -> Option<(Field, usize)> {
    if let Some(quoted) = format.strip_prefix('"') {
        let text = quoted.split_once('"').map(|(text, _)| text).filter(|text| !text.contains('\\'))?;
        return Some((Field::Text(text.into()), text.len() + 2));
    }
    if format.starts_with(['-', '.', '/', ',', '\'', ';', ':', ' ']) {
        return Some((Field::Text(format[..1].into()), 1));
    }
    let case = match format.as_bytes() {
        [b'a'..=b'z', ..] => Case::Lower,
        [_, b'a'..=b'z', ..] => Case::Usual,
        _ => Case::Upper,
    };
    let other = |sql, width| Field::Number(Part::Other(sql), width, Fill::Zeros);
    let fractions = (1..=9).map(|digits| (format!("FF{digits}"), Field::Fraction(digits)));
    // A word comes before the shorter ones that it starts with.
    let words = [
        ("YYYY", Field::number(Part::Year)),
        ("RRRR", Field::number(Part::Year)),
        ("YYY", other("year({}) % 1000", 3)),
        ("YY", Field::number(Part::YearOfCentury)),
        ("RR", Field::number(Part::YearOfCentury)),
        ("Y", other("year({}) % 10", 1)),
        ("MONTH", Field::Name(Name::Month, case, 0)),
        ("MON", Field::Name(Name::ShortMonth, case, 0)),
        ("MM", Field::number(Part::Month)),
        ("MI", Field::number(Part::Minute)),
        ("DAY", Field::Name(Name::Weekday, case, 0)),
        ("DY", Field::Name(Name::ShortWeekday, case, 0)),
        ("DDD", Field::number(Part::DayOfYear)),
        ("DD", Field::number(Part::Day)),
        ("D", other("dayofweek({}) + 1", 1)),
        ("HH24", Field::number(Part::Hour)),
        ("HH12", Field::number(Part::Hour12)),
        ("HH", Field::number(Part::Hour12)),
        ("SSSSS", Field::Printed("printf('%05d', hour({}) * 3600 + minute({}) * 60 + second({}))".into())),
        ("SS", Field::number(Part::Second)),
        ("AM", Field::Name(Name::Meridiem, case, 0)),
        ("PM", Field::Name(Name::Meridiem, case, 0)),
        ("TZH", Field::Offset { minutes: Minutes::Never, separator: "", zero: None }),
        ("TZM", Field::OffsetMinutes),
    ];
    let upper = format.to_ascii_uppercase();
    let mut all = words.into_iter().map(|(word, field)| (word.to_owned(), field)).chain(fractions);
    all.find(|(word, _)| upper.starts_with(word)).map(|(word, field)| (field, word.len()))
}

/// The arguments are a cast's format and the number.
fn print_number(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let pattern = written(translator, &values[0], "a format")?;
    let format = NumberFormat::read(pattern, Sign::MINUS_BEFORE).ok();
    let format = format.filter(|it| !it.hides_zero && it.before.is_empty() && it.after.is_empty());
    let mut format = format.ok_or_else(|| translator.unsupported(format!("the format '{pattern}' for a number")))?;
    if format.is_compact {
        format.hides_last_zeros = true;
        format.fraction = format.fraction.replace('0', "9");
    }
    Ok(translator.typed(format.print(&values[1].to_string()), Type::Text))
}
