//! A Column in Jinja, and `api.Column`.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use dabble_base::diagnostic::Result;
use dabble_jinja::minijinja::value::{DynObject, Object, ObjectRepr};
use dabble_jinja::{Error, ErrorKind, State, Value, py};

use super::function::{Args, method_of, misuse};
use crate::adapter::Adapter;
use crate::sql::{quote, tokens};
use crate::warehouse::QueryColumn;

const CLASS_METHODS: &str = "create from_description numeric_type string_type translate_type";
const METHODS: &str =
    "can_expand_to flatten is_float is_integer is_number is_numeric is_string is_struct literal string_size";

const STRINGS: [&str; 4] = ["text", "character varying", "character", "varchar"];
const NUMERICS: [&str; 2] = ["numeric", "decimal"];
const FLOATS: [&str; 5] = ["real", "float", "float4", "float8", "double"];
const INTEGERS: [&str; 17] = [
    "tinyint",
    "smallint",
    "integer",
    "bigint",
    "hugeint",
    "utinyint",
    "usmallint",
    "uinteger",
    "ubigint",
    "int1",
    "int2",
    "int4",
    "int8",
    "short",
    "int",
    "signed",
    "long",
];

/// dbt compares whole type names, so DuckDB's `DECIMAL(18,3)` is neither numeric nor a number to it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ColumnObject {
    pub name: String,
    pub dtype: String,
    char_size: Option<i64>,
    precision: Option<i64>,
    scale: Option<i64>,
}

impl From<QueryColumn> for ColumnObject {
    fn from(column: QueryColumn) -> Self {
        Self { name: column.name, dtype: column.data_type, ..Self::default() }
    }
}

fn string_type(size: impl fmt::Display) -> String {
    format!("character varying({size})")
}

fn numeric_type(dtype: &str, precision: Option<impl fmt::Display>, scale: Option<impl fmt::Display>) -> String {
    precision.zip(scale).map_or(dtype.into(), |(precision, scale)| format!("{dtype}({precision},{scale})"))
}

impl ColumnObject {
    pub fn list(columns: impl IntoIterator<Item = impl Into<Self>>) -> Value {
        py::list(columns.into_iter().map(|column| Value::from_object(column.into())))
    }

    /// The columns in a list that a macro gave, which may hold anything with a name and a type.
    pub fn read_list(columns: &Value) -> Vec<QueryColumn> {
        let read = |column: Value| {
            let text = |name| py::str(&column.get_attr(name).unwrap_or_default());
            QueryColumn { name: text("name"), data_type: text("dtype") }
        };
        columns.try_iter().into_iter().flatten().map(read).collect()
    }

    /// A query's columns, with each STRUCT taken apart.
    pub fn of_query(adapter: &Adapter, sql: &str) -> Result<Vec<Self>> {
        Ok(adapter.describe(sql)?.into_iter().map(Self::from).flat_map(Self::flatten).collect())
    }

    pub fn translate_type(dtype: &str) -> &str {
        if dtype.eq_ignore_ascii_case("string") { "TEXT" } else { dtype }
    }

    fn is_one_of(&self, types: &[&str]) -> bool {
        types.iter().any(|name| self.dtype.eq_ignore_ascii_case(name))
    }

    fn string_size(&self) -> Option<i64> {
        self.is_one_of(&STRINGS).then(|| self.char_size.filter(|_| self.dtype != "text").unwrap_or(256))
    }

    pub fn data_type(&self) -> String {
        match self.string_size() {
            Some(size) => string_type(size),
            None => numeric_type(&self.dtype, self.precision.filter(|_| self.is_one_of(&NUMERICS)), self.scale),
        }
    }

    /// The members of a STRUCT.
    fn fields(&self) -> Vec<Self> {
        let Some(inside) = self.dtype.strip_prefix("STRUCT(").and_then(|rest| rest.strip_suffix(')')) else {
            return Vec::new();
        };
        let commas =
            tokens(inside).filter(|token| token.text == "," && token.depth == 0).map(|token| token.range.start);
        let mut start = 0;
        let field = |end: usize| {
            let text = inside[std::mem::replace(&mut start, end + 1)..end].trim();
            let name = tokens(text).next()?.text;
            Some(Self {
                name: name.trim_matches('"').into(),
                dtype: text[name.len()..].trim().into(),
                ..Self::default()
            })
        };
        commas.chain([inside.len()]).filter_map(field).collect()
    }

    /// One column for each leaf of a STRUCT, named by its path.
    fn flatten(self) -> Vec<Self> {
        let leaves: Vec<_> = self
            .fields()
            .into_iter()
            .flat_map(Self::flatten)
            .map(|leaf| Self { name: format!("{}.{}", self.name, leaf.name), ..leaf })
            .collect();
        if leaves.is_empty() { vec![self] } else { leaves }
    }
}

impl Object for ColumnObject {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        Some(match key.as_str()? {
            "name" | "column" => self.name.as_str().into(),
            "quoted" => quote(&self.name).into(),
            "dtype" => self.dtype.as_str().into(),
            "data_type" | "expanded_data_type" => self.data_type().into(),
            "char_size" => self.char_size.into(),
            "numeric_precision" => self.precision.into(),
            "numeric_scale" => self.scale.into(),
            "fields" => Self::list(self.fields()),
            name => return method_of(self, &[METHODS], name).or_else(|| Arc::new(ColumnClass).get_value(key)),
        })
    }

    fn call_method(self: &Arc<Self>, state: &mut State, method: &str, args: &[Value]) -> Result<Value, Error> {
        Ok(match (method, args) {
            ("is_string", _) => self.is_one_of(&STRINGS).into(),
            ("is_numeric", _) => self.is_one_of(&NUMERICS).into(),
            ("is_float", _) => self.is_one_of(&FLOATS).into(),
            ("is_integer", _) => self.is_one_of(&INTEGERS).into(),
            ("is_number", _) => [&NUMERICS[..], &FLOATS, &INTEGERS].iter().any(|types| self.is_one_of(types)).into(),
            ("is_struct", _) => self.dtype.to_lowercase().starts_with("struct").into(),
            ("string_size", _) => self
                .string_size()
                .ok_or_else(|| misuse("string_size() was called on a column that is not a string"))?
                .into(),
            ("literal", [value]) => format!("{}::{}", py::str(value), self.data_type()).into(),
            ("flatten", _) => Self::list(Self::clone(self).flatten()),
            ("can_expand_to", _) => {
                let other = Args::bind("can_expand_to(other_column)", args)?.value("other_column");
                self.string_size()
                    .zip(other.downcast_object_ref::<Self>().and_then(Self::string_size))
                    .is_some_and(|(own, other)| other > own)
                    .into()
            }
            _ => return Arc::new(ColumnClass).call_method(state, method, args),
        })
    }

    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<Ordering> {
        Some(Self::cmp(self, other.downcast_ref()?))
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter) -> fmt::Result {
        let [name, dtype] = [&self.name, &self.dtype].map(|text| py::repr(&text.as_str().into()));
        let [size, precision, scale] =
            [self.char_size, self.precision, self.scale].map(|number| py::repr(&number.into()));
        let fields = py::repr(&Self::list(self.fields()));
        write!(
            f,
            "DuckDBColumn(column={name}, dtype={dtype}, char_size={size}, numeric_precision={precision}, \
             numeric_scale={scale}, fields={fields})"
        )
    }
}

#[derive(Debug)]
pub struct ColumnClass;

impl Object for ColumnClass {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        match key.as_str()? {
            "TYPE_LABELS" => Some(py::dict([("STRING", "TEXT".into())])),
            name => method_of(self, &[CLASS_METHODS], name),
        }
    }

    fn call(self: &Arc<Self>, _: &mut State, args: &[Value]) -> Result<Value, Error> {
        let args = Args::bind("Column(column, dtype, char_size, numeric_precision, numeric_scale)", args)?;
        let [char_size, precision, scale] =
            ["char_size", "numeric_precision", "numeric_scale"].map(|name| args.optional_text(name)?.parse().ok());
        Ok(Value::from_object(ColumnObject {
            name: args.text("column")?,
            dtype: args.text("dtype")?,
            char_size,
            precision,
            scale,
        }))
    }

    fn call_method(self: &Arc<Self>, _: &mut State, method: &str, args: &[Value]) -> Result<Value, Error> {
        Ok(match method {
            "translate_type" => {
                ColumnObject::translate_type(&Args::bind("translate_type(dtype)", args)?.text("dtype")?).into()
            }
            "string_type" => string_type(Args::bind("string_type(size)", args)?.text("size")?).into(),
            "numeric_type" => {
                let args = Args::bind("numeric_type(dtype, precision, scale)", args)?;
                numeric_type(&args.text("dtype")?, args.optional_text("precision"), args.optional_text("scale")).into()
            }
            "create" => {
                let args = Args::bind("create(name, label_or_dtype)", args)?;
                let dtype = ColumnObject::translate_type(&args.text("label_or_dtype")?).into();
                Value::from_object(ColumnObject { name: args.text("name")?, dtype, ..ColumnObject::default() })
            }
            "from_description" => {
                Value::from_object(from_description(&Args::bind("from_description(name, raw_data_type)", args)?)?)
            }
            _ => return Err(ErrorKind::UnknownMethod.into()),
        })
    }
}

fn from_description(args: &Args) -> Result<ColumnObject> {
    let raw = args.text("raw_data_type")?;
    let (dtype, sizes) = raw.split_once('(').map_or((&*raw, None), |(dtype, rest)| (dtype, rest.split(')').next()));
    let sizes: Result<Vec<i64>, _> =
        sizes.into_iter().flat_map(|sizes| sizes.split(',')).map(|size| size.trim().parse()).collect();
    let (char_size, precision, scale) =
        match sizes.map_err(|_| misuse(format!("Could not interpret the data type \"{raw}\"")))?[..] {
            [size] => (Some(size), None, None),
            [precision, scale] => (None, Some(precision), Some(scale)),
            _ => (None, None, None),
        };
    Ok(ColumnObject { name: args.text("name")?, dtype: dtype.into(), char_size, precision, scale })
}
