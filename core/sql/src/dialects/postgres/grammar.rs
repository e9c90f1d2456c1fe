//! Postgres as a dialect of sqlparser.

use sqlparser::ast::Expr;
use sqlparser::dialect::{Dialect, PostgreSqlDialect};
use sqlparser::parser::{Parser, ParserError};

use crate::brackets::Piece;
use crate::grammar::{Steps, based_on, supported};

#[derive(Debug)]
pub struct Grammar(pub Steps);

impl Dialect for Grammar {
    based_on!(PostgreSqlDialect);

    supported! {
        allow_extract_custom
        allow_extract_single_quotes
        supports_aliased_function_args
        supports_array_typedef_with_brackets
        supports_bitwise_shift_operators
        supports_comma_separated_trim
        supports_comparison_in_between_low_bound
        supports_cte_materialization
        supports_empty_projections
        supports_factorial_operator
        supports_filter_during_aggregation
        supports_group_by_expr
        supports_insert_table_alias
        supports_interval_options
        supports_named_fn_args_with_assignment_operator
        supports_named_fn_args_with_colon_operator
        supports_named_fn_args_with_expr_name
        supports_nested_comments
        supports_non_decimal_integer_literals
        supports_notnull_operator
        supports_numeric_literal_underscores
        supports_order_by_using_operator
        supports_select_wildcard_with_alias
        supports_string_escape_constant
        supports_table_inheritance_markers
        supports_tilde_like_match_operator
        supports_unicode_string_literal
    }

    fn supports_create_role_if_not_exists(&self) -> bool {
        false
    }

    fn supports_left_associative_joins_without_parens(&self) -> bool {
        false
    }

    fn parse_prefix(&self, parser: &mut Parser) -> Option<Result<Expr, ParserError>> {
        self.0.take().or_else(|| crate::grammar::plain_name(parser))
    }
}

/// Puts syntax that the parser lacks into a form that it has.
pub fn adapt(pieces: Vec<Piece>) -> Vec<Piece> {
    pieces
}
