//! A file's cells, held in one string so that a large file takes little more memory than its text.

use std::ops::Range;

use super::Refusal;

/// The span of a cell with no value. No text has such a part.
const NULL: Range<u32> = u32::MAX..u32::MAX;

#[derive(Default)]
pub struct Grid {
    text: String,
    cells: Vec<Range<u32>>,
    /// Each row's line in the file, and the index of its first cell.
    rows: Vec<(u32, u32)>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: usize,
    text: &'a str,
    cells: &'a [Range<u32>],
}

impl Grid {
    /// Every row of CSV text but for empty lines.
    pub fn of_csv(text: &str, delimiter: u8, max_rows: usize) -> Self {
        let mut reader = csv_reader(text, delimiter);
        let mut grid = Self::default();
        let mut record = csv::StringRecord::new();
        // Text in memory, with rows of any length, cannot fail to read.
        while grid.rows.len() < max_rows && reader.read_record(&mut record).unwrap_or(false) {
            // A record's position is before the line ends that lead up to it.
            let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
            let line_ends = text.as_bytes()[byte..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n'));
            grid.start_row(line + line_ends.filter(|byte| **byte == b'\n').count());
            for cell in &record {
                grid.push(Some(cell).filter(|cell| !cell.is_empty()));
            }
        }
        grid
    }

    pub fn start_row(&mut self, line: usize) {
        self.rows.push((line as u32, self.cells.len() as u32));
    }

    pub fn push(&mut self, cell: Option<&str>) {
        let start = self.text.len() as u32;
        self.text.push_str(cell.unwrap_or_default());
        self.cells.push(if cell.is_some() { start..self.text.len() as u32 } else { NULL });
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.iter().enumerate().map(|(index, &(line, start))| {
            let end = self.rows.get(index + 1).map_or(self.cells.len(), |next| next.1 as usize);
            Row { line: line as usize, text: &self.text, cells: &self.cells[start as usize..end] }
        })
    }
}

impl<'a> Row<'a> {
    /// How many cells it has, with or without a value.
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// The cell as it is written.
    pub fn cell(&self, index: usize) -> Option<&'a str> {
        let span = self.cells.get(index)?;
        self.text.get(span.start as usize..span.end as usize)
    }

    /// The cell without the spaces around it, unless nothing is left.
    pub fn value(&self, index: usize) -> Option<&'a str> {
        self.cell(index).map(str::trim).filter(|cell| !cell.is_empty())
    }

    /// Each value, with the index of its column.
    pub fn values(self) -> impl Iterator<Item = (usize, &'a str)> {
        (0..self.width()).filter_map(move |index| Some((index, self.value(index)?)))
    }

    pub fn is_empty(&self) -> bool {
        self.values().next().is_none()
    }

    /// Its values, short enough for a message.
    pub fn shown(&self) -> String {
        shortened(&dabble_base::text::join(self.values().map(|(_, value)| value).take(30), ", "))
    }
}

pub fn csv_reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).has_headers(false).from_reader(text.as_bytes())
}

pub fn shortened(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// Short rows under a long header are filled up with nulls, so a small file could make a huge table.
pub fn check_size(rows: usize, columns: usize) -> Result<(), Refusal> {
    const MAX_COLUMNS: usize = 5000;
    const MAX_CELLS: usize = 50_000_000;
    if columns <= MAX_COLUMNS && rows.saturating_mul(columns) <= MAX_CELLS {
        return Ok(());
    }
    let message = format!("This file has {rows} rows of {columns} columns");
    Err(Refusal::new(message, "A file may have at most 5,000 columns and 50,000,000 cells."))
}
