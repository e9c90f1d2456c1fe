//! Where the table is in a CSV file: its delimiter, and the row of its names.

use super::answers::Delimiter;
use super::cells::{Look, are_figures, is_placeholder, is_unit};
use super::grid::{Grid, Row};
use super::{Reader, Refusal};

const ROWS_LOOKED_AT: usize = 200;

/// The delimiter that gives most rows the same number of cells.
pub fn find_delimiter(text: &str, reader: &Reader) -> u8 {
    let expected = reader.delimiter();
    // Excel reads this line, and some programs write it for Excel.
    let stated = match text.lines().next().map(|line| line.trim_matches('"').as_bytes()) {
        Some([b's', b'e', b'p', b'=', delimiter, ..]) if delimiter.is_ascii() => Some(*delimiter),
        _ => None,
    };
    let header_line = reader.answers.header_line.unwrap_or(0);
    let fit = |delimiter: u8| {
        let grid = Grid::of_csv(text, delimiter, ROWS_LOOKED_AT.saturating_add(header_line));
        let rows = grid.rows().filter(|row| row.line >= header_line && !row.is_empty());
        let widths: Vec<_> = rows.map(|row| row.width()).collect();
        let rows_of = |width: usize| widths.iter().filter(|other| **other == width).count();
        let (alike, width) = widths.iter().filter(|width| **width > 1).map(|width| (rows_of(*width), *width)).max()?;
        // A few cells of a single column may hold any mark.
        let has_figures = || grid.rows().any(|row| row.values().any(|(_, value)| Look::of(value).is_figure()));
        let is_table =
            widths[0] > 1 || delimiter == expected || (alike > 1 && (reader.seed.is_none() || has_figures()));
        let splits_header = header_line == 0 || widths[0] > 1;
        // Commas also appear in names and numbers. So if every row has both a comma and another mark, the other mark is
        // the delimiter.
        let wins_tie = (delimiter == expected) == reader.seed.is_some();
        (is_table && splits_header).then_some((alike, wins_tie, width, delimiter))
    };
    let best = || Delimiter::ALL.map(Delimiter::byte).into_iter().chain([expected]).filter_map(fit).max();
    let chosen = reader.answers.delimiter.map(Delimiter::byte);
    chosen.or(stated).or_else(|| Some(best()?.3)).unwrap_or(expected)
}

/// The index of the header among `rows`, none of which is empty. `None` if the file has no header.
pub fn find_header(rows: &[Row], reader: &mut Reader) -> Result<Option<usize>, Refusal> {
    match reader.answers.header_line {
        Some(0) => Ok(None),
        Some(line) => {
            let index = rows.iter().position(|row| row.line == line);
            let hint = "Choose the line that holds the column names.";
            index.map(Some).ok_or_else(|| Refusal::at(line, "is empty, or no row starts on it", hint))
        }
        None => {
            let candidates = Top::new(&rows[..rows.len().min(ROWS_LOOKED_AT)]).candidates(reader.found_delimiter);
            // dbt takes a seed's first line, and where that may be right nobody needs to be asked.
            let may_stand = reader.seed.is_some() && candidates.contains(&Some(0));
            if candidates.len() > 1 && !may_stand {
                ask(rows, &candidates, reader);
            }
            Ok(if may_stand { Some(0) } else { candidates[0] })
        }
    }
}

fn ask(rows: &[Row], candidates: &[Option<usize>], reader: &mut Reader) {
    let choice = |candidate: &Option<usize>| match candidate.map(|index| rows[index]) {
        Some(row) => reader.answers.choice(&format!("Line {}", row.line), row.shown(), |answers| {
            answers.header_line = Some(row.line);
        }),
        None => reader.answers.choice("None: every line is data", "", |answers| answers.header_line = Some(0)),
    };
    let choices = candidates.iter().map(choice).collect();
    let line = candidates.iter().flatten().next().map_or(1, |index| rows[*index].line);
    reader.ask(line, "Which line holds the column names?".into(), choices);
}

/// The first rows of a file.
struct Top<'a> {
    rows: &'a [Row<'a>],
    /// The columns that most rows fill. The first does not count, since an index often has no name.
    filled: Vec<usize>,
    /// The number of cells that most rows have.
    width: usize,
}

impl<'a> Top<'a> {
    fn new(rows: &'a [Row<'a>]) -> Self {
        let rows_of = |width: usize| rows.iter().filter(|row| row.width() == width).count();
        let widths = rows.iter().filter(|row| row.values().count() > 1).map(Row::width);
        let width = widths.max_by_key(|width| (rows_of(*width), *width)).unwrap_or(1);
        let table: Vec<_> = rows.iter().filter(|row| row.width() == width && row.values().count() > 1).collect();
        let is_filled =
            |index: &usize| table.iter().filter(|row| row.value(*index).is_some()).count() * 2 >= table.len();
        Self { rows, filled: (1..width).filter(is_filled).collect(), width }
    }

    /// The rows that may be the header, the likeliest first. `None` stands for a file with no header.
    fn candidates(&self, delimiter: u8) -> Vec<Option<usize>> {
        let first = (0..self.rows.len()).find(|index| !self.is_title(*index)).unwrap_or(0);
        let next_full = (first + 1..self.rows.len()).take(10).find(|index| self.is_full(*index));
        // A single column of values such as "Smith, J" or "a|b|c" is not a table with a title above it.
        let may_be_one_column =
            first == 1 && self.rows[0].width() == 1 && self.adjoins(1) && (self.width == 2 || delimiter != b',');
        if may_be_one_column && !self.has_names_above_figures(first) && !self.is_remark(0) {
            return vec![Some(0), Some(first)];
        }
        if let Some(next) = next_full.filter(|next| !self.is_like_data(*next) && !self.holds_units(*next)) {
            let has_names = self.has_names_above_figures(next);
            if !self.is_full(first) {
                return if has_names { vec![Some(next)] } else { vec![Some(first), Some(next)] };
            }
            let has_no_figures = self.rows[next].values().all(|(_, value)| !value.contains(char::is_numeric));
            if has_names && (has_no_figures || !self.adjoins(next)) {
                return vec![Some(next), Some(first)];
            }
        }
        if !self.is_like_data(first) {
            return vec![Some(first)];
        }
        let above = first.checked_sub(1).filter(|_| self.adjoins(first));
        above.map(Some).into_iter().chain([None, Some(first)]).collect()
    }

    fn is_full(&self, index: usize) -> bool {
        self.filled.iter().all(|column| self.rows[index].value(*column).is_some())
    }

    fn is_title(&self, index: usize) -> bool {
        let row = self.rows[index];
        self.is_remark(index) || (self.width > 1 && row.values().count() == 1 && !self.is_full(index))
    }

    /// Such as `sep=;`, `# Exported on Monday`, `Report:,Sales` or the fence of a Markdown block.
    fn is_remark(&self, index: usize) -> bool {
        let row = self.rows[index];
        let first = row.value(0).unwrap_or_default();
        let is_label =
            first.ends_with(':') && row.values().count() == 2 && !row.values().all(|(_, v)| v.ends_with(':'));
        let is_comment = first.starts_with('#') && (row.width() != self.width || first.contains(':'));
        is_label || is_comment || first.starts_with("sep=") || first.starts_with("```")
    }

    /// Whether no empty line stands between this row and the one above.
    fn adjoins(&self, index: usize) -> bool {
        self.rows[index].line == self.rows[index - 1].line + 1
    }

    fn below(&self, index: usize, column: usize) -> impl Iterator<Item = &'a str> {
        self.rows[index + 1..].iter().filter_map(move |row| row.value(column)).take(20)
    }

    fn holds_units(&self, index: usize) -> bool {
        holds_units(self.rows[index], &self.rows[index + 1..])
    }

    /// Whether a word stands above a column of figures, or two years or dates above other figures.
    fn has_names_above_figures(&self, index: usize) -> bool {
        let mut periods = 0;
        for (column, value) in self.rows[index].values().filter(|(column, _)| are_figures(self.below(index, *column))) {
            match Look::of(value) {
                Look::Word => return true,
                look @ (Look::Year | Look::Date) => {
                    periods += usize::from(self.below(index, column).any(|below| Look::of(below) != look));
                }
                Look::Number | Look::Placeholder => {}
            }
        }
        periods > 1
    }

    fn is_like_data(&self, index: usize) -> bool {
        let figures = || self.rows[index].values().filter(|(_, value)| Look::of(value).is_figure());
        // Below the header, one word among the figures is only a stray cell.
        let is_below_names = index > 0 && self.is_full(index - 1) && figures().count() > 0;
        is_below_names || (figures().count() > 0 && !self.has_names_above_figures(index))
    }
}

/// Whether the row holds nothing but units, each above a column of figures.
pub fn holds_units(row: Row, below: &[Row]) -> bool {
    let mut values = row.values().filter(|(_, value)| !is_placeholder(value)).peekable();
    let is_above_figures = |column: usize| are_figures(below.iter().take(20).filter_map(|row| row.value(column)));
    values.peek().is_some() && values.all(|(column, value)| is_unit(value) && is_above_figures(column))
}
