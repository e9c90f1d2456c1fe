//! What one column's cells show about how they are to be read.

use super::cells::{CONVENTIONS, Convention, is_placeholder};
use super::layout::is_number;
use super::{Question, Tidied};
use crate::materialize::bare_number;

#[derive(Default)]
pub struct Column {
    pub name: String,
    pub values: usize,
    /// The conventions that read every cell.
    possible: Vec<Convention>,
    /// For each convention, the first cell that it would rewrite.
    rewritten: [Option<String>; 4],
    /// The first cell that reads two ways, and the byte at which its row starts.
    disputed: Option<(String, usize)>,
    placeholder: Option<String>,
    /// How many cells look like numbers or dates, or like amounts with a sign such as $.
    figures: usize,
    /// The first cell that is not digits and punctuation alone.
    stray: Option<String>,
    /// Which of a date alone, a time and a time with a fraction it has.
    time_forms: [bool; 3],
}

impl Column {
    pub fn new(name: &str, stays_as_it_is: bool) -> Self {
        let possible = if stays_as_it_is { Vec::new() } else { CONVENTIONS.into() };
        Self { name: name.into(), possible, ..Self::default() }
    }

    pub fn see(&mut self, cell: &str, start: usize) {
        /// Enough cells to tell a column of figures from one of words.
        const CELLS_COUNTED: usize = 1000;
        self.values += usize::from(!cell.is_empty());
        let is_settled = self.possible.is_empty() && self.values > CELLS_COUNTED && self.figures * 2 < CELLS_COUNTED;
        if cell.is_empty() || is_settled {
            return;
        }
        if is_placeholder(cell) {
            self.placeholder.get_or_insert_with(|| cell.into());
            return;
        }
        let is_plain = is_number(cell);
        self.figures += usize::from(is_plain || bare_number(cell).is_some());
        if !is_plain && cell.parse::<f64>().is_err() {
            self.stray.get_or_insert_with(|| cell.into());
        }
        if cell.bytes().all(|byte| byte.is_ascii_digit()) {
            self.possible.retain(|convention| !convention.is_of_dates());
            return;
        }
        let mut readings = Vec::new();
        self.possible.retain(|way| way.read(cell).map(|read| readings.push((*way, read))).is_some());
        if readings.windows(2).any(|pair| pair[0].1 != pair[1].1) {
            self.disputed.get_or_insert_with(|| (cell.into(), start));
        }
        for (convention, read) in readings {
            self.time_forms[usize::from(read.contains(':')) + usize::from(read.contains('.'))] = true;
            if read != cell {
                self.rewritten[convention as usize].get_or_insert_with(|| cell.into());
            }
        }
    }

    /// What the column leaves open is settled by an answer, else by the file's other columns.
    pub fn convention(
        &self,
        all: &[Self],
        chosen: &[Convention],
        is_european: bool,
    ) -> Result<Option<Convention>, Question> {
        let (&[first, second], Some((cell, start))) = (&self.possible[..], &self.disputed) else {
            // With all four left, it holds nothing but placeholders.
            return Ok(self.possible.first().copied().filter(|_| self.possible.len() < CONVENTIONS.len()));
        };
        let is_shown = |convention: &Convention| all.iter().any(|column| column.possible == [*convention]);
        let shown: Vec<_> = [first, second].into_iter().filter(is_shown).collect();
        // Only where semicolons separate the cells is 1.234 likely to be a thousand and more.
        let is_usual = !first.is_of_dates() && self.rewritten[first as usize].is_none() && !is_european;
        let answered = chosen.iter().copied().find(|choice| self.possible.contains(choice));
        let settled = answered.or(is_usual.then_some(first)).or((shown.len() == 1).then(|| shown[0]));
        settled.map(Some).ok_or_else(|| Question {
            column: self.name.clone(),
            line: *start,
            cell: cell.clone(),
            readings: [first, second].into_iter().filter_map(|way| Some((way, way.read(cell)?))).collect(),
        })
    }

    /// dbt takes these for times only in the spelling 2024-01-31T10:00:00.
    fn has_uneven_times(&self, convention: Convention) -> bool {
        convention.is_of_dates() && matches!(self.time_forms, [true, true, _] | [_, _, true])
    }

    pub fn clean(&self, cell: &str, convention: Convention, is_seed: bool) -> String {
        let is_clean = self.rewritten[convention as usize].is_none() && !is_placeholder(cell);
        let read = if is_clean { cell.into() } else { convention.read(cell).unwrap_or_default() };
        match read.split_once(' ') {
            _ if !is_seed || read.is_empty() || !self.has_uneven_times(convention) => read,
            Some((date, time)) => format!("{date}T{time}"),
            None => format!("{read}T00:00:00"),
        }
    }

    pub fn describe(&self, convention: Option<Convention>, is_seed: bool, tidied: &mut Tidied) {
        let name = &self.name;
        if name.is_empty() && self.values == 0 {
            return tidied.notes.push("it has a column with no name and no values".into());
        }
        let Some(convention) = convention else {
            let stray = self.stray.as_ref().filter(|_| self.figures * 2 > self.values);
            return tidied.remarks.extend(stray.map(|cell| format!("{name} may stay text, as it holds {cell}")));
        };
        let kind = if convention.is_of_dates() { "dates" } else { "numbers" };
        if let Some(cell) = &self.rewritten[convention as usize] {
            let read = convention.read(cell).unwrap_or_default();
            tidied.notes.push(format!("{name} has {kind} such as {cell}, for {read}"));
        } else if is_seed && self.has_uneven_times(convention) {
            tidied.notes.push(format!("{name} stays text, as its times have fractions or mix with plain dates"));
        }
        let placeholder = self.placeholder.as_ref().filter(|cell| !cell.eq_ignore_ascii_case("null"));
        tidied.notes.extend(placeholder.map(|cell| format!("{name} has {cell} among its {kind}, for no value")));
    }
}
