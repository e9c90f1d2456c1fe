//! How dbt reads a seed's header and judges each column's type: on every row, with nothing sniffed.

use chrono::NaiveDate;
use dabble_base::diagnostic::{Code, Diagnostic, Location, Result};
use dabble_base::files::File;
use dabble_base::time::parse_iso;
use memchr::{memchr2, memchr3};

use crate::adapter_type::AdapterType;
use crate::manifest::Node;
use crate::manifest::config::Key;
use crate::sql::Dialect;
use crate::warehouse::QueryColumn;

const CURRENCIES: &str = "؋$ƒ៛¥₡₱£€¢﷼₪₩₭₮₦฿₤₫";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CsvType {
    Integer,
    Float,
    Date,
    Timestamp,
    Boolean,
    Text,
}

pub struct CsvShape {
    pub names: Vec<String>,
    pub types: Vec<CsvType>,
    pub rows: usize,
    /// Full rows on plain lines, with nothing that could be a quote, an escape or a comment.
    pub is_plain: bool,
}

/// The types that no cell of a column has yet ruled out.
#[derive(Clone, Copy)]
struct Candidates {
    number: bool,
    has_fraction: bool,
    date: bool,
    timestamp: bool,
    iso_timestamp: bool,
    boolean: bool,
}

fn records(file: &File, delimiter: u8) -> Result<csv::Reader<&[u8]>> {
    Ok(csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(file.text()?.as_bytes()))
}

/// A seed's header and then its rows, or nothing if it is unreadable.
pub fn seed_rows(seed: &Node) -> impl Iterator<Item = csv::StringRecord> {
    let delimiter = seed.config.delimiter().bytes().next().unwrap_or(b',');
    records(&seed.file, delimiter).into_iter().flat_map(|mut reader| {
        let header = reader.headers().cloned();
        std::iter::once(header).chain(reader.into_records()).flatten()
    })
}

/// dbt takes an empty first line for the header, and so the names below it for data.
fn is_nameless(file: &File) -> Result<bool> {
    Ok(file.text()?.trim_start_matches('\u{feff}').starts_with(['\r', '\n']))
}

/// The rows that dbt inserts. An empty line is a row with no cells.
pub fn data_rows(file: &File, delimiter: u8) -> Result<Vec<csv::StringRecord>> {
    let mut reader = records(file, delimiter)?;
    let names = reader.headers().map_err(unreadable)?.clone();
    let mut rows = Vec::from_iter(is_nameless(file)?.then_some(names));
    loop {
        rows.resize(rows.len() + empty_lines_at(file.bytes(), reader.position().byte() as usize), Default::default());
        let mut record = csv::StringRecord::new();
        if !reader.read_record(&mut record).map_err(unreadable)? {
            return Ok(rows);
        }
        rows.push(record);
    }
}

/// The reader passes over these. It stops inside a line break of two bytes, so the count starts one byte earlier.
fn empty_lines_at(bytes: &[u8], offset: usize) -> usize {
    let rest = &bytes[offset.saturating_sub(1).min(bytes.len())..];
    let breaks = &rest[..rest.iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count()];
    (breaks.len() - memchr::memmem::find_iter(breaks, b"\r\n").count()).saturating_sub(1)
}

/// The columns of a seed's table, with their names as they are stored and their types in the warehouse's words.
pub fn seed_columns(seed: &Node, dialect: Dialect) -> Result<Vec<QueryColumn>> {
    let shape = inspect(&seed.file, seed.config.delimiter().bytes().next().unwrap_or(b','))?;
    let is_quoted = seed.config.quote_columns().unwrap_or(AdapterType::of(dialect).quotes_seed_columns);
    let column = |(name, inferred): (&String, &CsvType)| QueryColumn {
        name: if is_quoted { name.clone() } else { dialect.fold(name) },
        data_type: seed.config[Key::ColumnTypes][name].as_str().unwrap_or(inferred.sql(dialect)).into(),
    };
    Ok(shape.names.iter().zip(&shape.types).map(column).collect())
}

pub fn unreadable(error: csv::Error) -> Diagnostic {
    Diagnostic::error(Code::BadSeed, format!("This is not valid CSV: {error}"))
}

pub fn inspect(file: &File, delimiter: u8) -> Result<CsvShape> {
    let mut reader = records(file, delimiter)?;
    let header = reader.headers().map_err(unreadable)?.clone();
    let is_nameless = is_nameless(file)?;
    let names = distinct_names(&if is_nameless { vec![""; header.len()].into() } else { header.clone() });
    let mut columns = vec![Candidates::ALL; names.len()];
    if is_nameless {
        for (column, cell) in columns.iter_mut().zip(&header) {
            column.judge(cell);
        }
    }
    let mut is_plain = !is_nameless && has_plain_lines(file.bytes());
    let mut record = csv::ByteRecord::new();
    let mut rows = 0;
    while reader.read_byte_record(&mut record).map_err(unreadable)? {
        if record.len() > names.len() {
            let start = record.position().map_or(0, |position| position.byte() as usize);
            let message = format!("This row has {} cells, but the header has {}", record.len(), names.len());
            let hint = "Put double quotes around a cell that holds the delimiter. The header must be the first line, \
                and a file with semicolons needs `delimiter: ';'`.";
            return Err(Diagnostic::error(Code::BadSeed, message)
                .at(&Location { file: file.path.clone(), range: start..start + record[0].len() })
                .hint(hint));
        }
        for (column, cell) in columns.iter_mut().zip(&record) {
            column.narrow(cell);
        }
        is_plain &= record.len() == names.len();
        rows += 1;
    }
    Ok(CsvShape { names, types: columns.iter().map(Candidates::verdict).collect(), rows, is_plain })
}

fn has_plain_lines(bytes: &[u8]) -> bool {
    let oddity = memchr3(b'"', b'\'', b'\\', bytes).or_else(|| memchr2(b'#', b'\r', bytes));
    oddity.is_none() && !bytes.starts_with("\u{feff}".as_bytes()) && memchr::memmem::find(bytes, b"\n\n").is_none()
}

/// A blank name becomes its column's letter, and a repeated one gets a number.
fn distinct_names(header: &csv::StringRecord) -> Vec<String> {
    let mut names = indexmap::IndexSet::new();
    for (index, given) in header.iter().enumerate() {
        let base = if given.is_empty() {
            char::from(b'a' + (index % 26) as u8).to_string().repeat(index / 26 + 1)
        } else {
            given.to_owned()
        };
        let mut attempts = std::iter::once(base.clone()).chain((2..).map(|number| format!("{base}_{number}")));
        attempts.any(|name| names.insert(name));
    }
    names.into_iter().collect()
}

/// Whether the cell is a day as `2024-1-31`, followed by a time as ` 9:05:00` if `N` is 6, and by nothing if it is 3.
/// chrono's parser would take twice as long over a large seed as DuckDB takes to load it.
fn is_plain_time<const N: usize>(cell: &[u8]) -> bool {
    let mut fields = [0_u32; 6];
    let mut index = 0;
    let mut digits = 0;
    let is_whole = |index, digits| if index == 0 { digits == 4 } else { digits == 1 || digits == 2 };
    for &byte in cell {
        if byte.is_ascii_digit() && digits < 4 {
            fields[index] = fields[index] * 10 + u32::from(byte - b'0');
            digits += 1;
        } else if index + 1 < N && byte == b"-- ::"[index] && is_whole(index, digits) {
            index += 1;
            digits = 0;
        } else {
            return false;
        }
    }
    let [year, month, day, hour, minute, second] = fields;
    index + 1 == N
        && is_whole(index, digits)
        && (year > 0 && hour < 24 && minute < 60 && second < 60)
        && NaiveDate::from_ymd_opt(year as i32, month, day).is_some()
}

/// Whether the cell is a few digits, perhaps after a minus sign, with at most this many points among them.
fn is_plain_number(cell: &[u8], mut points: u8) -> bool {
    let cell = if let [b'-', size @ ..] = cell { size } else { cell };
    for &byte in cell {
        match byte {
            b'0'..=b'9' => {}
            b'.' if points > 0 && cell.len() > 1 => points -= 1,
            _ => return false,
        }
    }
    (1..20).contains(&cell.len())
}

fn is_null(cell: &str) -> bool {
    let cell = cell.trim();
    cell.is_empty() || cell.eq_ignore_ascii_case("null")
}

/// The number in a cell, less its per cent sign, currency sign and thousands separators.
pub fn bare_number(cell: &str) -> Option<String> {
    let cell = cell.trim().trim_matches('%');
    let (sign, size) = cell.strip_prefix('-').map_or(("", cell), |size| ("-", size));
    let digits = size.trim_matches(|c| CURRENCIES.contains(c)).replace([',', '_'], "");
    digits.trim().parse::<f64>().ok().map(|_| format!("{sign}{}", digits.trim()))
}

/// `1.0` and `15e1` are whole numbers.
fn has_fraction(number: &str) -> bool {
    let (mantissa, exponent) = number
        .split_once(['e', 'E'])
        .map_or((number, 0), |(mantissa, exponent)| (mantissa, exponent.parse().unwrap_or(0_i64)));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = whole.bytes().chain(fraction.bytes()).filter(u8::is_ascii_digit);
    let Some(trailing_zeros) = digits.rev().position(|digit| digit != b'0') else { return false };
    // Past the 28 digits of Python's decimals, dbt takes even a whole number for a float.
    (fraction.len() as i64 - trailing_zeros as i64) > exponent || (whole.len() as i64).saturating_add(exponent) > 28
}

impl Candidates {
    const ALL: Self =
        Self { number: true, has_fraction: false, date: true, timestamp: true, iso_timestamp: true, boolean: true };

    /// Every cell of a large seed passes through here, and nearly all are what their column is already known to be.
    fn narrow(&mut self, cell: &[u8]) {
        let rules_nothing_out = match (self.number, self.date, self.timestamp, self.iso_timestamp, self.boolean) {
            (false, false, false, false, false) => true,
            (true, false, false, false, false) => is_plain_number(cell, self.has_fraction.into()),
            (false, true, false, false, false) => is_plain_time::<3>(cell),
            (false, false, true, false, false) => is_plain_time::<6>(cell),
            _ => false,
        };
        if !rules_nothing_out {
            self.judge(&String::from_utf8_lossy(cell));
        }
    }

    fn judge(&mut self, cell: &str) {
        if is_null(cell) {
            return;
        }
        let cell = cell.trim();
        if self.number {
            let number = bare_number(cell);
            self.number = number.is_some();
            self.has_fraction |= number.is_some_and(|number| has_fraction(&number));
        }
        self.date = self.date && is_plain_time::<3>(cell.as_bytes());
        self.timestamp = self.timestamp && is_plain_time::<6>(cell.as_bytes());
        self.iso_timestamp = self.iso_timestamp && cell.contains('T') && parse_iso(cell).is_some();
        self.boolean = self.boolean && (cell.eq_ignore_ascii_case("true") || cell.eq_ignore_ascii_case("false"));
    }

    fn verdict(&self) -> CsvType {
        match *self {
            Self { number: true, has_fraction: false, .. } => CsvType::Integer,
            Self { number: true, .. } => CsvType::Float,
            Self { date: true, .. } => CsvType::Date,
            Self { timestamp: true, .. } | Self { iso_timestamp: true, .. } => CsvType::Timestamp,
            Self { boolean: true, .. } => CsvType::Boolean,
            _ => CsvType::Text,
        }
    }
}

impl CsvType {
    pub fn sql(self, dialect: Dialect) -> &'static str {
        AdapterType::of(dialect).column_types.of_seeds[self as usize]
    }

    /// What dbt makes of a cell in a column of this type. `None` is null.
    pub fn value_of(self, cell: &str) -> Option<String> {
        match self {
            _ if is_null(cell) => None,
            Self::Text => Some(cell.into()),
            Self::Integer | Self::Float => bare_number(cell),
            _ => Some(cell.trim().into()),
        }
    }
}
