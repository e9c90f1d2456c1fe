//! Reads a statement word by word. sqlparser reads only the names, types, expressions and queries in it, because its
//! statements lack much of each warehouse's own syntax, and are most of its size.

use sqlparser::ast::{Expr, Ident};
use sqlparser::parser::Parser;
use sqlparser::tokenizer::Token as Lexeme;

use crate::brackets::bytes_of;
use crate::tokens::{closes, opens};
use crate::translate::query::Rows;
use crate::translate::{Refusal, Result, Translator, Type, Value};

pub struct Reader<'r, 'p, 'a> {
    pub translator: &'r mut Translator<'a>,
    pub parser: &'r mut Parser<'p>,
}

impl Reader<'_, '_, '_> {
    /// Whether these keywords or symbols come next.
    pub fn sees(&self, words: &str) -> bool {
        words.split(' ').enumerate().all(|(ahead, wanted)| match &self.parser.peek_nth_token_ref(ahead).token {
            Lexeme::Word(word) => word.quote_style.is_none() && word.value.eq_ignore_ascii_case(wanted),
            symbol => wanted.len() == 1 && symbol.to_string() == wanted,
        })
    }

    pub fn sees_any(&self, choices: &[&str]) -> bool {
        choices.iter().any(|words| self.sees(words))
    }

    pub fn takes(&mut self, words: &str) -> bool {
        let is_there = self.sees(words);
        if is_there {
            words.split(' ').for_each(|_| self.parser.advance_token());
        }
        is_there
    }

    pub fn takes_any(&mut self, choices: &[&'static str]) -> Option<&'static str> {
        choices.iter().copied().find(|words| self.takes(words))
    }

    pub fn expect(&mut self, words: &str) -> Result<()> {
        if self.takes(words) { Ok(()) } else { Err(self.unexpected()) }
    }

    pub fn unexpected(&self) -> Refusal {
        let error = self.parser.expected_ref::<()>("something else", self.parser.peek_token_ref());
        self.translator.parsed(error).err().unwrap_or_else(|| self.translator.unsupported("this statement"))
    }

    pub fn is_at_end(&self) -> bool {
        self.parser.peek_token_ref().token == Lexeme::EOF
    }

    /// The offset of the next token.
    pub fn offset(&self) -> usize {
        if self.is_at_end() { self.translator.source.len() } else { bytes_of(self.parser.peek_token_ref().span).start }
    }

    /// Steps over one token, or over a bracket with all that it holds.
    pub fn skip(&mut self) {
        let mut depth = 0_usize;
        while !self.is_at_end() {
            let token = self.parser.next_token().token;
            depth = (depth + usize::from(opens(&token))).saturating_sub(usize::from(closes(&token)));
            if depth == 0 {
                break;
            }
        }
    }

    /// Steps up to one of these words or to the end, and gives the text that it passed.
    pub fn skip_until(&mut self, choices: &[&str]) -> String {
        let start = self.offset();
        while !self.is_at_end() && !self.sees_any(choices) {
            self.skip();
        }
        self.translator.source.get(start..self.offset()).unwrap_or_default().trim().into()
    }

    pub fn sees_query(&self) -> bool {
        let starts = ["select", "with", "values", "from"];
        self.sees_any(&starts) || self.sees("( (") || starts.iter().any(|word| self.sees(&format!("( {word}")))
    }

    pub fn ident(&mut self) -> Result<Ident> {
        let ident = self.translator.parsed(self.parser.parse_identifier())?;
        self.translator.move_to(ident.span);
        Ok(ident)
    }

    pub fn name(&mut self) -> Result<String> {
        let ident = self.ident()?;
        Ok(self.translator.name_of(&ident))
    }

    pub fn path(&mut self) -> Result<Vec<String>> {
        let name = self.translator.parsed(self.parser.parse_object_name(true))?;
        self.translator.path_of(&name)
    }

    pub fn data_type(&mut self) -> Result<Type> {
        self.translator.offset = self.offset();
        let written = self.translator.parsed(self.parser.parse_data_type())?;
        self.translator.data_type(&written)
    }

    pub fn expr(&mut self) -> Result<Expr> {
        self.translator.parsed(self.parser.parse_expr())
    }

    pub fn value(&mut self) -> Result<Value> {
        let expr = self.expr()?;
        self.translator.expression(&expr)
    }

    pub fn condition(&mut self) -> Result<Value> {
        let expr = self.expr()?;
        self.translator.condition(&expr)
    }

    pub fn query(&mut self) -> Result<Rows> {
        let query = self.translator.parsed(self.parser.parse_query())?;
        self.translator.query(&query)
    }

    /// One or more items, with commas between them.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.takes(",") && !self.sees(")") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn bracketed_list<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.expect("(")?;
        let items = if self.sees(")") { Vec::new() } else { self.list(item)? };
        self.expect(")")?;
        Ok(items)
    }

    /// Steps to the end of the statement, and says in the log that `what` changes nothing.
    pub fn without_effect(&mut self, what: &str) -> Result<String> {
        self.skip_until(&[]);
        self.note_no_effect(what);
        Ok(String::new())
    }

    pub fn note_no_effect(&mut self, what: &str) {
        self.translator.note = Some(format!("`{}` has no effect in Dabble.", what.to_lowercase()));
    }

    /// The next words, which name a statement or a clause.
    pub fn next_words(&self, count: usize) -> String {
        let words = (0..count).map_while(|ahead| match &self.parser.peek_nth_token_ref(ahead).token {
            Lexeme::Word(word) if word.quote_style.is_none() => Some(word.value.to_lowercase()),
            _ => None,
        });
        words.collect::<Vec<_>>().join(" ")
    }
}
