//! YAML as dbt reads it (version 1.1), with the place of each value. Only this module knows serde_yaml.

mod read;
mod scalar;
pub mod shape;
mod write;

use std::ops::Range;
use std::sync::Arc;

use chrono::{NaiveDate, NaiveDateTime};
use dabble_jinja::{Value, py};

pub use self::write::write;
use crate::diagnostic::{Diagnostic, Location, Result};
use crate::files::File;
use crate::json::{Json, Map};
use crate::time::iso_text;

#[derive(Clone, Debug, Default)]
pub struct Yaml {
    pub data: Data,
    /// The place is exact for keys and one-line strings. For other values it is near their start.
    pub range: Range<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Data {
    #[default]
    Null,
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    Date(NaiveDate),
    Timestamp(NaiveDateTime),
    List(Vec<Yaml>),
    Map(Vec<(Yaml, Yaml)>),
}

static NULL: Yaml = Yaml { data: Data::Null, range: 0..0 };

impl Yaml {
    /// Parses a file, adding a warning for each repeated key.
    pub fn from_file(file: &File, warnings: &mut Vec<Diagnostic>) -> Result<Self> {
        read::read(&file.path, file.text()?, warnings)
    }

    /// dbt trims a project or properties file first, so a block of text at its end has no last line break.
    pub fn from_trimmed_file(file: &File, warnings: &mut Vec<Diagnostic>) -> Result<Self> {
        read::read(&file.path, file.text()?.trim_end(), warnings)
    }

    pub fn from_argument(text: &str) -> Result<Self> {
        read::read(&Arc::from(""), text, &mut Vec::new()).map_err(|mut error| {
            error.at = None;
            error
        })
    }

    pub fn from_json(value: &Json, range: &Range<usize>) -> Self {
        let node = |data| Self { data, range: range.clone() };
        node(match value {
            Json::Null => Data::Null,
            Json::Bool(value) => Data::Bool(*value),
            Json::Number(number) => {
                number.as_i64().map_or(Data::Float(number.as_f64().unwrap_or_default()), Data::Integer)
            }
            Json::String(text) => Data::Text(text.clone()),
            Json::Array(items) => Data::List(items.iter().map(|item| Self::from_json(item, range)).collect()),
            Json::Object(map) => {
                let key = |key: &str| match key.strip_prefix(py::KEY_MARK).and_then(|it| it.parse::<Json>().ok()) {
                    Some(scalar) => Self::from_json(&scalar, range),
                    None => node(Data::Text(key.into())),
                };
                Data::Map(map.iter().map(|(name, value)| (key(name), Self::from_json(value, range))).collect())
            }
        })
    }

    pub fn find(&self, key: &str) -> Option<&Yaml> {
        self.entries().iter().find(|(name, _)| name.as_str() == Some(key)).map(|(_, value)| value)
    }

    /// The value under `key`, or null.
    pub fn get(&self, key: &str) -> &Yaml {
        self.find(key).unwrap_or(&NULL)
    }

    pub fn entries(&self) -> &[(Yaml, Yaml)] {
        if let Data::Map(entries) = &self.data { entries } else { &[] }
    }

    /// The value as a list. Null is an empty list, and any other single value is a list of one item.
    pub fn items(&self) -> &[Yaml] {
        match &self.data {
            Data::Null => &[],
            Data::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Null)
    }

    pub fn is_map(&self) -> bool {
        matches!(self.data, Data::Map(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.data, Data::List(_))
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Data::Text(text) = &self.data { Some(text) } else { None }
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Data::Bool(value) = self.data { Some(value) } else { None }
    }

    /// Python's `str()` of anything but null.
    pub fn text(&self) -> Option<String> {
        match &self.data {
            Data::Null => None,
            Data::Text(text) => Some(text.clone()),
            _ => Some(py::str(&self.to_value())),
        }
    }

    pub fn texts(&self) -> Vec<String> {
        self.items().iter().filter_map(Yaml::text).collect()
    }

    pub fn location(&self, file: &Arc<str>) -> Location {
        Location { file: file.clone(), range: self.range.clone() }
    }

    /// Dates become ISO text, as they do when dbt renders YAML.
    pub fn to_json(&self) -> Json {
        match &self.data {
            Data::Null => Json::Null,
            Data::Bool(value) => (*value).into(),
            Data::Integer(value) => (*value).into(),
            Data::Float(value) => (*value).into(),
            Data::Text(text) => text.as_str().into(),
            Data::Date(date) => date.to_string().into(),
            Data::Timestamp(time) => iso_text(*time).into(),
            Data::List(items) => items.iter().map(Yaml::to_json).collect(),
            Data::Map(_) => self.to_map().into(),
        }
    }

    pub fn to_map(&self) -> Map {
        let key = |key: &Yaml| key.as_str().map_or_else(|| py::json_key(&key.to_value()), String::from);
        self.entries().iter().map(|(name, value)| (key(name), value.to_json())).collect()
    }

    pub fn to_value(&self) -> Value {
        match &self.data {
            Data::Null => Value::from(()),
            Data::Bool(value) => (*value).into(),
            Data::Integer(value) => (*value).into(),
            Data::Float(value) => (*value).into(),
            Data::Text(text) => text.as_str().into(),
            Data::Date(date) => py::date(*date),
            Data::Timestamp(time) => py::datetime(*time, false),
            Data::List(items) => py::list(items.iter().map(Yaml::to_value)),
            Data::Map(entries) => py::dict(entries.iter().map(|(key, value)| (key.to_value(), value.to_value()))),
        }
    }
}

/// Compares the values, and ignores their places in the file.
impl PartialEq for Yaml {
    fn eq(&self, other: &Self) -> bool {
        self.data == other.data
    }
}
