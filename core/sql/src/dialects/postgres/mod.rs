//! Postgres's SQL.

mod collections;
mod dates;
mod formats;
mod functions;
pub mod grammar;
mod json_path;
mod names;
mod numbers;
mod patterns;
mod syntax;
mod text;

use sqlparser::ast::{Expr, TableFactor};

use crate::translate::from::Joined;
use crate::translate::literal::{next_character, usual_escape};
use crate::translate::rules::{AliasUse, Clause, Function};
use crate::translate::{Kind, Result, Rules, Translator, Type, Value};

pub struct Postgres;

impl Rules for Postgres {
    fn table(&self) -> Vec<&'static str> {
        vec![
            include_str!("operators.txt"),
            include_str!("numbers.txt"),
            include_str!("text.txt"),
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
        true
    }

    fn null_is_largest(&self) -> bool {
        true
    }

    fn alias_use(&self, _: Clause) -> AliasUse {
        AliasUse::Never
    }

    fn type_name(&self, own: &Type) -> String {
        match own {
            &numbers::ANY_SCALE => "numeric",
            Type::Decimal(precision, scale) => return format!("numeric({precision},{scale})"),
            Type::TinyInt => "smallint",
            Type::HugeInt => "numeric",
            Type::Float => "real",
            Type::Double => "double precision",
            Type::Text | Type::Null => "text",
            Type::Bytes => "bytea",
            Type::Json => "jsonb",
            Type::Time => "time without time zone",
            Type::Timestamp => "timestamp without time zone",
            Type::List(item) => return format!("{}[]", self.type_name(item)),
            _ => return own.to_string().to_lowercase(),
        }
        .into()
    }

    fn column_name(&self, expr: &Expr, _: usize) -> String {
        names::column_name(expr)
    }

    fn knows_every_form(&self, name: &str) -> bool {
        matches!(name, "+" | "-" | "*" | "/" | "%")
    }

    fn item_column(&self, function: &str) -> Option<&'static str> {
        function.contains("_array_elements").then_some("value")
    }

    fn number(&self, translator: &mut Translator, written: &str) -> Result<Value> {
        numbers::literal(translator, written)
    }

    fn number_in_literal(&self, text: &str) -> Option<String> {
        text.trim()
            .parse::<f64>()
            .is_ok_and(f64::is_finite)
            .then(|| text.trim().into())
            .filter(|_| !text.contains(['e', 'E']))
    }

    fn common_type(&self, a: &Type, b: &Type) -> Option<Type> {
        (*a == Type::Float && b.is(Kind::Int)).then_some(Type::Float).or_else(|| numbers::common_type(a, b))
    }

    fn expression(&self, translator: &mut Translator, expr: &Expr) -> Option<Result<Value>> {
        syntax::expression(translator, expr)
    }

    fn factor(&self, translator: &mut Translator, factor: &TableFactor) -> Option<Result<Joined>> {
        let (name, arguments, alias) = match factor {
            TableFactor::Table { name, args: Some(arguments), alias: Some(alias), .. } => {
                (name, &arguments.args, alias)
            }
            TableFactor::Function { name, args, alias: Some(alias), .. } => (name, args, alias),
            _ => return None,
        };
        let has_types = alias.columns.iter().any(|column| column.data_type.is_some());
        has_types.then(|| collections::records(translator, name, arguments, alias))
    }

    fn escape(&self, text: &str) -> Option<(String, usize)> {
        usual_escape(text).or_else(|| next_character(text))
    }
}
