//! Converts dates to and from text. chrono has the same directives as C, except for fractions and time zones.

use std::fmt::Write;

use chrono::format::{Parsed, StrftimeItems};
use chrono::{Datelike, NaiveDate, NaiveTime, Timelike};

use super::moment::{Moment, Part};
use super::zone::Zone;

pub fn format(moment: &Moment, mut rest: &str) -> String {
    let mut out = String::new();
    while let Some(at) = rest.find('%') {
        out.push_str(&rest[..at]);
        let padding = usize::from(rest[at + 1..].starts_with(['-', '_', '0']));
        let directive;
        (directive, rest) = rest[at..].split_at(rest[at..].ceil_char_boundary(2 + padding));
        match directive {
            "%z" => out.extend(moment.zone.as_ref().map(|zone| zone.offset_text(""))),
            "%Z" => out.extend(moment.zone.as_ref().map(|zone| &*zone.abbreviation)),
            "%Y" => _ = write!(out, "{}", moment.local.year()),
            "%f" => {
                let microseconds = moment.local.nanosecond() / 1000 + moment.earlier_readings;
                _ = write!(out, "{:06}", microseconds % 1_000_000);
            }
            // An unknown directive stays as it is.
            "%q" | "%v" | "%+" => out.push_str(directive),
            _ if write!(out, "{}", moment.local.format(directive)).is_err() => out.push_str(directive),
            _ => {}
        }
    }
    out + rest
}

/// `strptime`: what the text leaves out is taken from the first moment of 1900.
pub fn parse(text: &str, format: &str, part: Part) -> Option<Moment> {
    let format = format.replace(".%f", "%.f").replace("%f", "%6f").replace("%z", "%#z");
    let mut parsed = Parsed::new();
    chrono::format::parse(&mut parsed, text, StrftimeItems::new(&format)).ok()?;
    if parsed.year_mod_100() == Some(69) && parsed.year().is_none() {
        parsed.set_year(1969).ok()?;
    }
    let year =
        parsed.year().or(parsed.year_mod_100().map(|year| year + if year < 69 { 2000 } else { 1900 })).unwrap_or(1900);
    let date = parsed
        .to_naive_date()
        .ok()
        .or_else(|| NaiveDate::from_ymd_opt(year, parsed.month().unwrap_or(1), parsed.day().unwrap_or(1)))?;
    let [half, hour, minute, second, nanos] =
        [parsed.hour_div_12(), parsed.hour_mod_12(), parsed.minute(), parsed.second(), parsed.nanosecond()]
            .map(Option::unwrap_or_default);
    let time = NaiveTime::from_hms_micro_opt(half * 12 + hour, minute, second, nanos / 1000)?;
    Some(Moment::new(part, date.and_time(time), parsed.offset().map(Zone::fixed)))
}

pub fn parse_iso(text: &str, part: Part) -> Option<Moment> {
    // chrono would take a month or a day of one digit.
    let (date, length) = match text.as_bytes() {
        _ if part == Part::Time => ("", 0),
        [_, _, _, _, b'-', _, _, b'-', _, b'0'..=b'9', ..] => ("%Y-%m-%d", 10),
        [_, _, _, _, b'0'..=b'9', _, _, b'0'..=b'9', ..] => ("%Y%m%d", 8),
        _ => return None,
    };
    if part == Part::Date || part == Part::DateTime && text.len() == length {
        return parse(text, date, part);
    }
    let separator = if part == Part::Time { "" } else { text.get(length..=length)? };
    let mut formats = ["%H:%M:%S.%f", "%H:%M", "%H%M%S", "%H"]
        .into_iter()
        .flat_map(|time| ["", "%z"].map(|zone| [date, separator, time, zone].concat()));
    formats.find_map(|format| parse(text, &format, part))
}
