//! DuckDB as a dialect of sqlparser.

use std::any::TypeId;

use sqlparser::ast::Expr;
use sqlparser::dialect::{Dialect, DuckDbDialect};
use sqlparser::keywords::Keyword;
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::Token as Lexeme;

use crate::grammar::{Steps, plain_operand, supported};
use crate::keywords::{is_join_word, is_reserved};

#[derive(Debug)]
pub struct Grammar(pub Steps);

impl Dialect for Grammar {
    /// Parts of sqlparser ask which dialect this is, and not what it supports.
    fn dialect(&self) -> TypeId {
        TypeId::of::<DuckDbDialect>()
    }

    supported! {
        allow_extract_custom
        allow_extract_single_quotes
        support_map_literal_syntax
        supports_aggregate_order_by_with_empty_args
        supports_array_typedef_with_brackets
        supports_bitwise_shift_operators
        supports_comma_separated_trim
        supports_comparison_in_between_low_bound
        supports_cte_materialization
        supports_dictionary_syntax
        supports_factorial_operator
        supports_filter_during_aggregation
        supports_from_trailing_commas
        supports_group_by_expr
        supports_in_unparenthesized_expr
        supports_lambda_functions
        supports_lambda_keyword_syntax
        supports_named_fn_args_with_assignment_operator
        supports_nested_comments
        supports_notnull_operator
        supports_numeric_literal_underscores
        supports_order_by_all
        supports_parens_around_table_factor
        supports_select_expr_star
        supports_select_wildcard_exclude
        supports_select_wildcard_rename
        supports_select_wildcard_replace
        supports_string_escape_constant
        supports_string_literal_concatenation_with_newline
        supports_tilde_like_match_operator
        supports_trailing_commas
        supports_values_as_table_factor
    }

    fn supports_string_literal_column_alias(&self, has_as: bool) -> bool {
        has_as
    }

    fn supports_string_literal_table_alias(&self, has_as: bool) -> bool {
        has_as
    }

    /// `mood 'happy'`
    fn is_custom_type_typed_string(&self, first_word: Keyword, _is_qualified: bool) -> bool {
        first_word == Keyword::NoKeyword
    }

    fn is_identifier_start(&self, c: char) -> bool {
        c.is_ascii_alphabetic() || c == '_' || !(c.is_ascii() || c.is_whitespace())
    }

    fn is_identifier_part(&self, c: char) -> bool {
        self.is_identifier_start(c) || c.is_ascii_digit() || c == '$'
    }

    // sqlparser reserves the words of every warehouse, such as `view` and `format`, which DuckDB takes as names.
    fn is_reserved_for_identifier(&self, keyword: Keyword) -> bool {
        matches!(keyword, Keyword::CASE | Keyword::NOT | Keyword::CAST | Keyword::EXISTS)
    }

    fn is_column_alias(&self, keyword: &Keyword, _: &mut Parser) -> bool {
        !is_reserved(*keyword)
    }

    fn is_table_factor(&self, keyword: &Keyword, _: &mut Parser) -> bool {
        !is_reserved(*keyword) && !is_join_word(*keyword)
    }

    fn is_table_alias(&self, keyword: &Keyword, parser: &mut Parser) -> bool {
        let follows_table = matches!(keyword, Keyword::PIVOT | Keyword::UNPIVOT | Keyword::TABLESAMPLE);
        self.is_table_factor(keyword, parser) && !follows_table
    }

    fn parse_prefix(&self, parser: &mut Parser) -> Option<Result<Expr, ParserError>> {
        if let Some(error) = self.0.take() {
            return Some(error);
        }
        let [first, second] = parser.peek_tokens_ref();
        let Lexeme::Word(word) = &first.token else { return None };
        let is_call = second.token == Lexeme::LParen;
        // sqlparser would take the FROM of `select a + from t` for a column.
        if is_reserved(word.keyword) || (is_join_word(word.keyword) && !is_call) {
            return Some(parser.expected_ref("an expression", first));
        }
        plain_operand(parser)
    }
}
