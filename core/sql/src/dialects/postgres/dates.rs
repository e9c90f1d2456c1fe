//! Dates and intervals in string literals, which are read while translating so that their SQL stays short.

use crate::translate::{Result, Translator, Type, Value};

const SECOND: f64 = 1e6;
const DAY: f64 = 86_400.0 * SECOND;

/// The name of the line that reads any text, the text, and a null of the wanted type.
pub fn read_moment(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let own = translator.type_of(&values[2]);
    let text = values[1].text().unwrap_or_default().to_ascii_lowercase();
    let shape = text.replace(|c: char| c.is_ascii_digit(), "0");
    let sql = match (shape.as_str(), &own) {
        ("00:00" | "00:00:00", Type::Time) => values[1].to_string(),
        ("now", _) => "now()::timestamp".into(),
        (_, Type::Time) => return translator.call("_read_time", &values[1..2]),
        ("0000-00-00" | "0000-00-00 00:00:00" | "0000-00-00 00:00:00.000000" | "infinity", _) => values[1].to_string(),
        ("today", _) => "now()::date".into(),
        ("yesterday", _) => "(now()::date - 1)".into(),
        ("tomorrow", _) => "(now()::date + 1)".into(),
        _ => return translator.call(values[0].text().unwrap_or_default(), &values[1..2]),
    };
    Ok(translator.typed(format!("{sql}::{own}"), own))
}

/// The name of the line that takes any zone, the zone, and a timestamp.
pub fn in_zone(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    if !values[1].text().is_some_and(|zone| zone.contains('/')) {
        return translator.call(values[0].text().unwrap_or_default(), &values[1..]);
    }
    let own = if translator.type_of(&values[2]) == Type::Timestamp { Type::TimestampTz } else { Type::Timestamp };
    Ok(translator.typed(format!("timezone({}, {})", values[1], values[2]), own))
}

/// An operator, a value and an interval. DuckDB takes `d + interval '1 month'` and `d + interval '30 days'` in one SELECT
/// for the same expression, and gives both one value. So a constant with months stands on the left, and any other on the right.
pub fn with_interval(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let [value, interval] = [&values[1], &values[2]];
    let operator = values[0].text().unwrap_or_default();
    let right = format!("({value} {operator} {interval})");
    let left =
        if operator == "-" { format!("(- {interval} + {value})") } else { format!("({interval} {operator} {value})") };
    if translator.facts(interval).reads_names || !translator.facts(value).reads_names {
        return Ok(translator.value(right));
    }
    let written = translator.finish(&interval.to_string())?.sql;
    if written.contains("to_months") && operator != "*" {
        let months = format!("to_months({}::integer)", translator.call("_months", std::slice::from_ref(interval))?);
        return Ok(translator.value(
            format!("({operator} {months} + {value} {operator} ({interval} - {months}))").replacen("(+ ", "(", 1),
        ));
    }
    Ok(translator.value(if written.contains("mon") || written.contains("year") { left } else { right }))
}

/// An interval's text, and the units after it, as in `interval '1-6' year to month`.
pub fn interval_in(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let text = values[0].text().unwrap_or_default();
    let units: Vec<String> = values[1..].iter().filter_map(Value::text).map(str::to_lowercase).collect();
    let read = Interval::read(&text.to_ascii_lowercase(), &units, |word| translator.table.main_spelling(word));
    let Interval { months, days, micros } =
        read.ok_or_else(|| translator.invalid(format!("Invalid input syntax for type interval: \"{text}\"")))?;
    let time = match micros as i64 {
        micros if micros % 1_000_000 == 0 => (micros / 1_000_000, "seconds"),
        micros => (micros, "microseconds"),
    };
    let parts = [(months as i64, "months"), (days as i64, "days"), time];
    let parts: Vec<String> =
        parts.iter().filter(|part| part.0 != 0).map(|(count, unit)| format!("{count} {unit}")).collect();
    let written = if parts.is_empty() { "0 days".into() } else { parts.join(" ") };
    let interval = translator.typed(format!("'{written}'::interval"), Type::Interval);
    translator.facts_mut(&interval).is_simple = true;
    Ok(interval)
}

/// Each part is a whole number.
#[derive(Default)]
struct Interval {
    months: f64,
    days: f64,
    micros: f64,
}

impl Interval {
    fn read(text: &str, units: &[String], spelling: impl Fn(&str) -> String) -> Option<Self> {
        let last_unit = units.last().map_or("second", String::as_str);
        let mut interval = match text.trim().strip_prefix('p') {
            Some(iso) => Self::read_iso(iso)?,
            None => Self::read_words(text, last_unit, units.len() == 2, spelling)?,
        };
        match last_unit {
            "year" => interval = Self { months: (interval.months / 12.0).trunc() * 12.0, ..Self::default() },
            "month" => interval = Self { months: interval.months, ..Self::default() },
            "day" => interval.micros = 0.0,
            "hour" => interval.micros -= interval.micros % (3600.0 * SECOND),
            "minute" => interval.micros -= interval.micros % (60.0 * SECOND),
            "second" => {}
            _ => return None,
        }
        Some(interval)
    }

    fn read_iso(text: &str) -> Option<Self> {
        let (date, time) = text.split_once('t').unwrap_or((text, ""));
        let mut interval = Self::default();
        for (part, units) in
            [(date, ["year", "month", "week", "day"].as_slice()), (time, &["hour", "minute", "second"])]
        {
            for piece in part.split_inclusive(char::is_alphabetic) {
                let unit = units.iter().find(|unit| piece.ends_with(&unit[..1]))?;
                interval.add(piece[..piece.len() - 1].parse().ok()?, unit)?;
            }
        }
        Some(interval)
    }

    fn read_words(text: &str, last_unit: &str, is_range: bool, spelling: impl Fn(&str) -> String) -> Option<Self> {
        let is_ago = text.trim_end().ends_with("ago");
        let sign = if is_ago { -1.0 } else { 1.0 };
        let mut rest = text.trim().trim_start_matches('@').trim_end_matches("ago").trim();
        let mut interval = (!rest.is_empty()).then(Self::default)?;
        while !rest.is_empty() {
            let sign = if rest.starts_with('-') { -sign } else { sign };
            let unsigned = rest.trim_start_matches(['-', '+']).trim_start();
            let (amount, after) = take(unsigned, |c| c.is_ascii_digit() || matches!(c, '.' | ':' | '-'));
            let (word, after) = take(after, char::is_alphabetic);
            rest = after.trim_start_matches([',', ' ']);
            let units = match () {
                () if !word.is_empty() => vec![spelling(word)],
                () if amount.contains('-') => vec!["year".into(), "month".into()],
                () if amount.matches(':').count() == 1
                    && (amount.contains('.') || (is_range && last_unit == "second")) =>
                {
                    vec!["minute".into(), "second".into()]
                }
                () if amount.contains(':') => vec!["hour".into(), "minute".into(), "second".into()],
                () if rest.is_empty() => vec![last_unit.into()],
                () => vec!["day".into()],
            };
            for (index, number) in amount.split([':', '-']).enumerate() {
                interval.add(sign * number.parse::<f64>().ok()?, units.get(index)?)?;
            }
        }
        Some(interval)
    }

    /// A fraction of a year is rounded to months. One of a month or a day spills into the smaller parts.
    fn add(&mut self, amount: f64, unit: &str) -> Option<()> {
        match unit {
            "millennium" => self.add(amount * 1000.0, "year")?,
            "century" => self.add(amount * 100.0, "year")?,
            "decade" => self.add(amount * 10.0, "year")?,
            "year" => self.months += (amount * 12.0).round_ties_even(),
            "month" => {
                self.months += amount.trunc();
                self.add(amount.fract() * 30.0, "day")?;
            }
            "week" => self.add(amount * 7.0, "day")?,
            "day" => {
                self.days += amount.trunc();
                self.add(amount.fract() * DAY, "microsecond")?;
            }
            "hour" => self.add(amount * 3600.0, "second")?,
            "minute" => self.add(amount * 60.0, "second")?,
            "second" => self.add(amount * SECOND, "microsecond")?,
            "millisecond" => self.add(amount * 1000.0, "microsecond")?,
            "microsecond" => self.micros += amount.round_ties_even(),
            _ => return None,
        }
        Some(())
    }
}

/// The start of a text whose characters pass the test, and what follows it after any spaces.
fn take(text: &str, is_it: impl Fn(char) -> bool) -> (&str, &str) {
    let (start, rest) = text.split_at(text.find(|c| !is_it(c)).unwrap_or(text.len()));
    (start, rest.trim_start())
}
