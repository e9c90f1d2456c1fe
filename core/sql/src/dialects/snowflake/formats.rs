//! Snowflake's formats of dates and numbers, and its intervals.

use crate::dialects::shared::date_format::{self, Field, Fill, Minutes, Moment, Name, Part};
use crate::dialects::shared::date_parse::{self, Digits, Reading};
use crate::dialects::shared::number_format::{NumberFormat, Sign};
use crate::translate::text::join;
use crate::translate::{Kind, Result, Translator, Type, Value};

const READING: Reading = Reading {
    digits: Digits::UpToWidth,
    text: |text| date_parse::exact_text(text).replace(' ', r"\s+"),
    before: r"\s*",
    after: r"\s*",
    may_end_early: false,
    takes_either_name: true,
    default_year: 1970,
    first_short_year: 1970,
};

/// Longer elements come before those that they start with.
const ELEMENTS: &str = "YYYY UUUU YY MMMM MON MM DD DY HH24 HH12 HH MI SS AM PM TZH:TZM TZHTZM TZH TZM FF";
/// These have no zeros in front. They count only as whole words, so that a word such as `hours` stays text.
const SHORT_ELEMENTS: &str = "Y MO D H24 H12 H ME S";

fn field_of(element: &str) -> Field {
    let offset = |minutes, separator| Field::Offset { minutes, separator, zero: None };
    let part = match element {
        "MMMM" => return Field::name(Name::Month),
        "MON" => return Field::name(Name::ShortMonth),
        "DY" => return Field::name(Name::ShortWeekday),
        "AM" | "PM" => return Field::name(Name::Meridiem),
        "TZH:TZM" => return offset(Minutes::Always, ":"),
        "TZHTZM" => return offset(Minutes::Always, ""),
        "TZH" => return offset(Minutes::Never, ""),
        "TZM" => return Field::OffsetMinutes,
        "FF" => return Field::Fraction(9),
        "YYYY" | "UUUU" => Part::Year,
        "YY" | "Y" => Part::YearOfCentury,
        "MM" | "MO" => Part::Month,
        "DD" | "D" => Part::Day,
        "HH24" | "HH" | "H24" | "H" => Part::Hour,
        "HH12" | "H12" => Part::Hour12,
        "MI" | "ME" => Part::Minute,
        _ => Part::Second,
    };
    let is_short = SHORT_ELEMENTS.split(' ').any(|short| short == element);
    if is_short { Field::Number(part, 1, Fill::None) } else { Field::number(part) }
}

fn fields(format: &Value) -> Vec<Field> {
    let format = format.text().unwrap_or_default();
    let upper = format.to_ascii_uppercase();
    let mut fields = Vec::new();
    let mut start = 0;
    while let Some(first) = format[start..].chars().next() {
        let rest = &upper[start..];
        let word = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let starts_word = !upper[..start].ends_with(char::is_alphanumeric);
        let element = ELEMENTS.split(' ').find(|element| rest.starts_with(element));
        let element = element.or_else(|| SHORT_ELEMENTS.split(' ').find(|element| starts_word && *element == word));
        let (field, length) = match (element, rest.as_bytes()) {
            (_, [b'F', b'F', b'0', ..]) => (Field::Text(String::new()), 3),
            (_, [b'F', b'F', digits @ b'1'..=b'9', ..]) => (Field::Fraction((digits - b'0').into()), 3),
            (Some(element), _) => (field_of(element), element.len()),
            (_, [b'"', ..]) => {
                let text = format[start + 1..].split('"').next().unwrap_or_default();
                (Field::Text(text.into()), rest.len().min(text.len() + 2))
            }
            _ => (Field::Text(first.into()), first.len_utf8()),
        };
        fields.push(field);
        start += length;
    }
    // HH means HH24, except beside AM or PM.
    if fields.contains(&Field::name(Name::Meridiem)) && !upper.contains("H24") {
        for field in &mut fields {
            if let Field::Number(part @ Part::Hour, ..) = field {
                *part = Part::Hour12;
            }
        }
    }
    fields
}

/// The arguments are a timestamp, its offset in minutes, and a format.
pub fn print_moment(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let offset = format!("({} * 60)", values[1]);
    let moment = Moment { local: &values[0].to_string(), offset: &offset, zone: "'UTC'" };
    Ok(translator.typed(date_format::print(&fields(&values[2]), moment), Type::Text))
}

/// The clock that a text shows, or null.
pub fn parse_clock(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let sql = date_parse::parse_local(&fields(&values[1]), &values[0].to_string(), &READING);
    Ok(translator.typed(sql.unwrap_or_default(), Type::Timestamp))
}

pub fn parse_instant(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let sql =
        date_parse::parse_instant(&fields(&values[1]), &values[0].to_string(), &READING, "current_setting('TimeZone')");
    Ok(translator.typed(sql.unwrap_or_default(), Type::TimestampTz))
}

fn number_format(translator: &Translator, pattern: &str) -> Result<NumberFormat> {
    let format = NumberFormat::read(pattern, Sign::MINUS_BEFORE)
        .map_err(|rest| translator.unsupported(format!("`{rest}` in a format of numbers")))?;
    let is_at_edge = pattern.to_ascii_uppercase().trim_start_matches("FM").starts_with("MI");
    let sign = Sign { is_at_edge, ..format.sign };
    Ok(NumberFormat { sign, has_zero_before_point: true, hides_last_zeros: true, ..format })
}

fn is_minimal(pattern: &str) -> bool {
    ["TM", "TM9"].iter().any(|minimal| minimal.eq_ignore_ascii_case(pattern))
}

pub fn print_number(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let pattern = values[1].text().unwrap_or_default();
    if is_minimal(pattern) {
        return translator.cast(&values[0], &Type::Text);
    }
    // A percent sign outside quotes multiplies the number.
    let is_percent = pattern.split('"').step_by(2).any(|part| part.contains('%'));
    let number = if is_percent { format!("({} * 100)", values[0]) } else { values[0].to_string() };
    Ok(translator.typed(number_format(translator, pattern)?.print(&number), Type::Text))
}

/// The number in a text, as a text that can be cast, or null.
pub fn parse_number(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let text = &values[0];
    let pattern = values[1].text().unwrap_or_default();
    let sql = match pattern.len() {
        _ if is_minimal(pattern) || pattern.eq_ignore_ascii_case("auto") => text.to_string(),
        _ if pattern.contains('%') => return Err(translator.unsupported("`%` in a format that reads a number")),
        digits @ 1..=16 if pattern.bytes().all(|letter| letter.eq_ignore_ascii_case(&b'x')) => {
            format!("if(length({text}) <= {digits}, try_cast('0x' || {text} as ubigint)::varchar, null)")
        }
        _ => number_format(translator, pattern)?.parse(&text.to_string()),
    };
    Ok(translator.typed(sql, Type::Text))
}

/// The arguments are a text such as `1 year, 2 hours`, and the part that a number alone counts.
pub fn read_interval(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let mut spans = Vec::new();
    for piece in values[0].text().unwrap_or_default().split(',').map(str::trim) {
        let (count, part) = piece.split_at(piece.find(char::is_alphabetic).unwrap_or(piece.len()));
        let count = translator.plain_number(count.trim().trim_start_matches('+'))?;
        if !translator.is(&count, Kind::Int) {
            return Err(translator.unsupported("an interval with a fraction"));
        }
        let part = if part.is_empty() { values[1].clone() } else { translator.string(part) };
        spans.push(translator.call("interval", &[count, part])?);
    }
    Ok(translator.typed(format!("({})", join(spans, " + ")), Type::Interval))
}

/// The arguments are a date or time, `+` or `-`, and an interval. The interval's parts decide the result's type. It must
/// be written out, so its SQL shows them.
pub fn shift(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let interval = &values[2];
    if translator.facts(interval).reads_names {
        return Err(translator.unsupported("an interval that is not written out"));
    }
    let sql = translator.finish(&interval.to_string())?.sql;
    let has = |calls: &[&str]| calls.iter().any(|call| sql.contains(call));
    let part = translator.string(match () {
        () if has(&["to_hours(", "to_minutes(", "to_microseconds("]) => "hour",
        () if has(&["to_years(", "to_quarters(", "to_months("]) => "month",
        () => "day",
    });
    let signed = if values[1].text() == Some("-") { format!("(- {interval})") } else { interval.to_string() };
    let signed = translator.typed(signed, Type::Interval);
    translator.call("_shift", &[part, values[0].clone(), signed])
}
