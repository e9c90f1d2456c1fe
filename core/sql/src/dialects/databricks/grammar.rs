//! Databricks as a dialect of sqlparser.

use sqlparser::ast::{BinaryOperator, CastKind, Expr, Interval, Value};
use sqlparser::dialect::{DatabricksDialect, Dialect, Precedence};
use sqlparser::keywords::Keyword;
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::Token as Lexeme;

pub use super::adapt::adapt;
use super::intervals::is_unit;
use crate::grammar::{Steps, based_on, supported};
use crate::keywords::keyword_of;

#[derive(Debug)]
pub struct Grammar(pub Steps);

impl Dialect for Grammar {
    based_on!(DatabricksDialect);

    supported! {
        allow_extract_custom
        require_interval_qualifier
        supports_aliased_function_args
        supports_bang_not_operator
        supports_bitwise_shift_operators
        supports_comparison_in_between_low_bound
        supports_cte_without_as
        supports_data_type_collation
        supports_filter_during_aggregation
        supports_from_first_select
        supports_group_by_expr
        supports_group_by_with_modifier
        supports_interval_options
        supports_lambda_functions
        supports_long_type_as_bigint
        supports_map_literal_with_angle_brackets
        supports_nested_comments
        supports_numeric_prefix
        supports_order_by_all
        supports_pipe_operator
        supports_select_item_multi_column_alias
        supports_select_wildcard_except
        supports_select_wildcard_replace
        supports_string_literal_backslash_escape
        supports_struct_literal
        supports_table_versioning
        supports_values_as_table_factor
        supports_window_function_null_treatment_arg
    }

    fn get_next_precedence_default(&self, parser: &Parser) -> Result<u8, ParserError> {
        Ok(match parser.peek_token_ref().token {
            Lexeme::Colon | Lexeme::Placeholder(_) => self.prec_value(Precedence::DoubleColon),
            Lexeme::StringConcat => self.prec_value(Precedence::PlusMinus),
            Lexeme::ShiftLeft | Lexeme::ShiftRight => self.prec_value(Precedence::PlusMinus) - 1,
            _ => DatabricksDialect.get_next_precedence_default(parser)?,
        })
    }

    fn parse_prefix(&self, parser: &mut Parser) -> Option<Result<Expr, ParserError>> {
        self.0.take().or_else(|| crate::grammar::plain_operand(parser)).or_else(|| interval(parser).map(Ok))
    }

    fn parse_infix(&self, parser: &mut Parser, left: &Expr, precedence: u8) -> Option<Result<Expr, ParserError>> {
        if parser.consume_tokens(&[Lexeme::Placeholder("?".into()), Lexeme::DoubleColon]) {
            let cast =
                |data_type| Expr::Cast { kind: CastKind::TryCast, expr: left.clone().into(), data_type, format: None };
            return Some(parser.parse_data_type().map(cast));
        }
        let op = if parser.parse_keyword(Keyword::DIV) {
            BinaryOperator::MyIntegerDivide
        } else if parser.consume_tokens(&[Lexeme::ShiftRight, Lexeme::Gt]) {
            BinaryOperator::Custom(">>>".into())
        } else {
            return None;
        };
        let right = parser.parse_subexpr(precedence);
        Some(right.map(|right| Expr::BinaryOp { left: left.clone().into(), op, right: right.into() }))
    }
}

/// `interval 1 day '-2' hours` becomes `interval '1 day -2 hours'`. Spark takes only constants there.
fn interval(parser: &mut Parser) -> Option<Expr> {
    let [first, second] = parser.peek_tokens_ref();
    let is_amount = |lexeme: &Lexeme| {
        matches!(lexeme, Lexeme::Number(..) | Lexeme::SingleQuotedString(_) | Lexeme::DoubleQuotedString(_))
    };
    let is_sign = |lexeme: &Lexeme| matches!(lexeme, Lexeme::Minus | Lexeme::Plus);
    if keyword_of(&first.token) != Keyword::INTERVAL || !(is_amount(&second.token) || is_sign(&second.token)) {
        return None;
    }
    let is_unit_at = |parser: &Parser, ahead| matches!(&parser.peek_nth_token_ref(ahead).token, Lexeme::Word(word) if is_unit(&word.value));
    let span = parser.next_token().span;
    let mut words = Vec::new();
    loop {
        let signs = usize::from(is_sign(&parser.peek_token_ref().token));
        let length = if keyword_of(&parser.peek_token_ref().token) == Keyword::TO && is_unit_at(parser, 1) {
            2
        } else if is_amount(&parser.peek_nth_token_ref(signs).token) && is_unit_at(parser, signs + 1) {
            signs + 2
        } else if words.is_empty() {
            signs + 1
        } else {
            break;
        };
        words.extend((0..length).map(|_| parser.next_token().to_string().trim_matches(['\'', '"']).to_owned()));
    }
    Some(Expr::Interval(Interval {
        value: Expr::Value(Value::SingleQuotedString(words.join(" ")).with_span(span)).into(),
        leading_field: None,
        leading_precision: None,
        last_field: None,
        fractional_seconds_precision: None,
    }))
}
