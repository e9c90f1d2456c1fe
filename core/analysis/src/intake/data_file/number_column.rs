//! A column whose cells all look like numbers. Decides its decimal mark, whether it really holds numbers, and its type.

use rustc_hash::FxHashMap;

use super::answers::{DecimalMark, Percent};
use super::column::{Column, ColumnScan, Reading, Role, Value, shown_elsewhere};
use super::column_type::{ColumnType, MAX_PRECISION};
use super::json::Written;
use super::numbers::{self, Likeness, Number};
use super::{Reader, Refusal};

const MARKS: [DecimalMark; 2] = [DecimalMark::Point, DecimalMark::Comma];

#[derive(Clone, Copy)]
pub struct NumberReading {
    mark: DecimalMark,
    percent: Percent,
}

impl NumberReading {
    pub fn read<'a>(&self, text: &'a str) -> Option<Number<'a>> {
        let number = numbers::read(text, self.mark)?;
        Some(if number.unit == "%" && self.percent == Percent::Fraction { number.hundredth() } else { number })
    }

    fn all<'a>(self, column: &Column<'a>) -> impl Iterator<Item = (Value<'a>, Number<'a>)> + use<'a> {
        column.values().filter_map(move |value| self.read(value.text).map(|number| (value, number)))
    }
}

fn first_unread<'a>(column: &Column<'a>, mark: DecimalMark) -> Option<Value<'a>> {
    column.values().find(|value| numbers::read(value.text, mark).is_none())
}

fn first_with_mark<'a>(column: &Column<'a>) -> Option<Value<'a>> {
    column.values().find(|value| value.text.contains(['.', ',', '．', '，']))
}

pub fn scan(column: &Column, scan: &mut ColumnScan) {
    let reads = |mark: &DecimalMark| first_unread(column, *mark).is_none();
    if column.json == Some(Written::Numbers) {
        scan.marks.extend(Some(DecimalMark::Point).filter(reads));
        return;
    }
    scan.marks = MARKS.into_iter().filter(reads).collect();
    // A version such as 1.5 says nothing of how the file writes its numbers.
    scan.is_conclusive = scan.marks.len() == 1 && column.role != Role::Label;
}

/// The first value that is not a number, with the decimal mark that can read the most values.
pub fn stray<'a>(column: &Column<'a>) -> Option<Value<'a>> {
    let [point, comma] = MARKS.map(|mark| first_unread(column, mark));
    [point?, comma?].into_iter().max_by_key(|value| value.line)
}

/// `None` if the column is better kept as text.
pub fn read(
    column: &Column,
    scan: &ColumnScan,
    all: &[ColumnScan],
    reader: &mut Reader,
) -> Result<Option<(Reading, ColumnType)>, Refusal> {
    let mut reading = NumberReading { mark: scan.marks[0], percent: column.answers.percent.unwrap_or(Percent::Whole) };
    let mut digits = Digits::of(reading.all(column));
    if let Some((value, reason)) = digits.reason_for_text(column, reading) {
        if column.wanted.is_some() {
            return Err(column.refusal(&value, &format!("{reason}, and so does not fit")));
        }
        column.stays_text(&value, reason, reader);
        return Ok(None);
    }
    if scan.marks.len() > 1
        && let Some(value) = first_with_mark(column)
    {
        reading.mark = choose_mark(column, &value, all, reader);
        digits = Digits::of(reading.all(column));
    }
    if let Some((value, number)) = digits.respelled.as_ref() {
        // With `fast: false`, dbt itself reads $1,200.
        let bare = || dabble_engine::materialize::bare_number(value.text);
        if reader.seed.is_some_and(|seed| !seed.is_copied) && bare().is_some_and(|bare| bare == number.digits) {
            return Ok(None);
        }
        reader.note(format!("{}, which means {}.", column.has(value), number.digits));
    }
    if let Some((value, number)) =
        digits.unit.as_ref().filter(|(_, n)| n.unit == "%" && column.answers.percent.is_none())
    {
        ask_percent(column, value, number, reader);
    }
    let column_type = match column.wanted {
        None | Some(ColumnType::Number) => digits.exact_type(column, reading),
        Some(wanted) => match reading.all(column).find(|(_, number)| !fits(number, wanted)) {
            Some((value, _)) => return Err(column.refusal(&value, "would lose digits in")),
            None => Some(wanted),
        },
    };
    if column_type.is_none()
        && let Some((value, _)) = reading.all(column).max_by_key(|(_, number)| number.digits.len())
    {
        if column.wanted.is_some() {
            return Err(column.refusal(&value, "would lose digits in"));
        }
        column.stays_text(&value, "has too many digits for a number", reader);
    }
    Ok(column_type.map(|column_type| (Reading::Number(reading), column_type)))
}

/// For a column such as 1.234, which both marks read.
fn choose_mark(column: &Column, value: &Value, all: &[ColumnScan], reader: &mut Reader) -> DecimalMark {
    let settled = reader.answers.decimal_mark.or_else(|| shown_elsewhere(&MARKS, all, |scan| &scan.marks));
    if let Some(mark) = settled {
        return mark;
    }
    // Where the decimal mark is a comma, programs put something else between the cells.
    let has_commas = all.iter().any(|scan| scan.is_conclusive && scan.marks == [DecimalMark::Comma]);
    let is_plain = || column.values().all(|value| value.text.parse::<f64>().is_ok());
    if reader.found_delimiter == reader.delimiter() && !has_commas && is_plain() {
        return DecimalMark::Point;
    }
    let choice = |(mark, label): (DecimalMark, &str)| {
        let number = numbers::read(value.text, mark)?;
        Some(reader.answers.choice(label, number.digits, |answers| answers.decimal_mark = Some(mark)))
    };
    let choices = MARKS.into_iter().zip(["Decimal point", "Decimal comma"]).filter_map(choice).collect();
    reader.ask(value.line, format!("{}. Which number is that?", column.has(value)), choices);
    DecimalMark::Point
}

fn ask_percent(column: &Column, value: &Value, number: &Number, reader: &mut Reader) {
    let choice = |label: &str, number: Number, percent: Percent| {
        reader.answers.choice(label, number.digits, |answers| answers.column_mut(&column.key).percent = Some(percent))
    };
    let choices = vec![
        choice("Out of 100", number.clone(), Percent::Whole),
        choice("A fraction", number.clone().hundredth(), Percent::Fraction),
    ];
    reader.ask(value.line, format!("{}. Which number is that?", column.has(value)), choices);
}

fn fits(number: &Number, wanted: ColumnType) -> bool {
    let scale = number.fraction().trim_end_matches('0').len();
    match wanted {
        ColumnType::Integer(bits) => {
            let largest = i128::MAX >> (128 - bits);
            number.shortest().parse::<i128>().is_ok_and(|whole| (-largest - 1..=largest).contains(&whole))
        }
        ColumnType::Decimal { precision, scale: room } => {
            scale <= room && number.whole().trim_start_matches('0').len() <= precision - room
        }
        _ => true,
    }
}

type Example<'a> = Option<(Value<'a>, Number<'a>)>;

/// What one pass over a column's numbers shows. Each example is the first of its kind.
#[derive(Default)]
struct Digits<'a> {
    whole: usize,
    scale: usize,
    /// Whether the numbers differ in how many digits follow the point.
    is_uneven: bool,
    exceeds_bigint: bool,
    respelled: Example<'a>,
    unit: Example<'a>,
    other_unit: Example<'a>,
    zero_padded: Example<'a>,
    code: Example<'a>,
    telephone: Example<'a>,
    ends_in_zero: bool,
}

impl<'a> Digits<'a> {
    fn of(numbers: impl Iterator<Item = (Value<'a>, Number<'a>)>) -> Self {
        let mut digits = Self::default();
        for (index, (value, number)) in numbers.enumerate() {
            let whole = number.whole();
            let fraction = number.fraction();
            digits.is_uneven |= index > 0 && fraction.len() != digits.scale;
            digits.whole = digits.whole.max(whole.len());
            digits.scale = digits.scale.max(fraction.len());
            digits.ends_in_zero |= fraction.len() > 1 && fraction.ends_with('0');
            digits.exceeds_bigint |= whole.len() > 18 && number.digits.parse::<i64>().is_err();
            let keep = |example: &mut Example<'a>, applies: bool| {
                if applies && example.is_none() {
                    *example = Some((value, number.clone()));
                }
            };
            let has_unit = !number.unit.is_empty();
            keep(&mut digits.respelled, !number.is_plain);
            keep(&mut digits.unit, has_unit);
            keep(
                &mut digits.other_unit,
                has_unit && digits.unit.as_ref().is_some_and(|(_, first)| first.unit != number.unit),
            );
            keep(&mut digits.zero_padded, number.likeness == Some(Likeness::ZeroPadded));
            keep(&mut digits.code, number.likeness == Some(Likeness::Code));
            keep(&mut digits.telephone, number.likeness == Some(Likeness::Telephone));
        }
        digits
    }

    /// A value that would not be the same as a number, and why.
    fn reason_for_text(&self, column: &Column<'a>, reading: NumberReading) -> Option<(Value<'a>, &'static str)> {
        let value = |example: &Example<'a>| example.as_ref().map(|(value, _)| *value);
        if let Some(value) = value(&self.other_unit) {
            return Some((value, "has another unit than the values above it"));
        }
        if column.wanted.is_some() {
            return None;
        }
        if let Some(value) = value(&self.zero_padded) {
            return Some((value, "would lose its leading zero as a number"));
        }
        if column.role == Role::Label {
            let changes = |(value, number): &(Value, Number)| {
                value.text != number.digits || number.fraction().len() != self.scale
            };
            return reading
                .all(column)
                .find(changes)
                .map(|(value, _)| (value, "would be written differently as a number"));
        }
        if column.role.is_quantity() {
            return None;
        }
        let code = value(&self.code).filter(|_| column.json != Some(Written::Numbers));
        if let Some(value) = code.or(value(&self.telephone).filter(|_| self.scale == 0)) {
            return Some((value, "may be a code and not a number"));
        }
        if !(self.is_uneven && self.ends_in_zero) {
            return None;
        }
        // 1.10 beside 1.1
        let mut scales = FxHashMap::default();
        let mut fractional = reading.all(column).filter(|(_, number)| !number.fraction().is_empty());
        let twin = fractional.find(|(_, number)| {
            let scale = number.fraction().len();
            *scales.entry(number.shortest().to_owned()).or_insert(scale) != scale
        });
        twin.map(|(value, _)| (value, "as a number would equal another value that is written differently"))
    }

    /// The type that holds every digit.
    fn exact_type(&self, column: &Column, reading: NumberReading) -> Option<ColumnType> {
        /// Longer fractions come from a program's floats, and a product of such decimals would overflow.
        const LONGEST_USUAL_SCALE: usize = 9;
        let is_double = || reading.all(column).all(|(_, number)| number.survives_double());
        let precision = self.whole + self.scale;
        if self.scale == 0 && !self.exceeds_bigint {
            Some(ColumnType::Integer(64))
        } else if self.scale == 0
            && self.respelled.is_none()
            && column.wanted.is_none()
            && !column.role.is_quantity()
            && column.values().all(|value| numbers::is_digits(value.text))
        {
            // Nobody adds up ids of 20 digits.
            None
        } else if precision > MAX_PRECISION {
            is_double().then_some(ColumnType::Double)
        } else if self.scale > LONGEST_USUAL_SCALE
            && column.role != Role::Amount
            && column.wanted.is_none()
            && is_double()
        {
            Some(ColumnType::Double)
        } else {
            Some(ColumnType::Decimal { precision: if precision > 18 { MAX_PRECISION } else { 18 }, scale: self.scale })
        }
    }
}
