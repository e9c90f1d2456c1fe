//! The SQL that reads a date or time from text, by a list of fields.
//!
//! A regular expression takes the text apart by the warehouse's rules. Its groups are joined again in one plain form,
//! and DuckDB's `try_strptime` checks their ranges.

use super::date_format::{Field, Fill, Minutes, Name, Part};
use super::string;

/// How forgiving a warehouse is.
#[derive(Clone, Copy)]
pub struct Reading {
    pub digits: Digits,
    /// The regular expression for a `Field::Text`, such as [`exact_text`] or [`text_with_any_spaces`].
    pub text: fn(&str) -> String,
    /// Regular expressions for what may come before the first field, and after the last.
    pub before: &'static str,
    pub after: &'static str,
    /// Whether the text may end before the format does.
    pub may_end_early: bool,
    /// Whether a month or weekday may be short where the format has it in full, and the other way round.
    pub takes_either_name: bool,
    /// The year if the format has none.
    pub default_year: u32,
    /// The first of the hundred years that two digits can mean, such as 1970.
    pub first_short_year: u32,
}

/// How many digits a number has. One that another number follows directly always has its full width.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Digits {
    /// A field that is filled with zeros needs its full width.
    AsPrinted,
    UpToWidth,
    Any,
}

pub fn exact_text(text: &str) -> String {
    text.chars().map(|c| if c.is_ascii_punctuation() { format!("\\{c}") } else { c.into() }).collect()
}

/// A space matches any white space, or none.
pub fn text_with_any_spaces(text: &str) -> String {
    exact_text(text).replace(char::is_whitespace, r"\s*")
}

/// SQL for the TIMESTAMP that a text shows, whatever zone it names. It is null if the text does not fit, or shows no real
/// date. There is no SQL if one of the fields cannot be parsed.
pub fn parse_local(fields: &[Field], text: &str, reading: &Reading) -> Option<String> {
    let groups = Groups::new(fields, reading)?;
    let any = groups.around(text, &groups.local());
    Some(quick_parse(fields, text).map_or(any.clone(), |quick| format!("coalesce({quick}, {any})")))
}

/// For a format of plain numbers, a text that is exactly as the format prints it needs no taking apart.
fn quick_parse(fields: &[Field], text: &str) -> Option<String> {
    use Part::{Day, Hour, Minute, Month, Second, Year};
    let mut pattern = String::new();
    let mut format = String::new();
    for field in fields {
        match field {
            Field::Text(text) if !text.contains('%') => {
                pattern += &exact_text(text);
                format += text;
            }
            Field::Number(part @ (Year | Month | Day | Hour | Minute | Second), width, _) if *width == part.width() => {
                pattern += &format!(r"\d{{{width}}}");
                format += part.specifier().filter(|specifier| !format.contains(specifier))?;
            }
            _ => return None,
        }
    }
    let parsed = format!("try_strptime({text}, {})", string(&format));
    format
        .contains("%Y")
        .then(|| format!("case when regexp_full_match({text}, {}) then {parsed} end", string(&pattern)))
}

/// The same for a TIMESTAMPTZ. `zone` is SQL for the zone's name if the text has none, and no offset.
pub fn parse_instant(fields: &[Field], text: &str, reading: &Reading, zone: &str) -> Option<String> {
    let groups = Groups::new(fields, reading)?;
    let local = groups.local();
    let instant = if let Some(offset) = groups.offset() {
        format!("timezone('UTC', {local} - to_minutes({offset}))")
    } else if let Some(name) = groups.find(|field| *field == Field::Zone) {
        format!("try(timezone(if(upper({name}) = 'Z', 'UTC', {name}), {local}))")
    } else if groups.part(Part::EpochSecond).is_some() {
        format!("timezone('UTC', {local})")
    } else {
        return Some(format!("timezone({zone}, {})", parse_local(fields, text, reading)?));
    };
    Some(groups.around(text, &instant))
}

const MONTHS: &str = "January February March April May June July August September October November December";
const WEEKDAYS: &str = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday";

struct Groups<'a> {
    pattern: String,
    /// The field of each group after the first, which is empty if the text does not fit.
    fields: Vec<&'a Field>,
    reading: &'a Reading,
}

impl<'a> Groups<'a> {
    fn new(fields: &'a [Field], reading: &'a Reading) -> Option<Self> {
        let mut pattern = String::new();
        let mut captured = Vec::new();
        for (index, field) in fields.iter().enumerate() {
            let is_before_number = matches!(fields.get(index + 1), Some(Field::Number(..) | Field::Fraction(_)));
            let piece = pattern_of(field, is_before_number, reading)?;
            pattern += &if reading.may_end_early { format!(r"(?:{piece}|\s*$)") } else { piece };
            if !matches!(field, Field::Text(_) | Field::Skipped(_)) {
                captured.push(field);
            }
        }
        let pattern = format!("(?is)^({}{pattern}{})$", reading.before, reading.after);
        Some(Self { pattern, fields: captured, reading })
    }

    /// `body` reads the groups as `(found).g1`, `(found).g2` and so on.
    fn around(&self, text: &str, body: &str) -> String {
        let names: Vec<String> = (0..=self.fields.len()).map(|index| format!("'g{index}'")).collect();
        let found = format!("regexp_extract({text}, {}, [{}])", string(&self.pattern), names.join(", "));
        format!("list_transform([{found}], lambda found: case when (found).g0 <> '' then {body} end)[1]")
    }

    /// If a format has a field twice, the last one counts.
    fn find(&self, is_it: impl Fn(&Field) -> bool) -> Option<String> {
        self.fields.iter().rposition(|field| is_it(field)).map(|index| format!("(found).g{}", index + 1))
    }

    fn part(&self, part: Part) -> Option<String> {
        self.find(|field| matches!(field, Field::Number(it, ..) if *it == part))
    }

    fn or_default(&self, group: Option<String>, default: &str) -> String {
        match group {
            Some(group) if self.reading.may_end_early => format!("coalesce(nullif({group}, ''), '{default}')"),
            Some(group) => group,
            None => format!("'{default}'"),
        }
    }

    fn year(&self) -> String {
        let first = self.reading.first_short_year;
        let short = self.part(Part::YearOfCentury).map(|year| {
            let full = format!("{first} + (try_cast({year} as integer) + {}) % 100", 100 - first % 100);
            format!("if(length({year}) > 2, {year}, ({full})::varchar)")
        });
        self.or_default(self.part(Part::Year).or(short), &self.reading.default_year.to_string())
    }

    /// Pairs of a specifier of `strptime` and SQL for its text.
    fn date(&self) -> Vec<(&'static str, String)> {
        let number =
            |part: Part, default| (part.specifier().unwrap_or_default(), self.or_default(self.part(part), default));
        let has = |part| self.part(part).is_some();
        let weekday =
            |default| match self.find(|field| matches!(field, Field::Name(Name::Weekday | Name::ShortWeekday, ..))) {
                Some(name) => ("%u", format!("(strpos('  montuewedthufrisatsun', lower(left({name}, 3))) // 3)")),
                None if has(Part::Weekday) => number(Part::Weekday, "0"),
                None => number(Part::IsoWeekday, default),
            };
        let year = ("%Y", self.year());
        let month_name = self.find(|field| matches!(field, Field::Name(Name::Month | Name::ShortMonth, ..)));
        if has(Part::IsoYear) {
            vec![number(Part::IsoYear, "1"), number(Part::IsoWeek, "1"), weekday("1")]
        } else if let Some(name) = month_name {
            vec![year, ("%b", format!("left({}, 3)", self.or_default(Some(name), "Jan"))), number(Part::Day, "1")]
        } else if has(Part::DayOfYear) && !has(Part::Month) {
            vec![year, number(Part::DayOfYear, "1")]
        } else if has(Part::WeekFromSunday) && !has(Part::Month) {
            vec![year, number(Part::WeekFromSunday, "1"), weekday("7")]
        } else if has(Part::WeekFromMonday) && !has(Part::Month) {
            vec![year, number(Part::WeekFromMonday, "1"), weekday("1")]
        } else {
            vec![year, number(Part::Month, "1"), number(Part::Day, "1")]
        }
    }

    fn time(&self) -> Vec<(&'static str, String)> {
        let mut pieces = Vec::new();
        let mut add = |specifier, group: Option<String>, default| {
            if group.is_some() {
                pieces.push((specifier, self.or_default(group, default)));
            }
        };
        if let Some(hour) = self.part(Part::Hour12) {
            let meridiem = self.find(|field| matches!(field, Field::Name(Name::Meridiem, ..)));
            add("%I", Some(hour), "12");
            add("%p", meridiem.or(Some(string("AM"))), "AM");
        } else {
            add("%H", self.part(Part::Hour), "0");
        }
        add("%M", self.part(Part::Minute), "0");
        add("%S", self.part(Part::Second), "0");
        let fraction = self.find(|field| matches!(field, Field::Fraction(_) | Field::ShortFraction));
        add("%f", fraction.map(|digits| format!("rpad({digits}, 6, '0')")), "0");
        pieces
    }

    fn local(&self) -> String {
        if let Some(seconds) = self.part(Part::EpochSecond) {
            return format!("try(make_timestamp({seconds}::bigint * 1000000))");
        }
        let (specifiers, texts): (Vec<_>, Vec<_>) = self.date().into_iter().chain(self.time()).unzip();
        let parsed = format!("try_strptime({}, '{}')", texts.join(" || ' ' || "), specifiers.join(" "));
        if specifiers.contains(&"%j") {
            // DuckDB takes day 366 of a short year for the next New Year's Day.
            return format!("case when year({parsed}) = try_cast({} as integer) then {parsed} end", texts[0]);
        }
        parsed
    }

    /// SQL for the minutes by which the text's clock is ahead of UTC.
    fn offset(&self) -> Option<String> {
        let offset = self.find(|field| matches!(field, Field::Offset { .. }))?;
        let number = |pattern| format!("('0' || regexp_extract({offset}, '{pattern}', 1))::integer");
        let minutes = match self.find(|field| *field == Field::OffsetMinutes) {
            Some(minutes) => format!("('0' || {minutes})::integer"),
            None => number(r"\d\D?(\d\d)$"),
        };
        Some(format!("if(contains({offset}, '-'), -1, 1) * (60 * {} + {minutes})", number(r"(\d\d?)")))
    }
}

/// The regular expression for a field, with one group if the field has a value.
fn pattern_of(field: &Field, is_before_number: bool, reading: &Reading) -> Option<String> {
    Some(match field {
        Field::Text(text) => (reading.text)(text),
        Field::Skipped(pattern) => format!("(?:{pattern})"),
        Field::Printed(_) | Field::Number(Part::Other(_), ..) => return None,
        Field::Number(Part::EpochSecond, ..) => r"(-?\d+)".into(),
        Field::Number(part, width, fill) => {
            let most = part.width().max(*width);
            let spaces = if *fill == Fill::Spaces || reading.digits == Digits::Any { r"\s*" } else { "" };
            match reading.digits {
                Digits::AsPrinted if *fill == Fill::Zeros => format!(r"(\d{{{width},{most}}})"),
                _ if is_before_number => format!(r"{spaces}(\d{{{most}}})"),
                Digits::Any => format!(r"{spaces}0*(\d+)"),
                _ => format!(r"{spaces}(\d{{1,{most}}})"),
            }
        }
        Field::Name(Name::Meridiem, ..) => "([AP]M)".into(),
        Field::Name(name, ..) => {
            let names = if matches!(name, Name::Month | Name::ShortMonth) { MONTHS } else { WEEKDAYS };
            let choice = |full: &str| match name {
                _ if reading.takes_either_name => format!("{full}|{}", &full[..3]),
                Name::Month | Name::Weekday => full.into(),
                _ => full[..3].into(),
            };
            format!("({})", names.split(' ').map(choice).collect::<Vec<_>>().join("|"))
        }
        Field::Fraction(digits) if reading.digits != Digits::Any => format!(r"(\d{{1,{digits}}})"),
        Field::Fraction(_) => r"(\d+)".into(),
        Field::ShortFraction => r"(\d*)".into(),
        Field::Offset { minutes, separator, zero } => {
            let zero = zero.map(|text| format!("|{}", exact_text(text))).unwrap_or_default();
            match (minutes, reading.digits) {
                (Minutes::Never, _) => format!(r"([-+]\d\d?{zero})"),
                (Minutes::Always, Digits::AsPrinted) => format!(r"([-+]\d\d{separator}\d\d{zero})"),
                (Minutes::UnlessZero, Digits::AsPrinted) => format!(r"([-+]\d\d(?:{separator}\d\d)?{zero})"),
                _ => r"([-+]\d\d?(?::?\d\d)?|Z)".into(),
            }
        }
        Field::OffsetMinutes => r"(\d\d?)".into(),
        Field::Zone => r"([A-Z][\w/+-]*)".into(),
    })
}
