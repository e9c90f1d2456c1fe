//! The table that `run_query` gives: dbt builds it with agate, from the Python values of DuckDB's driver.

mod cell;
mod display;
mod keyed;
mod table;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Value, py};

/// `columns` are names with DuckDB's types, as `DESCRIBE` gives them. Cells are DuckDB's casts to `VARCHAR`.
pub fn table(columns: &[(String, String)], rows: &[Vec<Option<String>>]) -> Value {
    let mut uses = FxHashMap::default();
    let names = columns.iter().map(|(name, _)| match *uses.entry(name).and_modify(|uses| *uses += 1).or_insert(1) {
        1 => name.as_str().into(),
        count => format!("{name}_{count}").into(),
    });
    let names = Arc::new(names.collect());
    let typed = |row: &Vec<Option<String>>| {
        let cell = |index: usize| Some(cell::value(row.get(index)?.as_deref()?, &columns[index].1));
        Arc::new((0..columns.len()).map(|index| cell(index).into()).collect())
    };
    py::object(table::Table::new(names, rows.iter().map(typed)))
}

/// `load_result(...).data`.
pub fn rows_as_tuples(table: &Value) -> Value {
    let rows = py::instance::<table::Table>(table).into_iter().flat_map(table::Table::cells);
    py::list(rows.map(|cells| py::sequence(py::SeqKind::Tuple, cells)))
}
