//! dbt's `modules`: the parts of Python's library that templates may use.

mod datetime;
mod itertools;
mod moment;
mod pattern;
mod re;
mod strftime;
mod timedelta;
mod zone;

use chrono::{NaiveDate, NaiveDateTime};
pub use datetime::Clock;
pub(crate) use moment::{Moment, Part};
pub(crate) use strftime::parse_iso;
pub(crate) use timedelta::Delta;

use crate::{Value, py};

pub fn modules(clock: &Clock) -> Value {
    py::dict([
        ("pytz", zone::module()),
        ("datetime", datetime::module(clock)),
        ("re", re::module()),
        ("itertools", itertools::module()),
    ])
}

pub fn date(date: NaiveDate) -> Value {
    Moment::new(Part::Date, date.into(), None).into()
}

/// Python's `datetime.fromisoformat`.
pub fn datetime_from_iso(text: &str) -> Option<Value> {
    parse_iso(text, Part::DateTime).map(Value::from)
}

pub fn datetime(time: NaiveDateTime, utc: bool) -> Value {
    Moment::new(Part::DateTime, time, utc.then(zone::Zone::utc)).into()
}
