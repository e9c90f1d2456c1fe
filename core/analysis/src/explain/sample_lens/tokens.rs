//! sqlparser's tokens for DuckDB, with byte ranges and matched brackets.
//!
//! Its parser stays out of the wasm: it is large, and refuses SQL that DuckDB takes, such as `filter (x > 0)`.

use std::ops::Range;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use sqlparser::dialect::DuckDbDialect;
use sqlparser::keywords::Keyword;
use sqlparser::tokenizer::{Location, Token as Lexeme, Tokenizer};

const MAX_DEPTH: usize = 200;

pub struct Token {
    pub kind: Kind,
    /// `NoKeyword` for a quoted word, or one after a dot.
    pub keyword: Keyword,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Text,
    /// With the index of the token that closes it.
    Open(usize),
    Comma,
    Dot,
    Other,
}

pub fn read(sql: &str) -> Result<Vec<Token>> {
    let unreadable =
        |cause: &str| Diagnostic::error(Code::UnreadableSql, format!("The compiled SQL cannot be read: {cause}"));
    let lexemes =
        Tokenizer::new(&DuckDbDialect, sql).tokenize_with_location().map_err(|error| unreadable(&error.message))?;
    let (mut offset, mut place) = (0, Location::new(1, 1));
    let mut advance_to = |wanted: Location| {
        while let Some(c) = sql[offset..].chars().next().filter(|_| place < wanted) {
            offset += c.len_utf8();
            place =
                if c == '\n' { Location::new(place.line + 1, 1) } else { Location::new(place.line, place.column + 1) };
        }
        offset
    };
    let (mut tokens, mut open) = (Vec::<Token>::new(), Vec::new());
    for lexeme in lexemes {
        let follows_dot = tokens.last().is_some_and(|last| last.kind == Kind::Dot);
        let mut keyword = Keyword::NoKeyword;
        let kind = match lexeme.token {
            Lexeme::Whitespace(_) => continue,
            Lexeme::Word(word) => {
                keyword = if follows_dot { keyword } else { word.keyword };
                Kind::Word
            }
            Lexeme::SingleQuotedString(_) => Kind::Text,
            Lexeme::Comma => Kind::Comma,
            Lexeme::Period => Kind::Dot,
            Lexeme::LParen | Lexeme::LBracket | Lexeme::LBrace if open.len() == MAX_DEPTH => {
                return Err(unreadable(&format!("its brackets are nested over {MAX_DEPTH} deep")));
            }
            Lexeme::LParen | Lexeme::LBracket | Lexeme::LBrace => {
                open.push(tokens.len());
                Kind::Other
            }
            Lexeme::RParen | Lexeme::RBracket | Lexeme::RBrace => {
                let opening = open.pop().ok_or_else(|| unreadable("it closes a bracket that is not open"))?;
                tokens[opening].kind = Kind::Open(tokens.len());
                Kind::Other
            }
            _ => Kind::Other,
        };
        tokens.push(Token { kind, keyword, range: advance_to(lexeme.span.start)..advance_to(lexeme.span.end) });
    }
    if open.is_empty() { Ok(tokens) } else { Err(unreadable("a bracket is never closed")) }
}
