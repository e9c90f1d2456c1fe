//! The ways in which people and spreadsheets write a date or a time. chrono's own parser would need a try for each
//! of some hundred formats, on every cell.

use chrono::{DateTime, Datelike, FixedOffset, Month, NaiveDate, NaiveDateTime, NaiveTime, Weekday};

use super::answers::DateOrder::{self, DayMonthYear, MonthDayYear, YearMonthDay};
use super::numbers::{is_digits, narrowed, split_digits};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Date {
    pub day: NaiveDate,
    pub time: Option<NaiveTime>,
    pub zone: Option<FixedOffset>,
    pub spelling: Spelling,
    pub has_short_year: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// 2024-01-31, perhaps with a time as 10:00:00.
    Iso,
    /// Such as 31 Jan 2024 or 2024/01/31, which can be read only one way.
    Clear,
    /// 31.01.2024. Those who write dots put the day first.
    Dotted,
    /// 1.2.10
    LikeVersion,
    /// 01/02/2024 or 25-11-24
    Unordered,
}

impl Date {
    pub fn local(&self) -> NaiveDateTime {
        self.day.and_time(self.time.unwrap_or(NaiveTime::MIN))
    }

    /// As SQL writes it.
    pub fn text(&self) -> String {
        match (self.time, self.zone) {
            (None, _) => self.day.to_string(),
            (Some(_), None) => self.local().to_string(),
            (Some(_), Some(zone)) => format!("{}{zone}", self.local()),
        }
    }
}

/// A year of two digits is taken to be `latest_year` or before.
pub fn read(cell: &str, order: DateOrder, latest_year: i32) -> Option<Date> {
    let cell = narrowed(cell);
    let (name, after_name) = field(&cell);
    let has_weekday = !is_digits(name) && name.parse::<Weekday>().is_ok();
    let (first, rest) = field(if has_weekday { gap(after_name).1 } else { &cell });
    let (separator, rest) = gap(rest);
    let (second, rest) = field(rest);
    let (second_separator, rest) = gap(rest);
    let (third, rest) = field(rest);

    let is_regular = separator == second_separator && ["-", "/", ".", ". "].contains(&separator);
    let (year, month, day, spelling) = if !is_digits(first) {
        (third, first, second, Spelling::Clear)
    } else if first.len() == 4 && (is_regular || separator == "年" || !is_digits(second)) {
        (first, second, third, if separator == "-" && is_digits(second) { Spelling::Iso } else { Spelling::Clear })
    } else if !is_digits(second) {
        (third, second, first, Spelling::Clear)
    } else if is_regular {
        let spelling = match separator {
            "-" | "/" => Spelling::Unordered,
            _ if third.len() == 2 && first.len() + second.len() < 4 && rest.is_empty() => Spelling::LikeVersion,
            _ => Spelling::Dotted,
        };
        match order {
            DayMonthYear => (third, second, first, spelling),
            MonthDayYear => (third, first, second, spelling),
            YearMonthDay => (first, second, third, spelling),
        }
    } else {
        return None;
    };

    let month = if is_digits(month) { small_number(month)? } else { month_number(month)? };
    let day = NaiveDate::from_ymd_opt(full_year(year, latest_year)?, month, small_number(day)?)?;
    let mut date = Date { day, time: None, zone: None, spelling, has_short_year: year.len() == 2 };
    let rest = rest.strip_prefix('日').unwrap_or(rest);
    if !rest.is_empty() {
        let clock = rest.strip_prefix([' ', 'T', ',', '\u{a0}'])?.trim_start();
        let (time, zone) = read_time(clock)?;
        date.time = Some(time);
        date.zone = if zone.is_empty() { None } else { Some(read_zone(zone)?) };
        let is_iso = clock.matches(':').count() >= 2 && !clock.ends_with(['m', 'M']);
        if spelling == Spelling::Iso && !is_iso {
            date.spelling = Spelling::Clear;
        }
    }
    if date.spelling == Spelling::Iso && (has_weekday || matches!(cell, std::borrow::Cow::Owned(_))) {
        date.spelling = Spelling::Clear;
    }
    Some(date)
}

/// The digits or the letters at the start, and the rest. The ending of 31st is dropped.
fn field(text: &str) -> (&str, &str) {
    let (digits, rest) = split_digits(text);
    if digits.is_empty() {
        return text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    }
    let is_ordinal = matches!(rest.as_bytes(), [b's', b't', ..] | [b'n' | b'r', b'd', ..] | [b't', b'h', ..]);
    (digits, if is_ordinal { &rest[2..] } else { rest })
}

/// What stands between two fields, and the rest.
fn gap(text: &str) -> (&str, &str) {
    let rest = text.trim_start_matches([' ', '-', '/', '.', ',', '年', '月', '\u{a0}']);
    text.split_at(text.len() - rest.len())
}

fn small_number(digits: &str) -> Option<u32> {
    digits.parse().ok().filter(|_| digits.len() <= 2)
}

fn month_number(name: &str) -> Option<u32> {
    let name = if name.eq_ignore_ascii_case("sept") { "sep" } else { name };
    Some(name.parse::<Month>().ok()?.number_from_month())
}

fn full_year(digits: &str, latest_year: i32) -> Option<i32> {
    let year: i32 = digits.parse().ok()?;
    match digits.len() {
        2 => Some(latest_year - (latest_year - year).rem_euclid(100)),
        4 if year > 0 => Some(year),
        _ => None,
    }
}

/// A time such as 14:05, 14:05:09.25 or 2:05 PM, and what follows it.
pub fn read_time(text: &str) -> Option<(NaiveTime, &str)> {
    fn after(text: &str, mark: char) -> Option<(&str, &str)> {
        text.strip_prefix(mark).map(split_digits)
    }
    let (hour, rest) = split_digits(text);
    let (minute, rest) = after(rest, ':')?;
    let (second, fraction, rest) = match after(rest, ':') {
        Some((second, rest)) => after(rest, '.').map_or((second, "", rest), |(digits, rest)| (second, digits, rest)),
        None => ("00", "", rest),
    };
    if minute.len() != 2 || second.len() != 2 || fraction.len() > 9 {
        return None;
    }
    let nanoseconds = fraction.parse::<u32>().unwrap_or(0) * 10_u32.pow(9 - fraction.len() as u32);
    let mut hour = small_number(hour)?;
    let mut rest = rest.trim_start();
    if let Some(half) = ["am", "pm"].iter().position(|half| rest.get(..2).is_some_and(|s| s.eq_ignore_ascii_case(half)))
    {
        hour = (1..=12).contains(&hour).then_some(hour % 12 + 12 * half as u32)?;
        rest = rest[2..].trim_start();
    }
    Some((NaiveTime::from_hms_nano_opt(hour, small_number(minute)?, small_number(second)?, nanoseconds)?, rest))
}

fn read_zone(text: &str) -> Option<FixedOffset> {
    let offset = ["Z", "UTC", "GMT"].iter().find_map(|name| text.strip_prefix(name)).unwrap_or(text);
    match offset.len() {
        0 => FixedOffset::east_opt(0),
        3 => format!("{offset}:00").parse().ok(),
        5 | 6 => offset.parse().ok(),
        _ => None,
    }
}

/// A spreadsheet's date, saved as its count of days. Only from 1927 to 2064: other numbers are more likely a year, a
/// count or seconds since 1970.
pub fn read_serial(cell: &str) -> Option<Date> {
    const SERIAL_OF_1970: f64 = 25_569.0;
    let days = cell.replace(',', ".").parse::<f64>().ok().filter(|days| (10_000.0..60_000.0).contains(days))?;
    let instant = DateTime::from_timestamp(((days - SERIAL_OF_1970) * 86_400.0).round() as i64, 0)?.naive_utc();
    let time = Some(instant.time()).filter(|time| *time != NaiveTime::MIN);
    Some(Date { day: instant.date(), time, zone: None, spelling: Spelling::Clear, has_short_year: false })
}

/// 20240131
pub fn read_compact(cell: &str) -> Option<Date> {
    let day = NaiveDate::parse_from_str(cell, "%Y%m%d").ok().filter(|day| cell.len() == 8 && day.year() >= 1000)?;
    Some(Date { day, time: None, zone: None, spelling: Spelling::Clear, has_short_year: false })
}
