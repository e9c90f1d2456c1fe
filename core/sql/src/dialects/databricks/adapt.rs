//! Puts syntax that the parser lacks into a form that it has.

use std::collections::VecDeque;

use sqlparser::keywords::Keyword::{self, *};
use sqlparser::tokenizer::Token as Lexeme;

use crate::brackets::Piece;
use crate::keywords::{begins_clause, is_join_word, is_reserved};

const NUMBER_SUFFIXES: [&str; 6] = ["y", "s", "l", "f", "d", "bd"];

/// The pieces inside one pair of brackets, which are read from left to right.
struct Level {
    done: Vec<Piece>,
    rest: VecDeque<Piece>,
}

pub fn adapt(pieces: Vec<Piece>) -> Vec<Piece> {
    let mut level = Level { done: Vec::with_capacity(pieces.len()), rest: pieces.into() };
    while let Some(mut piece) = level.rest.pop_front() {
        piece.inner = adapt(piece.inner);
        match piece.lexeme {
            Lexeme::Word(_) | Lexeme::Number(..) if level.previous() == &Lexeme::Period => level.done.push(piece),
            Lexeme::Word(_) => level.word(piece),
            Lexeme::Number(..) => level.number(piece),
            Lexeme::SingleQuotedString(_) | Lexeme::DoubleQuotedString(_) => level.string(piece),
            _ => level.done.push(piece),
        }
    }
    level.done
}

fn is_string(lexeme: &Lexeme) -> bool {
    matches!(lexeme, Lexeme::SingleQuotedString(_) | Lexeme::DoubleQuotedString(_))
}

fn words(text: &str, offset: usize) -> impl Iterator<Item = Piece> {
    text.split(' ').map(move |word| Piece::added_word(word, offset))
}

impl Level {
    fn lexeme(&self, ahead: usize) -> &Lexeme {
        self.rest.get(ahead).map_or(&Lexeme::EOF, |piece| &piece.lexeme)
    }

    fn keyword(&self, ahead: usize) -> Keyword {
        self.rest.get(ahead).map_or(NoKeyword, Piece::keyword)
    }

    fn previous(&self) -> &Lexeme {
        self.done.last().map_or(&Lexeme::EOF, |piece| &piece.lexeme)
    }

    /// Whether the next piece is a name that the user gives to a table or a column.
    fn is_at_alias(&self) -> bool {
        let keyword = self.keyword(0);
        matches!(self.lexeme(0), Lexeme::Word(_))
            && !(is_reserved(keyword) || is_join_word(keyword))
            && !matches!(keyword, LATERAL | PIVOT | UNPIVOT | MINUS | CLUSTER | DISTRIBUTE | SORT)
    }

    /// `1e3BD` arrives as a number and a word.
    fn number(&mut self, mut piece: Piece) {
        let is_suffix = |next: &mut Piece| {
            next.range.start == piece.range.end && NUMBER_SUFFIXES.iter().any(|suffix| next.is_word(suffix))
        };
        if let Some(suffix) = self.rest.pop_front_if(is_suffix) {
            piece.lexeme = Lexeme::Number(format!("{}{}", piece.lexeme, suffix.lexeme), false);
            piece.range.end = suffix.range.end;
        }
        self.done.push(piece);
    }

    /// Strings in a row are one string. `literals::string` reads its text from the statement.
    fn string(&mut self, mut piece: Piece) {
        while let Some(next) = self.rest.pop_front_if(|next| is_string(&next.lexeme)) {
            piece.range.end = next.range.end;
        }
        self.done.push(piece);
    }

    fn word(&mut self, mut piece: Piece) {
        let Lexeme::Word(word) = &mut piece.lexeme else { return };
        let offset = piece.range.start;
        let after_digits = word.value.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let is_number = after_digits.len() < word.value.len()
            && NUMBER_SUFFIXES.iter().any(|suffix| after_digits.eq_ignore_ascii_case(suffix));
        let is_after_from = self.done.last().is_some_and(|last| matches!(last.keyword(), FROM | JOIN));
        match word.keyword {
            _ if word.quote_style.is_some() => {}
            _ if is_number => piece.lexeme = Lexeme::Number(word.value.clone(), false),
            _ if is_string(self.lexeme(0)) && word.value.eq_ignore_ascii_case("r") => {
                self.rest[0].range.start = offset;
                return;
            }
            _ if is_string(self.lexeme(0)) && word.value.eq_ignore_ascii_case("timestamp_ltz") => {
                word.keyword = TIMESTAMP;
            }
            LATERAL if self.keyword(0) == VIEW => return self.lateral_view(offset),
            VALUES if self.done.is_empty() || is_after_from => {
                self.bracket_rows();
                if is_after_from && *self.lexeme(0) == Lexeme::LParen {
                    piece = self.bracketed_values(piece);
                }
            }
            // sqlparser needs the characters in `trim(leading from a)`.
            BOTH | LEADING | TRAILING if self.done.is_empty() && self.keyword(0) == FROM => {
                self.done.extend([piece, Piece::added(Lexeme::SingleQuotedString(" ".into()), offset)]);
                return;
            }
            _ if *self.lexeme(0) == Lexeme::LParen => {
                let arguments = &mut self.rest[0].inner;
                let comma = arguments.iter().position(|piece| piece.lexeme == Lexeme::Comma);
                let has_lambda = arguments.iter().any(|piece| piece.lexeme == Lexeme::Arrow);
                let name = word.value.to_ascii_lowercase();
                if let ("trim" | "ltrim" | "rtrim", Some(comma)) = (name.as_str(), comma) {
                    // Spark takes the characters first, where `trim(a from b)` is called with them last.
                    let mut text = arguments.split_off(comma);
                    text.rotate_left(1);
                    arguments.splice(..0, text);
                }
                // sqlparser has special forms for these, which do not take Spark's arguments.
                let has_other_form =
                    matches!(word.keyword, TRIM | OVERLAY | POSITION | CEIL | FLOOR) && comma.is_some();
                if has_other_form || word.keyword == STRUCT || (word.keyword == EXISTS && has_lambda) {
                    word.keyword = NoKeyword;
                }
            }
            _ => {}
        }
        self.done.push(piece);
    }

    /// `lateral view outer f(a) t as b, c` becomes `left join lateral f(a) as t (b, c)`.
    fn lateral_view(&mut self, offset: usize) {
        self.rest.pop_front();
        let is_outer = self.rest.pop_front_if(|next| next.keyword() == OUTER).is_some();
        self.done.extend(words(if is_outer { "left join lateral" } else { "cross join lateral" }, offset));
        let call: Vec<Piece> = self.rest.drain(..self.rest.len().min(2)).collect();
        self.done.extend(adapt(call));
        let table = if self.is_at_alias() { self.rest.pop_front() } else { None };
        self.done.extend([Piece::added_word("as", offset), table.unwrap_or(Piece::added_word("_view", offset))]);
        let has_columns = self.rest.pop_front_if(|next| next.keyword() == AS).is_some() || self.is_at_alias();
        if has_columns {
            let mut columns: Vec<Piece> = self.rest.pop_front().into_iter().collect();
            while *self.lexeme(0) == Lexeme::Comma && self.rest.len() > 1 {
                columns.extend(self.rest.drain(..2));
            }
            self.done.push(Piece::added_brackets(columns, offset));
        }
    }

    /// sqlparser takes a PIVOT after `from values (1), (2)` only if brackets stand around it.
    fn bracketed_values(&mut self, word: Piece) -> Piece {
        let offset = word.range.start;
        let mut rows: Vec<Piece> = self.rest.pop_front().into_iter().collect();
        while *self.lexeme(0) == Lexeme::Comma && *self.lexeme(1) == Lexeme::LParen {
            rows.extend(self.rest.drain(..2));
        }
        Piece::added_brackets([word].into_iter().chain(adapt(rows)).collect(), offset)
    }

    /// `values 1, 2` becomes `values (1), (2)`, where each is a constant or a call.
    fn bracket_rows(&mut self) {
        let mut rows = Vec::new();
        while let Some(first) = self.rest.front() {
            let offset = first.range.start;
            let is_pair =
                first.lexeme == Lexeme::Minus || *self.lexeme(1) == Lexeme::LParen || is_string(self.lexeme(1));
            let is_constant =
                !matches!(first.lexeme, Lexeme::Word(_)) || matches!(first.keyword(), NULL | TRUE | FALSE);
            if first.lexeme == Lexeme::LParen || begins_clause(NoKeyword, first.keyword()) || !(is_pair || is_constant)
            {
                break;
            }
            let length = self.rest.len().min(1 + usize::from(is_pair));
            rows.push(Piece::added_brackets(self.rest.drain(..length).collect(), offset));
            let Some(comma) = self.rest.pop_front_if(|next| next.lexeme == Lexeme::Comma) else { break };
            rows.push(comma);
        }
        for row in rows.into_iter().rev() {
            self.rest.push_front(row);
        }
    }
}
