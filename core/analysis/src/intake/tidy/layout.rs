//! Where the table is in a CSV file: its delimiter, and the row of its names.

use csv::StringRecord;

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
const ROWS_LOOKED_AT: usize = 200;

#[derive(Clone, Copy)]
pub struct Layout {
    pub delimiter: u8,
    /// How many rows with text in them stand above the header.
    pub titles: usize,
}

pub fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    // Text in memory, with rows of any length, cannot fail to read.
    reader.delimiter(delimiter).flexible(true).has_headers(false).from_reader(text.as_bytes()).into_records().flatten()
}

pub fn filled(row: &StringRecord) -> usize {
    row.iter().filter(|cell| !cell.trim().is_empty()).count()
}

pub fn is_number(cell: &str) -> bool {
    cell.trim().starts_with(|c: char| c.is_ascii_digit() || c == '-') && !cell.contains(char::is_alphabetic)
}

/// Inside quotes a cell may break its lines as it likes.
pub fn mixes_line_ends(text: &str) -> bool {
    let (bytes, mut is_quoted, mut seen) = (text.as_bytes(), false, [false; 2]);
    memchr::memchr(b'\r', bytes).is_some()
        && memchr::memchr2_iter(b'"', b'\n', bytes).any(|at| {
            is_quoted ^= bytes[at] == b'"';
            seen[usize::from(bytes[..at].last() == Some(&b'\r'))] |= bytes[at] == b'\n' && !is_quoted;
            seen == [true; 2]
        })
}

/// The delimiter that gives most rows the same number of cells. `expected` wins a tie.
pub fn find(text: &str, expected: u8) -> Layout {
    let candidates = DELIMITERS.into_iter().chain([expected]).filter_map(|delimiter| fit(text, delimiter, expected));
    let best = candidates.max_by_key(|(score, layout)| (*score, layout.delimiter == expected));
    best.map_or(Layout { delimiter: expected, titles: 0 }, |(_, layout)| layout)
}

fn fit(text: &str, delimiter: u8, expected: u8) -> Option<((usize, usize), Layout)> {
    let rows: Vec<_> = rows(text, delimiter).filter(|row| filled(row) > 0).take(ROWS_LOOKED_AT).collect();
    let rows_of = |width: usize| rows.iter().filter(|row| row.len() == width).count();
    let width =
        rows.iter().map(StringRecord::len).filter(|width| *width > 1).max_by_key(|width| (rows_of(*width), *width))?;
    let widest = rows.iter().map(filled).max()?;
    let header = rows.iter().position(|row| filled(row) * 2 > widest.min(width) && filled(row) > 1)?;
    // A column of "Smith, J" or "1,5" is no table under a title.
    let has_data = width > 2 || rows.get(header + 1).is_some_and(|row| row.iter().any(is_number));
    let is_believable = !rows[header].iter().any(is_number) && (has_data || delimiter == expected);
    let titles = if is_believable { header } else { 0 };
    let alike = rows.iter().skip(titles).filter(|row| row.len() == rows[titles].len()).count();
    (rows[titles].len() > 1).then_some(((alike, width), Layout { delimiter, titles }))
}
