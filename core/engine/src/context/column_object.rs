//! A Column in Jinja, and `api.Column`.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use dabble_jinja::minijinja::value::{DynObject, Object, ObjectRepr};
use dabble_jinja::{Error, ErrorKind, State, Value, py};
use dabble_sql::Dialect;

use super::column::{ColumnObject, numeric_type, string_type, types_of};
use super::function::{Args, method_of, misuse};
use crate::adapter_type::TypeSpelling;
use crate::warehouse::QueryColumn;

const CLASS_METHODS: &str = "create from_description numeric_type string_type translate_type";
const METHODS: &str = "can_expand_to flatten is_array is_float is_integer is_map is_number is_numeric is_object \
    is_string is_struct literal string_size";

impl ColumnObject {
    pub fn list(columns: impl IntoIterator<Item = impl Into<Self>>) -> Value {
        py::list(columns.into_iter().map(|column| Value::from_object(column.into())))
    }

    /// The columns in a list that a macro gave, which may hold anything with a name and a type. Each type is whole,
    /// and as the warehouse names it.
    pub fn read_list(columns: &Value) -> Vec<QueryColumn> {
        let read = |column: Value| {
            let text = |name| py::str(&column.get_attr(name).unwrap_or_default());
            let translated = column.downcast_object_ref::<Self>().filter(|own| own.dialect != Dialect::DuckDb);
            QueryColumn { name: text("name"), data_type: translated.map_or_else(|| text("dtype"), Self::data_type) }
        };
        columns.try_iter().into_iter().flatten().map(read).collect()
    }

    fn spelling(&self) -> TypeSpelling {
        types_of(self.dialect).spelling
    }

    fn has_sizes(&self) -> bool {
        matches!(self.spelling(), TypeSpelling::Sized | TypeSpelling::SizedIfKnown)
    }

    fn mode(&self) -> &'static str {
        if self.is_repeated { "REPEATED" } else { "NULLABLE" }
    }
}

impl Object for ColumnObject {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        Some(match key.as_str()? {
            "name" | "column" => self.name.as_str().into(),
            "quoted" => self.dialect.quote(&self.name).into(),
            "dtype" => self.dtype.as_str().into(),
            "data_type" | "expanded_data_type" => self.data_type().into(),
            "char_size" => self.char_size.into(),
            "numeric_precision" => self.precision.into(),
            "numeric_scale" => self.scale.into(),
            "fields" => Self::list(self.fields.clone()),
            "mode" if self.spelling() == TypeSpelling::Fields => self.mode().into(),
            name => {
                return method_of(self, &[METHODS], name)
                    .or_else(|| Arc::new(ColumnClass(self.dialect)).get_value(key));
            }
        })
    }

    fn call_method(self: &Arc<Self>, state: &mut State, method: &str, args: &[Value]) -> Result<Value, Error> {
        let types = types_of(self.dialect);
        Ok(match (method, args) {
            ("is_string", _) => self.is_one_of(types.strings).into(),
            ("is_numeric", _) => self.is_one_of(types.numerics).into(),
            ("is_float", _) => self.is_one_of(types.floats).into(),
            ("is_integer", _) => self.is_one_of(types.integers).into(),
            ("is_number", _) => {
                [types.numerics, types.floats, types.integers].iter().any(|types| self.is_one_of(types)).into()
            }
            ("is_struct" | "is_array" | "is_object" | "is_map", _) => {
                self.dtype.to_lowercase().starts_with(method.trim_start_matches("is_")).into()
            }
            ("string_size", _) => self
                .string_size()
                .ok_or_else(|| misuse("string_size() was called on a column that is not a string"))?
                .into(),
            ("literal", [value]) if self.has_sizes() => format!("{}::{}", py::str(value), self.data_type()).into(),
            ("literal", [value]) => format!("cast({} as {})", py::str(value), self.dtype).into(),
            ("flatten", _) => Self::list(Self::clone(self).flatten()),
            ("can_expand_to", _) => {
                let other = Args::bind("can_expand_to(other_column)", args)?.value("other_column");
                self.string_size()
                    .zip(other.downcast_object_ref::<Self>().and_then(Self::string_size))
                    .is_some_and(|(own, other)| other > own || !self.has_sizes())
                    .into()
            }
            _ => return Arc::new(ColumnClass(self.dialect)).call_method(state, method, args),
        })
    }

    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<Ordering> {
        let key = |it: &Self| (it.name.clone(), it.dtype.clone(), it.char_size, it.precision, it.scale, it.is_repeated);
        Some(key(self).cmp(&key(other.downcast_ref()?)))
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter) -> fmt::Result {
        let class = self.dialect.title();
        match self.spelling() {
            TypeSpelling::Fields => write!(f, "<{class}Column {} ({}, {})>", self.name, self.data_type(), self.mode()),
            TypeSpelling::Whole => write!(f, "<{class}Column {} ({})>", self.name, self.data_type()),
            TypeSpelling::Sized | TypeSpelling::SizedIfKnown => {
                let [name, dtype] = [&self.name, &self.dtype].map(|text| py::repr(&text.as_str().into()));
                let [size, precision, scale] =
                    [self.char_size, self.precision, self.scale].map(|number| py::repr(&number.into()));
                let more = match self.dialect {
                    Dialect::DuckDb => format!(", fields={}", py::repr(&Self::list(self.fields.clone()))),
                    Dialect::Snowflake => ", collation=None".into(),
                    _ => String::new(),
                };
                write!(
                    f,
                    "{class}Column(column={name}, dtype={dtype}, char_size={size}, numeric_precision={precision}, \
                     numeric_scale={scale}{more})"
                )
            }
        }
    }
}

#[derive(Debug)]
pub struct ColumnClass(pub Dialect);

impl Object for ColumnClass {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        match key.as_str()? {
            "TYPE_LABELS" => Some(py::dict(types_of(self.0).labels.iter().map(|(name, to)| (*name, Value::from(*to))))),
            name => method_of(self, &[CLASS_METHODS], name),
        }
    }

    fn call(self: &Arc<Self>, _: &mut State, args: &[Value]) -> Result<Value, Error> {
        let args =
            Args::bind("Column(column, dtype, char_size, numeric_precision, numeric_scale, fields, mode)", args)?;
        let [char_size, precision, scale] =
            ["char_size", "numeric_precision", "numeric_scale"].map(|name| args.optional_text(name)?.parse().ok());
        let is_repeated = args.optional_text("mode").is_some_and(|mode| mode.eq_ignore_ascii_case("repeated"));
        let column = ColumnObject::new(args.text("column")?, args.text("dtype")?, self.0);
        Ok(Value::from_object(ColumnObject { char_size, precision, scale, is_repeated, ..column }))
    }

    fn call_method(self: &Arc<Self>, _: &mut State, method: &str, args: &[Value]) -> Result<Value, Error> {
        let types = types_of(self.0);
        Ok(match method {
            "translate_type" => types.translate(&Args::bind("translate_type(dtype)", args)?.text("dtype")?).into(),
            "string_type" => string_type(Args::bind("string_type(size)", args)?.text("size")?).into(),
            "numeric_type" => {
                let args = Args::bind("numeric_type(dtype, precision, scale)", args)?;
                let sizes = args.optional_text("precision").zip(args.optional_text("scale"));
                numeric_type(self.0, &args.text("dtype")?, sizes).into()
            }
            "create" => {
                let args = Args::bind("create(name, label_or_dtype)", args)?;
                let dtype = types.translate(&args.text("label_or_dtype")?);
                Value::from_object(ColumnObject::new(args.text("name")?, dtype, self.0))
            }
            "from_description" => {
                let args = Args::bind("from_description(name, raw_data_type)", args)?;
                let described = args.text("raw_data_type")?;
                Value::from_object(ColumnObject::from_description(&args.text("name")?, &described, self.0)?)
            }
            _ => return Err(ErrorKind::UnknownMethod.into()),
        })
    }
}
