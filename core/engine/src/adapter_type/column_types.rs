//! How each adapter's Column class names and sorts types. A list of types is separated by commas.

pub struct ColumnTypes {
    /// What `translate_type` changes, by its name in upper case.
    pub labels: &'static [(&'static str, &'static str)],
    /// The types of a seed's whole numbers, fractions, dates, timestamps, booleans and text.
    pub of_seeds: [&'static str; 6],
    pub strings: &'static str,
    pub integers: &'static str,
    pub numerics: &'static str,
    pub floats: &'static str,
    /// The size of a string that has none.
    pub string_size: i64,
    pub spelling: TypeSpelling,
    /// How the warehouse describes a table's column, where that is not the type's usual name.
    pub in_tables: &'static [(&'static str, &'static str)],
    /// How the driver names the type of a query's column, by its name in a table. It gives no sizes.
    pub in_queries: &'static [(&'static str, &'static str)],
}

/// How a column's `data_type` is made from its `dtype`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TypeSpelling {
    /// A string always gets a size, and a numeric its precision and scale.
    Sized,
    /// The same, but a string that has no size gets none.
    SizedIfKnown,
    /// No sizes. A struct is a RECORD that has fields, and an array is its item's type, REPEATED.
    Fields,
    /// The `dtype` is the whole type, in lower case.
    Whole,
}

pub(super) const POSTGRES: ColumnTypes = ColumnTypes {
    labels: &[("STRING", "TEXT")],
    of_seeds: ["integer", "float8", "date", "timestamp without time zone", "boolean", "text"],
    strings: "text,character varying,character,varchar",
    integers: "smallint,integer,bigint,smallserial,serial,bigserial,int2,int4,int8,serial2,serial4,serial8",
    numerics: "numeric,decimal",
    floats: "real,float,float4,float8,double,double precision",
    string_size: 256,
    spelling: TypeSpelling::SizedIfKnown,
    in_tables: &[("smallint", "smallint(16,0)"), ("integer", "integer(32,0)"), ("bigint", "bigint(64,0)")],
    in_queries: &[
        ("smallint", "INTEGER"),
        ("integer", "INTEGER"),
        ("bigint", "LONGINTEGER"),
        ("numeric", "DECIMAL"),
        ("real", "FLOAT"),
        ("double precision", "FLOAT"),
        ("text", "TEXT"),
        ("boolean", "BOOLEAN"),
        ("bytea", "BINARY"),
        ("date", "DATE"),
        ("time without time zone", "TIME"),
        ("timestamp without time zone", "DATETIME"),
        ("timestamp with time zone", "DATETIMETZ"),
        ("interval", "INTERVAL"),
        ("jsonb", "JSONB"),
    ],
};

/// dbt compares whole type names, so DuckDB's `DECIMAL(18,3)` is neither numeric nor a number to it.
pub(super) const DUCKDB: ColumnTypes = ColumnTypes {
    integers: "tinyint,smallint,integer,bigint,hugeint,utinyint,usmallint,uinteger,ubigint,int1,int2,int4,int8,short,\
               int,signed,long",
    floats: "real,float,float4,float8,double",
    spelling: TypeSpelling::Sized,
    in_tables: &[],
    in_queries: &[],
    ..POSTGRES
};

pub(super) const SNOWFLAKE: ColumnTypes = ColumnTypes {
    integers: "",
    numerics: "int,integer,bigint,smallint,tinyint,byteint,numeric,decimal,number",
    string_size: 16_777_216,
    spelling: TypeSpelling::Sized,
    in_tables: &[
        ("varchar", "VARCHAR(16777216)"),
        ("binary", "BINARY(8388608)"),
        ("time", "TIME(9)"),
        ("timestamp_ntz", "TIMESTAMP_NTZ(9)"),
        ("timestamp_ltz", "TIMESTAMP_LTZ(9)"),
    ],
    in_queries: &[("number", "FIXED"), ("varchar", "TEXT"), ("float", "REAL")],
    ..POSTGRES
};

pub(super) const BIGQUERY: ColumnTypes = ColumnTypes {
    labels: &[("TEXT", "STRING"), ("FLOAT", "FLOAT64"), ("INTEGER", "INT64")],
    of_seeds: ["int64", "float64", "date", "datetime", "bool", "string"],
    strings: "string",
    integers: "int64",
    numerics: "numeric",
    floats: "float64",
    string_size: 256,
    spelling: TypeSpelling::Fields,
    in_tables: &[("bool", "BOOLEAN")],
    in_queries: &[],
};

/// Databricks' own `string` and `int` are in none of the lists, so `is_string()` is false for a string.
pub(super) const DATABRICKS: ColumnTypes = ColumnTypes {
    labels: &[("LONG", "BIGINT")],
    of_seeds: ["bigint", "double", "date", "timestamp", "boolean", "string"],
    spelling: TypeSpelling::Whole,
    in_tables: &[],
    in_queries: &[],
    ..POSTGRES
};

impl ColumnTypes {
    /// `api.Column.translate_type`.
    pub fn translate(&self, dtype: &str) -> String {
        let translated = look_up(self.labels, dtype).unwrap_or(dtype);
        if self.spelling == TypeSpelling::Whole { translated.to_lowercase() } else { translated.into() }
    }

    pub fn in_table<'a>(&self, usual_name: &'a str) -> &'a str {
        look_up(self.in_tables, usual_name).unwrap_or(usual_name)
    }

    pub fn in_query<'a>(&self, dtype: &'a str) -> &'a str {
        look_up(self.in_queries, dtype).unwrap_or(dtype)
    }
}

fn look_up(names: &'static [(&str, &str)], name: &str) -> Option<&'static str> {
    names.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, other)| *other)
}
