//! agate's sequences that can also be read by name: rows, columns, and the collections of them.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::modules::Moment;
use crate::py::{self, Args, Class, Decimal, Dict, Items, SeqKind};
use crate::{Result, State, Value};

pub struct Keyed {
    pub kind: Kind,
    pub keys: Option<Items>,
    pub values: Items,
}

pub enum Kind {
    Row,
    Column { name: Value, index: usize },
    Sequence,
    TableSet,
}

fn tuple(items: &Items) -> Value {
    py::sequence(SeqKind::Tuple, items.clone())
}

impl Keyed {
    fn pairs(&self) -> Result<Vec<(Value, Value)>> {
        let keys = self.keys.as_ref().ok_or_else(|| py::error("KeyError: this sequence has no keys"))?;
        Ok(keys.iter().cloned().zip(self.values.iter().cloned()).collect())
    }

    /// A column's `values_...` methods.
    fn reshaped(&self, method: &str) -> Result<Value> {
        let mut values = self.values.to_vec();
        if method.contains("without_nulls") {
            values.retain(|value| !value.is_none());
        }
        if method.ends_with("sorted") {
            return py::sorted(&values, |value| Ok(nulls_last(value)), false).map(py::list);
        }
        Ok(py::tuple(if method.ends_with("distinct") { Dict::set_of(&values)?.keys() } else { values }))
    }
}

pub fn nulls_last(value: &Value) -> Value {
    py::tuple([value.is_none().into(), value.clone()])
}

/// The agate type that a column of these values is given.
pub fn data_type<'a>(mut values: impl Iterator<Item = &'a Value>) -> DataType {
    DataType(match values.find(|value| !value.is_none()).map_or("int", py::type_name) {
        "int" => "Integer",
        "Decimal" | "float" => "Number",
        "bool" => "Boolean",
        "datetime.date" => "Date",
        "datetime.datetime" => "DateTime",
        _ => "Text",
    })
}

pub struct DataType(pub &'static str);

impl Class for DataType {
    fn name(&self) -> &'static str {
        self.0
    }

    fn repr(&self) -> String {
        match self.0 {
            "Integer" | "Number" => format!("<dbt_common.clients.agate_helper.{} object>", self.0),
            "DateTime" => "<agate.data_types.date_time.DateTime object>".into(),
            name => format!("<agate.data_types.{}.{name} object>", name.to_lowercase()),
        }
    }

    fn attribute(&self, name: &str) -> Option<Value> {
        const UNSUPPORTED: &str = "cast cast_nulls currency_symbols date_format datetime_format decimal_symbol \
            false_values group_symbol locale null_values test timezone true_values";
        py::unsupported("agate.DataType", UNSUPPORTED, name)
    }

    fn methods(&self) -> &'static [&'static str] {
        &["csvify", "jsonify"]
    }

    fn call_method(&self, _: &mut State, args: Args) -> Result<Value> {
        let is_for_json = args.callee == "jsonify";
        let [value] = args.take(["d"], 1)?;
        if let Some(moment) = py::instance::<Moment>(&value).filter(|_| matches!(self.0, "Date" | "DateTime")) {
            return Ok(moment.iso("T", "auto").into());
        }
        Ok(match self.0 {
            _ if value.is_none() => value,
            "Integer" | "Boolean" if is_for_json => value,
            "Number" if is_for_json => py::instance::<Decimal>(&value).map_or(value.clone(), |it| it.to_f64().into()),
            _ => py::str(&value).into(),
        })
    }
}

impl Class for Keyed {
    fn name(&self) -> &'static str {
        match self.kind {
            Kind::Row => "Row",
            Kind::Column { .. } => "Column",
            Kind::Sequence => "MappedSequence",
            Kind::TableSet => "TableSet",
        }
    }

    fn str(&self) -> String {
        let shown: Vec<String> = self.values.iter().take(5).map(py::repr).collect();
        format!("<agate.{}: ({}{})>", self.name(), shown.join(", "), if self.values.len() > 5 { ", ..." } else { "" })
    }

    fn repr(&self) -> String {
        self.str()
    }

    fn attribute(&self, attribute: &str) -> Option<Value> {
        let Kind::Column { name, index } = &self.kind else { return None };
        match attribute {
            "name" => Some(name.clone()),
            "index" => Some((*index).into()),
            "data_type" => Some(py::object(data_type(self.values.iter()))),
            _ => None,
        }
    }

    fn item(&self, key: &Value) -> Option<Value> {
        let index = self.keys.as_ref().filter(|_| !key.is_integer())?.iter().position(|known| py::equal(known, key))?;
        self.values.get(index).cloned()
    }

    fn items(&self) -> Option<Items> {
        Some(self.values.clone())
    }

    fn methods(&self) -> &'static [&'static str] {
        const ALL: &[&str] = &[
            "index",
            "keys",
            "values",
            "items",
            "get",
            "dict",
            "count",
            "values_distinct",
            "values_without_nulls",
            "values_sorted",
            "values_without_nulls_sorted",
        ];
        if matches!(self.kind, Kind::Column { .. }) { &ALL[1..] } else { &ALL[..7] }
    }

    fn call_method(&self, state: &mut State, args: Args) -> Result<Value> {
        match args.callee {
            "keys" => Ok(self.keys.as_ref().map(tuple).into()),
            "values" => Ok(tuple(&self.values)),
            "items" => Ok(py::tuple(self.pairs()?.into_iter().map(|(key, value)| py::tuple([key, value])))),
            "dict" => self.pairs().map(py::dict),
            "get" => {
                let [key, default] = args.take(["key", "default"], 1)?;
                Ok(py::dict(self.pairs()?).get_item(&key).ok().filter(|found| !found.is_undefined()).unwrap_or(default))
            }
            "index" | "count" => tuple(&self.values).call_method(state, args.callee, args.values),
            method => self.reshaped(method),
        }
    }

    fn compare(&self, other: &Value) -> Option<Ordering> {
        let others = py::instance::<Keyed>(other)
            .map(|other| other.values.clone())
            .or_else(|| Some(py::as_sequence(other)?.1))?;
        py::equal(&tuple(&self.values), &tuple(&others)).then_some(Ordering::Equal)
    }
}

pub fn keyed(kind: Kind, keys: Option<&Items>, values: impl IntoIterator<Item = Value>) -> Value {
    py::object(Keyed { kind, keys: keys.cloned(), values: Arc::new(values.into_iter().collect()) })
}
