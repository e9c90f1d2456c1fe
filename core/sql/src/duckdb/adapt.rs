//! DuckDB's clauses, in forms that sqlparser knows.

use std::collections::VecDeque;

use sqlparser::keywords::Keyword::{self, *};
use sqlparser::tokenizer::Token as Lexeme;

use super::{operators, pivot};
use crate::brackets::Piece;
use crate::keywords::{begins_clause, is_join_word, is_set_operator};

/// The pieces inside one pair of brackets, which are read from left to right.
pub struct Level {
    pub done: Vec<Piece>,
    pub rest: VecDeque<Piece>,
    /// Whether these are the arguments of a function that takes a lambda.
    pub takes_lambda: bool,
    /// The keyword of the clause that is being read. `WITH` where a query's SELECT is yet to come.
    clause: Keyword,
}

pub fn adapt(pieces: Vec<Piece>) -> Vec<Piece> {
    adapt_level(pieces, false)
}

fn adapt_level(pieces: Vec<Piece>, takes_lambda: bool) -> Vec<Piece> {
    let mut level =
        Level { done: Vec::with_capacity(pieces.len()), rest: pieces.into(), takes_lambda, clause: NoKeyword };
    while !level.rest.is_empty() {
        level.adapt_clause();
        operators::adapt(&mut level);
        let Some(mut piece) = level.rest.pop_front() else { break };
        if !piece.inner.is_empty() {
            let takes_lambda = level.done.last().is_some_and(operators::takes_lambda);
            piece.inner = adapt_level(piece.inner, takes_lambda);
            operators::adapt_comprehension(&mut piece);
        }
        level.note_clause(piece.keyword());
        level.done.push(piece);
    }
    level.done
}

impl Level {
    pub fn keyword(&self, ahead: usize) -> Keyword {
        self.rest.get(ahead).map_or(NoKeyword, Piece::keyword)
    }

    pub fn lexeme(&self, ahead: usize) -> &Lexeme {
        self.rest.get(ahead).map_or(&Lexeme::EOF, |piece| &piece.lexeme)
    }

    pub fn is_word(&self, ahead: usize, word: &str) -> bool {
        self.rest.get(ahead).is_some_and(|piece| piece.is_word(word))
    }

    pub fn previous(&self) -> &Lexeme {
        self.done.last().map_or(&Lexeme::EOF, |piece| &piece.lexeme)
    }

    pub fn previous_keyword(&self) -> Keyword {
        self.done.last().map_or(NoKeyword, Piece::keyword)
    }

    pub fn take(&mut self, count: usize) -> Vec<Piece> {
        self.rest.drain(..count.min(self.rest.len())).collect()
    }

    /// Makes these the next pieces.
    pub fn put(&mut self, pieces: Vec<Piece>) {
        for piece in pieces.into_iter().rev() {
            self.rest.push_front(piece);
        }
    }

    /// The position of the first piece from `start` on that passes `is_it`, or else the end.
    pub fn find(&self, start: usize, is_it: impl Fn(usize) -> bool) -> usize {
        (start..self.rest.len()).find(|ahead| is_it(*ahead)).unwrap_or(self.rest.len())
    }

    fn begins_clause(&self, ahead: usize) -> bool {
        begins_clause(self.keyword(ahead.wrapping_sub(1)), self.keyword(ahead))
    }

    /// Whether the next piece is the first of a select item, a table or an argument.
    pub fn begins_item(&self) -> bool {
        let follows_distinct_on =
            matches!(&self.done[..], [.., a, b, _] if a.keyword() == DISTINCT && b.keyword() == ON);
        matches!(self.previous(), Lexeme::Comma | Lexeme::EOF)
            || matches!(self.previous_keyword(), SELECT | DISTINCT | ALL | FROM | JOIN)
            || follows_distinct_on
    }

    fn note_clause(&mut self, keyword: Keyword) {
        if keyword == EXCEPT && *self.previous() == Lexeme::Mul {
            // BigQuery's `* except (column)` leaves the select list open.
        } else if is_set_operator(keyword) || (keyword == WITH && self.done.is_empty()) {
            self.clause = WITH;
        } else if begins_clause(self.previous_keyword(), keyword) {
            self.clause = keyword;
        }
    }

    fn adapt_clause(&mut self) {
        let Some(Piece { lexeme: Lexeme::Word(_), range, .. }) = self.rest.front() else { return };
        let offset = range.start;
        let begins_query = self.done.is_empty() || self.clause == WITH;
        let is_in_from = self.clause == FROM;
        match self.keyword(0) {
            FROM if begins_query => self.put_select_first(offset),
            PIVOT | UNPIVOT if begins_query => pivot::adapt_statement(self),
            PIVOT if *self.lexeme(1) == Lexeme::LParen => pivot::adapt_clause(&mut self.rest[1]),
            DESCRIBE if self.done.is_empty() => self.adapt_listing(offset),
            USING if self.keyword(1) == SAMPLE => {
                self.take(self.sample_end(2));
            }
            USING if self.keyword(1) == KEY && begins_query => {
                self.take(3);
            }
            TABLESAMPLE => self.adapt_table_sample(offset),
            // `limit 10%`
            LIMIT if *self.lexeme(2) == Lexeme::Mod || self.keyword(2) == PERCENT => {
                self.rest.remove(2);
            }
            // The last words of a window's frame.
            EXCLUDE if self.rest.len() <= 3 && matches!(self.keyword(1), CURRENT | GROUP | TIES | NO) => {
                self.rest.clear()
            }
            _ if self.done.is_empty() && self.is_word(0, "summarize") => self.adapt_listing(offset),
            _ if begins_query && (self.is_word(0, "pivot_wider") || self.is_word(0, "pivot_longer")) => {
                pivot::adapt_statement(self);
            }
            _ if is_join_word(self.keyword(1)) && (self.keyword(0) == ASOF || self.is_word(0, "positional")) => {
                // The next word stands for both.
                self.rest.pop_front();
                self.rest[0].range.start = offset;
            }
            _ if *self.lexeme(1) == Lexeme::Colon && (is_in_from || self.clause == SELECT) && self.begins_item() => {
                self.put_alias_last(is_in_from);
            }
            _ => {}
        }
    }

    /// `from t select a` becomes `select a from t`, and `from t` becomes `select * from t`.
    fn put_select_first(&mut self, offset: usize) {
        let next_clause = self.find(1, |ahead| self.begins_clause(ahead));
        let select = if self.keyword(next_clause) == SELECT {
            let end = self.find(next_clause + 1, |ahead| self.begins_clause(ahead));
            self.rest.drain(next_clause..end).collect()
        } else {
            vec![Piece::added_word("select", offset), Piece::added(Lexeme::Mul, offset)]
        };
        self.put(select);
    }

    /// `name: value` becomes `value as name`.
    fn put_alias_last(&mut self, is_table: bool) {
        let ends_table = |keyword| is_join_word(keyword) || matches!(keyword, ON | USING | TABLESAMPLE);
        let end = self.find(2, |ahead| {
            *self.lexeme(ahead) == Lexeme::Comma
                || self.begins_clause(ahead)
                || (is_table && ends_table(self.keyword(ahead)))
        });
        // With an alias of its own, this is Snowflake's `column:field`.
        if end > 2 && self.keyword(end - 2) != AS {
            let mut item = self.take(end);
            item[1].lexeme = Lexeme::make_keyword("as");
            item.swap(0, 1);
            item.rotate_left(2);
            self.put(item);
        }
    }

    /// `describe t` and `summarize t` read `t`, and give other columns.
    fn adapt_listing(&mut self, offset: usize) {
        let subject = self.take(usize::MAX).split_off(1);
        self.rest.push_back(Piece::added_word("select", offset));
        self.rest.extend(operators::unknown_columns(offset));
        self.rest.extend([Piece::added_word("from", offset), Piece::added_brackets(subject, offset)]);
    }

    /// Where the size and method of a sample end: `10%`, `5 rows (system, 1)` or `reservoir(5 rows) repeatable (1)`.
    fn sample_end(&self, start: usize) -> usize {
        let has_method = matches!(self.lexeme(start), Lexeme::Word(_)) && *self.lexeme(start + 1) == Lexeme::LParen;
        self.find(start + usize::from(has_method), |ahead| {
            !matches!(self.lexeme(ahead), Lexeme::Number(..) | Lexeme::Mod | Lexeme::LParen)
                && !matches!(self.keyword(ahead), PERCENT | ROWS | REPEATABLE)
        })
    }

    /// Everything after `tablesample` is replaced by one number, so that the table's range still covers it.
    fn adapt_table_sample(&mut self, offset: usize) {
        let mut sample = self.take(self.sample_end(1));
        let end = sample.last().map_or(offset, Piece::end);
        sample.truncate(1);
        sample.push(Piece::new(Lexeme::Number("1".into(), false), offset..end));
        self.put(sample);
    }
}
