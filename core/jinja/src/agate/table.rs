//! `agate.Table`. Every method gives a new one.

use std::sync::{Arc, OnceLock};

use super::display;
use super::keyed::{Keyed, Kind, data_type, keyed, nulls_last};
use crate::py::{self, Args, Class, Dict, DictKind, Items, SeqKind};
use crate::{Result, State, Value, limits};

const UNSUPPORTED: &str = "aggregate bar_chart bins column_chart compute denormalize from_csv from_fixed from_json \
    from_object homogenize join line_chart merge normalize pivot print_bars print_html scatterplot to_csv to_json";

pub struct Table {
    pub names: Items,
    rows: Items,
    columns: OnceLock<Value>,
}

fn cells_of(row: &Value) -> Items {
    py::instance::<Keyed>(row).map(|row| row.values.clone()).unwrap_or_default()
}

impl Table {
    pub fn new(names: Items, rows: impl Iterator<Item = Items>) -> Table {
        let rows = Arc::new(
            rows.map(|values| py::object(Keyed { kind: Kind::Row, keys: Some(names.clone()), values })).collect(),
        );
        Table { names, rows, columns: OnceLock::new() }
    }

    pub fn cells(&self) -> impl Iterator<Item = Items> {
        self.rows.iter().map(cells_of)
    }

    pub fn column(&self, index: usize) -> Vec<Value> {
        self.cells().map(|cells| cells[index].clone()).collect()
    }

    fn with_rows(&self, rows: &[Value]) -> Value {
        py::object(Table { names: self.names.clone(), rows: Arc::new(rows.to_vec()), columns: OnceLock::new() })
    }

    /// The columns that a name, an index or a list of them stands for.
    fn positions(&self, key: &Value) -> Result<Vec<usize>> {
        let keys = py::as_sequence(key).map_or_else(|| Arc::new(vec![key.clone()]), |(_, keys)| keys);
        let position = |key: &Value| {
            let found = self
                .names
                .iter()
                .position(|name| py::equal(name, key))
                .or(key.as_usize().filter(|index| *index < self.names.len()));
            found.ok_or_else(|| py::error(format!("KeyError: {}", py::repr(key))))
        };
        keys.iter().map(position).collect()
    }

    fn select(&self, positions: &[usize]) -> Value {
        let pick = |items: Items| Arc::new(positions.iter().map(|&index| items[index].clone()).collect());
        py::object(Table::new(pick(self.names.clone()), self.cells().map(pick)))
    }

    /// A row's key: one cell, a tuple of them, what a macro makes of the row, or the whole row.
    fn key_of(&self, state: &mut State, row: &Value, key: &Value, each: fn(&Value) -> Value) -> Result<Value> {
        if py::is_callable(key) {
            return py::call(state, key, std::slice::from_ref(row)).map(|value| each(&value));
        }
        let cells = cells_of(row);
        Ok(match if key.is_none() { (0..cells.len()).collect() } else { self.positions(key)? }.as_slice() {
            [only] => each(&cells[*only]),
            several => py::tuple(several.iter().map(|&index| each(&cells[index]))),
        })
    }

    fn groups(&self, state: &mut State, key: &Value) -> Result<(Items, Vec<Vec<Value>>)> {
        let positions = Dict::new(DictKind::Dict);
        let mut groups = Vec::new();
        for row in self.rows.iter() {
            let key = self.key_of(state, row, key, Value::clone)?;
            let position = positions.get(&key).and_then(|position| position.as_usize()).unwrap_or(groups.len());
            positions.insert(key, position.into())?;
            groups.resize_with(positions.len(), Vec::new);
            groups[position].push(row.clone());
        }
        Ok((Arc::new(positions.keys()), groups))
    }

    fn rename(&self, names: &Value) -> Result<Value> {
        let names: Vec<Value> = match py::as_mapping(names) {
            _ if names.is_none() => self.names.to_vec(),
            Some(_) => self
                .names
                .iter()
                .map(|old| names.get_item(old).ok().filter(|new| !new.is_undefined()).unwrap_or_else(|| old.clone()))
                .collect(),
            None => py::collect(names)?.to_vec(),
        };
        if names.len() != self.names.len() || names.iter().any(|name| name.as_str().is_none()) {
            return Err(py::error(format!("rename() needs {} names, as text", self.names.len())));
        }
        Ok(py::object(Table::new(Arc::new(names), self.cells())))
    }
}

impl Class for Table {
    fn name(&self) -> &'static str {
        "Table"
    }

    fn repr(&self) -> String {
        "<agate.table.Table object>".into()
    }

    fn str(&self) -> String {
        display::structure(self)
    }

    fn attribute(&self, name: &str) -> Option<Value> {
        let column =
            |index: usize| keyed(Kind::Column { name: self.names[index].clone(), index }, None, self.column(index));
        Some(match name {
            "rows" => py::object(Keyed { kind: Kind::Sequence, keys: None, values: self.rows.clone() }),
            "columns" => self
                .columns
                .get_or_init(|| keyed(Kind::Sequence, Some(&self.names), (0..self.names.len()).map(column)))
                .clone(),
            "column_names" => py::sequence(SeqKind::Tuple, self.names.clone()),
            "column_types" => {
                py::tuple((0..self.names.len()).map(|index| py::object(data_type(self.column(index).iter()))))
            }
            "row_names" => py::none(),
            _ => return py::unsupported("agate.Table", UNSUPPORTED, name),
        })
    }

    fn items(&self) -> Option<Items> {
        Some(self.rows.clone())
    }

    fn methods(&self) -> &'static [&'static str] {
        &[
            "select",
            "exclude",
            "rename",
            "order_by",
            "limit",
            "distinct",
            "group_by",
            "where",
            "find",
            "print_table",
            "print_structure",
            "print_csv",
            "print_json",
        ]
    }

    fn call_method(&self, state: &mut State, args: Args) -> Result<Value> {
        limits::spend(self.rows.len())?;
        match args.callee {
            "select" => Ok(self.select(&self.positions(&args.take(["key"], 1)?[0])?)),
            "exclude" => {
                let [key] = args.take(["key"], 1)?;
                let unwanted = py::as_sequence(&key).map_or_else(|| Arc::new(vec![key]), |(_, keys)| keys);
                let kept = (0..self.names.len())
                    .filter(|&index| !unwanted.iter().any(|name| py::equal(name, &self.names[index])));
                Ok(self.select(&kept.collect::<Vec<_>>()))
            }
            "rename" => self.rename(&args.take(["column_names"], 0)?[0]),
            "order_by" => {
                let [key, reverse] = args.take(["key", "reverse"], 1)?;
                Ok(self.with_rows(&py::sorted(
                    &self.rows,
                    |row| self.key_of(state, row, &key, nulls_last),
                    reverse.is_true(),
                )?))
            }
            "limit" => {
                let [first, stop, step] = args.take(["start_or_stop", "stop", "step"], 0)?;
                let (start, stop) = if stop.is_true() || step.is_true() { (first, stop) } else { (py::none(), first) };
                Ok(self.with_rows(&py::collect(&py::slice(
                    &py::sequence(SeqKind::Tuple, self.rows.clone()),
                    &start,
                    &stop,
                    &step,
                )?)?))
            }
            "distinct" => {
                let (_, groups) = self.groups(state, &args.take(["key"], 0)?[0])?;
                Ok(self.with_rows(&groups.iter().map(|rows| rows[0].clone()).collect::<Vec<_>>()))
            }
            "group_by" => {
                let (keys, groups) = self.groups(state, &args.take(["key", "key_name", "key_type"], 1)?[0])?;
                Ok(keyed(Kind::TableSet, Some(&keys), groups.iter().map(|rows| self.with_rows(rows))))
            }
            "where" | "find" => {
                let [test] = args.take(["test"], 1)?;
                let mut rows = Vec::new();
                for row in self.rows.iter() {
                    rows.extend(py::call(state, &test, std::slice::from_ref(row))?.is_true().then(|| row.clone()));
                }
                Ok(if args.callee == "find" { rows.first().cloned().into() } else { self.with_rows(&rows) })
            }
            _ => display::print(self, state, args),
        }
    }
}
