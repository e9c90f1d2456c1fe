//! Databricks's SQL.

pub mod grammar;

use sqlparser::ast::Expr;

use crate::translate::literal::{next_character, usual_escape};
use crate::translate::rules::{AliasUse, Clause, Function};
use crate::translate::table::table_file;
use crate::translate::text::join;
use crate::translate::{Rules, Type};

pub struct Databricks;

impl Rules for Databricks {
    fn table(&self) -> Vec<&'static str> {
        vec![
            table_file!("databricks/operators.txt"),
            table_file!("databricks/numbers.txt"),
            table_file!("databricks/text.txt"),
            table_file!("databricks/dates.txt"),
            table_file!("databricks/collections.txt"),
            table_file!("databricks/json.txt"),
            table_file!("databricks/aggregates.txt"),
        ]
    }

    fn function(&self, _name: &str) -> Option<Function> {
        None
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
            Type::Timestamp => "timestamp_ntz",
            Type::TimestampTz => "timestamp",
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
        expr.to_string()
    }

    fn values_column(&self, number: usize) -> String {
        format!("col{number}")
    }

    fn escape(&self, text: &str) -> Option<(String, usize)> {
        match text.chars().next()? {
            // They keep their backslash, so that they can escape a wildcard of LIKE.
            wildcard @ ('%' | '_') => Some((format!("\\{wildcard}"), 1)),
            _ => usual_escape(text).or_else(|| next_character(text)),
        }
    }
}
