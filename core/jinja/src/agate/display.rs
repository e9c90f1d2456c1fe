//! A table as text. agate writes to standard output; here the text goes to the host's `print`.

use super::keyed::data_type;
use super::table::Table;
use crate::engine::Context;
use crate::py::number::Number;
use crate::py::{self, Args};
use crate::{Result, State, Value};

pub fn print(table: &Table, state: &mut State, args: Args) -> Result<Value> {
    let text = match args.callee {
        "print_structure" => structure(table),
        "print_csv" => csv(table),
        "print_json" => {
            let plain = |cell: &Value| match (py::view(cell), Number::of(cell)) {
                (py::View::Instance(_), Some(number)) => number.to_f64().into(),
                (py::View::Instance(_), None) => py::str(cell).replacen(' ', "T", 1).into(),
                _ => cell.clone(),
            };
            let rows = table.cells().map(|cells| py::dict(table.names.iter().cloned().zip(cells.iter().map(plain))));
            py::dumps(&py::list(rows))?
        }
        _ => rows(table, args)?,
    };
    let print = Context::of(state)?.globals.get_attr("print")?;
    py::call(state, &print, &[text.trim_end().into()]).map(|_| py::none())
}

pub fn structure(table: &Table) -> String {
    let rows = table
        .names
        .iter()
        .enumerate()
        .map(|(index, name)| vec![py::str(name), data_type(table.column(index).iter()).0.to_owned()]);
    grid(vec!["column".into(), "data_type".into()], rows.collect(), &[true, true])
}

fn csv(table: &Table) -> String {
    let field = |cell: &Value| match py::str(cell) {
        _ if cell.is_none() => String::new(),
        text if text.contains([',', '"', '\n']) => format!("\"{}\"", text.replace('"', "\"\"")),
        text => text,
    };
    std::iter::once(table.names.clone())
        .chain(table.cells())
        .map(|cells| cells.iter().map(field).collect::<Vec<_>>().join(",") + "\n")
        .collect()
}

fn rows(table: &Table, args: Args) -> Result<String> {
    let [rows, columns, _, width, _, precision] =
        args.optional(["max_rows", "max_columns", "output", "max_column_width", "locale", "max_precision"], 0)?;
    // `None` means no limit.
    let limit =
        |given: Option<Value>, default: usize| given.map_or(default, |given| given.as_usize().unwrap_or(usize::MAX));
    let most_rows = limit(rows, 20);
    let most_columns = limit(columns, 6);
    let width = limit(width, 20);
    let precision = limit(precision, 3);
    let shorten = |text: String| {
        if text.chars().count() > width {
            text.chars().take(width.saturating_sub(3)).chain("...".chars()).collect()
        } else {
            text
        }
    };
    let mut header = Vec::new();
    let mut columns = Vec::new();
    let mut left = Vec::new();
    for (index, name) in table.names.iter().enumerate().take(most_columns) {
        let values = table.column(index);
        let kind = data_type(values.iter()).0;
        let shown = &values[..values.len().min(most_rows)];
        let places = shown
            .iter()
            .filter_map(|value| Some(py::str(value).split_once('.')?.1.trim_end_matches('0').len()))
            .max()
            .unwrap_or(0);
        let number_format =
            Value::from(format!("{{:,.{}f}}{}", places.min(precision), if places > precision { "…" } else { "" }));
        let cell = |value: &Value| match value {
            _ if value.is_none() => Ok(String::new()),
            _ if kind == "Number" => {
                py::text::call_method(py::text(&number_format)?, Args::new("format", std::slice::from_ref(value)))
                    .map(String::from)
            }
            _ => Ok(shorten(py::str(value).replace('\n', "↵"))),
        };
        columns.push(shown.iter().map(cell).collect::<Result<Vec<_>>>()?);
        header.push(shorten(py::str(name)));
        left.push(kind == "Text");
    }
    let count = table.cells().count();
    let more = (table.names.len() > most_columns).then(|| String::from("..."));
    header.extend(more.clone());
    left.push(true);
    let mut rows: Vec<Vec<String>> = (0..count.min(most_rows))
        .map(|row| columns.iter().map(|cells| cells[row].clone()).chain(more.clone()).collect())
        .collect();
    rows.extend((count > most_rows).then(|| vec!["...".into(); header.len()]));
    Ok(grid(header, rows, &left))
}

fn grid(header: Vec<String>, mut rows: Vec<Vec<String>>, left_aligned: &[bool]) -> String {
    let width = |index: usize| rows.iter().chain([&header]).map(|row| row[index].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..header.len()).map(width).collect();
    rows.splice(0..0, [header, widths.iter().map(|width| "-".repeat(*width)).collect()]);
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).zip(left_aligned).map(|((cell, width), left)| {
            let gap = " ".repeat(width - cell.chars().count());
            if *left { format!(" {cell}{gap} |") } else { format!(" {gap}{cell} |") }
        });
        format!("|{}\n", cells.collect::<String>())
    };
    rows.iter().map(line).collect()
}
