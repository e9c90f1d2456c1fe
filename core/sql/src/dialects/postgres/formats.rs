//! The patterns of `to_char`, `to_date`, `to_timestamp` and `to_number`.

use super::numbers::ANY_SCALE;
use crate::dialects::shared::date_format::{self, Case, Field, Fill, Minutes, Moment, Name, Part};
use crate::dialects::shared::date_parse::{self, Digits, Reading};
use crate::dialects::shared::number_format::{NumberFormat, Sign};
use crate::translate::text::literal;
use crate::translate::{Kind, Result, Translator, Type, Value};

/// Each pattern with its width, and its part of an interval if it has one. A pattern comes before those that start it.
const NUMBERS: &[(&str, Part, usize, Option<&str>)] = &[
    ("HH24", Part::Hour, 2, Some("hour({})")),
    ("HH12", Part::Hour12, 2, Some("(hour({}) + 11) % 12 + 1")),
    ("HH", Part::Hour12, 2, Some("(hour({}) + 11) % 12 + 1")),
    ("MI", Part::Minute, 2, Some("minute({})")),
    ("SSSSS", Part::Other(SECOND_OF_DAY), 1, Some(SECOND_OF_DAY)),
    ("SSSS", Part::Other(SECOND_OF_DAY), 1, Some(SECOND_OF_DAY)),
    ("SS", Part::Second, 2, Some("second({})")),
    ("YYYY", Part::Year, 4, Some("year({})")),
    ("YYY", Part::Other("year({}) % 1000"), 3, None),
    ("YY", Part::YearOfCentury, 2, Some("year({}) % 100")),
    ("Y", Part::Other("year({}) % 10"), 1, None),
    ("IYYY", Part::IsoYear, 4, None),
    ("IYY", Part::Other("isoyear({}) % 1000"), 3, None),
    ("IY", Part::Other("isoyear({}) % 100"), 2, None),
    ("IDDD", Part::Other("(week({}) - 1) * 7 + isodow({})"), 3, None),
    ("ID", Part::IsoWeekday, 1, None),
    ("IW", Part::IsoWeek, 2, None),
    ("I", Part::Other("isoyear({}) % 10"), 1, None),
    ("MM", Part::Month, 2, Some("month({})")),
    ("DDD", Part::DayOfYear, 3, None),
    ("DD", Part::Day, 2, Some("day({})")),
    ("D", Part::Other("dayofweek({}) + 1"), 1, None),
    ("WW", Part::Other("(dayofyear({}) + 6) // 7"), 2, None),
    ("W", Part::Other("(day({}) + 6) // 7"), 1, None),
    ("CC", Part::Other("century({})"), 2, None),
    ("J", Part::Other("{}::date - date '2000-01-01' + 2451545"), 1, None),
    ("Q", Part::Quarter, 1, None),
];
const SECOND_OF_DAY: &str = "hour({}) * 3600 + minute({}) * 60 + second({})";
const NAMES: &[(&str, Name, usize)] = &[
    ("MONTH", Name::Month, 9),
    ("MON", Name::ShortMonth, 0),
    ("DAY", Name::Weekday, 9),
    ("DY", Name::ShortWeekday, 0),
];

/// Any one separator matches any other, or none.
const READING: Reading = Reading {
    digits: Digits::Any,
    text: |text| text.chars().map(|c| if c.is_alphanumeric() { "." } else { r"\s*[^\pL\d]?\s*?" }).collect(),
    before: r"\s*",
    after: ".*",
    may_end_early: true,
    takes_either_name: false,
    default_year: 0,
    first_short_year: 1970,
};

/// `zone` is what `TZ` prints.
fn fields(pattern: &str, zone: &str) -> Vec<Field> {
    let mut fields = Vec::new();
    let mut rest = pattern;
    while let Some(first) = rest.chars().next() {
        let prefix = ["FM", "fm", "TM", "tm", "FX", "fx"].into_iter().find(|prefix| rest.starts_with(prefix));
        rest = &rest[prefix.map_or(0, str::len)..];
        let is_compact = prefix.is_some_and(|prefix| !prefix.eq_ignore_ascii_case("FX"));
        if let Some((field, length)) = field(rest, is_compact, zone) {
            rest = &rest[length..];
            let suffix = ["TH", "th"].into_iter().find(|suffix| rest.starts_with(suffix));
            rest = &rest[suffix.map_or(0, str::len)..];
            let ending = suffix.zip(ordinal(&field)).map(|(suffix, sql)| cased(suffix, &sql));
            fields.push(field);
            fields.extend(ending);
        } else if prefix.is_none() {
            let (text, length) = match first {
                '"' => rest[1..].split_once('"').map_or((&rest[1..], rest.len()), |(text, _)| (text, text.len() + 2)),
                '\\' if rest[1..].starts_with('"') => ("\"", 2),
                _ => (&rest[..first.len_utf8()], first.len_utf8()),
            };
            fields.push(Field::Text(text.into()));
            rest = &rest[length..];
        }
    }
    fields
}

/// The field that a pattern starts with, and the length of its letters.
fn field(pattern: &str, is_compact: bool, zone: &str) -> Option<(Field, usize)> {
    let starts = |upper: &str| pattern.starts_with(upper) || pattern.starts_with(&upper.to_ascii_lowercase());
    for (upper, name, width) in NAMES {
        let case = match pattern.get(..upper.len()) {
            Some(written) if written == *upper => Case::Upper,
            Some(written) if written == upper.to_ascii_lowercase() => Case::Lower,
            Some(written) if written == [&upper[..1], &upper[1..].to_ascii_lowercase()].concat() => Case::Usual,
            _ => continue,
        };
        return Some((Field::Name(*name, case, if is_compact { 0 } else { *width }), upper.len()));
    }
    let others = "A.M. P.M. AM PM A.D. B.C. AD BC MS US FF1 FF2 FF3 FF4 FF5 FF6 Y,YYY RM TZH TZM TZ OF";
    let Some(word) = others.split(' ').find(|word| starts(word)) else {
        let (word, part, width, _) = NUMBERS.iter().find(|number| starts(number.0))?;
        return Some((Field::Number(*part, *width, if is_compact { Fill::None } else { Fill::Zeros }), word.len()));
    };
    let written = &pattern[..word.len()];
    let field = match word {
        "AM" | "PM" => Field::Name(Name::Meridiem, if written == word { Case::Upper } else { Case::Lower }, 0),
        "A.M." | "P.M." => cased(written, "if(hour({}) < 12, 'A', if(hour({}) >= 12, 'P', null)) || '.M.'"),
        "AD" | "BC" => cased(written, "['BC', 'AD'][era({}) + 1]"),
        "A.D." | "B.C." => cased(written, "['B.C.', 'A.D.'][era({}) + 1]"),
        "MS" => Field::Fraction(3),
        "US" => Field::Fraction(6),
        "Y,YYY" => Field::Printed("printf('%d,%03d', year({}) // 1000, year({}) % 1000)".into()),
        "RM" => {
            let numeral = "string_split('I II III IV V VI VII VIII IX X XI XII', ' ')[month({})]";
            cased(written, &if is_compact { numeral.into() } else { format!("rpad({numeral}, 4, ' ')") })
        }
        "TZH" => Field::Offset { minutes: Minutes::Never, separator: "", zero: None },
        "TZM" => Field::OffsetMinutes,
        "TZ" => cased(written, &format!("'{zone}' || left({{}}::varchar, 0)")),
        "OF" => Field::Printed("'+00' || left({}::varchar, 0)".into()),
        _ => Field::Fraction(word[2..].parse().ok()?),
    };
    Some((field, word.len()))
}

/// A text in capitals, or in small letters if its pattern is.
fn cased(pattern: &str, sql: &str) -> Field {
    let function = if pattern.starts_with(char::is_lowercase) { "lower" } else { "upper" };
    Field::Printed(format!("{function}({sql})"))
}

fn ordinal(field: &Field) -> Option<String> {
    let Field::Number(..) = field else { return None };
    Some(ordinal_ending(&date_format::print(std::slice::from_ref(field), Moment::in_utc("{}"))))
}

fn ordinal_ending(digits: &str) -> String {
    format!("['th', 'st', 'nd', 'rd'][1 + ('0' || regexp_extract({digits}, '(?:^|[^1])([123])$', 1))::integer]")
}

fn pattern(values: &[Value]) -> &str {
    values[1].text().unwrap_or_default()
}

fn print(translator: &mut Translator, value: &Value, fields: &[Field]) -> Result<Value> {
    let sql = |value: &Value| date_format::print(fields, Moment::in_utc(&value.to_string()));
    if fields.is_empty() {
        return Ok(translator.null(Type::Text));
    }
    if sql(value).matches(&value.to_string()).count() == 1 {
        return Ok(translator.typed(sql(value), Type::Text));
    }
    translator
        .computing_once(std::slice::from_ref(value), |translator, once| Ok(translator.typed(sql(&once[0]), Type::Text)))
}

/// The moment, the pattern, and the name of its zone.
pub fn print_date(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let zone = if translator.is(&values[0], Kind::Date) { "UTC" } else { values[2].text().unwrap_or_default() };
    print(translator, &values[0], &fields(pattern(values), zone))
}

pub fn print_interval(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let of_interval = |field: Field| {
        Some(match field {
            Field::Number(part, width, fill) => {
                let number = NUMBERS.iter().find(|number| number.1 == part)?.3?;
                let width = if fill == Fill::None { 1 } else { width };
                Field::Printed(format!("if({number} < 0, '-', '') || printf('%0{width}d', abs({number}))"))
            }
            Field::Fraction(digits) => {
                Field::Printed(format!("left(printf('%06d', microsecond({{}}) % 1000000), {digits})"))
            }
            Field::Name(Name::Meridiem, case, _) => {
                cased(if case == Case::Lower { "am" } else { "AM" }, "['AM', 'PM'][hour({}) % 24 // 12 + 1]")
            }
            Field::Text(text) => Field::Printed(literal(&text)),
            _ => return None,
        })
    };
    let fields: Option<Vec<Field>> = fields(pattern(values), "").into_iter().map(of_interval).collect();
    print(translator, &values[0], &fields.ok_or_else(|| unknown(translator, values, "for an interval or a time"))?)
}

fn unknown(translator: &Translator, values: &[Value], purpose: &str) -> crate::translate::Refusal {
    translator.unsupported(format!("the format '{}' {purpose}", pattern(values)))
}

fn fields_to_parse(values: &[Value]) -> Option<Vec<Field>> {
    let fields = fields(pattern(values), "").into_iter().map(|field| match field {
        Field::Printed(sql) if sql.contains("'th'") => Field::Skipped("..".into()),
        // Postgres reads a quarter, and does not use it.
        Field::Number(Part::Quarter, ..) => Field::Skipped(r"\d".into()),
        other => other,
    });
    (!pattern(values).contains("FX")).then(|| fields.collect())
}

pub fn parse_date(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let sql =
        fields_to_parse(values).and_then(|fields| date_parse::parse_local(&fields, &values[0].to_string(), &READING));
    let sql = sql.ok_or_else(|| unknown(translator, values, "for reading a date"))?;
    Ok(translator.typed(sql, Type::Timestamp))
}

pub fn parse_timestamp(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let text = values[0].to_string();
    let sql = fields_to_parse(values).and_then(|fields| date_parse::parse_instant(&fields, &text, &READING, "'UTC'"));
    let sql = sql.ok_or_else(|| unknown(translator, values, "for reading a timestamp"))?;
    Ok(translator.typed(sql, Type::TimestampTz))
}

/// `L` is the locale's sign of money, for which the C locale has a space.
fn number_format(pattern: &str) -> Option<NumberFormat> {
    let pattern = pattern.to_ascii_uppercase().replace("PL", "Z").replace('L', " ");
    let mut format = NumberFormat::read(&pattern, Sign::MINUS_BEFORE).ok()?;
    format.before += &std::mem::take(&mut format.currency);
    format.hides_last_zeros = format.is_compact;
    format.hides_zero = false;
    format.has_point &= !format.fraction.is_empty();
    format.sign.is_at_edge = format.sign == Sign::MINUS_BEFORE && pattern.contains("MI");
    (format.whole.starts_with(['9', '0']) && !pattern.contains('"')).then_some(format)
}

pub fn print_number(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let written = pattern(values);
    let suffix = ["th", "TH"].into_iter().find(|suffix| written.ends_with(suffix));
    let format = number_format(&written[..written.len() - suffix.map_or(0, str::len)]);
    let format = format.filter(|format| suffix.is_none() || !format.has_point);
    let format = format.ok_or_else(|| unknown(translator, values, "for a number"))?;
    let number = match translator.is(&values[0], Kind::Float) {
        true => format!("printf('%.{}f', {})", format.fraction.len(), values[0]),
        false => values[0].to_string(),
    };
    let text = translator.typed(format.print(&number), Type::Text);
    let Some(suffix) = suffix else { return Ok(text) };
    let case = if suffix == "th" { "lower" } else { "upper" };
    let sql =
        format!("({text} || if(regexp_matches({text}, '[-#]'), '', {case}({})))", ordinal_ending(&text.to_string()));
    Ok(translator.typed(sql, Type::Text))
}

/// Postgres also reads a text that does not fit its format, and drops digits as it does so.
pub fn parse_number(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let mut format =
        number_format(pattern(values)).ok_or_else(|| unknown(translator, values, "for reading a number"))?;
    let own = if format.has_point { ANY_SCALE } else { Type::Decimal(38, 0) };
    format.before.clear();
    format.after.clear();
    translator.computing_once(&values[..1], |translator, text| {
        let text = &text[0];
        let number = format.parse(&format!(r"regexp_replace({text}, '[\p{{Sc}}%]', '', 'g')"));
        let failure = translator.fail(format!(
            "'Dabble does not support to_number on a text that does not fit its format: \"' || {text} || '\"'"
        ));
        Ok(translator
            .typed(format!("coalesce({number}, case when {text} <> '' then {failure} end)::{own}"), own.clone()))
    })
}
