//! Cuts a script into statements, and keeps their tokens so that it is read only once.

use std::ops::Range;

use sqlparser::tokenizer::Token as Lexeme;

use crate::Dialect;
use crate::tokens::lexemes;

pub type Lexemes = Vec<(Lexeme, Range<usize>)>;

/// One statement of a script, ready for [`translate`](super::translate).
pub struct ReadStatement<'a> {
    /// Where `text` starts in the script.
    pub start: usize,
    /// From its first token to its last.
    pub text: &'a str,
    pub(super) dialect: Dialect,
    pub(super) lexemes: Lexemes,
}

/// Leaves out statements that are empty or hold only comments.
pub fn read_script(script: &str, dialect: Dialect) -> impl Iterator<Item = ReadStatement<'_>> {
    let mut rest = lexemes(script, dialect);
    std::iter::from_fn(move || {
        let is_code = |(lexeme, _): &(Lexeme, Range<usize>)| *lexeme != Lexeme::SemiColon;
        let first = rest.find(is_code)?;
        let start = first.1.start;
        let own = [first].into_iter().chain(rest.by_ref().take_while(is_code));
        let lexemes: Vec<_> = own.map(|(lexeme, range)| (lexeme, range.start - start..range.end - start)).collect();
        Some(ReadStatement { start, text: &script[start..][..lexemes.last()?.1.end], dialect, lexemes })
    })
}
