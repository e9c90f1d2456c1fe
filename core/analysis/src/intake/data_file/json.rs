//! A JSON file as rows of cells. DuckDB's own reader takes every fraction for a float and guesses at dates, so the
//! cells go the same way as those of a CSV file.

use std::borrow::Cow;
use std::fmt;

use dabble_base::json::Json;
use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::answers::DecimalMark;
use super::grid::{Grid, check_size, shortened};
use super::{Refusal, numbers};

/// How the values of a column are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Written {
    Strings,
    Numbers,
    Mixed,
}

pub struct JsonTable {
    pub grid: Grid,
    pub columns: IndexMap<String, Shape>,
}

/// The type that holds all the values seen so far.
#[derive(Default)]
pub enum Shape {
    #[default]
    Null,
    Boolean,
    String,
    Number {
        whole: usize,
        scale: usize,
    },
    List(Box<Shape>),
    Object(IndexMap<String, Shape>),
    /// Scalars of several kinds.
    Mixed,
    /// Only the JSON type holds them.
    Any,
}

/// Takes a list of objects, or objects one after another.
pub fn read(text: &str) -> Result<JsonTable, Refusal> {
    let mut table = JsonTable { grid: Grid::default(), columns: IndexMap::new() };
    let mut rows = 0;
    let mut line = 1;
    let mut counted_to = 0;
    for document in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let document = document.map_err(not_json)?.get();
        let items = if document.starts_with('[') { items(document) } else { vec![document] };
        for item in items {
            let start = item.as_ptr().addr() - text.as_ptr().addr();
            line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted_to..start]).count();
            counted_to = start;
            table.add_row(item, line)?;
            rows += 1;
            check_size(rows, table.columns.len())?;
        }
    }
    Ok(table)
}

fn not_json(error: serde_json::Error) -> Refusal {
    let cause = error.to_string();
    let problem = format!("is not valid JSON: {}", cause.split(" at line ").next().unwrap_or_default());
    Refusal::at(error.line(), &problem, "A JSON file holds a list of objects, or one object on each line.")
}

impl JsonTable {
    fn add_row(&mut self, object: &str, line: usize) -> Result<(), Refusal> {
        let Entries(entries) = serde_json::from_str(object).map_err(|_| {
            let hint = "Each row must be an object, such as {\"id\": 1}.";
            Refusal::at(line, &format!("has {}, which is not a row", shortened(object)), hint)
        })?;
        let mut cells = vec![None; self.columns.len()];
        for (key, value) in entries {
            let column = self.columns.entry(key);
            let index = column.index();
            cells.resize(cells.len().max(index + 1), None);
            if cells[index].replace(value.get()).is_some() {
                let problem = format!("has an object with the key {} twice", shortened(column.key()));
                return Err(Refusal::at(line, &problem, "Rename or remove one of the two."));
            }
            column.or_default().add(value.get(), 0);
        }
        self.grid.start_row(line);
        for cell in cells {
            let value = cell.filter(|cell| *cell != "null").map(|cell| unquoted(cell, line)).transpose()?;
            self.grid.push(value.as_deref());
        }
        Ok(())
    }
}

fn unquoted(value: &str, line: usize) -> Result<Cow<'_, str>, Refusal> {
    match value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        None => Ok(value.into()),
        Some(text) if !text.contains('\\') => Ok(text.into()),
        Some(_) => serde_json::from_str::<String>(value).map(Cow::Owned).map_err(|_| {
            Refusal::at(
                line,
                &format!("has the text {}, with half a character", shortened(value)),
                "Correct its \\u escape.",
            )
        }),
    }
}

/// The items of a list that is already known to be valid JSON.
fn items(list: &str) -> Vec<&str> {
    serde_json::from_str::<Vec<&RawValue>>(list).unwrap_or_default().into_iter().map(RawValue::get).collect()
}

impl Shape {
    fn add(&mut self, value: &str, depth: usize) {
        const MAX_DEPTH: usize = 16;
        /// An object with more keys is a map, whose keys are data.
        const MAX_KEYS: usize = 200;
        let seen = match value.as_bytes()[0] {
            b'n' => return,
            b't' | b'f' => Self::Boolean,
            b'"' => Self::String,
            b'[' | b'{' if depth == MAX_DEPTH => Self::Any,
            b'[' => Self::List(Box::default()),
            b'{' => Self::Object(IndexMap::new()),
            _ => Self::Number { whole: 0, scale: 0 },
        };
        if matches!(self, Self::Null) {
            *self = seen;
        } else if std::mem::discriminant(self) != std::mem::discriminant(&seen) {
            *self = if self.is_nested() || seen.is_nested() { Self::Any } else { Self::Mixed };
        }
        match self {
            Self::Number { whole, scale } if depth > 0 => {
                let number = numbers::read(value, DecimalMark::Point);
                *whole = number.as_ref().map_or(value.len().max(99), |number| number.whole().len()).max(*whole);
                *scale = number.map_or(0, |number| number.fraction().len()).max(*scale);
            }
            Self::List(item) => {
                for value in items(value) {
                    item.add(value, depth + 1);
                }
            }
            Self::Object(fields) => {
                let entries = serde_json::from_str::<Entries>(value).map_or(Vec::new(), |entries| entries.0);
                for (key, value) in entries {
                    fields.entry(key).or_default().add(value.get(), depth + 1);
                }
                if fields.len() > MAX_KEYS {
                    *self = Self::Any;
                }
            }
            _ => {}
        }
    }

    pub fn is_nested(&self) -> bool {
        matches!(self, Self::List(_) | Self::Object(_) | Self::Any)
    }

    pub fn written(&self) -> Written {
        match self {
            Self::String => Written::Strings,
            Self::Number { .. } => Written::Numbers,
            _ => Written::Mixed,
        }
    }

    /// As DuckDB's `from_json` takes it. `None` if only the file's own text keeps every value whole.
    pub fn structure(&self) -> Option<Json> {
        /// `from_json` reads a fraction through a float, which keeps this many digits.
        const FLOAT_DIGITS: usize = 15;
        Some(match self {
            Self::Null | Self::String => "VARCHAR".into(),
            Self::Boolean => "BOOLEAN".into(),
            Self::Number { whole: ..=18, scale: 0 } => "BIGINT".into(),
            Self::Number { whole, scale } if whole + scale <= FLOAT_DIGITS => format!("DECIMAL(18,{scale})").into(),
            Self::List(item) => Json::Array(vec![item.structure()?]),
            Self::Object(fields) => {
                let names: FxHashSet<_> = fields.keys().map(|key| key.to_lowercase()).collect();
                let has_usable_names = !names.is_empty() && names.len() == fields.len() && !names.contains("");
                let fields = fields.iter().map(|(key, shape)| Some((key.clone(), shape.structure()?)));
                Json::Object(fields.collect::<Option<_>>().filter(|_| has_usable_names)?)
            }
            Self::Number { .. } | Self::Mixed | Self::Any => return None,
        })
    }
}

/// An object's keys and values as they are written. A map would drop a repeated key.
struct Entries<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Entries<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Entries<'a> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<Map: MapAccess<'a>>(mut self, mut map: Map) -> Result<Self, Map::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
