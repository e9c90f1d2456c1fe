//! A column of dates or times: the order of day and month, the century of a short year, and its type.

use std::borrow::Cow;

use chrono::{Datelike, NaiveTime, Timelike};

use super::answers::DateOrder::{self, DayMonthYear, MonthDayYear, YearMonthDay};
use super::answers::{Answers, Century};
use super::column::{Column, ColumnScan, Reading, Role, Value, shown_elsewhere};
use super::column_type::ColumnType;
use super::dates::{self, Date, Spelling};
use super::{Reader, Refusal};

const ORDERS: [DateOrder; 3] = [DayMonthYear, MonthDayYear, YearMonthDay];
/// With this as the latest year, every short year is in this century.
const END_OF_CENTURY: i32 = 2099;

#[derive(Clone, Copy)]
pub struct DateReading {
    form: Form,
    output: Output,
}

#[derive(Clone, Copy)]
enum Form {
    Written {
        order: DateOrder,
        latest_year: i32,
    },
    /// 45322
    Serial,
    /// 20240131
    Compact,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Output {
    Unchanged,
    Day,
    Sql,
    /// DuckDB would drop the offset of a time that it loads as TIMESTAMP.
    Utc,
    /// 2024-01-31T10:00:00, the only spelling in which dbt takes times with a fraction or a zone.
    ForDbt,
}

impl Form {
    fn read(self, text: &str) -> Option<Date> {
        match self {
            Self::Written { order, latest_year } => dates::read(text, order, latest_year),
            Self::Serial => dates::read_serial(text),
            Self::Compact => dates::read_compact(text),
        }
    }

    fn all<'a>(self, column: &Column<'a>) -> impl Iterator<Item = (Value<'a>, Date)> + use<'a> {
        column.values().filter_map(move |value| Some((value, self.read(value.text)?)))
    }

    fn first_unread<'a>(self, column: &Column<'a>) -> Option<Value<'a>> {
        column.values().find(|value| self.read(value.text).is_none())
    }

    fn of(order: DateOrder) -> Self {
        Self::Written { order, latest_year: END_OF_CENTURY }
    }
}

impl DateReading {
    pub fn clean<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        if self.output == Output::Unchanged {
            return (!super::cells::is_placeholder(text)).then_some(text.into());
        }
        let date = self.form.read(text)?;
        let timed = Date { time: Some(date.local().time()), ..date };
        Some(Cow::Owned(match (self.output, date.zone) {
            (Output::Day, _) => date.day.to_string(),
            (Output::Utc, Some(zone)) => (date.local() - zone).to_string(),
            (Output::ForDbt, _) => timed.text().replace(' ', "T"),
            _ => timed.text(),
        }))
    }
}

fn depends_on_order(date: &Date) -> bool {
    !matches!(date.spelling, Spelling::Iso | Spelling::Clear)
}

pub fn scan(column: &Column, scan: &mut ColumnScan) {
    for order in ORDERS {
        let mut depends = false;
        let reads_all = column.values().all(|value| {
            let date = Form::of(order).read(value.text);
            depends |= date.as_ref().is_some_and(depends_on_order);
            scan.is_conclusive |= date.is_some_and(|date| date.spelling == Spelling::Unordered);
            scan.has_respelled_dates |= date.is_some_and(|date| date.spelling != Spelling::Iso);
            date.is_some()
        });
        if reads_all {
            scan.orders.push(order);
            if !depends {
                return;
            }
        }
    }
}

/// The first value that is not a date, in the date order that can read the most values.
pub fn stray<'a>(column: &Column<'a>) -> Option<Value<'a>> {
    let strays: Option<Vec<_>> = ORDERS.iter().map(|order| Form::of(*order).first_unread(column)).collect();
    strays?.into_iter().max_by_key(|value| value.line)
}

/// Dates that are written as numbers, in a column that is named or declared as a date.
pub fn read_digits(column: &Column, reader: &mut Reader) -> Result<Option<(Reading, ColumnType)>, Refusal> {
    let is_declared = column.wanted.is_some_and(ColumnType::is_date);
    let reads_all = |form: Form| form.first_unread(column).is_none();
    if is_declared && reads_all(Form::Compact) {
        return typed(column, Form::Compact, reader);
    }
    let is_named = column.wanted.is_none() && column.role.is_date();
    if !(is_declared || is_named) || !reads_all(Form::Serial) {
        return Ok(None);
    }
    // A seed's fix is only an offer, so it needs no question.
    if let Some((value, date)) = Form::Serial.all(column).next().filter(|_| is_named && reader.seed.is_none()) {
        let has_times = Form::Serial.all(column).any(|(_, date)| date.time.is_some());
        let choices = vec![
            type_choice(
                column,
                "A spreadsheet's date",
                date.text(),
                if has_times { "timestamp" } else { "date" },
                reader,
            ),
            type_choice(column, "A number", value.text.into(), "numeric", reader),
        ];
        reader.ask(value.line, format!("{}. What is that?", column.has(&value)), choices);
    }
    typed(column, Form::Serial, reader)
}

fn type_choice(column: &Column, label: &str, example: String, data_type: &str, reader: &Reader) -> super::Choice {
    reader.answers.choice(label, example, |answers| answers.column_mut(&column.key).data_type = Some(data_type.into()))
}

/// `None` if the column is better kept as text.
pub fn read(
    column: &Column,
    scan: &ColumnScan,
    all: &[ColumnScan],
    reader: &mut Reader,
) -> Result<Option<(Reading, ColumnType)>, Refusal> {
    let first = Form::of(scan.orders[0]);
    let respelled = || first.all(column).find(|(_, date)| date.spelling != Spelling::Iso);
    let Some((value, date)) = scan.has_respelled_dates.then(respelled).flatten() else {
        return typed(column, first, reader);
    };
    let is_like_version = date.spelling == Spelling::LikeVersion && !column.role.is_date();
    if column.wanted.is_none() && (is_like_version || (column.role == Role::Label && depends_on_order(&date))) {
        column.stays_text(&value, "may be a code and not a date", reader);
        return Ok(None);
    }
    let order = choose_order(column, scan, all, reader);
    let latest_year = choose_latest_year(column, order, reader);
    typed(column, Form::Written { order, latest_year }, reader)
}

fn choose_order(column: &Column, scan: &ColumnScan, all: &[ColumnScan], reader: &mut Reader) -> DateOrder {
    let possible = &scan.orders[..];
    let answers = [column.answers.date_order, reader.answers.date_order];
    let answered = answers.into_iter().flatten().find(|order| possible.contains(order));
    let usual = (!scan.is_conclusive || possible.len() == 1).then_some(possible[0]);
    if let Some(order) = answered.or(usual).or_else(|| shown_elsewhere(possible, all, |scan| &scan.orders)) {
        return order;
    }
    let latest_year = reader.year + 10;
    let read = |value: &Value, order: DateOrder| dates::read(value.text, order, latest_year);
    let is_disputed = |value: &Value| possible.iter().any(|order| read(value, *order) != read(value, possible[0]));
    let Some(value) = column.values().find(is_disputed) else { return possible[0] };
    let choice = |order: &DateOrder| {
        let label = match order {
            DayMonthYear => "Day first",
            MonthDayYear => "Month first",
            YearMonthDay => "Year first",
        };
        // The first answer holds for the whole file. A column that it does not fit gets one of its own.
        let set = |answers: &mut Answers| match answers.date_order {
            None => answers.date_order = Some(*order),
            Some(_) => answers.column_mut(&column.key).date_order = Some(*order),
        };
        Some(reader.answers.choice(label, read(&value, *order)?.text(), set))
    };
    let choices = possible.iter().filter_map(choice).collect();
    reader.ask(value.line, format!("{}. Which date is that?", column.has(&value)), choices);
    possible[0]
}

/// A two-digit year up to 10 years ahead is in this century. One more than 50 years ahead is in the previous century.
fn choose_latest_year(column: &Column, order: DateOrder, reader: &mut Reader) -> i32 {
    let year = reader.year;
    match column.answers.century {
        Some(Century::Future) => return END_OF_CENTURY,
        Some(Century::Past) => return year,
        None if column.role == Role::BirthDate => return year,
        None => {}
    }
    let is_unclear = |date: &Date| date.has_short_year && (year + 11..=year + 50).contains(&date.day.year());
    if let Some((value, _)) = Form::of(order).all(column).find(|(_, date)| is_unclear(date)) {
        let choice = |(label, century, latest_year): (&str, Century, i32)| {
            let date = dates::read(value.text, order, latest_year)?;
            let set = |answers: &mut Answers| answers.column_mut(&column.key).century = Some(century);
            Some(reader.answers.choice(label, date.text(), set))
        };
        let ways = [("In the past", Century::Past, year), ("In the future", Century::Future, END_OF_CENTURY)];
        let choices = ways.into_iter().filter_map(choice).collect();
        reader.ask(value.line, format!("{}. Which year is that?", column.has(&value)), choices);
    }
    year + 10
}

/// The first value of each kind in a column.
#[derive(Default)]
struct Kinds<'a> {
    respelled: Option<(Value<'a>, Date)>,
    day_alone: Option<Value<'a>>,
    timed: Option<Value<'a>>,
    after_midnight: Option<Value<'a>>,
    zoned: Option<Value<'a>>,
    unzoned: Option<Value<'a>>,
    fractional: Option<Value<'a>>,
    nanoseconds: Option<Value<'a>>,
    with_t: Option<Value<'a>>,
    without_t: Option<Value<'a>>,
    /// An ISO time that DuckDB may not take as it is, such as one with a space before its zone.
    unusual: Option<Value<'a>>,
}

impl<'a> Kinds<'a> {
    fn of(column: &Column<'a>, form: Form) -> Result<Self, Refusal> {
        let mut kinds = Self::default();
        for value in column.values() {
            // 29 February is in only some centuries.
            let date = form.read(value.text).ok_or_else(|| column.refusal(&value, "does not fit"))?;
            let nanoseconds = date.time.map_or(0, |time| time.nanosecond());
            let has_t = value.text.contains('T');
            if date.spelling != Spelling::Iso {
                kinds.respelled.get_or_insert((value, date));
            }
            for (kind, applies) in [
                (&mut kinds.day_alone, date.time.is_none()),
                (&mut kinds.timed, date.time.is_some()),
                (&mut kinds.after_midnight, date.time.is_some_and(|time| time != NaiveTime::MIN)),
                (&mut kinds.zoned, date.zone.is_some()),
                (&mut kinds.unzoned, date.zone.is_none()),
                (&mut kinds.fractional, nanoseconds > 0),
                (&mut kinds.nanoseconds, !nanoseconds.is_multiple_of(1000)),
                (&mut kinds.with_t, has_t),
                (&mut kinds.without_t, !has_t),
                (&mut kinds.unusual, date.zone.is_some() || ![10, 19].contains(&value.text.len())),
            ] {
                if applies {
                    kind.get_or_insert(value);
                }
            }
        }
        Ok(kinds)
    }

    /// A time that keeps dbt from typing the column, although each cell is in ISO's order.
    fn unread_by_dbt(&self) -> Option<Value<'a>> {
        self.timed.and(self.without_t).and(self.day_alone.or(self.fractional).or(self.zoned).or(self.with_t))
    }
}

fn typed(column: &Column, form: Form, reader: &mut Reader) -> Result<Option<(Reading, ColumnType)>, Refusal> {
    let kinds = Kinds::of(column, form)?;
    let column_type = column.wanted.unwrap_or(match kinds {
        Kinds { timed: None, .. } => ColumnType::Date,
        Kinds { nanoseconds: Some(_), .. } => ColumnType::TimestampNs,
        Kinds { zoned: Some(_), .. } => ColumnType::TimestampTz,
        _ => ColumnType::Timestamp,
    });
    let too_fine = match column_type {
        ColumnType::Date => kinds.after_midnight,
        ColumnType::TimestampNs => None,
        _ => kinds.nanoseconds,
    };
    if let Some(value) = too_fine {
        return Err(column.refusal(&value, "would lose digits in"));
    }
    let unread_by_dbt = kinds.unread_by_dbt().filter(|_| reader.seed.is_some());
    if let Some((value, date)) = kinds.respelled {
        reader.note(format!("{}, which means {}.", column.has(&value), date.text()));
    } else if let Some(value) = unread_by_dbt {
        reader.note(format!("{}, so dbt takes the column for text.", column.has(&value)));
    }
    if let Some(value) = kinds.zoned.and(kinds.unzoned) {
        reader.remark(format!("{}, which has no time zone, and is taken to be UTC.", column.has(&value)));
    }
    let is_ready = kinds.respelled.is_none() && (reader.seed.is_some() || kinds.unusual.is_none());
    let output = match column_type {
        _ if unread_by_dbt.is_some() => Output::ForDbt,
        ColumnType::Date if !is_ready || kinds.timed.is_some() => Output::Day,
        _ if is_ready => Output::Unchanged,
        ColumnType::TimestampTz => Output::Sql,
        _ => Output::Utc,
    };
    Ok(Some((Reading::Date(DateReading { form, output }), column_type)))
}
