//! Tokens nested by their brackets, which is the form in which a dialect adapts them for the parser.

use std::ops::Range;

use sqlparser::keywords::Keyword::{self, *};
use sqlparser::tokenizer::{Location, Span, Token as Lexeme, TokenWithSpan};

use crate::keywords::{is_reserved, is_set_operator, keyword_of};
use crate::tokens::opens;

pub const MAX_BRACKETS: usize = 50;
/// The longest chain of operators or unions. A tree is as deep as this chain, and Rust drops it by recursion.
pub const MAX_CHAIN: usize = 2000;

/// One token, or an opening bracket with all that it holds.
#[derive(Clone)]
pub struct Piece {
    pub lexeme: Lexeme,
    /// The range of the token alone. It is empty for a token that was added and is not in the text.
    pub range: Range<usize>,
    pub inner: Vec<Piece>,
    /// The range of the closing bracket, if there is one.
    pub closer: Option<Range<usize>>,
}

impl Piece {
    pub fn new(lexeme: Lexeme, range: Range<usize>) -> Self {
        Self { lexeme, range, inner: Vec::new(), closer: None }
    }

    /// A token that the text does not have, placed at `offset`.
    pub fn added(lexeme: Lexeme, offset: usize) -> Self {
        Self::new(lexeme, offset..offset)
    }

    pub fn added_word(word: &str, offset: usize) -> Self {
        Self::added(Lexeme::make_keyword(word), offset)
    }

    pub fn added_brackets(inner: Vec<Self>, offset: usize) -> Self {
        Self { inner, closer: Some(offset..offset), ..Self::added(Lexeme::LParen, offset) }
    }

    pub fn keyword(&self) -> Keyword {
        keyword_of(&self.lexeme)
    }

    /// For words that sqlparser has no keyword for.
    pub fn is_word(&self, text: &str) -> bool {
        matches!(&self.lexeme, Lexeme::Word(word) if word.quote_style.is_none() && word.value.eq_ignore_ascii_case(text))
    }

    pub fn end(&self) -> usize {
        self.closer.as_ref().unwrap_or(&self.range).end
    }
}

fn closer_of(opener: &Lexeme) -> Lexeme {
    match opener {
        Lexeme::LBracket => Lexeme::RBracket,
        Lexeme::LBrace => Lexeme::RBrace,
        _ => Lexeme::RParen,
    }
}

/// A bracket that is never closed holds the rest of the text. If it opens a call, as in `sum( from t`, it holds
/// nothing. The error is the offset at which the brackets are nested too deeply.
pub fn nest(lexemes: impl Iterator<Item = (Lexeme, Range<usize>)>) -> Result<Vec<Piece>, usize> {
    let mut current = Piece::added(Lexeme::EOF, 0);
    let mut outer: Vec<Piece> = Vec::new();
    for (lexeme, range) in lexemes {
        if opens(&lexeme) {
            if outer.len() == MAX_BRACKETS {
                return Err(range.start);
            }
            outer.push(std::mem::replace(&mut current, Piece::new(lexeme, range)));
        } else if lexeme == closer_of(&current.lexeme)
            && let Some(parent) = outer.pop()
        {
            current.closer = Some(range);
            let closed = std::mem::replace(&mut current, parent);
            current.inner.push(closed);
        } else {
            current.inner.push(Piece::new(lexeme, range));
        }
    }
    while let Some(parent) = outer.pop() {
        let mut unclosed = std::mem::replace(&mut current, parent);
        let is_call =
            current.inner.last().is_some_and(|it| matches!(it.lexeme, Lexeme::Word(_)) && !is_reserved(it.keyword()));
        let after = if is_call { std::mem::take(&mut unclosed.inner) } else { Vec::new() };
        current.inner.push(unclosed);
        current.inner.extend(after);
    }
    Ok(current.inner)
}

/// An upper bound on the depth of the tree that these pieces give.
pub fn longest_chain(pieces: &[Piece]) -> usize {
    /// The parser reads these by recursion, so they count for more than an operator.
    const PIVOT_WEIGHT: usize = 50;
    let mut unions = 0;
    let mut chain = 0;
    let mut longest = 0;
    let mut deepest_inner = 0;
    // The branches of a CASE do not nest. For each open CASE, this holds the chain's length at its start, and its
    // longest chain so far.
    let mut cases: Vec<Range<usize>> = Vec::new();
    for piece in pieces {
        let keyword = piece.keyword();
        match (&piece.lexeme, keyword) {
            (Lexeme::Comma, _) | (_, JOIN) if cases.is_empty() => chain = 0,
            (_, CASE) => cases.push(chain..chain),
            (_, WHEN) => {
                if let Some(case) = cases.last_mut() {
                    case.end = case.end.max(chain);
                    chain = case.start;
                }
            }
            (_, END) => chain = chain.max(cases.pop().unwrap_or_default().end),
            (_, PIVOT | UNPIVOT) => chain += PIVOT_WEIGHT,
            _ if is_set_operator(keyword) => unions += 1,
            (Lexeme::Word(_), AND | OR | IS | IN | LIKE | ILIKE | BETWEEN | SIMILAR | GLOB | NOTNULL | NOT | AT) => {
                chain += 1;
            }
            (Lexeme::Word(_) | Lexeme::Number(..) | Lexeme::SingleQuotedString(_), _) => {}
            (Lexeme::Period | Lexeme::LParen, _) => {}
            _ => chain += 1,
        }
        if !piece.inner.is_empty() {
            deepest_inner = deepest_inner.max(longest_chain(&piece.inner) + 1);
        }
        longest = longest.max(chain);
    }
    unions + longest + deepest_inner
}

/// The tokens as the parser takes them.
#[derive(Default)]
pub struct Flat {
    pub tokens: Vec<TokenWithSpan>,
    /// For each opening bracket that is closed, the index of the token that closes it.
    pub closers: Vec<Option<usize>>,
}

impl Flat {
    pub fn extend(&mut self, pieces: Vec<Piece>) {
        for Piece { lexeme, range, inner, closer } in pieces {
            let index = self.tokens.len();
            let closer = closer.map(|range| (closer_of(&lexeme), range));
            self.push(lexeme, range);
            self.extend(inner);
            if let Some((lexeme, range)) = closer {
                self.closers[index] = Some(self.tokens.len());
                self.push(lexeme, range);
            }
        }
    }

    /// The parser copies spans into the tree without reading them. So a span's line holds the token's index and its
    /// columns hold bytes, both counted from 1, as 0 means "no place" to sqlparser.
    fn push(&mut self, lexeme: Lexeme, range: Range<usize>) {
        let place = |offset: usize| Location::new(self.tokens.len() as u64 + 1, offset as u64 + 1);
        self.tokens.push(TokenWithSpan::at(lexeme, place(range.start), place(range.end)));
        self.closers.push(None);
    }
}

pub fn bytes_of(span: Span) -> Range<usize> {
    span.start.column.saturating_sub(1) as usize..span.end.column.saturating_sub(1) as usize
}

pub fn index_of(span: Span) -> usize {
    span.start.line.saturating_sub(1) as usize
}
