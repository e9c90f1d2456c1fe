//! The classes of `modules.datetime`: constructors and class methods.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use chrono::{DateTime, NaiveDate, NaiveDateTime, Weekday};

use super::moment::{self, Moment, Part};
use super::zone::Zone;
use super::{strftime, timedelta};
use crate::py::number::Number;
use crate::py::{self, Args, Class};
use crate::{Result, State, Value};

/// It stands still, so that a replay is exact. But macros name temporary tables after the time, down to `%f`, and two
/// such names must differ. So `%f`, and nothing else, shows one more microsecond for each earlier reading.
#[derive(Clone)]
pub struct Clock {
    /// In UTC, which is also the local time.
    now: NaiveDateTime,
    readings: Arc<AtomicU32>,
}

impl Clock {
    pub fn new(now: NaiveDateTime) -> Self {
        Self { now, readings: Arc::default() }
    }
}

pub fn module(clock: &Clock) -> Value {
    let classes = [Part::Date, Part::DateTime, Part::Time]
        .map(|part| (part.name(), py::object(MomentClass { part, clock: clock.clone() })));
    let tzinfo = py::builtin("tzinfo", |_, _| Err(py::error("tzinfo is an abstract class; use modules.pytz")));
    py::dict(
        classes.into_iter().chain([("timedelta", py::builtin("timedelta", timedelta::construct)), ("tzinfo", tzinfo)]),
    )
}

struct MomentClass {
    part: Part,
    clock: Clock,
}

impl MomentClass {
    fn now(&self, zone: &Value) -> Result<Value> {
        let mut now = Moment::of(&self.at(self.clock.now, zone)?)?.clone();
        if self.part == Part::DateTime {
            now.earlier_readings = self.clock.readings.fetch_add(1, Ordering::Relaxed);
        }
        Ok(now.into())
    }

    fn at(&self, utc: NaiveDateTime, zone: &Value) -> Result<Value> {
        match Zone::of(zone)? {
            Some(zone) => Moment::from_utc(utc, &zone)?.checked(),
            None => Moment::new(self.part, utc, None).checked(),
        }
    }
}

impl Class for MomentClass {
    fn name(&self) -> &'static str {
        "type"
    }

    fn repr(&self) -> String {
        format!("<class 'datetime.{}'>", self.part.name())
    }

    fn attribute(&self, name: &str) -> Option<Value> {
        let limit = match name {
            "min" => NaiveDate::from_ymd_opt(1, 1, 1)?.into(),
            "max" => NaiveDate::from_ymd_opt(9999, 12, 31)?.and_hms_micro_opt(23, 59, 59, 999_999)?,
            _ => return None,
        };
        Some(Moment::new(self.part, limit, None).into())
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(&self, _: &mut State, args: Args) -> Result<Value> {
        let args = Args::new(self.part.name(), args.values);
        Moment::new(self.part, moment::ORIGIN, None).with_fields(args, if self.part == Part::Time { 0 } else { 3 })
    }

    fn methods(&self) -> &'static [&'static str] {
        const ALL: &[&str] = &[
            "fromisoformat",
            "strftime",
            "isoformat",
            "today",
            "fromtimestamp",
            "fromordinal",
            "fromisocalendar",
            "weekday",
            "isoweekday",
            "now",
            "utcnow",
            "strptime",
            "utcfromtimestamp",
            "combine",
            "date",
            "timestamp",
        ];
        match self.part {
            Part::Time => &ALL[..3],
            Part::Date => &ALL[..9],
            Part::DateTime => ALL,
        }
    }

    fn call_method(&self, state: &mut State, args: Args) -> Result<Value> {
        let naive = py::none();
        match args.callee {
            "today" | "utcnow" => self.now(&naive),
            "now" => self.now(&args.take(["tz"], 0)?[0]),
            "fromtimestamp" | "utcfromtimestamp" => {
                let [seconds, zone] = args.take(["timestamp", "tz"], 1)?;
                let seconds = Number::of(&seconds).ok_or_else(|| py::error("a timestamp must be a number"))?.to_f64();
                let time = DateTime::from_timestamp_micros((seconds * 1e6).round_ties_even() as i64)
                    .ok_or_else(moment::out_of_range)?;
                self.at(time.naive_utc(), &zone)
            }
            "fromordinal" => {
                let days = i32::try_from(py::int(&args.take(["ordinal"], 1)?[0])?).ok();
                self.at(
                    days.and_then(NaiveDate::from_num_days_from_ce_opt).ok_or_else(moment::out_of_range)?.into(),
                    &naive,
                )
            }
            "fromisocalendar" => {
                let [year, week, day] =
                    args.take(["year", "week", "day"], 3)?.map(|field| u16::try_from(field).unwrap_or(0));
                let day = u8::try_from(day.wrapping_sub(1)).ok().and_then(|day| Weekday::try_from(day).ok());
                let date = day.and_then(|day| NaiveDate::from_isoywd_opt(year.into(), week.into(), day));
                self.at(date.ok_or_else(moment::out_of_range)?.into(), &naive)
            }
            "strptime" => {
                let [text, format] = args.take(["date_string", "format"], 2)?;
                let parsed = strftime::parse(py::text(&text)?, py::text(&format)?, Part::DateTime);
                parsed
                    .ok_or_else(|| {
                        py::error(format!("time data {} does not match format {}", py::repr(&text), py::repr(&format)))
                    })?
                    .checked()
            }
            "fromisoformat" => {
                let [text] = args.take(["date_string"], 1)?;
                strftime::parse_iso(py::text(&text)?, self.part)
                    .ok_or_else(|| py::error(format!("Invalid isoformat string: {}", py::repr(&text))))?
                    .checked()
            }
            "combine" => {
                let [date, time, zone] = args.take(["date", "time", "tzinfo"], 2)?;
                let date = Moment::of(&date)?;
                let time = Moment::of(&time)?;
                Moment::new(
                    Part::DateTime,
                    date.local.date().and_time(time.local.time()),
                    Zone::of(&zone)?.or_else(|| time.zone.clone()),
                )
                .checked()
            }
            // An instance's method, called through its class.
            method => {
                let (this, rest) = args
                    .values
                    .split_first()
                    .ok_or_else(|| py::error(format!("unbound method {method}() needs an argument")))?;
                Moment::of(this)?.call_method(state, Args::new(method, rest))
            }
        }
    }
}
