//! The ways in which people and spreadsheets spell numbers and dates.

use std::borrow::Cow;

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime};

use crate::intake::kind::is_one_of;

/// Pairs of readings that a file cannot always tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    DecimalPoint,
    DecimalComma,
    DayFirst,
    MonthFirst,
    /// A spreadsheet's date, saved as its count of days.
    DateSerial,
    PlainNumber,
}

use Convention::*;

/// Those that a cell's spelling can rule out.
pub const CONVENTIONS: [Convention; 4] = [DecimalPoint, DecimalComma, DayFirst, MonthFirst];

/// Read alike in either order.
const PLAIN_DATES: [&str; 8] =
    ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d %B %Y", "%d-%B-%Y", "%B %d, %Y", "%B %d %Y"];
const TIMES: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];

impl Convention {
    pub fn is_of_dates(self) -> bool {
        matches!(self, DayFirst | MonthFirst | DateSerial)
    }

    /// The cell as DuckDB and dbt read it.
    pub fn read(self, cell: &str) -> Option<String> {
        let cell = &*narrowed(cell);
        match self {
            DecimalPoint => number(cell, '.', ','),
            DecimalComma => number(cell, ',', '.'),
            DayFirst => date(cell, ["%d/%m/%Y", "%d-%m-%Y", "%d/%m/%y"]),
            MonthFirst => date(cell, ["%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y"]),
            DateSerial => serial(cell),
            PlainNumber => Some(cell.into()),
        }
    }
}

/// What stands for no value among numbers or dates, a spreadsheet's errors included.
pub fn is_placeholder(cell: &str) -> bool {
    !cell.starts_with(|c: char| c.is_ascii_digit())
        && is_one_of(cell, "null n/a na - \\n none #n/a #div/0! #value! #ref! #name? #num! #null!")
}

/// Such as `$`, `(kg)`, `EUR` or `km/h`.
pub fn is_unit(cell: &str) -> bool {
    const UNITS: &str = "mm cm m km mi ft in mg g kg t lb oz ml l ms s sec min h hours days years kw kwh mph pcs units \
        °c °f usd eur gbp jpy chf cad aud cny inr";
    let is_known = |part: &str| is_one_of(part, UNITS) || !part.contains(char::is_alphanumeric);
    (cell.starts_with(['(', '[']) && !cell.contains(|c: char| c.is_ascii_digit())) || cell.split('/').all(is_known)
}

/// East Asian keyboards type full-width digits and punctuation.
fn narrowed(cell: &str) -> Cow<'_, str> {
    const FULL_WIDTH_OFFSET: u32 = '０' as u32 - '0' as u32;
    let narrow =
        |c: char| if matches!(c, '，'..='：') { char::from((c as u32 - FULL_WIDTH_OFFSET) as u8) } else { c };
    if cell.is_ascii() { cell.into() } else { cell.chars().map(narrow).collect() }
}

/// Only from 1927 to 2064: other numbers are more likely a year, a count or seconds since 1970.
fn serial(cell: &str) -> Option<String> {
    const SERIAL_OF_1970: f64 = 25_569.0;
    let days = cell.replace(',', ".").parse::<f64>().ok().filter(|days| (10_000.0..60_000.0).contains(days))?;
    let time = DateTime::from_timestamp(((days - SERIAL_OF_1970) * 86_400.0).round() as i64, 0)?.naive_utc();
    Some(if time.time() == NaiveTime::MIN { time.date().to_string() } else { time.to_string() })
}

fn number(cell: &str, point: char, separator: char) -> Option<String> {
    // Accountants write a negative amount as (7.75) or 7.75-.
    let in_accounts = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).or(cell.strip_suffix('-'));
    let negative = cell.strip_prefix(['-', '−']).or(in_accounts.filter(|size| size.contains(point)));
    let (sign, size) = negative.map_or(("", cell), |size| ("-", size));
    let (whole, fraction) = size.split_once(point).map_or((size, None), |(whole, fraction)| (whole, Some(fraction)));
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    // With plain spaces and no fraction it may be a telephone number.
    let is_separator = |c: char| c == separator || "\u{a0}\u{202f}'’".contains(c) || (c == ' ' && fraction.is_some());
    let mut groups = whole.split(is_separator);
    let first = groups.next().filter(|first| is_digits(first))?;
    let is_grouped = |group: &str| first.len() <= 3 && !first.starts_with('0') && group.len() == 3 && is_digits(group);
    (groups.all(is_grouped) && fraction.is_none_or(is_digits)).then(|| {
        let fraction = fraction.map_or(String::new(), |fraction| format!(".{fraction}"));
        format!("{sign}{}{fraction}", whole.replace(is_separator, ""))
    })
}

fn date(cell: &str, ordered: [&str; 3]) -> Option<String> {
    PLAIN_DATES.iter().chain(&ordered).find_map(|format| {
        let (date, rest) = NaiveDate::parse_and_remainder(cell, format).ok().filter(|(date, _)| date.year() >= 1000)?;
        if rest.is_empty() {
            return Some(date.to_string());
        }
        let time = rest.strip_prefix([' ', ','])?.trim_start();
        let is_plain = *format == PLAIN_DATES[0] && NaiveTime::parse_from_str(time, TIMES[0]).is_ok();
        if is_plain {
            return Some(cell.into());
        }
        TIMES
            .iter()
            .find_map(|format| NaiveTime::parse_from_str(time, format).ok())
            .map(|time| format!("{date} {time}"))
    })
}
