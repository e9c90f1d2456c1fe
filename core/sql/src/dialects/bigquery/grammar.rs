//! BigQuery as a dialect of sqlparser.

use sqlparser::ast::Expr;
use sqlparser::dialect::{BigQueryDialect, Dialect};
use sqlparser::parser::{Parser, ParserError};

use crate::brackets::Piece;
use crate::grammar::{Steps, based_on, supported};

#[derive(Debug)]
pub struct Grammar(pub Steps);

impl Dialect for Grammar {
    based_on!(BigQueryDialect);

    supported! {
        require_interval_qualifier
        supports_comma_separated_trim
        supports_from_first_select
        supports_group_by_expr
        supports_hash_comment
        supports_pipe_operator
        supports_projection_trailing_commas
        supports_select_expr_star
        supports_select_wildcard_except
        supports_select_wildcard_replace
        supports_string_literal_backslash_escape
        supports_struct_literal
        supports_table_versioning
        supports_triple_quoted_string
        supports_window_clause_named_window_reference
        supports_window_function_null_treatment_arg
    }

    fn parse_prefix(&self, parser: &mut Parser) -> Option<Result<Expr, ParserError>> {
        self.0.take().or_else(|| crate::grammar::plain_name(parser))
    }
}

/// Puts syntax that the parser lacks into a form that it has.
pub fn adapt(pieces: Vec<Piece>) -> Vec<Piece> {
    pieces
}
