//! Instants, grains and the windows that sample mode and microbatch filter by. All in UTC.

use chrono::{Datelike, Months, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike};

/// From `start` up to, but not including, `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub start: NaiveDateTime,
    pub end: NaiveDateTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Grain {
    Hour,
    Day,
    Month,
    Year,
}

impl Window {
    pub fn intersect(self, other: Self) -> Self {
        Self { start: self.start.max(other.start), end: self.end.min(other.end) }
    }

    /// The shortest window that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    /// The condition that keeps the rows whose `column` is inside the window.
    pub fn condition(self, column: &str) -> String {
        format!("{column} >= '{}+00:00' and {column} < '{}+00:00'", python_text(self.start), python_text(self.end))
    }
}

impl Grain {
    /// Moves a time by whole hours, days, months or years. If the new month is too short for the day, the result is its
    /// last day.
    pub fn shift(self, time: NaiveDateTime, count: i64) -> Option<NaiveDateTime> {
        let by_months = |months: i64| {
            let size = Months::new(u32::try_from(months.unsigned_abs()).ok()?);
            if months < 0 { time.checked_sub_months(size) } else { time.checked_add_months(size) }
        };
        let moved = match self {
            Self::Hour => time.checked_add_signed(TimeDelta::try_hours(count)?),
            Self::Day => time.checked_add_signed(TimeDelta::try_days(count)?),
            Self::Month => by_months(count),
            Self::Year => by_months(count.checked_mul(12)?),
        };
        moved.filter(|time| (1..=9999).contains(&time.year()))
    }

    pub fn floor(self, time: NaiveDateTime) -> NaiveDateTime {
        let date = time.date();
        let (days_back, hours) = match self {
            Self::Hour => (0, time.hour()),
            Self::Day => (0, 0),
            Self::Month => (date.day0(), 0),
            Self::Year => (date.ordinal0(), 0),
        };
        date.and_time(NaiveTime::MIN) - TimeDelta::days(days_back.into()) + TimeDelta::hours(hours.into())
    }

    /// How dbt names a batch that starts at `time`.
    pub fn label(self, time: NaiveDateTime) -> String {
        let format = match self {
            Self::Hour => "%Y-%m-%dT%H",
            Self::Day => "%Y-%m-%d",
            Self::Month => "%Y-%m",
            Self::Year => "%Y",
        };
        time.format(format).to_string()
    }
}

/// Python's `str()` of a naive datetime.
pub fn python_text(time: NaiveDateTime) -> String {
    if time.nanosecond() == 0 { time.to_string() } else { time.format("%Y-%m-%d %H:%M:%S%.6f").to_string() }
}

pub fn iso_text(time: NaiveDateTime) -> String {
    python_text(time).replacen(' ', "T", 1)
}

/// What Python's `datetime.fromisoformat` reads: the local time, and its offset from UTC if it has one.
pub fn parse_iso(text: &str) -> Option<(NaiveDateTime, Option<TimeDelta>)> {
    let (date, rest) = text.split_at_checked(if text.as_bytes().get(4) == Some(&b'-') { 10 } else { 8 })?;
    let digits = date.replace('-', "");
    if digits.len() != 8 || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let date =
        NaiveDate::from_ymd_opt(digits[..4].parse().ok()?, digits[4..6].parse().ok()?, digits[6..].parse().ok()?)?;
    let Some(separator) = rest.chars().next() else { return Some((date.into(), None)) };
    let rest = &rest[separator.len_utf8()..];
    let (clock, zone) = rest.split_at(rest.find(['+', '-', 'Z']).unwrap_or(rest.len()));
    let offset = match zone.split_at_checked(1) {
        None => None,
        Some(("Z", "")) => Some(TimeDelta::zero()),
        Some((sign, size)) => Some((parse_clock(size)? - NaiveTime::MIN) * if sign == "-" { -1 } else { 1 }),
    };
    Some((date.and_time(parse_clock(clock.trim_end())?), offset))
}

/// An ISO timestamp as an instant in UTC.
pub fn parse_utc(text: &str) -> Option<NaiveDateTime> {
    parse_iso(text).map(|(time, offset)| time - offset.unwrap_or_default())
}

fn parse_clock(text: &str) -> Option<NaiveTime> {
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let digits = whole.replace(':', "");
    if !matches!(digits.len(), 2 | 4 | 6) || !digits.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let field = |index: usize| digits.get(index..index + 2).map_or(Some(0), |pair| pair.parse().ok());
    NaiveTime::from_hms_micro_opt(field(0)?, field(2)?, field(4)?, format!("{fraction:0<6.6}").parse().ok()?)
}
