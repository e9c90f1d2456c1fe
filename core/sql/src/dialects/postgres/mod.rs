//! Postgres's SQL.

pub mod grammar;

use sqlparser::ast::Expr;

use crate::translate::expression::last_name;
use crate::translate::literal::{next_character, usual_escape};
use crate::translate::rules::{AliasUse, Clause, Function};
use crate::translate::table::table_file;
use crate::translate::{Rules, Type};

pub struct Postgres;

impl Rules for Postgres {
    fn table(&self) -> Vec<&'static str> {
        vec![
            table_file!("postgres/operators.txt"),
            table_file!("postgres/numbers.txt"),
            table_file!("postgres/text.txt"),
            table_file!("postgres/dates.txt"),
            table_file!("postgres/collections.txt"),
            table_file!("postgres/json.txt"),
            table_file!("postgres/aggregates.txt"),
        ]
    }

    fn function(&self, _name: &str) -> Option<Function> {
        None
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
        match expr {
            Expr::Function(call) => call.name.to_string().to_lowercase(),
            Expr::Cast { expr, .. } if let Some(name) = last_name(expr) => name.value.to_lowercase(),
            _ => "?column?".into(),
        }
    }

    fn escape(&self, text: &str) -> Option<(String, usize)> {
        usual_escape(text).or_else(|| next_character(text))
    }
}
