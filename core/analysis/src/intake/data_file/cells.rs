//! What a single cell looks like, before its column has been read.

use super::answers::{DateOrder, DecimalMark};
use super::{dates, numbers};
use crate::intake::kind::is_one_of;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Word,
    /// A number from 1900 to 2099, which may name a column.
    Year,
    Number,
    Date,
    /// Stands for no value.
    Placeholder,
}

impl Look {
    pub fn of(value: &str) -> Self {
        let orders = [DateOrder::DayMonthYear, DateOrder::MonthDayYear, DateOrder::YearMonthDay];
        if is_placeholder(value) {
            Self::Placeholder
        } else if value.len() == 4 && value.parse().is_ok_and(|year: u32| (1900..2100).contains(&year)) {
            Self::Year
        } else if [DecimalMark::Point, DecimalMark::Comma].iter().any(|mark| numbers::read(value, *mark).is_some()) {
            Self::Number
        } else if orders.iter().any(|order| dates::read(value, *order, 2099).is_some()) {
            Self::Date
        } else {
            Self::Word
        }
    }

    pub fn is_figure(self) -> bool {
        matches!(self, Self::Year | Self::Number | Self::Date)
    }
}

/// Whether most of these values are numbers or dates.
pub fn are_figures<'a>(values: impl Iterator<Item = &'a str>) -> bool {
    let looks: Vec<_> = values.map(Look::of).filter(|look| *look != Look::Placeholder).collect();
    looks.iter().filter(|look| look.is_figure()).count() * 2 > looks.len()
}

/// What stands for no value among numbers or dates, a spreadsheet's errors included.
pub fn is_placeholder(value: &str) -> bool {
    const PLACEHOLDERS: &str = "null n/a na nan nat - -- – — \\n none #n/a #div/0! #value! #ref! #name? #num! #null!";
    !value.ends_with(|c: char| c.is_ascii_digit()) && value.len() < 8 && is_one_of(value, PLACEHOLDERS)
}

/// Such as `$`, `(kg)`, `EUR` or `km/h`.
pub fn is_unit(value: &str) -> bool {
    const UNITS: &str = "mm cm m km mi ft in mg g kg t lb oz ml l ms s sec min h hours days years kw kwh mph pcs units \
        °c °f usd eur gbp jpy chf cad aud cny inr";
    let is_known = |part: &str| is_one_of(part, UNITS) || !part.contains(char::is_alphanumeric);
    (value.starts_with(['(', '[']) && !value.contains(|c: char| c.is_ascii_digit())) || value.split('/').all(is_known)
}

/// Its words in lower case. `unitPrice` has two.
pub fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in text.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
