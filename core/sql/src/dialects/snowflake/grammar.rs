//! Snowflake as a dialect of sqlparser.

use sqlparser::ast::Expr;
use sqlparser::dialect::{Dialect, Precedence, SnowflakeDialect};
use sqlparser::keywords::Keyword;
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::Token as Lexeme;

use super::syntax::TABLE_FUNCTIONS;
use crate::brackets::Piece;
use crate::grammar::{Steps, based_on, supported};

#[derive(Debug)]
pub struct Grammar(pub Steps);

impl Dialect for Grammar {
    based_on!(SnowflakeDialect);

    supported! {
        allow_extract_custom
        allow_extract_single_quotes
        supports_array_element_not_null
        supports_array_typedef_with_parentheses
        supports_array_typedef_without_element_type
        supports_comma_separated_trim
        supports_connect_by
        supports_dictionary_syntax
        supports_extract_comma_syntax
        supports_from_trailing_commas
        supports_group_by_expr
        supports_hash_comment
        supports_lambda_functions
        supports_map_typedef_with_parentheses
        supports_map_value_not_null
        supports_match_recognize
        supports_object_name_double_dot_notation
        supports_order_by_all
        supports_outer_join_operator
        supports_parens_around_table_factor
        supports_partiql
        supports_projection_trailing_commas
        supports_select_expr_star
        supports_select_wildcard_exclude
        supports_select_wildcard_ilike
        supports_select_wildcard_rename
        supports_select_wildcard_replace
        supports_string_literal_backslash_escape
        supports_subquery_as_function_arg
        supports_table_versioning
        supports_values_as_table_factor
        supports_window_function_null_treatment_arg
        supports_within_after_array_aggregation
    }

    fn supports_left_associative_joins_without_parens(&self) -> bool {
        false
    }

    fn get_reserved_keywords_for_select_item_operator(&self) -> &[Keyword] {
        &[Keyword::CONNECT_BY_ROOT]
    }

    fn get_next_precedence_default(&self, parser: &Parser) -> Result<u8, ParserError> {
        match parser.peek_token_ref().token {
            Lexeme::StringConcat => Ok(self.prec_value(Precedence::PlusMinus)),
            _ => SnowflakeDialect.get_next_precedence_default(parser),
        }
    }

    fn parse_prefix(&self, parser: &mut Parser) -> Option<Result<Expr, ParserError>> {
        self.0.take().or_else(|| crate::grammar::plain_operand(parser))
    }
}

/// Puts syntax that the parser lacks into a form that it has.
pub fn adapt(pieces: Vec<Piece>) -> Vec<Piece> {
    let mut done: Vec<Piece> = Vec::with_capacity(pieces.len());
    for mut piece in pieces {
        piece.inner = adapt(piece.inner);
        match &mut done[..] {
            // `nth_value(a, 2) from last` is a function of its own.
            [.., name, _, from] if name.is_word("nth_value") && from.is_word("from") && is_end(&piece) => {
                if piece.is_word("last") {
                    name.lexeme = Lexeme::make_word("nth_value from last", Some('"'));
                }
                done.pop();
            }
            [.., timestamp, with, local, _]
                if with.is_word("with")
                    && local.is_word("local")
                    && piece.is_word("zone")
                    && timestamp.is_word("timestamp") =>
            {
                timestamp.lexeme = Lexeme::make_word("timestamp_ltz", None);
                done.truncate(done.len() - 3);
            }
            // sqlparser needs brackets around a lambda's parameter that has a type.
            [earlier @ .., name, _]
                if piece.lexeme == Lexeme::Arrow
                    && name.lexeme != Lexeme::Comma
                    && let Some(comma) = earlier.iter().rposition(|other| other.lexeme == Lexeme::Comma) =>
            {
                let parameter = done.split_off(comma + 1);
                done.extend([Piece::added_brackets(parameter, piece.range.start), piece]);
            }
            // An empty string is no limit.
            [.., clause]
                if (clause.is_word("limit") || clause.is_word("offset"))
                    && piece.lexeme == Lexeme::SingleQuotedString(String::new()) =>
            {
                done.push(Piece::new(Lexeme::make_keyword("null"), piece.range));
            }
            // `{*}` and `{t.*}` are objects of all columns.
            _ if piece.lexeme == Lexeme::LBrace && is_star(&piece.inner) => {
                done.push(Piece::added_word("object_construct", piece.range.start));
                done.push(Piece { lexeme: Lexeme::LParen, ..piece });
            }
            [.., lateral] if lateral.is_word("lateral") && is_table_function(&piece) => push_joined(&mut done, piece),
            [.., table] if table.is_word("table") && piece.inner.first().is_some_and(is_table_function) => {
                push_joined(&mut done, piece);
            }
            _ => done.push(piece),
        }
    }
    done
}

fn is_table_function(piece: &Piece) -> bool {
    TABLE_FUNCTIONS.iter().any(|name| piece.is_word(name))
}

/// Snowflake drops a row for which a table function gives nothing, even after LEFT JOIN. So the join becomes an inner one.
fn push_joined(done: &mut Vec<Piece>, function: Piece) {
    let words = match &done[..] {
        [.., left, outer, _, _] if left.is_word("left") && outer.is_word("outer") => 2,
        [.., left, join, _] if left.is_word("left") && join.is_word("join") => 1,
        _ => 0,
    };
    let join = done.len().saturating_sub(2);
    done.drain(join - words..join);
    done.push(function);
}

fn is_star(pieces: &[Piece]) -> bool {
    pieces.iter().take_while(|piece| piece.lexeme != Lexeme::Colon).any(|piece| piece.lexeme == Lexeme::Mul)
}

fn is_end(piece: &Piece) -> bool {
    piece.is_word("first") || piece.is_word("last")
}
