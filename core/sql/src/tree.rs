//! A query's syntax tree, and where its parts lie in the text.

use std::ops::Range;

use sqlparser::ast::Query;
use sqlparser::keywords::Keyword;
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::{Token as Lexeme, TokenWithSpan};

use crate::brackets::{self, Flat, MAX_BRACKETS, MAX_CHAIN, Piece, bytes_of};
use crate::keywords::{begins_clause, is_set_operator, keyword_of};
use crate::tokens::{closes, lexemes, opens};
use crate::{Dialect, recover};

/// A subquery takes two of these levels. Unoptimised, one needs about 75 KB of the wasm's 8 MB of stack.
const MAX_RECURSION: usize = 72;
/// The parser backtracks. Limiting the tries for each token keeps its time proportional to the length of the text.
const STEPS_PER_TOKEN: usize = 20;

pub struct Tree {
    pub(crate) query: Query,
    problem: Option<Problem>,
    pub(crate) dialect: Dialect,
    pub(crate) flat: Flat,
}

/// Why a text could not be parsed completely. It may still be valid SQL: only the warehouse can tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub cause: String,
    pub offset: usize,
}

/// Reads one query. If it is half-typed, or has syntax that we do not know, the tree holds the parts that could be
/// read, and [`Tree::problem`] says so.
pub fn parse(sql: &str, dialect: Dialect) -> Tree {
    let mut flat = Flat::default();
    let refusal = prepare(lexemes(sql, dialect), dialect).map(|pieces| flat.extend(pieces)).err();
    let count = flat.tokens.len();
    let grammar = dialect.grammar(steps_for(count));
    let mut parser = parser_of(&*grammar, std::mem::take(&mut flat.tokens));
    let whole = parser.parse_query().and_then(|query| match parser.peek_token_ref() {
        next if next.token == Lexeme::EOF => Ok(query),
        next => parser.expected_ref("the end of the query", next),
    });
    flat.tokens = parser.into_tokens();
    match whole {
        Ok(query) => Tree { query: *query, problem: None, dialect, flat },
        Err(error) => {
            let grammar = dialect.grammar(steps_for(count));
            let mut parser = parser_of(&*grammar, std::mem::take(&mut flat.tokens));
            let query = recover::query(&mut parser, &flat.closers);
            flat.tokens = parser.into_tokens();
            Tree { query, problem: refusal.or_else(|| Some(Problem::new(error, sql))), dialect, flat }
        }
    }
}

pub(crate) fn prepare(
    lexemes: impl Iterator<Item = (Lexeme, Range<usize>)>,
    dialect: Dialect,
) -> Result<Vec<Piece>, Problem> {
    let mut pieces = brackets::nest(lexemes)
        .map_err(|offset| Problem { cause: format!("its brackets are nested over {MAX_BRACKETS} deep"), offset })?;
    while pieces.pop_if(|last| last.lexeme == Lexeme::SemiColon).is_some() {}
    let pieces = dialect.adapt(pieces);
    if brackets::longest_chain(&pieces) > MAX_CHAIN {
        return Err(Problem { cause: format!("it has a chain of over {MAX_CHAIN} operators or unions"), offset: 0 });
    }
    Ok(pieces)
}

pub(crate) fn steps_for(tokens: usize) -> usize {
    1000 + tokens * STEPS_PER_TOKEN
}

pub(crate) fn parser_of(grammar: &dyn sqlparser::dialect::Dialect, tokens: Vec<TokenWithSpan>) -> Parser<'_> {
    Parser::new(grammar).with_recursion_limit(MAX_RECURSION).with_tokens_with_locations(tokens)
}

/// Moves the parser to the token at `index`.
pub(crate) fn seek(parser: &mut Parser, index: usize) {
    while parser.index() < index {
        parser.advance_token();
    }
    while parser.index() > index {
        parser.prev_token();
    }
}

impl Problem {
    /// sqlparser gives an error's place only as the end of its message.
    pub(crate) fn new(error: ParserError, sql: &str) -> Self {
        let ParserError::ParserError(message) = error else {
            return Self { cause: "it is nested too deeply".into(), offset: 0 };
        };
        let column = message.rsplit_once(", Column: ").and_then(|(_, column)| column.parse::<usize>().ok());
        let offset = column.map_or(sql.len(), |column| column.saturating_sub(1));
        let cause = match sql.get(offset..).and_then(|rest| rest.split_whitespace().next()) {
            Some(word) => format!("Dabble does not know the syntax at `{word}`"),
            None => "it ends too early".into(),
        };
        Self { cause, offset }
    }
}

impl Tree {
    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    /// Whether all brackets are paired, so that the text can be put inside other SQL.
    pub fn has_paired_brackets(&self) -> bool {
        let brackets = self.flat.tokens.iter().filter(|token| opens(&token.token) || closes(&token.token));
        brackets.count() == 2 * self.flat.closers.iter().flatten().count()
    }

    /// The bytes that these tokens cover. A dialect may have changed their order.
    pub(crate) fn bytes(&self, indexes: Range<usize>) -> Range<usize> {
        let ranges = self.flat.tokens[indexes].iter().map(|token| bytes_of(token.span));
        ranges.reduce(|all, next| all.start.min(next.start)..all.end.max(next.end)).unwrap_or_default()
    }

    pub(crate) fn keyword(&self, index: usize) -> Keyword {
        self.flat.tokens.get(index).map_or(Keyword::NoKeyword, |token| keyword_of(&token.token))
    }

    pub(crate) fn begins_clause(&self, index: usize) -> bool {
        begins_clause(self.keyword(index.wrapping_sub(1)), self.keyword(index))
    }

    /// The token indexes of the SELECT that starts at `start`, without the tokens inside its brackets. The last item is
    /// the index after the SELECT.
    pub(crate) fn own_tokens(&self, start: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(start), move |index| {
            let token = &self.flat.tokens.get(*index)?.token;
            let keyword = keyword_of(token);
            let is_past = closes(token) || is_set_operator(keyword) || keyword == Keyword::SELECT;
            (*index == start || !is_past).then(|| self.flat.closers[*index].unwrap_or(*index) + 1)
        })
    }

    /// The text of the SELECT that starts at `start`, with the white space after it.
    pub(crate) fn extent(&self, start: usize) -> Range<usize> {
        let end = self.own_tokens(start).last().unwrap_or(start);
        let next = self.flat.tokens.get(end).map_or(usize::MAX, |token| bytes_of(token.span).start);
        self.bytes(start..end).start..next
    }
}
