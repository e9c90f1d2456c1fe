//! The clean file: one CSV dialect, plain numbers and ISO dates, and the SQL that reads it with nothing sniffed.

use dabble_base::text::join;
use dabble_engine::sql::{literal, quote};
use rustc_hash::{FxHashMap, FxHashSet};

use super::column::{Column, Reading};
use super::column_type::ColumnType;
use super::grid::Row;
use super::json::Shape;
use super::{Reader, Refusal};

pub struct Table {
    pub columns: Vec<TableColumn>,
    pub text: String,
    /// In bytes.
    longest_row: usize,
}

pub struct TableColumn {
    /// Its name in the file.
    pub key: String,
    pub name: String,
    pub column_type: ColumnType,
    /// The structure of a column of JSON lists or objects, in the form that `from_json` takes.
    structure: Option<String>,
}

/// `names` has the index and name of each column to read. `shapes` is empty, except for a JSON file.
pub(super) fn read(
    rows: &[Row],
    mut names: Vec<(usize, String)>,
    shapes: &[Shape],
    reader: &mut Reader,
) -> Result<Table, Refusal> {
    make_distinct(&mut names, reader);
    reader.check_answered_columns(&names.iter().map(|(_, key)| key.as_str()).collect::<Vec<_>>())?;
    let mut columns = Vec::new();
    let mut structures = Vec::new();
    for (index, key) in &names {
        let mut column = Column::new(rows, *index, key, reader)?;
        column.json = shapes.get(*index).map(Shape::written);
        let nested = shapes.get(*index).filter(|shape| shape.is_nested() && column.wanted.is_none());
        let structure = nested.and_then(Shape::structure);
        if nested.is_some() {
            // A column that mixes objects with plain strings is not JSON in every cell.
            let is_json = structure.is_none() && column.values().all(|value| value.text.starts_with(['[', '{']));
            if structure.is_none() {
                reader.remark(format!(
                    "No list or struct type holds every value of {}, so it keeps its JSON text.",
                    column.name
                ));
            }
            column.wanted = Some(if is_json { ColumnType::Other("JSON") } else { ColumnType::Text });
        }
        structures.push(structure.map(|structure| structure.to_string()));
        columns.push(column);
    }
    check_distinct(columns.iter().map(|column| column.name.as_str()))?;

    let scans: Vec<_> = columns.iter().map(Column::scan).collect();
    let mut table = Table { columns: Vec::new(), text: String::new(), longest_row: 0 };
    let mut readings = Vec::new();
    for ((column, scan), structure) in columns.into_iter().zip(&scans).zip(structures) {
        let (reading, column_type) = column.read(scan, &scans, reader)?;
        readings.push(reading);
        table.columns.push(TableColumn { key: column.key, name: column.name, column_type, structure });
    }
    let readings: Vec<_> = names.iter().map(|(index, _)| *index).zip(readings).collect();
    table.write(rows, &readings, reader);
    Ok(table)
}

/// A column with no name gets its number, and a repeated name a count. DuckDB ignores letter case in names.
fn make_distinct(names: &mut [(usize, String)], reader: &mut Reader) {
    let mut given: FxHashSet<_> = names.iter().map(|(_, name)| name.to_lowercase()).collect();
    let mut uses: FxHashMap<String, usize> = FxHashMap::default();
    for (index, name) in names {
        let uses = uses.entry(name.to_lowercase()).or_default();
        *uses += 1;
        if *uses == 1 && !name.is_empty() {
            continue;
        }
        let mut distinct = if name.is_empty() { format!("column_{}", *index + 1) } else { format!("{name}_{uses}") };
        while !given.insert(distinct.to_lowercase()) {
            distinct.push('_');
        }
        if reader.header_line != Some(0) {
            let fault = if name.is_empty() { "has no name" } else { "repeats a name" };
            reader.remark(format!("Column {} {fault}, so it is named {distinct}.", *index + 1));
        }
        *name = distinct;
    }
}

pub fn check_distinct<'a>(mut names: impl Iterator<Item = &'a str>) -> Result<(), Refusal> {
    let mut seen = FxHashSet::default();
    match names.find(|name| !seen.insert(name.to_lowercase())) {
        Some(name) => Err(Refusal::new(format!("Two columns are named {name}"), "Give one of them another name.")),
        None => Ok(()),
    }
}

impl Table {
    /// The csv crate's writer cannot tell an empty text, which needs quotes, from null.
    fn write(&mut self, rows: &[Row], readings: &[(usize, Reading)], reader: &Reader) {
        let delimiter = reader.delimiter();
        let push = |text: &mut String, position: usize, cell: Option<&str>| {
            if position > 0 {
                text.push(delimiter.into());
            }
            match cell {
                Some(cell)
                    if cell.is_empty() || cell.bytes().any(|byte| byte == delimiter || b"\"\r\n".contains(&byte)) =>
                {
                    text.extend(["\"", &cell.replace('"', "\"\""), "\""]);
                }
                _ => text.push_str(cell.unwrap_or_default()),
            }
        };
        for (position, column) in self.columns.iter().enumerate() {
            push(&mut self.text, position, Some(&column.name));
        }
        self.text.push('\n');
        self.longest_row = self.text.len();
        for row in rows {
            let start = self.text.len();
            for (position, (index, reading)) in readings.iter().enumerate() {
                let cell = match reading {
                    Reading::Text if !reader.trims => row.cell(*index).map(Into::into),
                    _ => row.value(*index).and_then(|value| reading.clean(value)),
                };
                push(&mut self.text, position, cell.as_deref());
            }
            self.text.push('\n');
            self.longest_row = self.longest_row.max(self.text.len() - start);
        }
    }

    /// The columns' names in the file.
    pub fn keys(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.key.clone()).collect()
    }

    /// The query that reads `text` from `path`.
    pub fn select(&self, path: &str) -> String {
        /// DuckDB's default.
        const MAX_LINE_BYTES: usize = 2_000_000;
        let typed = |column: &TableColumn| format!("  {}: '{}'", literal(&column.name), column.column_type);
        let long_lines = if self.longest_row < MAX_LINE_BYTES {
            String::new()
        } else {
            format!(", max_line_size = {}", self.longest_row + 1)
        };
        let from = format!(
            "from read_csv({}, columns = {{\n{}\n}}, header = true, auto_detect = false, delim = ',', quote = '\"', \
             escape = '\"', allow_quoted_nulls = false{long_lines})",
            literal(path),
            join(self.columns.iter().map(typed), ",\n")
        );
        let parsed = |column: &TableColumn| {
            let name = quote(&column.name);
            Some(format!("  from_json({name}, {}) as {name}", literal(column.structure.as_ref()?)))
        };
        let nested = join(self.columns.iter().filter_map(parsed), ",\n");
        if nested.is_empty() { from } else { format!("select * replace (\n{nested}\n)\n{from}") }
    }
}
