//! DuckDB's types, which stand for the warehouse's, and the kinds by which a table's lines match them.

use std::fmt;
use std::sync::Arc;

use super::text::{quote, split_outside_brackets};

pub const MAX_DIGITS: u8 = 38;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    /// The type of a `null` that was never cast.
    Null,
    Boolean,
    TinyInt,
    SmallInt,
    Integer,
    BigInt,
    HugeInt,
    /// Its precision and its scale.
    Decimal(u8, u8),
    Float,
    Double,
    Text,
    Bytes,
    Uuid,
    Json,
    Date,
    Time,
    Timestamp,
    TimestampTz,
    Interval,
    /// An interval whose units the warehouse knows, such as `day to second`. A table stores it without them.
    IntervalIn(Arc<str>),
    List(Arc<Type>),
    Struct(Arc<[(String, Type)]>),
    Map(Arc<Type>, Arc<Type>),
    /// Any other, by DuckDB's name for it.
    Other(Arc<str>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Null,
    Bool,
    Int,
    Decimal,
    Float,
    /// An int or a decimal.
    Exact,
    /// An int, a decimal or a float.
    Number,
    Text,
    Bytes,
    Uuid,
    Json,
    Date,
    Time,
    Timestamp,
    TimestampTz,
    Interval,
    List,
    Struct,
    Map,
    Other,
    /// A string that is written out.
    Literal,
    Constant,
    Lambda,
}

/// Each type without parameters, with DuckDB's name and the other names that a table may use.
static NAMES: [(Type, &[&str]); 18] = [
    (Type::Null, &["\"NULL\"", "null"]),
    (Type::Boolean, &["BOOLEAN", "bool"]),
    (Type::TinyInt, &["TINYINT"]),
    (Type::SmallInt, &["SMALLINT"]),
    (Type::Integer, &["INTEGER", "int"]),
    (Type::BigInt, &["BIGINT"]),
    (Type::HugeInt, &["HUGEINT"]),
    (Type::Float, &["FLOAT", "real"]),
    (Type::Double, &["DOUBLE"]),
    (Type::Text, &["VARCHAR", "text"]),
    (Type::Bytes, &["BLOB", "bytes"]),
    (Type::Uuid, &["UUID"]),
    (Type::Json, &["JSON"]),
    (Type::Date, &["DATE"]),
    (Type::Time, &["TIME"]),
    (Type::Timestamp, &["TIMESTAMP"]),
    (Type::TimestampTz, &["TIMESTAMP WITH TIME ZONE", "timestamptz"]),
    (Type::Interval, &["INTERVAL"]),
];

impl Type {
    /// Reads a type as DuckDB writes it.
    pub fn parse(text: &str) -> Self {
        let text = text.trim();
        if let Some(item) = text.strip_suffix("[]") {
            return Self::list(Self::parse(item));
        }
        let named = NAMES.iter().find(|(_, names)| names.iter().any(|name| name.eq_ignore_ascii_case(text)));
        let known = named.map(|(known, _)| known.clone()).or_else(|| Self::parse_with_parameters(text));
        known.unwrap_or_else(|| Self::Other(text.to_ascii_uppercase().into()))
    }

    fn parse_with_parameters(text: &str) -> Option<Self> {
        let (name, inner) = text.strip_suffix(')')?.split_once('(')?;
        let parts = split_outside_brackets(inner, ",");
        match (name.to_ascii_uppercase().as_str(), &parts[..]) {
            ("DECIMAL", [digits, scale]) => Some(Self::Decimal(digits.parse().ok()?, scale.parse().ok()?)),
            ("MAP", [key, value]) => Some(Self::Map(Self::parse(key).into(), Self::parse(value).into())),
            ("STRUCT", fields) => Some(Self::Struct(fields.iter().map(|field| Self::parse_field(field)).collect())),
            _ => None,
        }
    }

    /// The fields of a row, such as `(1, 2)`, have no names.
    fn parse_field(field: &str) -> (String, Self) {
        let name = split_outside_brackets(field, " ")[0];
        let rest = &field[name.len()..];
        if rest.is_empty() || rest.starts_with(" WITH TIME ZONE") {
            return (String::new(), Self::parse(field));
        }
        let unquoted = name.strip_prefix('"').and_then(|name| name.strip_suffix('"'));
        (unquoted.map_or(name.into(), |name| name.replace("\"\"", "\"")), Self::parse(rest))
    }

    pub fn list(item: Self) -> Self {
        Self::List(item.into())
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Null => Kind::Null,
            Self::Boolean => Kind::Bool,
            Self::TinyInt | Self::SmallInt | Self::Integer | Self::BigInt | Self::HugeInt => Kind::Int,
            Self::Decimal(..) => Kind::Decimal,
            Self::Float | Self::Double => Kind::Float,
            Self::Text => Kind::Text,
            Self::Bytes => Kind::Bytes,
            Self::Uuid => Kind::Uuid,
            Self::Json => Kind::Json,
            Self::Date => Kind::Date,
            Self::Time => Kind::Time,
            Self::Timestamp => Kind::Timestamp,
            Self::TimestampTz => Kind::TimestampTz,
            Self::Interval | Self::IntervalIn(_) => Kind::Interval,
            Self::List(_) => Kind::List,
            Self::Struct(_) => Kind::Struct,
            Self::Map(..) => Kind::Map,
            Self::Other(_) => Kind::Other,
        }
    }

    pub fn is(&self, kind: Kind) -> bool {
        match kind {
            Kind::Exact => matches!(self.kind(), Kind::Int | Kind::Decimal),
            Kind::Number => matches!(self.kind(), Kind::Int | Kind::Decimal | Kind::Float),
            _ => self.kind() == kind,
        }
    }

    /// The precision and scale of an int or a decimal.
    pub fn digits(&self) -> Option<(u8, u8)> {
        match self {
            Self::TinyInt => Some((3, 0)),
            Self::SmallInt => Some((5, 0)),
            Self::Integer => Some((10, 0)),
            Self::BigInt => Some((19, 0)),
            Self::HugeInt => Some((MAX_DIGITS, 0)),
            Self::Decimal(precision, scale) => Some((*precision, *scale)),
            _ => None,
        }
    }
}

impl Kind {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The type that a null takes where this kind is wanted.
    pub(super) fn usual_type(self) -> Option<Type> {
        match self {
            Self::Int | Self::Exact | Self::Number => Some(Type::Integer),
            Self::Decimal => Some(Type::Decimal(10, 0)),
            Self::Float => Some(Type::Double),
            Self::List => Some(Type::list(Type::Text)),
            Self::Map => Some(Type::Map(Type::Text.into(), Type::Text.into())),
            _ => NAMES.iter().map(|(known, _)| known).find(|known| known.kind() == self).cloned(),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Decimal(precision, scale) => write!(f, "DECIMAL({precision},{scale})"),
            Self::List(item) => write!(f, "{item}[]"),
            Self::Map(key, value) => write!(f, "MAP({key}, {value})"),
            Self::Struct(fields) => {
                let field = |(index, (name, own)): (usize, &(String, Self))| {
                    format!("{} {own}", quote(&field_name(name, index)))
                };
                write!(f, "STRUCT({})", fields.iter().enumerate().map(field).collect::<Vec<_>>().join(", "))
            }
            Self::Other(name) => f.write_str(name),
            Self::IntervalIn(_) => Self::Interval.fmt(f),
            plain => f.write_str(NAMES.iter().find(|(known, _)| known == plain).map_or("", |(_, names)| names[0])),
        }
    }
}

/// DuckDB cannot write or store a field without a name.
pub fn field_name(name: &str, index: usize) -> String {
    if name.is_empty() { format!("_field_{}", index + 1) } else { name.into() }
}
