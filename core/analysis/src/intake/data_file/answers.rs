//! What the user can say about a file, and the questions that ask for it.

use std::collections::BTreeMap;

/// Answers and corrections. Whatever is left unset is judged from the file.
#[derive(Clone, Debug, Default)]
pub struct Answers {
    pub delimiter: Option<Delimiter>,
    /// The line that holds the column names, or 0 if none does.
    pub header_line: Option<usize>,
    /// Lines that are rows of data, whatever they look like.
    pub keep_lines: Vec<usize>,
    pub skip_lines: Vec<usize>,
    pub decimal_mark: Option<DecimalMark>,
    pub date_order: Option<DateOrder>,
    /// By the column's name in the file.
    pub columns: BTreeMap<String, ColumnAnswers>,
}

#[derive(Clone, Debug, Default)]
pub struct ColumnAnswers {
    /// Its name in the table.
    pub name: Option<String>,
    pub data_type: Option<String>,
    pub date_order: Option<DateOrder>,
    pub century: Option<Century>,
    pub percent: Option<Percent>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    Comma,
    Semicolon,
    Tab,
    Bar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    DayMonthYear,
    MonthDayYear,
    YearMonthDay,
}

/// The century of a two-digit year that would be in the future if it were in this century.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Century {
    Past,
    Future,
}

/// Whether 5% is 5 or 0.05.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Percent {
    Whole,
    Fraction,
}

#[derive(Clone, Debug)]
pub struct Question {
    pub text: String,
    pub line: usize,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub label: String,
    /// What the cell or line becomes with this choice.
    pub example: String,
    /// All the answers so far, with this one.
    pub answers: Answers,
}

impl Answers {
    pub(super) fn choice(&self, label: &str, example: impl Into<String>, change: impl FnOnce(&mut Self)) -> Choice {
        let mut answers = self.clone();
        change(&mut answers);
        Choice { label: label.into(), example: example.into(), answers }
    }

    pub(super) fn column_mut(&mut self, name: &str) -> &mut ColumnAnswers {
        self.columns.entry(name.into()).or_default()
    }
}

impl Delimiter {
    pub(super) const ALL: [Self; 4] = [Self::Comma, Self::Semicolon, Self::Tab, Self::Bar];

    pub(super) fn byte(self) -> u8 {
        match self {
            Self::Comma => b',',
            Self::Semicolon => b';',
            Self::Tab => b'\t',
            Self::Bar => b'|',
        }
    }
}
