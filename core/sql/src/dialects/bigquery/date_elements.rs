//! BigQuery's two ways to write a format of dates and times, as lists of fields.

use crate::dialects::shared::date_format::{Case, Field, Fill, Minutes, Name, Part};
use crate::translate::Type;

/// The point and the digits of `%E*S`.
pub const FULL_FRACTION: &str = "rtrim(rtrim(strftime({}, '.%f'), '0'), '.')";

/// The elements that start with `%`.
pub fn read_elements(format: &str, own: &Type) -> Result<Vec<Field>, String> {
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
pub fn read_model(format: &str, own: &Type) -> Result<Vec<Field>, String> {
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
