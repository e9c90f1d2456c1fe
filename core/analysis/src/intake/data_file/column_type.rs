//! The types that a loaded column can have. A declared type reaches SQL only through this list.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    Text,
    Boolean,
    /// Of this many bits.
    Integer(u32),
    Decimal {
        precision: usize,
        scale: usize,
    },
    /// `numeric` with no precision: whichever type holds every digit.
    Number,
    Double,
    Date,
    Timestamp,
    TimestampNs,
    TimestampTz,
    Time,
    /// One whose values DuckDB checks, such as UUID.
    Other(&'static str),
}

pub const MAX_PRECISION: usize = 38;

impl ColumnType {
    /// In any warehouse's spelling.
    pub fn parse(declared: &str) -> Option<Self> {
        let declared = declared.to_lowercase();
        let (name, rest) = declared.split_once('(').unwrap_or((&declared, ")"));
        let (arguments, ending) = rest.split_once(')')?;
        let name = format!("{name} {ending}").split_whitespace().collect::<Vec<_>>().join(" ");
        Some(match name.as_str() {
            "varchar" | "text" | "string" | "char" | "character" | "character varying" | "nvarchar" | "nchar"
            | "bpchar" | "varchar2" => Self::Text,
            "boolean" | "bool" => Self::Boolean,
            "tinyint" => Self::Integer(8),
            "smallint" | "int2" => Self::Integer(16),
            "integer" | "int" | "int4" => Self::Integer(32),
            "bigint" | "int8" | "int64" | "long" => Self::Integer(64),
            "hugeint" => Self::Integer(128),
            "decimal" | "numeric" | "number" | "bignumeric" | "money" => return Self::decimal(arguments),
            // DuckDB's FLOAT keeps only 7 digits, and most other warehouses' keeps 15.
            "double" | "double precision" | "float" | "float8" | "float64" => Self::Double,
            "date" => Self::Date,
            "timestamp" | "datetime" | "timestamp_ntz" | "timestamp without time zone" => Self::Timestamp,
            "timestamp_ns" => Self::TimestampNs,
            "timestamptz" | "timestamp_tz" | "timestamp_ltz" | "timestamp with time zone" => Self::TimestampTz,
            "time" | "time without time zone" => Self::Time,
            "real" | "float4" => Self::Other("FLOAT"),
            "uuid" => Self::Other("UUID"),
            "interval" => Self::Other("INTERVAL"),
            "json" | "jsonb" | "variant" => Self::Other("JSON"),
            _ => return None,
        })
    }

    fn decimal(arguments: &str) -> Option<Self> {
        if arguments.is_empty() {
            return Some(Self::Number);
        }
        let (precision, scale) = arguments.split_once(',').unwrap_or((arguments, "0"));
        let precision: usize = precision.trim().parse().ok()?;
        let scale: usize = scale.trim().parse().ok()?;
        let decimal = if precision > MAX_PRECISION { Self::Number } else { Self::Decimal { precision, scale } };
        (precision > 0 && scale <= precision).then_some(decimal)
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Integer(_) | Self::Decimal { .. } | Self::Number | Self::Double | Self::Other("FLOAT"))
    }

    pub fn is_date(self) -> bool {
        matches!(self, Self::Date | Self::Timestamp | Self::TimestampNs | Self::TimestampTz)
    }
}

/// As DuckDB names it.
impl fmt::Display for ColumnType {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match *self {
            Self::Decimal { precision, scale } => return write!(out, "DECIMAL({precision},{scale})"),
            Self::Text => "VARCHAR",
            Self::Boolean => "BOOLEAN",
            Self::Integer(8) => "TINYINT",
            Self::Integer(16) => "SMALLINT",
            Self::Integer(32) => "INTEGER",
            Self::Integer(64) => "BIGINT",
            Self::Integer(_) => "HUGEINT",
            Self::Number => "DECIMAL(38,9)",
            Self::Double => "DOUBLE",
            Self::Date => "DATE",
            Self::Timestamp => "TIMESTAMP",
            Self::TimestampNs => "TIMESTAMP_NS",
            Self::TimestampTz => "TIMESTAMP WITH TIME ZONE",
            Self::Time => "TIME",
            Self::Other(name) => name,
        })
    }
}
