//! A CSV file as someone saved it, rewritten as the clean file that they meant. What cannot be told is asked.

mod cells;
mod column;
mod layout;
mod seed;

use csv::StringRecord;
use dabble_base::diagnostic::{Code, Diagnostic, Location, Result};
use dabble_base::files::{File, line_number};
use dabble_base::json::Json;

pub use self::cells::Convention;
use self::cells::{is_placeholder, is_unit};
use self::column::Column;
use self::layout::{Layout, filled, is_number, rows};
pub use self::seed::{misread_seed, tidy_seed};
use crate::explain::count;

/// The answers given so far.
#[derive(Default)]
pub struct Choices(pub Vec<Convention>);

pub struct Rules<'a> {
    chosen: &'a [Convention],
    /// The delimiter that the reader expects, and that the result has.
    delimiter: u8,
    /// A seed's `column_types`.
    types: &'a Json,
    max_rows: usize,
    is_seed: bool,
    /// A seed that DuckDB reads from its file, as it does without `fast: false`.
    is_copied: bool,
}

pub struct Tidied {
    /// Empty while there is a question.
    pub text: String,
    /// What was untidy, each as a clause.
    pub notes: Vec<String>,
    /// What stays as it is, but may surprise.
    pub remarks: Vec<String>,
    pub question: Option<Question>,
}

pub struct Question {
    pub column: String,
    pub line: usize,
    pub cell: String,
    /// Each convention, with what the cell means under it.
    pub readings: Vec<(Convention, String)>,
}

impl<'a> Rules<'a> {
    pub fn raw(choices: &'a Choices) -> Self {
        Self {
            chosen: &choices.0,
            delimiter: b',',
            types: &Json::Null,
            max_rows: usize::MAX,
            is_seed: false,
            is_copied: false,
        }
    }
}

struct Table<'a> {
    file: &'a File,
    text: &'a str,
    layout: Layout,
    header: StringRecord,
    /// A row of units between the header and the data.
    units: Option<StringRecord>,
}

pub fn tidy(file: &File, rules: &Rules) -> Result<Tidied> {
    let table = Table::find(file, rules.delimiter)?;
    let column = |name: &str| Column::new(name.trim(), rules.types[name.trim()].as_str());
    let mut columns: Vec<_> = table.header.iter().map(column).collect();
    let mut empty_rows = 0;
    let mut body = table.body().take(rules.max_rows).peekable();
    while let Some(row) = body.next() {
        if filled(&row) == 0 {
            empty_rows += 1;
            continue;
        }
        table.check(&row, body.peek().is_none_or(|next| filled(next) == 0))?;
        columns.iter_mut().zip(&row).for_each(|(column, cell)| column.see(cell.trim(), start_of(&row)));
    }

    let mut tidied = Tidied { text: String::new(), notes: table.notes(rules), remarks: Vec::new(), question: None };
    tidied.notes.extend((empty_rows > 0).then(|| format!("it has {}", count(empty_rows, "empty row"))));
    if let Some(name) = table.header.iter().find(|name| is_number(name)) {
        tidied.remarks.push(format!("the first row gives the columns' names, {name} among them"));
    }
    let is_european = table.layout.delimiter == b';' && rules.delimiter != b';';
    let mut conventions = Vec::new();
    for column in &columns {
        let convention = column.convention(&columns, rules, is_european);
        let stays_as_it_is = rules.is_seed && matches!(convention, Ok(None));
        if stays_as_it_is && let Some(((cell, start), effect, hint)) = column.spoiler(rules.is_copied) {
            return Err(table.refusal(*start, 1, &format!("has {cell} in {}, which {effect}", column.name), hint));
        }
        let convention = convention.unwrap_or_else(|question| {
            tidied.question.get_or_insert(Question { line: table.line_at(question.line), ..question });
            None
        });
        column.describe(convention, rules.is_seed, &mut tidied);
        conventions.push(convention);
    }
    if tidied.question.is_none() {
        tidied.text = table.rewrite(&columns, &conventions, rules);
    }
    Ok(tidied)
}

fn start_of(row: &StringRecord) -> usize {
    row.position().map_or(0, |position| position.byte() as usize)
}

impl<'a> Table<'a> {
    fn find(file: &'a File, expected: u8) -> Result<Self> {
        let text: &str = file.text()?;
        let unreadable = |message: &str| Diagnostic::error(Code::BadDataFile, message).at(&file.start());
        if let Some(zero) = memchr::memchr(0, text.as_bytes()) {
            let message =
                format!("This file is not UTF-8 text, or is damaged: line {} has a zero byte", line_number(text, zero));
            return Err(unreadable(&message).hint("Save it again as CSV UTF-8."));
        }
        let layout = layout::find(text, expected);
        let header = rows(text, layout.delimiter).filter(|row| filled(row) > 0).nth(layout.titles);
        let table =
            Self { file, text, layout, header: header.ok_or_else(|| unreadable("This file is empty"))?, units: None };
        Ok(Self { units: table.find_units(), ..table })
    }

    /// The first row, if it holds nothing but units, each above a column of figures.
    fn find_units(&self) -> Option<StringRecord> {
        const ROWS_BELOW: usize = 20;
        let mut rows = self.body().filter(|row| filled(row) > 0);
        let (first, below) = (rows.next()?, rows.take(ROWS_BELOW).collect::<Vec<_>>());
        let is_above_figures = |index: usize| {
            let mut column = Column::new("", None);
            below.iter().filter_map(|row| row.get(index)).for_each(|cell| column.see(cell.trim(), 0));
            column.has_only_figures()
        };
        let mut cells = first
            .iter()
            .map(str::trim)
            .enumerate()
            .filter(|(_, cell)| !cell.is_empty() && !is_placeholder(cell))
            .peekable();
        let is_units = cells.peek().is_some() && cells.all(|(index, cell)| is_unit(cell) && is_above_figures(index));
        is_units.then(|| first.clone())
    }

    fn body(&self) -> impl Iterator<Item = StringRecord> {
        let last_above = start_of(self.units.as_ref().unwrap_or(&self.header));
        rows(self.text, self.layout.delimiter).skip_while(move |row| start_of(row) <= last_above)
    }

    /// A row's position takes in the line ends before it.
    fn first_byte(&self, start: usize) -> usize {
        let rest = &self.text[self.text.floor_char_boundary(start)..];
        self.text.len() - rest.trim_start_matches(['\r', '\n', '\u{feff}']).len()
    }

    fn line_at(&self, start: usize) -> usize {
        line_number(self.text, self.first_byte(start))
    }

    fn has_padded_names(&self) -> bool {
        self.header.iter().any(|name| name != name.trim())
    }

    fn check(&self, row: &StringRecord, may_be_last: bool) -> Result<()> {
        let (width, first) = (self.header.len(), row[0].trim().trim_end_matches(':').to_lowercase());
        let is_total = ["total", "totals", "grand total"].contains(&first.as_str()) && row.iter().any(is_number);
        let (problem, hint) = if row.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
            (
                format!("has {} cells, but the header has {width}", row.len()),
                "Put double quotes around a cell that holds the delimiter.",
            )
        } else if row.len() == 1 && width > 2 {
            (format!("has one cell, but the header has {width}"), "If it is a note and not a row, delete it.")
        } else if is_total && may_be_last {
            ("looks like a total of the rows above it".into(), "Delete it, or it would count as one more row.")
        } else {
            return Ok(());
        };
        Err(self.refusal(start_of(row), row[0].len(), &problem, hint))
    }

    /// Points at the first `length` bytes of the row at `start`.
    fn refusal(&self, start: usize, length: usize, problem: &str, hint: &str) -> Diagnostic {
        let start = self.first_byte(start);
        let at = Location { file: self.file.path.clone(), range: start..self.text.ceil_char_boundary(start + length) };
        Diagnostic::error(Code::BadDataFile, format!("Line {} {problem}", self.line_at(start))).at(&at).hint(hint)
    }

    fn notes(&self, rules: &Rules) -> Vec<String> {
        let header_line = self.line_at(start_of(&self.header));
        let separator = match self.layout.delimiter {
            b',' => "commas",
            b';' => "semicolons",
            b'\t' => "tabs",
            _ => "bars",
        };
        let notes = [
            (self.layout.delimiter != rules.delimiter).then(|| format!("its cells are separated by {separator}")),
            (header_line > 1).then(|| format!("its header is on line {header_line}")),
            self.units.as_ref().map(|row| format!("line {} holds units and no data", self.line_at(start_of(row)))),
            layout::mixes_line_ends(self.text).then(|| "its lines end in different ways".into()),
            self.has_padded_names().then(|| "its names have spaces around them".into()),
        ];
        notes.into_iter().flatten().collect()
    }

    fn rewrite(&self, columns: &[Column], conventions: &[Option<Convention>], rules: &Rules) -> String {
        let mut writer = csv::WriterBuilder::new().delimiter(rules.delimiter).from_writer(Vec::new());
        // A spreadsheet saves columns that only ever held formatting.
        let kept = || (0..columns.len()).filter(|index| !columns[*index].name.is_empty() || columns[*index].values > 0);
        let trims = self.has_padded_names();
        let clean = |index: usize, cell: &str| match conventions[index] {
            Some(convention) => columns[index].clean(cell.trim(), convention, rules.is_seed),
            None => if trims { cell.trim() } else { cell }.to_owned(),
        };
        let names = kept().map(|index| columns[index].name.clone()).collect::<Vec<_>>();
        let body = self.body().take(rules.max_rows).filter(|row| filled(row) > 0);
        let body = body.map(|row| kept().map(|index| clean(index, row.get(index).unwrap_or_default())).collect());
        // Writing rows of one length to memory cannot fail.
        std::iter::once(names).chain(body).for_each(|row| drop(writer.write_record(row)));
        writer.into_inner().ok().and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default()
    }
}
