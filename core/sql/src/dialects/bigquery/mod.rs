//! BigQuery's SQL.

mod arrays;
mod date_elements;
mod dates;
pub mod escaped_quotes;
mod fingerprint;
mod format;
pub mod grammar;
mod json;
mod numbers;
mod syntax;
mod text;

use sqlparser::ast::{Expr, TableFactor};

use crate::translate::from::Joined;
use crate::translate::literal::usual_escape;
use crate::translate::rules::{AliasUse, Clause, Function};
use crate::translate::text::join;
use crate::translate::{Kind, Result, Rules, Translator, Type, Value};

pub struct BigQuery;

impl Rules for BigQuery {
    fn table(&self) -> Vec<&'static str> {
        vec![
            include_str!("operators.txt"),
            include_str!("numbers.txt"),
            include_str!("text.txt"),
            include_str!("dates.txt"),
            include_str!("collections.txt"),
            include_str!("json.txt"),
            include_str!("aggregates.txt"),
            include_str!("geography.txt"),
        ]
    }

    fn function(&self, name: &str) -> Option<Function> {
        Some(match name {
            "invalid" => |translator, values| Err(translator.invalid(texts(values))),
            "unsupported" => |translator, values| Err(translator.unsupported(texts(values))),
            // After SAFE., an error would become a null, and pass for BigQuery's answer.
            "unsupported_row" => |translator, values| match translator.is_trying {
                true => Err(translator.unsupported("SAFE. before this function")),
                false => Ok(translator.fail(&values[0])),
            },
            "name_of_type" => |translator, values| {
                let name = BigQuery.type_name(&translator.type_of(&values[0]));
                Ok(translator.string(&name.replace('`', "")))
            },
            "fingerprint" => fingerprint::fingerprint,
            "print_number" => format::print_number,
            "format_values" => format::format_values,
            _ => {
                let parts = [arrays::function, dates::function, json::function, numbers::function, text::function];
                return parts.iter().find_map(|function| function(name));
            }
        })
    }

    fn names_match_case(&self) -> bool {
        false
    }

    fn null_is_largest(&self) -> bool {
        false
    }

    fn alias_use(&self, clause: Clause) -> AliasUse {
        match clause {
            Clause::From | Clause::Select | Clause::Where => AliasUse::Never,
            Clause::GroupBy | Clause::Having | Clause::Qualify | Clause::OrderBy => AliasUse::BeforeColumns,
        }
    }

    fn type_name(&self, own: &Type) -> String {
        match own {
            _ if own.is(Kind::Int) || *own == Type::Null => "INT64",
            Type::Decimal(_, ..=9) => "NUMERIC",
            Type::Decimal(..) => "BIGNUMERIC",
            Type::Float | Type::Double => "FLOAT64",
            Type::Boolean => "BOOL",
            Type::Text | Type::Uuid => "STRING",
            Type::Bytes => "BYTES",
            Type::Timestamp => "DATETIME",
            Type::TimestampTz => "TIMESTAMP",
            Type::List(item) => return format!("ARRAY<{}>", self.type_name(item)),
            Type::Struct(fields) => {
                let fields = fields.iter().map(|(name, own)| format!("`{name}` {}", self.type_name(own)));
                return format!("STRUCT<{}>", join(fields, ", "));
            }
            _ => return own.to_string(),
        }
        .into()
    }

    fn column_name(&self, _: &Expr, earlier: usize) -> String {
        format!("f{earlier}_")
    }

    fn number(&self, translator: &mut Translator, written: &str) -> Result<Value> {
        numbers::literal(translator, written)
    }

    fn escape(&self, text: &str) -> Option<(String, usize)> {
        match text.chars().next()? {
            'a' => Some(("\u{7}".into(), 1)),
            'v' => Some(("\u{b}".into(), 1)),
            'X' => usual_escape(&format!("x{}", text.get(1..3)?)),
            same @ ('?' | '`') => Some((same.into(), 1)),
            _ => usual_escape(text),
        }
    }

    fn common_type(&self, a: &Type, b: &Type) -> Option<Type> {
        (a.is(Kind::Decimal) && b.is(Kind::Exact)).then(|| numbers::numeric_type(&[a.clone(), b.clone()]))
    }

    fn has_common_type(&self, a: &Type, b: &Type) -> bool {
        !matches!((a, b), (Type::TimestampTz, Type::Date | Type::Timestamp))
    }

    fn literal_becomes(&self, own: &Type) -> bool {
        matches!(own, Type::Date | Type::Time | Type::Timestamp | Type::TimestampTz)
    }

    fn float_literal_becomes_decimal(&self) -> bool {
        true
    }

    fn table_name_comes_first(&self) -> bool {
        true
    }

    fn expression(&self, translator: &mut Translator, expr: &Expr) -> Option<Result<Value>> {
        syntax::expression(translator, expr)
    }

    fn factor(&self, translator: &mut Translator, factor: &TableFactor) -> Option<Result<Joined>> {
        syntax::factor(translator, factor).transpose()
    }
}

fn texts(values: &[Value]) -> String {
    values.iter().filter_map(Value::text).collect()
}

/// The text of an argument that Dabble must know before the query runs. `what` names it, such as "a format".
fn written<'a>(translator: &Translator, value: &'a Value, what: &str) -> Result<&'a str> {
    value.text().ok_or_else(|| translator.unsupported(format!("{what} that is not written out as a string")))
}
