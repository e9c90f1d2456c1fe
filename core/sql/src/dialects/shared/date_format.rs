//! A format of dates and times, as a list of fields, and the SQL that prints it. `date_parse` reads text by the same
//! list. Each dialect only turns its own pattern letters into fields.

use super::string;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    Text(String),
    /// A number, filled from the left to this width.
    Number(Part, usize, Fill),
    /// An English name, with spaces after it up to this width.
    Name(Name, Case, usize),
    /// This many digits of the second's fraction.
    Fraction(usize),
    /// The digits of the second's fraction, with no zeros at the end.
    ShortFraction,
    /// The zone's offset, such as `+05:30`. `zero` is the text for UTC, if that has a text of its own, such as `Z`.
    Offset {
        minutes: Minutes,
        separator: &'static str,
        zero: Option<&'static str>,
    },
    /// The two digits of the offset's minutes.
    OffsetMinutes,
    /// The zone's name.
    Zone,
    /// SQL that gives a text, in which `{}` stands for the local timestamp. It cannot be parsed.
    Printed(String),
    /// A regular expression with no capturing group, for text that parsing passes over. It prints nothing.
    Skipped(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Year,
    YearOfCentury,
    IsoYear,
    Quarter,
    Month,
    IsoWeek,
    /// Week 1 begins on the year's first Sunday.
    WeekFromSunday,
    /// Week 1 begins on the year's first Monday.
    WeekFromMonday,
    DayOfYear,
    Day,
    /// Monday is 1, and Sunday is 7.
    IsoWeekday,
    /// Sunday is 0.
    Weekday,
    Hour,
    Hour12,
    Minute,
    Second,
    EpochSecond,
    /// SQL that gives a whole number, in which `{}` stands for the local timestamp. It cannot be parsed.
    Other(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Zeros,
    Spaces,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Month,
    ShortMonth,
    Weekday,
    ShortWeekday,
    /// AM or PM.
    Meridiem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    /// As in `March` and `PM`.
    Usual,
    Upper,
    Lower,
}

/// When an offset shows its minutes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Minutes {
    Always,
    UnlessZero,
    Never,
}

/// What is printed. Each is SQL that is safe beside any operator, such as a template's `$1`.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    /// A DATE or a TIMESTAMP, as the clock on the wall shows it.
    pub local: &'a str,
    /// The whole seconds by which that clock is ahead of UTC.
    pub offset: &'a str,
    pub zone: &'a str,
}

impl<'a> Moment<'a> {
    pub fn in_utc(local: &'a str) -> Self {
        Self { local, offset: "0", zone: "'UTC'" }
    }
}

impl Field {
    /// A number with its usual width, filled with zeros.
    pub fn number(part: Part) -> Self {
        Self::Number(part, part.width(), Fill::Zeros)
    }

    pub fn name(name: Name) -> Self {
        Self::Name(name, Case::Usual, 0)
    }

    /// The field in the format of DuckDB's `strftime`, if that prints the same.
    fn specifier(&self) -> Option<String> {
        match self {
            Self::Text(text) => Some(text.replace('%', "%%")),
            Self::Number(part, width, Fill::Zeros) if *width == part.width() => part.specifier().map(Into::into),
            Self::Name(name, Case::Usual, 0) | Self::Name(name @ Name::Meridiem, Case::Upper, 0) => {
                Some(name.specifier().into())
            }
            Self::Fraction(3) => Some("%g".into()),
            Self::Fraction(digits @ 6..) => Some(format!("%f{}", "0".repeat(digits - 6))),
            Self::Skipped(_) => Some(String::new()),
            _ => None,
        }
    }

    fn sql(&self, moment: Moment) -> String {
        let Moment { local, offset, zone } = moment;
        let offset_minutes = format!("printf('%02d', abs({offset}) // 60 % 60)");
        match self {
            Self::Number(part, width, fill) => {
                let number = part.sql(moment);
                match fill {
                    Fill::Zeros => format!("printf('%0{width}d', {number})"),
                    Fill::Spaces => format!("printf('%{width}d', {number})"),
                    Fill::None => format!("{number}::varchar"),
                }
            }
            Self::Name(name, case, width) => {
                let name = strftime(local, name.specifier());
                let name = match case {
                    Case::Usual => name,
                    Case::Upper => format!("upper({name})"),
                    Case::Lower => format!("lower({name})"),
                };
                if *width == 0 { name } else { format!("printf('%-{width}s', {name})") }
            }
            Self::Fraction(digits) => format!("left({}, {digits})", strftime(local, "%f")),
            Self::ShortFraction => format!("rtrim({}, '0')", strftime(local, "%f")),
            Self::Offset { minutes, separator, zero } => {
                let hours = format!("if({offset} < 0, '-', '+') || printf('%02d', abs({offset}) // 3600)");
                let both = format!("{hours} || '{separator}' || {offset_minutes}");
                let text = match minutes {
                    Minutes::Always => both,
                    Minutes::UnlessZero => format!("if({offset} % 3600 = 0, {hours}, {both})"),
                    Minutes::Never => hours,
                };
                match zero {
                    Some(zero) => format!("if({offset} = 0, '{zero}', {text})"),
                    None => text,
                }
            }
            Self::OffsetMinutes => offset_minutes,
            Self::Zone => zone.into(),
            Self::Printed(sql) => format!("({})", sql.replace("{}", local)),
            Self::Text(text) => string(text),
            Self::Skipped(_) => string(""),
        }
    }

    fn is_about_zone(&self) -> bool {
        matches!(self, Self::Offset { .. } | Self::OffsetMinutes | Self::Zone)
    }
}

impl Part {
    pub fn width(self) -> usize {
        match self {
            Self::Year | Self::IsoYear => 4,
            Self::DayOfYear => 3,
            Self::Quarter | Self::IsoWeekday | Self::Weekday | Self::EpochSecond | Self::Other(_) => 1,
            _ => 2,
        }
    }

    pub(super) fn specifier(self) -> Option<&'static str> {
        Some(match self {
            Self::Year => "%Y",
            Self::YearOfCentury => "%y",
            Self::IsoYear => "%G",
            Self::Month => "%m",
            Self::IsoWeek => "%V",
            Self::WeekFromSunday => "%U",
            Self::WeekFromMonday => "%W",
            Self::DayOfYear => "%j",
            Self::Day => "%d",
            Self::IsoWeekday => "%u",
            Self::Weekday => "%w",
            Self::Hour => "%H",
            Self::Hour12 => "%I",
            Self::Minute => "%M",
            Self::Second => "%S",
            Self::Quarter | Self::EpochSecond | Self::Other(_) => return None,
        })
    }

    fn sql(self, Moment { local, offset, .. }: Moment) -> String {
        match self {
            Self::Quarter => format!("quarter({local})"),
            Self::EpochSecond => format!("(epoch(date_trunc('second', {local}::timestamp))::bigint - {offset})"),
            Self::Other(sql) => format!("({})::bigint", sql.replace("{}", local)),
            _ => format!("{}::bigint", strftime(local, self.specifier().unwrap_or_default())),
        }
    }
}

impl Name {
    pub(super) fn specifier(self) -> &'static str {
        match self {
            Self::Month => "%B",
            Self::ShortMonth => "%b",
            Self::Weekday => "%A",
            Self::ShortWeekday => "%a",
            Self::Meridiem => "%p",
        }
    }
}

fn strftime(local: &str, format: &str) -> String {
    format!("strftime({local}, {})", string(format))
}

/// SQL for the text of a moment, which is null if the moment is.
pub fn print(fields: &[Field], moment: Moment) -> String {
    let mut pieces = Vec::new();
    for run in fields.chunk_by(|a, b| a.specifier().is_some() && b.specifier().is_some()) {
        match run.iter().map(Field::specifier).collect::<Option<String>>() {
            Some(format) if format.is_empty() => {}
            Some(format) => pieces.push(strftime(moment.local, &format)),
            None => pieces.push(run[0].sql(moment)),
        }
    }
    if pieces.is_empty() || fields.iter().all(Field::is_about_zone) {
        pieces.push(format!("left({}::varchar, 0)", moment.local));
    }
    if pieces.len() == 1 { pieces.remove(0) } else { format!("({})", pieces.join(" || ")) }
}
