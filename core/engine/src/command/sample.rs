//! The argument of `--sample`.

use chrono::NaiveDateTime;
use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::time::{Grain, Window, parse_iso, parse_utc, python_text};
use dabble_base::yaml::Yaml;

/// Reads the argument of `--sample`.
pub fn read_sample(text: &str, now: NaiveDateTime) -> Result<Window> {
    let window = if text.trim_start().starts_with('{') { fixed(text, false) } else { relative(text, now) };
    window.map_err(|cause| {
        Diagnostic::error(Code::BadWindow, format!("Invalid value '{text}' for --sample: {cause}")).hint(
            "A sample is a stretch of time, never a number of rows or a percentage: --sample \"3 days\" \
             (or hours, months, years), or --sample \"{'start': '2024-07-01', 'end': '2024-07-08 18:00:00'}\".",
        )
    })
}

/// What a fixed window would be if its UTC offsets counted.
pub fn read_sample_with_offsets(text: &str) -> Option<Window> {
    fixed(text, true).ok()
}

/// A window as `--sample` takes it.
pub fn sample_argument(window: Window) -> String {
    let [start, end] =
        [window.start, window.end].map(|time| python_text(time).trim_end_matches(" 00:00:00").to_owned());
    format!("{{'start': '{start}', 'end': '{end}'}}")
}

fn fixed(text: &str, converts: bool) -> Result<Window, String> {
    let bounds = Yaml::from_argument(text).map_err(|error| error.message.clone())?;
    let bound = |name: &str| {
        let value = bounds.get(name).as_str();
        let value = value.ok_or_else(|| format!("it needs a date or timestamp, in quotes, as '{name}'"))?;
        // dbt drops an offset here; it does not convert to UTC.
        let time = if converts { parse_utc(value) } else { parse_iso(value).map(|(time, _offset)| time) };
        time.ok_or_else(|| format!("its {name}, '{value}', is not an ISO date or timestamp"))
    };
    Ok(Window { start: bound("start")?, end: bound("end")? })
}

fn relative(text: &str, now: NaiveDateTime) -> Result<Window, String> {
    let [count, unit] = text.split(' ').collect::<Vec<_>>()[..] else {
        return Err("it must be a number and a unit with one space between, in quotes".into());
    };
    let count: i32 = count.parse().map_err(|_| format!("'{count}' is not a whole number"))?;
    let grain = unit.to_lowercase().trim_end_matches('s').parse::<Grain>();
    let grain = grain.map_err(|_| format!("'{unit}' is not one of hours, days, months and years"))?;
    let start = grain.shift(now, -i64::from(count)).ok_or("it reaches outside the years 1 to 9999")?;
    Ok(Window { start, end: now })
}
