//! Instances of `date`, `time` and `datetime`.

use std::cmp::Ordering;
use std::sync::Arc;

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, TimeDelta, Timelike};

use super::strftime;
use super::timedelta::{DAY, Delta};
use super::zone::Zone;
use crate::py::{self, Args, Class, Operator, SeqKind};
use crate::{Error, Result, State, Value};

/// The date that a bare time is given.
pub const ORIGIN: NaiveDateTime =
    NaiveDate::from_ymd_opt(1900, 1, 1).expect("a valid date").and_time(chrono::NaiveTime::MIN);
const FIELDS: [&str; 8] = ["year", "month", "day", "hour", "minute", "second", "microsecond", "tzinfo"];

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Date,
    Time,
    DateTime,
}

impl Part {
    pub fn name(self) -> &'static str {
        ["date", "time", "datetime"][self as usize]
    }

    fn fields(self) -> std::ops::Range<usize> {
        [0..3, 3..7, 0..7][self as usize].clone()
    }
}

#[derive(Clone)]
pub(crate) struct Moment {
    pub part: Part,
    pub local: NaiveDateTime,
    pub zone: Option<Zone>,
    /// If this came from the clock, how many readings came before it. See [`super::Clock`].
    pub earlier_readings: u32,
}

pub fn out_of_range() -> Error {
    py::error("date value out of range")
}

impl Moment {
    pub fn new(part: Part, local: NaiveDateTime, zone: Option<Zone>) -> Moment {
        let whole = Moment { part, local, zone, earlier_readings: 0 };
        match part {
            Part::Date => Moment { local: local.date().into(), zone: None, ..whole },
            Part::Time => Moment { local: ORIGIN.date().and_time(local.time()), ..whole },
            Part::DateTime => whole,
        }
    }

    pub fn of(value: &Value) -> Result<&Moment> {
        py::require(value)?;
        py::instance(value).ok_or_else(|| py::error(format!("expected a date or time, not {}", py::type_name(value))))
    }

    pub fn from_utc(utc: NaiveDateTime, zone: &Zone) -> Result<Moment> {
        let zone = zone.at(utc);
        let local = utc.checked_add_signed(TimeDelta::seconds(zone.offset.into())).ok_or_else(out_of_range)?;
        Ok(Moment::new(Part::DateTime, local, Some(zone)))
    }

    pub fn checked(self) -> Result<Value> {
        if (1..=9999).contains(&self.local.year()) { Ok(self.into()) } else { Err(out_of_range()) }
    }

    pub fn utc(&self) -> NaiveDateTime {
        let offset = TimeDelta::seconds(self.zone.as_ref().map_or(0, |zone| zone.offset.into()));
        self.local.checked_sub_signed(offset).unwrap_or(self.local)
    }

    fn micros(&self) -> i128 {
        self.utc().and_utc().timestamp_micros().into()
    }

    fn fields(&self) -> [i64; 7] {
        let at = self.local;
        [at.year() as u32, at.month(), at.day(), at.hour(), at.minute(), at.second(), at.nanosecond() / 1000]
            .map(i64::from)
    }

    /// Both the constructor and `replace`.
    pub fn with_fields(&self, args: Args, required: usize) -> Result<Value> {
        let [year, month, day, time @ ..] = FIELDS;
        let mut given: Vec<Option<Value>> = match self.part {
            Part::Date => args.optional([year, month, day], required)?.into(),
            Part::Time => args.optional(time, required)?.into(),
            Part::DateTime => args.optional(FIELDS, required)?.into(),
        };
        let zone = given
            .pop_if(|_| self.part != Part::Date)
            .flatten()
            .map_or(Ok(self.zone.clone()), |zone| Zone::of(&zone))?;
        let mut fields = self.fields();
        for (index, value) in self.part.fields().zip(given) {
            fields[index] = value.map_or(Ok(fields[index]), |value| py::int(&value))?;
            let (low, high) = [(1, 9999), (1, 12), (1, 31), (0, 23), (0, 59), (0, 59), (0, 999_999)][index];
            if !(low..=high).contains(&fields[index]) {
                return Err(py::error(format!("{} must be in {low}..{high}", FIELDS[index])));
            }
        }
        let [year, month, day, hour, minute, second, micro] = fields.map(|field| field as u32);
        let local = NaiveDate::from_ymd_opt(year as i32, month, day)
            .and_then(|date| date.and_hms_micro_opt(hour, minute, second, micro));
        Ok(Moment::new(self.part, local.ok_or_else(|| py::error("day is out of range for month"))?, zone).into())
    }

    pub fn iso(&self, separator: &str, timespec: &str) -> Option<String> {
        let length = match timespec {
            "hours" => 2,
            "minutes" => 5,
            "seconds" => 8,
            "auto" if self.local.nanosecond() < 1000 => 8,
            "milliseconds" => 12,
            "microseconds" | "auto" => 15,
            _ => return None,
        };
        let mut time = self.local.format("%H:%M:%S%.6f").to_string();
        time.truncate(length);
        time.extend(self.zone.as_ref().map(|zone| zone.offset_text(":")));
        Some(match self.part {
            Part::Date => self.local.date().to_string(),
            Part::Time => time,
            Part::DateTime => format!("{}{separator}{time}", self.local.date()),
        })
    }

    fn shifted(&self, micros: i128) -> Result<Value> {
        let local = i64::try_from(self.local.and_utc().timestamp_micros() as i128 + micros)
            .ok()
            .and_then(DateTime::from_timestamp_micros);
        Moment { local: local.ok_or_else(out_of_range)?.naive_utc(), ..self.clone() }.checked()
    }

    fn goes_with(&self, other: &Moment) -> bool {
        self.part == other.part && self.zone.is_some() == other.zone.is_some()
    }
}

impl From<Moment> for Value {
    fn from(moment: Moment) -> Value {
        py::object(moment)
    }
}

impl Class for Moment {
    fn name(&self) -> &'static str {
        ["datetime.date", "datetime.time", "datetime.datetime"][self.part as usize]
    }

    fn repr(&self) -> String {
        let fields = self.fields();
        let mut shown = self.part.fields();
        while shown.end > 5 && fields[shown.end - 1] == 0 {
            shown.end -= 1;
        }
        let zone = self.zone.as_ref().map(|zone| format!("tzinfo={}", zone.repr()));
        format!(
            "{}({})",
            self.name(),
            fields[shown].iter().map(i64::to_string).chain(zone).collect::<Vec<_>>().join(", ")
        )
    }

    fn str(&self) -> String {
        self.iso(" ", "auto").unwrap_or_default()
    }

    fn attribute(&self, name: &str) -> Option<Value> {
        match FIELDS.iter().position(|field| *field == name)? {
            7 if self.part != Part::Date => Some(self.zone.clone().map(py::object).into()),
            index => self.part.fields().contains(&index).then(|| self.fields()[index].into()),
        }
    }

    fn methods(&self) -> &'static [&'static str] {
        const ALL: &[&str] = &[
            "weekday",
            "isoweekday",
            "isocalendar",
            "toordinal",
            "ctime",
            "timetuple",
            "strftime",
            "isoformat",
            "replace",
            "utcoffset",
            "tzname",
            "dst",
            "date",
            "time",
            "timetz",
            "timestamp",
            "astimezone",
        ];
        match self.part {
            Part::Date => &ALL[..9],
            Part::Time => &ALL[6..12],
            Part::DateTime => ALL,
        }
    }

    fn call_method(&self, state: &mut State, args: Args) -> Result<Value> {
        let local = self.local;
        let weekday = self.local.weekday().number_from_monday();
        Ok(match args.callee {
            "strftime" => py::checked_text(strftime::format(self, py::text(&args.take(["format"], 1)?[0])?))?,
            "isoformat" => {
                let [separator, timespec] = match self.part {
                    Part::DateTime => args.take(["sep", "timespec"], 0)?,
                    _ => args.take(["timespec"], 0).map(|[timespec]| [py::none(), timespec])?,
                };
                self.iso(separator.as_str().unwrap_or("T"), timespec.as_str().unwrap_or("auto"))
                    .ok_or_else(|| py::error("Unknown timespec value"))?
                    .into()
            }
            "replace" => self.with_fields(args, 0)?,
            "weekday" => (weekday - 1).into(),
            "isoweekday" => weekday.into(),
            "isocalendar" => {
                let items = vec![local.iso_week().year().into(), local.iso_week().week().into(), weekday.into()];
                py::sequence(SeqKind::Named(&["year", "week", "weekday"]), Arc::new(items))
            }
            "timetuple" => {
                let names =
                    &["tm_year", "tm_mon", "tm_mday", "tm_hour", "tm_min", "tm_sec", "tm_wday", "tm_yday", "tm_isdst"];
                let rest = [
                    i64::from(weekday) - 1,
                    local.ordinal().into(),
                    self.zone.as_ref().map_or(-1, |zone| zone.is_dst.into()),
                ];
                py::sequence(
                    SeqKind::Named(names),
                    Arc::new(self.fields().into_iter().take(6).chain(rest).map(Value::from).collect()),
                )
            }
            "toordinal" => local.num_days_from_ce().into(),
            "ctime" => strftime::format(self, "%c").into(),
            "date" => Moment::new(Part::Date, local, None).into(),
            "time" => Moment::new(Part::Time, local, None).into(),
            "timetz" => Moment::new(Part::Time, local, self.zone.clone()).into(),
            "timestamp" => (self.micros() as f64 / 1e6).into(),
            "astimezone" => {
                Moment::from_utc(self.utc(), &Zone::of(&args.take(["tz"], 0)?[0])?.unwrap_or_else(Zone::utc))?
                    .checked()?
            }
            method => {
                self.zone.as_ref().map_or(Ok(py::none()), |zone| zone.call_method(state, Args::new(method, &[])))?
            }
        })
    }

    fn compare(&self, other: &Value) -> Option<Ordering> {
        py::instance::<Moment>(other).filter(|other| self.goes_with(other)).map(|other| self.utc().cmp(&other.utc()))
    }

    fn hash_key(&self) -> i128 {
        self.micros()
    }

    fn operate(&self, operator: Operator, other: &Value, reflected: bool) -> Option<Result<Value>> {
        // A date ignores all of a timedelta but its days.
        let micros = py::instance::<Delta>(other)
            .map(|delta| if self.part == Part::Date { delta.0.div_euclid(DAY) * DAY } else { delta.0 });
        match (operator, micros) {
            _ if self.part == Part::Time => None,
            (Operator::Add, Some(micros)) => Some(self.shifted(micros)),
            (Operator::Subtract, Some(micros)) if !reflected => Some(self.shifted(-micros)),
            (Operator::Subtract, None) if !reflected => {
                let other = py::instance::<Moment>(other).filter(|other| other.part == self.part)?;
                let mixed = || Err(py::error("can't subtract offset-naive and offset-aware datetimes"));
                Some(if self.goes_with(other) { Delta::checked(self.micros() - other.micros()) } else { mixed() })
            }
            _ => None,
        }
    }

    fn format(&self, spec: &str) -> Option<String> {
        Some(strftime::format(self, spec))
    }
}
