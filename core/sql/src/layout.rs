//! Where the tables, joins and filters of a SELECT lie in the text.
//!
//! sqlparser's tree has the places of names only, so a node's end is found by letting the parser read it again.

use std::ops::Range;

use sqlparser::ast::{BinaryOperator, Expr, TableFactor};
use sqlparser::keywords::Keyword;
use sqlparser::parser::Parser;
use sqlparser::tokenizer::Token as Lexeme;

use crate::brackets::bytes_of;
use crate::keywords::is_join_word;
use crate::recover::AND_PRECEDENCE;
use crate::resolve::{Scope, alias_of};
use crate::tree::{Tree, parser_of, seek, steps_for};

/// Two or more tables that are joined.
#[derive(Debug)]
pub struct FromClause {
    pub factors: Vec<Factor>,
    /// The conditions of the WHERE clause, split at each AND. `None` for a join in brackets, whose WHERE is outside
    /// them.
    pub filters: Option<Vec<Range<usize>>>,
}

/// A table, subquery or function in a FROM clause.
#[derive(Clone, Debug)]
pub struct Factor {
    /// The words, or the comma, that join it to the tables before it. Empty for the first table.
    pub joiner: Range<usize>,
    /// The range of the table, including its alias.
    pub range: Range<usize>,
    /// What its columns are qualified with: its alias, or else its own name.
    pub qualifier: Option<Range<usize>>,
    /// A function or a lateral subquery, which may read the factors before it.
    pub is_lateral: bool,
    /// The join condition, including the word ON or USING. Empty if there is none.
    pub condition: Range<usize>,
}

impl Tree {
    /// The joins of one of this tree's scopes: its FROM clause, and each join that stands in brackets there.
    pub fn joins(&self, scope: &Scope) -> Vec<FromClause> {
        let own: Vec<_> = self.own_tokens(scope.first_token).collect();
        let clause = |word| own.iter().copied().find(|at| self.keyword(*at) == word && self.begins_clause(*at));
        let (Some(from), Some(end)) = (clause(Keyword::FROM), own.last()) else { return Vec::new() };
        let tokens = self.flat.tokens[from..*end].to_vec();
        let grammar = self.dialect.grammar(steps_for(tokens.len()));
        let mut reader = Reader { tree: self, parser: parser_of(&*grammar, tokens), base: from, found: Vec::new() };
        let factors = reader.factors(from + 1);
        if factors.len() > 1 {
            let filters = clause(Keyword::WHERE).filter(|at| *at > from).map(|at| reader.conjuncts(at + 1));
            reader.found.push(FromClause { factors, filters: Some(filters.unwrap_or_default()) });
        }
        reader.found
    }
}

/// Reads part of a query again. Its parser has the tree's tokens from `base` on, but every index here counts from the
/// tree's first token.
struct Reader<'a> {
    tree: &'a Tree,
    parser: Parser<'a>,
    base: usize,
    found: Vec<FromClause>,
}

impl Reader<'_> {
    fn index(&self) -> usize {
        self.base + self.parser.index()
    }

    fn seek(&mut self, index: usize) {
        seek(&mut self.parser, index - self.base);
    }

    fn factors(&mut self, start: usize) -> Vec<Factor> {
        let mut factors = Vec::new();
        let mut joiner = Some(start..start);
        while let Some(words) = joiner {
            self.seek(words.end);
            let Ok(factor) = self.parser.parse_table_factor() else { break };
            let end = self.index();
            let condition = end..self.parser.parse_join_constraint(false).map_or(end, |_| self.index());
            joiner = self.joiner(condition.end);
            if matches!(factor, TableFactor::NestedJoin { .. }) {
                let inner = self.factors(words.end + 1);
                self.found.extend((inner.len() > 1).then_some(FromClause { factors: inner, filters: None }));
            }
            let (own_name, is_lateral) = match &factor {
                TableFactor::Table { name, args: None, .. } => (name.0.last().and_then(|part| part.as_ident()), false),
                TableFactor::Derived { lateral, .. } => (None, *lateral),
                TableFactor::NestedJoin { .. } | TableFactor::Pivot { .. } | TableFactor::Unpivot { .. } => {
                    (None, false)
                }
                _ => (None, true),
            };
            let qualifier = alias_of(&factor).map(|alias| &alias.name).or(own_name);
            factors.push(Factor {
                range: self.tree.bytes(words.end..end),
                joiner: self.tree.bytes(words),
                qualifier: qualifier.map(|name| bytes_of(name.span)),
                is_lateral,
                condition: self.tree.bytes(condition),
            });
        }
        factors
    }

    /// The comma, or the words up to JOIN, that start at `start`.
    fn joiner(&self, start: usize) -> Option<Range<usize>> {
        if self.tree.flat.tokens.get(start)?.token == Lexeme::Comma {
            return Some(start..start + 1);
        }
        let mut words = (start..).take_while(|index| is_join_word(self.tree.keyword(*index)));
        Some(start..words.find(|index| self.tree.keyword(*index) == Keyword::JOIN)? + 1)
    }

    /// Splits the expression at `start` at each AND, also inside brackets.
    fn conjuncts(&mut self, start: usize) -> Vec<Range<usize>> {
        let mut parts = Vec::new();
        self.seek(start);
        loop {
            let part_start = self.index();
            let Ok(part) = self.parser.parse_subexpr(AND_PRECEDENCE) else { return parts };
            let end = self.index();
            if is_bracketed_and(&part) {
                parts.extend(self.conjuncts(part_start + 1));
                self.seek(end);
            } else {
                parts.push(self.tree.bytes(part_start..end));
            }
            if self.parser.peek_keyword(Keyword::OR) {
                self.seek(start);
                return self.parser.parse_expr().map(|_| self.tree.bytes(start..self.index())).into_iter().collect();
            }
            if !self.parser.parse_keyword(Keyword::AND) {
                return parts;
            }
        }
    }
}

fn is_bracketed_and(expr: &Expr) -> bool {
    let Expr::Nested(inner) = expr else { return false };
    matches!(**inner, Expr::BinaryOp { op: BinaryOperator::And, .. }) || is_bracketed_and(inner)
}
