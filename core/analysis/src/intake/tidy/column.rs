//! What one column's cells show about how they are to be read.

use dabble_engine::materialize::bare_number;

use super::cells::Convention::{self, DateSerial, PlainNumber};
use super::cells::{CONVENTIONS, is_placeholder};
use super::layout::is_number;
use super::{Question, Rules, Tidied};
use crate::intake::kind::Kind;

/// A cell, and the byte at which its row starts.
pub type Sighting = (String, usize);

#[derive(Default)]
pub struct Column {
    pub name: String,
    pub values: usize,
    is_declared: bool,
    /// The conventions that read every cell.
    possible: Vec<Convention>,
    /// For each convention, the first cell that it would rewrite.
    rewritten: [Option<String>; CONVENTIONS.len()],
    /// The first cell that reads two ways.
    disputed: Option<Sighting>,
    /// It is named or declared as a date, and no cell has ruled out date serials.
    may_be_serials: bool,
    first_serial: Option<Sighting>,
    has_serial_times: bool,
    placeholder: Option<String>,
    /// How many cells look like numbers or dates, or like amounts with a sign such as $.
    figures: usize,
    /// The first cell that does not.
    stray: Option<Sighting>,
    /// The first amount with a currency or per cent sign.
    signed: Option<Sighting>,
    /// Which of a date alone, a time and a time with a fraction it has.
    time_forms: [bool; 3],
}

impl Column {
    pub fn new(name: &str, declared_type: Option<&str>) -> Self {
        let declared = declared_type.and_then(Kind::of_type);
        // DuckDB itself reads the dates of a column with a declared type, and whoever declares text means it.
        let stays_as_it_is = matches!(declared, Some(Kind::Text | Kind::Date | Kind::Timestamp));
        // A `lap_time` or `sales_per_day` may well be 45000.
        let is_a_measure = ["time", "day"].iter().any(|ending| name.to_lowercase().ends_with(ending));
        let kind = if declared_type.is_some() { declared } else { Kind::of_name(name).filter(|_| !is_a_measure) };
        Self {
            name: name.into(),
            is_declared: declared_type.is_some(),
            possible: if stays_as_it_is { Vec::new() } else { CONVENTIONS.into() },
            may_be_serials: matches!(kind, Some(Kind::Date | Kind::Timestamp)),
            ..Self::default()
        }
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
        let sighting = || (cell.to_owned(), start);
        if self.may_be_serials {
            let read = DateSerial.read(cell);
            self.may_be_serials = read.is_some();
            self.has_serial_times |= read.is_some_and(|read| read.contains(':'));
            self.first_serial.get_or_insert_with(sighting);
        }
        if cell.bytes().all(|byte| byte.is_ascii_digit()) {
            self.figures += 1;
            self.possible.retain(|convention| !convention.is_of_dates());
            return;
        }
        // dbt takes `inf` for a number, and DuckDB's sniffer does not.
        let is_amount = || bare_number(cell).is_some_and(|number| !number.contains(['i', 'I']));
        if cell.contains(|c: char| "$%".contains(c) || !c.is_ascii()) && is_amount() {
            self.signed.get_or_insert_with(sighting);
        }
        if is_number(cell) || is_amount() {
            self.figures += 1;
        } else {
            self.stray.get_or_insert_with(sighting);
        }
        let mut readings = Vec::new();
        self.possible.retain(|way| way.read(cell).map(|read| readings.push((*way, read))).is_some());
        if readings.windows(2).any(|pair| pair[0].1 != pair[1].1) {
            self.disputed.get_or_insert_with(sighting);
        }
        for (convention, read) in readings {
            self.time_forms[usize::from(read.contains(':')) + usize::from(read.contains('.'))] = true;
            if read != cell {
                self.rewritten[convention as usize].get_or_insert_with(|| cell.into());
            }
        }
    }

    /// Whether it has values, and all are numbers or dates.
    pub fn has_only_figures(&self) -> bool {
        self.figures > 0 && self.stray.is_none()
    }

    /// What the column leaves open is settled by an answer, else by the file's other columns.
    pub fn convention(&self, all: &[Self], rules: &Rules, is_european: bool) -> Result<Option<Convention>, Question> {
        let chosen = rules.chosen;
        if let Some(serial) = self.serial().filter(|_| !chosen.contains(&PlainNumber)) {
            // A seed's fix is only an offer, so it needs no question.
            let is_meant = rules.is_seed || chosen.contains(&DateSerial);
            return if is_meant { Ok(Some(DateSerial)) } else { Err(self.question(serial, [DateSerial, PlainNumber])) };
        }
        let (&[first, second], Some(disputed)) = (&self.possible[..], &self.disputed) else {
            // With all four left, it holds nothing but placeholders.
            return Ok(self.possible.first().copied().filter(|_| self.possible.len() < CONVENTIONS.len()));
        };
        let is_shown = |convention: &Convention| all.iter().any(|column| column.possible == [*convention]);
        let shown: Vec<_> = [first, second].into_iter().filter(is_shown).collect();
        // Only where semicolons separate the cells is 1.234 likely to be a thousand and more.
        let is_usual = !first.is_of_dates() && self.rewritten[first as usize].is_none() && !is_european;
        let answered = chosen.iter().copied().find(|choice| self.possible.contains(choice));
        let settled = answered.or(is_usual.then_some(first)).or((shown.len() == 1).then(|| shown[0]));
        settled.map(Some).ok_or_else(|| self.question(disputed, [first, second]))
    }

    fn serial(&self) -> Option<&Sighting> {
        self.first_serial.as_ref().filter(|_| self.may_be_serials)
    }

    /// Its `line` is still a byte.
    fn question(&self, (cell, start): &Sighting, ways: [Convention; 2]) -> Question {
        let readings = ways.into_iter().filter_map(|way| Some((way, way.read(cell)?))).collect();
        Question { column: self.name.clone(), line: *start, cell: cell.clone(), readings }
    }

    /// The first cell that `convention` changes.
    fn first_rewritten(&self, convention: Convention) -> Option<&String> {
        match convention {
            DateSerial => self.serial().map(|(cell, _)| cell),
            _ => self.rewritten[convention as usize].as_ref(),
        }
    }

    /// dbt takes these for times only in the spelling 2024-01-31T10:00:00.
    fn has_uneven_times(&self, convention: Convention) -> bool {
        convention.is_of_dates() && matches!(self.time_forms, [true, true, _] | [_, _, true])
    }

    pub fn clean(&self, cell: &str, convention: Convention, is_seed: bool) -> String {
        let is_clean = self.first_rewritten(convention).is_none() && !is_placeholder(cell);
        let read = if is_clean { cell.into() } else { convention.read(cell).unwrap_or_default() };
        match read.split_once(' ') {
            None if convention == DateSerial && self.has_serial_times && !read.is_empty() => format!("{read} 00:00:00"),
            _ if !is_seed || read.is_empty() || !self.has_uneven_times(convention) => read,
            Some((date, time)) => format!("{date}T{time}"),
            None => format!("{read}T00:00:00"),
        }
    }

    /// A cell of a seed that only its owner can mend, with what it does and a hint. For a column with no convention.
    pub fn spoiler(&self, is_copied: bool) -> Option<(&Sighting, &'static str, &'static str)> {
        match (&self.stray, &self.signed) {
            _ if self.is_declared => None,
            (Some(stray), _) => {
                // Codes such as 10115 and K1A share a column on purpose.
                let is_quantity = matches!(Kind::of_name(&self.name), Some(Kind::Decimal | Kind::Integer));
                let hint = "Correct the cell, or declare the column as text in `column_types`.";
                let is_odd = self.figures * 5 >= self.values * 4 && bare_number(&stray.0).is_none();
                (is_quantity && is_odd).then_some((stray, "makes the whole column text", hint))
            }
            (None, Some(signed)) => {
                let hint = "Take the signs out, set `fast: false`, or declare the column as text in `column_types`.";
                is_copied.then_some((signed, "dbt takes for a number and DuckDB cannot load as one", hint))
            }
            (None, None) => None,
        }
    }

    pub fn describe(&self, convention: Option<Convention>, is_seed: bool, tidied: &mut Tidied) {
        let name = &self.name;
        if name.is_empty() && self.values == 0 {
            return tidied.notes.push("it has a column with no name and no values".into());
        }
        let Some(convention) = convention else {
            let stray = self.stray.as_ref().or(self.signed.as_ref()).filter(|_| self.figures * 2 > self.values);
            return tidied.remarks.extend(stray.map(|(cell, _)| format!("{name} may stay text, as it holds {cell}")));
        };
        let kind = match convention {
            DateSerial => "spreadsheet dates",
            _ if convention.is_of_dates() => "dates",
            _ => "numbers",
        };
        if let Some(cell) = self.first_rewritten(convention) {
            let read = convention.read(cell).unwrap_or_default();
            tidied.notes.push(format!("{name} has {kind} such as {cell}, for {read}"));
        } else if is_seed && self.has_uneven_times(convention) {
            tidied.notes.push(format!("{name} stays text, as its times have fractions or mix with plain dates"));
        }
        let placeholder = self.placeholder.as_ref().filter(|cell| !cell.eq_ignore_ascii_case("null"));
        tidied.notes.extend(placeholder.map(|cell| format!("{name} has {cell} among its {kind}, for no value")));
    }
}
