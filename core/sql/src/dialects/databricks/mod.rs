//! Databricks's SQL.

mod adapt;
mod collections;
mod dates;
mod formats;
mod functions;
pub mod grammar;
mod intervals;
mod java_dates;
mod java_regexp;
mod json;
mod literals;
mod numbers;
mod regexps;
mod syntax;

use sqlparser::ast::{Expr, JsonPathElem, SelectItem};

use crate::translate::expression::last_name;
use crate::translate::rules::{AliasUse, Clause, Function};
use crate::translate::scope::Column;
use crate::translate::text::join;
use crate::translate::types::MAX_DIGITS;
use crate::translate::{Kind, Result, Rules, Translator, Type, Value};

pub struct Databricks;

impl Rules for Databricks {
    fn table(&self) -> Vec<&'static str> {
        vec![
            include_str!("operators.txt"),
            include_str!("casts.txt"),
            include_str!("numbers.txt"),
            include_str!("text.txt"),
            include_str!("hashes.txt"),
            include_str!("dates.txt"),
            include_str!("collections.txt"),
            include_str!("json.txt"),
            include_str!("aggregates.txt"),
        ]
    }

    fn function(&self, name: &str) -> Option<Function> {
        functions::named(name)
    }

    fn names_match_case(&self) -> bool {
        false
    }

    fn null_is_largest(&self) -> bool {
        false
    }

    fn alias_use(&self, clause: Clause) -> AliasUse {
        match clause {
            Clause::From | Clause::Where => AliasUse::Never,
            Clause::Select | Clause::GroupBy | Clause::Qualify => AliasUse::AfterColumns,
            Clause::Having | Clause::OrderBy => AliasUse::BeforeColumns,
        }
    }

    fn type_name(&self, own: &Type) -> String {
        match own {
            Type::Null => "void",
            Type::Integer => "int",
            Type::HugeInt => "decimal(38,0)",
            Type::Text | Type::Uuid => "string",
            Type::Bytes => "binary",
            Type::Json => "variant",
            Type::TimestampTz => "timestamp",
            Type::IntervalIn(units) if &**units != "calendar" => return format!("interval {units}"),
            Type::List(item) => return format!("array<{}>", self.type_name(item)),
            Type::Map(key, value) => return format!("map<{},{}>", self.type_name(key), self.type_name(value)),
            Type::Struct(fields) => {
                let fields = fields.iter().map(|(name, own)| format!("{name}:{}", self.type_name(own)));
                return format!("struct<{}>", join(fields, ","));
            }
            _ => return own.to_string().to_lowercase(),
        }
        .into()
    }

    fn column_name(&self, expr: &Expr, _: usize) -> String {
        match expr {
            Expr::JsonAccess { path, .. } if let Some(JsonPathElem::Dot { key, .. }) = path.path.last() => key.clone(),
            Expr::Cast { expr, .. } if let Some(name) = last_name(expr) => name.value.clone(),
            _ => expr.to_string(),
        }
    }

    fn values_column(&self, number: usize) -> String {
        format!("col{number}")
    }

    fn number(&self, translator: &mut Translator, written: &str) -> Result<Value> {
        literals::number(translator, written)
    }

    fn escape(&self, text: &str) -> Option<(String, usize)> {
        literals::escape(text)
    }

    fn common_type(&self, a: &Type, b: &Type) -> Option<Type> {
        match (a, b.kind()) {
            (Type::Text, Kind::Int) => Some(Type::BigInt),
            (Type::Text, Kind::Decimal | Kind::Float) => Some(Type::Double),
            (Type::Text, Kind::Bool | Kind::Bytes | Kind::Date | Kind::Timestamp) => Some(b.clone()),
            (Type::Text, Kind::Uuid) => Some(Type::Text),
            (Type::Text | Type::Date | Type::Timestamp, Kind::TimestampTz) => Some(Type::Timestamp),
            (Type::IntervalIn(_), Kind::Interval) => intervals::common_type(a, b),
            // Where the digits run out, Spark keeps the whole part.
            (Type::Decimal(precision, scale), _) => {
                let other = numbers::digits(b)?;
                let whole = (precision - scale).max(other.0 - other.1);
                let scale = other.1.max(*scale).min(MAX_DIGITS - whole);
                Some(Type::Decimal(whole + scale, scale))
            }
            _ => None,
        }
    }

    fn literal_becomes(&self, _: &Type) -> bool {
        false
    }

    fn expression(&self, translator: &mut Translator, expr: &Expr) -> Option<Result<Value>> {
        syntax::expression(translator, expr)
    }

    fn select_item(&self, translator: &mut Translator, item: &SelectItem) -> Option<Result<Vec<Column>>> {
        syntax::select_item(translator, item)
    }
}
