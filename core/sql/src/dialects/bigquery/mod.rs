//! BigQuery's SQL.

pub mod grammar;

use sqlparser::ast::Expr;

use crate::translate::literal::usual_escape;
use crate::translate::rules::{AliasUse, Clause, Function};
use crate::translate::table::table_file;
use crate::translate::text::join;
use crate::translate::{Kind, Rules, Type};

pub struct BigQuery;

impl Rules for BigQuery {
    fn table(&self) -> Vec<&'static str> {
        vec![
            table_file!("bigquery/operators.txt"),
            table_file!("bigquery/numbers.txt"),
            table_file!("bigquery/text.txt"),
            table_file!("bigquery/dates.txt"),
            table_file!("bigquery/collections.txt"),
            table_file!("bigquery/json.txt"),
            table_file!("bigquery/aggregates.txt"),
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

    fn escape(&self, text: &str) -> Option<(String, usize)> {
        usual_escape(text)
    }
}
