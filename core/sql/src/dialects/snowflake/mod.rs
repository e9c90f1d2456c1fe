//! Snowflake's SQL.

pub mod grammar;

use sqlparser::ast::Expr;

use crate::translate::literal::{next_character, usual_escape};
use crate::translate::rules::{AliasUse, Clause, Function};
use crate::translate::table::table_file;
use crate::translate::{Kind, Rules, Type};

pub struct Snowflake;

impl Rules for Snowflake {
    fn table(&self) -> Vec<&'static str> {
        vec![
            table_file!("snowflake/operators.txt"),
            table_file!("snowflake/numbers.txt"),
            table_file!("snowflake/text.txt"),
            table_file!("snowflake/dates.txt"),
            table_file!("snowflake/collections.txt"),
            table_file!("snowflake/json.txt"),
            table_file!("snowflake/aggregates.txt"),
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

    fn alias_use(&self, clause: Clause) -> AliasUse {
        match clause {
            Clause::From => AliasUse::Never,
            Clause::Select | Clause::Where | Clause::GroupBy | Clause::Qualify => AliasUse::AfterColumns,
            Clause::Having | Clause::OrderBy => AliasUse::BeforeColumns,
        }
    }

    fn type_name(&self, own: &Type) -> String {
        match own {
            Type::Decimal(precision, scale) => return format!("NUMBER({precision},{scale})"),
            _ if own.is(Kind::Int) => "NUMBER(38,0)",
            Type::Float | Type::Double => "FLOAT",
            Type::Text | Type::Uuid | Type::Null => "VARCHAR",
            Type::Bytes => "BINARY",
            Type::Timestamp => "TIMESTAMP_NTZ",
            Type::TimestampTz => "TIMESTAMP_LTZ",
            Type::Json => "VARIANT",
            Type::List(_) => "ARRAY",
            Type::Struct(_) | Type::Map(..) => "OBJECT",
            _ => return own.to_string(),
        }
        .into()
    }

    fn column_name(&self, expr: &Expr, _: usize) -> String {
        expr.to_string().to_uppercase()
    }

    fn values_column(&self, number: usize) -> String {
        format!("COLUMN{number}")
    }

    fn escape(&self, text: &str) -> Option<(String, usize)> {
        usual_escape(text).or_else(|| next_character(text))
    }
}
