//! The ways in which people and spreadsheets spell numbers and dates.

use chrono::{Datelike, NaiveDate, NaiveTime};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The two readings that a file cannot always tell apart, for numbers and for dates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Convention {
    DecimalPoint,
    DecimalComma,
    DayFirst,
    MonthFirst,
}

use Convention::*;

pub const CONVENTIONS: [Convention; 4] = [DecimalPoint, DecimalComma, DayFirst, MonthFirst];

/// Read alike in either order.
const PLAIN_DATES: [&str; 8] =
    ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d %B %Y", "%d-%B-%Y", "%B %d, %Y", "%B %d %Y"];
const TIMES: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];

impl Convention {
    pub fn is_of_dates(self) -> bool {
        matches!(self, DayFirst | MonthFirst)
    }

    /// The cell as DuckDB and dbt read it.
    pub fn read(self, cell: &str) -> Option<String> {
        match self {
            DecimalPoint => number(cell, '.', ','),
            DecimalComma => number(cell, ',', '.'),
            DayFirst => date(cell, ["%d/%m/%Y", "%d-%m-%Y", "%d/%m/%y"]),
            MonthFirst => date(cell, ["%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y"]),
        }
    }
}

/// What stands for no value among numbers or dates.
pub fn is_placeholder(cell: &str) -> bool {
    ["null", "n/a", "#n/a", "na", "-", "\\n", "none"].iter().any(|word| cell.eq_ignore_ascii_case(word))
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
