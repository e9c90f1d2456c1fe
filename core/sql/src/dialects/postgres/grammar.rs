//! Postgres as a dialect of sqlparser.

use sqlparser::ast::{BinaryOperator, Expr, UnaryOperator};
use sqlparser::dialect::{Dialect, PostgreSqlDialect, Precedence};
use sqlparser::keywords::Keyword::*;
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::Token as Lexeme;

use crate::brackets::Piece;
use crate::grammar::{Steps, based_on, supported};
use crate::keywords::is_set_operator;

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
        supports_geometric_types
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
        supports_select_expr_star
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
        self.0.take().or_else(|| crate::grammar::plain_operand(parser)).or_else(|| {
            // A minus binds more tightly than ^, so `-2 ^ 2` is 4.
            let operand = parser
                .consume_token(&Lexeme::Minus)
                .then(|| parser.parse_subexpr(self.prec_value(Precedence::Caret)))?;
            Some(operand.map(|operand| Expr::UnaryOp { op: UnaryOperator::Minus, expr: operand.into() }))
        })
    }

    fn parse_infix(&self, parser: &mut Parser, value: &Expr, _: u8) -> Option<Result<Expr, ParserError>> {
        let is_negated = parser.parse_keywords(&[NOT, BETWEEN, SYMMETRIC]);
        (is_negated || parser.parse_keywords(&[BETWEEN, SYMMETRIC])).then(|| {
            let low = parser.parse_subexpr(self.prec_value(Precedence::Between))?;
            parser.expect_keyword(AND)?;
            let high = parser.parse_subexpr(self.prec_value(Precedence::Between))?;
            let op = BinaryOperator::Custom("between symmetric".into());
            let test = Expr::BinaryOp { left: value.clone().into(), op, right: Expr::Tuple(vec![low, high]).into() };
            Ok(if is_negated { Expr::UnaryOp { op: UnaryOperator::Not, expr: test.into() } } else { test })
        })
    }
}

/// Puts syntax that the parser lacks into a form that it has.
pub fn adapt(pieces: Vec<Piece>) -> Vec<Piece> {
    let mut done: Vec<Piece> = Vec::with_capacity(pieces.len());
    let mut rest = pieces.into_iter().peekable();
    while let Some(mut piece) = rest.next() {
        let offset = piece.range.start;
        let word = |word| Piece::added_word(word, offset);
        let previous = done.last().map(Piece::keyword);
        let opens_row = rest.peek().is_some_and(has_several_items);
        let next = rest.peek().map_or(&Lexeme::EOF, |next| &next.lexeme);
        match piece.keyword() {
            TABLE
                if previous.is_none_or(|previous| {
                    is_set_operator(previous) || previous == ALL || done[0].keyword() == WITH
                }) =>
            {
                done.extend([word("select"), Piece::added(Lexeme::Mul, offset), word("from")]);
            }
            USING if matches!(next, Lexeme::Lt | Lexeme::Gt) => {
                done.push(word(if *next == Lexeme::Lt { "asc" } else { "desc" }));
                rest.next();
            }
            ASYMMETRIC if previous == Some(BETWEEN) => {}
            // `trim(both from a)`
            FROM if matches!(previous, Some(BOTH | LEADING | TRAILING)) => {
                done.extend([Piece::added(Lexeme::SingleQuotedString(" ".into()), offset), piece]);
            }
            // `row(a, b)` is the same as `(a, b)`.
            ROW if previous != Some(CURRENT) && opens_row => {}
            _ if piece.is_word("isnull") && *next != Lexeme::LParen => done.extend([word("is"), word("null")]),
            _ if let Some(pair) = operator_and_sign(&piece.lexeme) => {
                done.extend(pair.map(|lexeme| Piece::new(lexeme, piece.range.clone())));
            }
            _ => {
                // `to_jsonb(t.*)` takes the whole row.
                if matches!(&piece.inner[..], [_, dot, star] if dot.lexeme == Lexeme::Period && star.lexeme == Lexeme::Mul)
                {
                    piece.inner.truncate(1);
                }
                // `exists (select from t)`
                if previous == Some(EXISTS) && piece.inner.get(1).is_some_and(|second| second.keyword() == FROM) {
                    piece.inner.insert(1, word("null"));
                }
                move_exclusion(&mut piece.inner);
                piece.inner = adapt(piece.inner);
                done.push(piece);
            }
        }
    }
    done
}

/// The parser takes the `>-` of `a>-1` for one operator.
fn operator_and_sign(lexeme: &Lexeme) -> Option<[Lexeme; 2]> {
    let Lexeme::CustomBinaryOperator(written) = lexeme else { return None };
    let known = [Lexeme::Gt, Lexeme::GtEq, Lexeme::Lt, Lexeme::LtEq, Lexeme::Neq, Lexeme::LongArrow, Lexeme::Arrow];
    let sign = [Lexeme::Minus, Lexeme::Plus].into_iter().find(|sign| written.ends_with(&sign.to_string()))?;
    Some([known.into_iter().find(|operator| operator.to_string() == written[..written.len() - 1])?, sign])
}

/// The EXCLUDE at the end of a window becomes a key of its PARTITION BY, where the translator finds it.
fn move_exclusion(window: &mut Vec<Piece>) {
    let Some(start) = window.iter().position(|piece| piece.keyword() == EXCLUDE) else { return };
    let words = match window[start + 1..].iter().map(Piece::keyword).collect::<Vec<_>>()[..] {
        [CURRENT, ROW] => " exclude current row",
        [GROUP] => " exclude group",
        [TIES] => " exclude ties",
        [NO, _] => " exclude no others",
        _ => return,
    };
    let offset = window[start].range.start;
    let key = Piece::added(Lexeme::Placeholder(words.into()), offset);
    window.truncate(start);
    let first = window.iter().position(|piece| matches!(piece.keyword(), PARTITION | ORDER | ROWS | RANGE | GROUPS));
    match first {
        Some(first) if window[first].keyword() == PARTITION && first + 2 < start => {
            window.splice(first + 2..first + 2, [key, Piece::added(Lexeme::Comma, offset)]);
        }
        _ => {
            let first = first.unwrap_or(start);
            window.splice(first..first, [Piece::added_word("partition", offset), Piece::added_word("by", offset), key]);
        }
    }
}

fn has_several_items(piece: &Piece) -> bool {
    piece.lexeme == Lexeme::LParen && piece.inner.iter().any(|inner| inner.lexeme == Lexeme::Comma)
}
