//! Databricks as a dialect of sqlparser.

use sqlparser::ast::Expr;
use sqlparser::dialect::{DatabricksDialect, Dialect};
use sqlparser::parser::{Parser, ParserError};

use crate::brackets::Piece;
use crate::grammar::{Steps, based_on, supported};

#[derive(Debug)]
pub struct Grammar(pub Steps);

impl Dialect for Grammar {
    based_on!(DatabricksDialect);

    supported! {
        require_interval_qualifier
        supports_bang_not_operator
        supports_comparison_in_between_low_bound
        supports_cte_without_as
        supports_data_type_collation
        supports_filter_during_aggregation
        supports_from_first_select
        supports_group_by_expr
        supports_group_by_with_modifier
        supports_lambda_functions
        supports_long_type_as_bigint
        supports_map_literal_with_angle_brackets
        supports_nested_comments
        supports_numeric_prefix
        supports_pipe_operator
        supports_select_item_multi_column_alias
        supports_select_wildcard_except
        supports_select_wildcard_replace
        supports_string_literal_backslash_escape
        supports_struct_literal
        supports_table_versioning
        supports_values_as_table_factor
    }

    fn parse_prefix(&self, parser: &mut Parser) -> Option<Result<Expr, ParserError>> {
        self.0.take().or_else(|| crate::grammar::plain_name(parser))
    }
}

/// Puts syntax that the parser lacks into a form that it has.
pub fn adapt(pieces: Vec<Piece>) -> Vec<Piece> {
    pieces
}
