//! One column: what its name and its declared type say, and how its cells are to be read.

use chrono::NaiveTime;

use super::answers::{ColumnAnswers, DateOrder, DecimalMark};
use super::cells::{Look, are_figures, is_placeholder, words};
use super::column_type::ColumnType;
use super::date_column::{self, DateReading};
use super::grid::{Row, shortened};
use super::json::Written;
use super::number_column::{self, NumberReading};
use super::{Reader, Refusal, dates};
use crate::intake::kind::{Kind, is_one_of};

pub struct Column<'a> {
    rows: &'a [Row<'a>],
    index: usize,
    /// Its name in the file.
    pub key: String,
    /// Its name in the table.
    pub name: String,
    /// The type that the user chose or the project declares.
    pub wanted: Option<ColumnType>,
    pub answers: ColumnAnswers,
    pub role: Role,
    /// In a JSON file, how its values are written.
    pub json: Option<Written>,
}

/// What a column's name says that it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Ids, codes and versions, in which every character matters.
    Label,
    Amount,
    Count,
    Date,
    BirthDate,
    Unknown,
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub line: usize,
    pub text: &'a str,
}

pub enum Reading {
    Text,
    Boolean,
    Time,
    Number(NumberReading),
    Date(DateReading),
}

/// What a column's cells allow, before the rest of the file is known.
#[derive(Default)]
pub struct ColumnScan {
    pub marks: Vec<DecimalMark>,
    pub orders: Vec<DateOrder>,
    /// Whether any cell depends on the mark or the order.
    pub is_conclusive: bool,
    /// Whether any date is not written as 2024-01-31.
    pub has_respelled_dates: bool,
}

impl Role {
    fn of(name: &str) -> Self {
        const LABELS: &str = "id key code sku ean isbn gtin version ver release section chapter zip postcode phone tel \
            mobile number no nr ref reference ip";
        const AMOUNTS: &str = "price cost amount salary sales profit income paid spend budget pct percent usd eur gbp";
        let words = words(name);
        let has = |any: &str| words.iter().any(|word| is_one_of(word, any));
        // A `lap_time` or `sales_per_day` may well be 45000.
        let is_measure = has("per") || words.last().is_some_and(|last| last == "time");
        match Kind::of_name(&words.join("_")) {
            _ if words.last().is_some_and(|last| is_one_of(last, LABELS)) => Self::Label,
            _ if has("dob born birth birthday birthdate") => Self::BirthDate,
            Some(Kind::Date | Kind::Timestamp) if !is_measure => Self::Date,
            Some(Kind::Decimal) => Self::Amount,
            _ if has(AMOUNTS) => Self::Amount,
            Some(Kind::Integer) => Self::Count,
            _ => Self::Unknown,
        }
    }

    pub fn is_quantity(self) -> bool {
        matches!(self, Self::Amount | Self::Count)
    }

    pub fn is_date(self) -> bool {
        matches!(self, Self::Date | Self::BirthDate)
    }
}

impl<'a> Column<'a> {
    pub fn new(rows: &'a [Row<'a>], index: usize, key: &str, reader: &mut Reader) -> Result<Self, Refusal> {
        let answers = reader.answers.columns.get(key).cloned().unwrap_or_default();
        let (name, wanted) = reader.name_and_type(key)?;
        Ok(Self { rows, index, key: key.into(), role: Role::of(&name), name, wanted, answers, json: None })
    }

    fn all_values(&self) -> impl Iterator<Item = Value<'a>> + use<'a> {
        let index = self.index;
        self.rows.iter().filter_map(move |row| Some(Value { line: row.line, text: row.value(index)? }))
    }

    /// Without placeholders such as N/A.
    pub fn values(&self) -> impl Iterator<Item = Value<'a>> + use<'a> {
        self.all_values().filter(|value| !is_placeholder(value.text))
    }

    pub fn scan(&self) -> ColumnScan {
        let may_be = |test: fn(ColumnType) -> bool| self.wanted.is_none_or(test) && self.values().next().is_some();
        // Programs put amounts in strings, so that no reader takes them for floats.
        let is_string = self.json == Some(Written::Strings) && self.wanted.is_none() && !self.role.is_quantity();
        let mut scan = ColumnScan::default();
        if may_be(ColumnType::is_number) && !is_string {
            number_column::scan(self, &mut scan);
        }
        if may_be(ColumnType::is_date) && scan.marks.is_empty() {
            date_column::scan(self, &mut scan);
        }
        scan
    }

    /// `all` are the scans of the file's columns.
    pub fn read(
        &self,
        scan: &ColumnScan,
        all: &[ColumnScan],
        reader: &mut Reader,
    ) -> Result<(Reading, ColumnType), Refusal> {
        let read = if self.values().next().is_none() {
            let wanted = self.wanted.filter(|wanted| *wanted != ColumnType::Text);
            // Every type except text turns a placeholder into null.
            wanted.map(|wanted| (Reading::Boolean, wanted))
        } else if let Some(read) = date_column::read_digits(self, reader)? {
            Some(read)
        } else if !scan.orders.is_empty() {
            date_column::read(self, scan, all, reader)?
        } else if !scan.marks.is_empty() {
            number_column::read(self, scan, all, reader)?
        } else {
            self.read_rest(reader)?
        };
        let Some((reading, column_type)) = read else { return Ok((Reading::Text, ColumnType::Text)) };
        let is_read_by_dbt = |value: &Value| reader.seed.is_some() && value.text.eq_ignore_ascii_case("null");
        let mut placeholders = self.all_values().filter(|value| is_placeholder(value.text) && !is_read_by_dbt(value));
        if let Some(value) = placeholders.next().filter(|_| !matches!(reading, Reading::Text)) {
            reader.note(format!("{}, which means no value.", self.has(&value)));
        }
        Ok((reading, column_type))
    }

    /// For a column of neither numbers nor dates.
    fn read_rest(&self, reader: &mut Reader) -> Result<Option<(Reading, ColumnType)>, Refusal> {
        let first_that_fails = |test: &dyn Fn(&str) -> bool| self.values().find(|value| !test(value.text));
        let (reading, stray) = match self.wanted {
            Some(ColumnType::Text) => return Ok(None),
            Some(ColumnType::Boolean) => (Reading::Boolean, first_that_fails(&|text| boolean(text).is_some())),
            Some(ColumnType::Time) => (Reading::Time, first_that_fails(&|text| time(text).is_some())),
            Some(wanted) if wanted.is_number() => (Reading::Text, number_column::stray(self)),
            Some(wanted) if wanted.is_date() => (Reading::Text, date_column::stray(self)),
            Some(_) => (Reading::Text, None),
            None if first_that_fails(&|text| is_one_of(text, "true false")).is_none() => {
                return Ok(Some((Reading::Boolean, ColumnType::Boolean)));
            }
            // 10:15 may be a score or a duration.
            None if first_that_fails(&|text| text.len() > 5 && time(text).is_some()).is_none() => {
                return Ok(reader.seed.is_none().then_some((Reading::Time, ColumnType::Time)));
            }
            None => return self.explain_text(reader).map(|()| None),
        };
        match stray {
            Some(value) => Err(self.refusal(&value, "does not fit")),
            None => Ok(self.wanted.map(|wanted| (reading, wanted))),
        }
    }

    /// Reports the one cell that stops a column from being read as numbers or dates.
    fn explain_text(&self, reader: &mut Reader) -> Result<(), Refusal> {
        let first_values = || self.values().take(1000).map(|value| value.text);
        if self.json == Some(Written::Strings) || !(are_figures(first_values()) || self.role.is_quantity()) {
            if let Some(value) =
                self.rows.iter().find(|row| row.value(self.index).is_some_and(|v| Some(v) != row.cell(self.index)))
                && !reader.trims
            {
                reader.remark(format!(
                    "{} has text with spaces around it, as on line {}. They stay.",
                    self.name, value.line
                ));
            }
            return Ok(());
        }
        let has_dates = first_values().any(|text| Look::of(text) == Look::Date);
        let Some(value) = (if has_dates { date_column::stray(self) } else { number_column::stray(self) }) else {
            return Ok(());
        };
        // Codes such as 10115 and K1A share a column on purpose.
        if reader.seed.is_some()
            && self.role.is_quantity()
            && are_figures(first_values())
            && Look::of(value.text) == Look::Word
        {
            let problem = format!("has {} in {}, which makes the whole column text", shortened(value.text), self.name);
            let hint = "Correct the cell, or declare the column as text in `column_types`.";
            return Err(Refusal::at(value.line, &problem, hint));
        }
        self.stays_text(
            &value,
            if has_dates { "is not a date like the others" } else { "is no number like the others" },
            reader,
        );
        Ok(())
    }

    /// "price has $5 on line 3"
    pub fn has(&self, value: &Value) -> String {
        format!("{} has {} on line {}", self.name, shortened(value.text), value.line)
    }

    pub fn stays_text(&self, value: &Value, reason: &str, reader: &mut Reader) {
        reader.remark(format!("{}, which {reason}, so the column is text.", self.has(value)));
    }

    /// For a value that the column's wanted type cannot hold.
    pub fn refusal(&self, value: &Value, problem: &str) -> Refusal {
        let wanted = match self.wanted {
            Some(ColumnType::Number) | None => "NUMERIC".into(),
            Some(wanted) => wanted.to_string(),
        };
        let problem = format!("has {} in {}, which {problem} the type {wanted}", shortened(value.text), self.name);
        Refusal::at(value.line, &problem, "Correct the cell, or give the column another type.")
    }
}

impl Reading {
    /// The value as DuckDB and dbt read it, or `None` for null. It must be one that the reading was chosen for.
    pub fn clean<'a>(&self, value: &'a str) -> Option<std::borrow::Cow<'a, str>> {
        match self {
            Self::Text => Some(value.into()),
            Self::Boolean => Some(if boolean(value)? { "true" } else { "false" }.into()),
            Self::Time => Some(time(value)?.to_string().into()),
            Self::Number(reading) => Some(reading.read(value)?.digits),
            Self::Date(reading) => reading.clean(value),
        }
    }
}

fn boolean(text: &str) -> Option<bool> {
    let is_true = is_one_of(text, "true t yes y 1");
    (is_true || is_one_of(text, "false f no n 0")).then_some(is_true)
}

/// DuckDB's TIME holds microseconds.
fn time(text: &str) -> Option<NaiveTime> {
    let (time, rest) = dates::read_time(text)?;
    (rest.is_empty() && chrono::Timelike::nanosecond(&time).is_multiple_of(1000)).then_some(time)
}

/// The option that the file's other columns use, if all the columns that show one agree.
pub fn shown_elsewhere<T: Copy + PartialEq>(
    options: &[T],
    all: &[ColumnScan],
    allowed: fn(&ColumnScan) -> &[T],
) -> Option<T> {
    let is_shown = |option: &&T| all.iter().any(|scan| scan.is_conclusive && allowed(scan) == [**option]);
    let mut shown = options.iter().filter(is_shown);
    shown.next().copied().filter(|_| shown.next().is_none())
}
