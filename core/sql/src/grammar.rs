//! What each warehouse's dialect of sqlparser is built from.

use std::cell::Cell;

use sqlparser::ast::Expr;
use sqlparser::keywords::Keyword;
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::Token as Lexeme;

/// How many more expressions a parser may begin before it gives up.
#[derive(Debug)]
pub struct Steps(Cell<usize>);

impl Steps {
    pub fn new(count: usize) -> Self {
        Self(Cell::new(count))
    }

    /// Gives the parser's error if none is left.
    pub fn take(&self) -> Option<Result<Expr, ParserError>> {
        let Some(left) = self.0.get().checked_sub(1) else { return Some(Err(ParserError::RecursionLimitExceeded)) };
        self.0.set(left);
        None
    }
}

/// Keywords that mean nothing in an expression, and that many columns are named.
const COLUMN_NAMES: [Keyword; 6] =
    [Keyword::ID, Keyword::KEY, Keyword::NAME, Keyword::SOURCE, Keyword::STATUS, Keyword::TYPE];

/// Most operands are plain names and literals. sqlparser would first try each as a type, and write an error message.
pub fn plain_operand(parser: &mut Parser) -> Option<Result<Expr, ParserError>> {
    use Lexeme::*;
    let [first, second] = parser.peek_tokens_ref();
    match (&first.token, &second.token) {
        (Word(_), LParen | Arrow | SingleQuotedString(_) | DoubleQuotedString(_)) => None,
        (Word(word), _) if word.keyword == Keyword::NoKeyword || COLUMN_NAMES.contains(&word.keyword) => {
            Some(parser.parse_identifier().map(Expr::Identifier))
        }
        (Number(..), _) | (SingleQuotedString(_), Comma | RParen) => Some(parser.parse_value().map(Expr::Value)),
        _ => None,
    }
}

macro_rules! supported {
    ($($feature:ident)*) => { $(fn $feature(&self) -> bool { true })* };
}

/// Takes names, reserved words and precedence from one of sqlparser's own dialects. That dialect's statements are left
/// out, because they are most of sqlparser's size.
macro_rules! based_on {
    ($base:ident) => {
        /// Parts of sqlparser ask which dialect this is, and not what it supports.
        fn dialect(&self) -> std::any::TypeId {
            std::any::TypeId::of::<$base>()
        }

        based_on!($base:
            is_identifier_start(c: char) -> bool;
            is_identifier_part(c: char) -> bool;
            is_delimited_identifier_start(c: char) -> bool;
            is_custom_operator_part(c: char) -> bool;
            is_reserved_for_identifier(keyword: sqlparser::keywords::Keyword) -> bool;
            is_interval_qualifier(keyword: sqlparser::keywords::Keyword) -> bool;
            is_column_alias(keyword: &sqlparser::keywords::Keyword, parser: &mut Parser) -> bool;
            is_table_alias(keyword: &sqlparser::keywords::Keyword, parser: &mut Parser) -> bool;
            is_table_factor(keyword: &sqlparser::keywords::Keyword, parser: &mut Parser) -> bool;
            get_next_precedence(parser: &Parser) -> Option<Result<u8, ParserError>>;
            prec_value(level: sqlparser::dialect::Precedence) -> u8;
        );
    };
    ($base:ident: $($method:ident($($name:ident: $type:ty),*) -> $result:ty;)*) => {
        $(fn $method(&self, $($name: $type),*) -> $result { $base {}.$method($($name),*) })*
    };
}

pub(crate) use {based_on, supported};
