//! Snowflake's SQL.

mod collation;
mod compare;
mod events;
mod formats;
pub mod grammar;
mod hierarchy;
mod numbers;
mod patterns;
mod shortcuts;
mod syntax;
mod variants;

use sqlparser::ast::{Expr, Select, TableFactor};

use crate::translate::from::Joined;
use crate::translate::literal::{next_character, usual_escape};
use crate::translate::rules::{AliasUse, Clause, Function};
use crate::translate::{Kind, Result, Rules, Translator, Type, Value};

pub struct Snowflake;

impl Rules for Snowflake {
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
        Some(match name {
            "compare" => compare::compare,
            "is_among" => compare::is_among,
            "null_if" => compare::null_if,
            "decode_value" => compare::decode,
            "parse_clock" => formats::parse_clock,
            "parse_instant" => formats::parse_instant,
            "parse_number" => formats::parse_number,
            "print_moment" => formats::print_moment,
            "print_number" => formats::print_number,
            "read_interval" => formats::read_interval,
            "shift" => formats::shift,
            "add" => numbers::add,
            "as_variance" => numbers::as_variance,
            "average" => numbers::average,
            "divide" => numbers::divide,
            "more_places" => numbers::more_places,
            "multiply" => numbers::multiply,
            "numeric" => numbers::numeric,
            "random_only" => numbers::random_only,
            "remainder" => numbers::remainder,
            "round_exactly" => numbers::round_exactly,
            "with_scale" => numbers::with_scale,
            "default_group" => patterns::default_group,
            "pattern" => patterns::pattern,
            "replacement" => patterns::replacement,
            "up_to_group" => patterns::up_to_group,
            "whole_pattern" => patterns::whole_pattern,
            "if_at_least" => shortcuts::if_at_least,
            "if_in_session_zone" => shortcuts::if_in_session_zone,
            "if_session_zone" => shortcuts::if_session_zone,
            "if_not_empty" => shortcuts::if_not_empty,
            "if_plain_date" => shortcuts::if_plain_date,
            "row_sequence" => syntax::row_sequence,
            "follow_path" => variants::follow_path,
            "key_path" => variants::key_path,
            "make_array" => variants::make_array,
            "make_pairs" => variants::make_pairs,
            "reduce_array" => variants::reduce_array,
            "read_json" => variants::read_json,
            _ => return None,
        })
    }

    fn names_match_case(&self) -> bool {
        true
    }

    fn null_is_largest(&self) -> bool {
        true
    }

    fn alias_use(&self, clause: Clause) -> AliasUse {
        match clause {
            Clause::From | Clause::Select | Clause::Where | Clause::GroupBy | Clause::Qualify => AliasUse::AfterColumns,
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
            _ if compare::has_offset(own) => "TIMESTAMP_TZ",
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

    fn number(&self, translator: &mut Translator, written: &str) -> Result<Value> {
        numbers::literal(translator, written)
    }

    fn common_type(&self, a: &Type, b: &Type) -> Option<Type> {
        compare::common_type(a, b)
    }

    fn literal_becomes(&self, own: &Type) -> bool {
        *own != Type::Json
    }

    fn number_in_literal(&self, text: &str) -> Option<String> {
        numbers::plain_digits(text)
    }

    fn expression(&self, translator: &mut Translator, expr: &Expr) -> Option<Result<Value>> {
        match expr {
            Expr::Prior(inner) => Some(hierarchy::on_row_at(translator, -1, inner)),
            Expr::Prefixed { prefix, value } if prefix.value.eq_ignore_ascii_case("connect_by_root") => {
                Some(hierarchy::on_row_at(translator, 1, value))
            }
            Expr::CompoundIdentifier(parts) if let [table, column] = &parts[..] => {
                syntax::column_by_position(translator, table, column).map(Ok)
            }
            Expr::BinaryOp { left, op, right } => collation::comparison(translator, left, op, right),
            Expr::Function(call) => syntax::call(translator, call),
            _ => None,
        }
    }

    fn factor(&self, translator: &mut Translator, factor: &TableFactor) -> Option<Result<Joined>> {
        syntax::factor(translator, factor)
    }

    fn after_from(&self, translator: &mut Translator, select: &Select, from: String) -> Result<String> {
        match &select.connect_by[..] {
            [] => Ok(events::mark_rows(translator, select, from)),
            clauses => hierarchy::connect_by(translator, &from, clauses),
        }
    }
}
