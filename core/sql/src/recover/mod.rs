//! Reads text that does not parse. The parser reads each CTE, select item, table and condition alone. If one of them is
//! broken, the complete expressions inside it are kept.

mod nodes;

use std::ops::Range;

use sqlparser::ast::helpers::attached_token::AttachedToken;
use sqlparser::ast::{
    Cte, Expr, Ident, JoinConstraint, JoinOperator, Query, Select, SelectItem, SetExpr, TableAlias, TableFactor, With,
};
use sqlparser::keywords::Keyword::{self, *};
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::Token as Lexeme;

use self::nodes::{add_table, bare_table, empty_select, query_of};
use crate::keywords::{begins_clause, is_join_word, is_reserved, is_set_operator, keyword_of};
use crate::tokens::closes;
use crate::tree::seek;

/// sqlparser's precedence of AND. An expression that is read at this level ends at an AND or an OR.
pub const AND_PRECEDENCE: u8 = 10;

pub fn query(parser: &mut Parser, closers: &[Option<usize>]) -> Query {
    Reader { parser, closers }.in_parts(0..closers.len())
}

struct Reader<'a, 'g> {
    parser: &'a mut Parser<'g>,
    closers: &'a [Option<usize>],
}

/// What the next tokens are expected to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expecting {
    CteOrBranch,
    SelectItem,
    Table,
    AfterTable,
    JoinCondition,
    Condition,
    Window,
    Expression,
}

impl Reader<'_, '_> {
    fn token(&self, index: usize) -> &Lexeme {
        &self.parser.token_at(index).token
    }

    fn keyword(&self, index: usize) -> Keyword {
        keyword_of(self.token(index))
    }

    fn attached(&self, index: usize) -> AttachedToken {
        AttachedToken(self.parser.token_at(index).clone())
    }

    fn name(&self, index: usize) -> Option<Ident> {
        let token = self.parser.token_at(index);
        let Lexeme::Word(word) = &token.token else { return None };
        (!is_reserved(word.keyword)).then(|| word.to_ident(token.span))
    }

    /// What `read` finds at `start`, and the index after it.
    fn attempt<T>(
        &mut self,
        start: usize,
        read: impl FnOnce(&mut Parser) -> Result<T, ParserError>,
    ) -> Option<(T, usize)> {
        seek(self.parser, start);
        Some((read(self.parser).ok()?, self.parser.index()))
    }

    /// What `read` finds, but only if it uses exactly these tokens.
    fn exactly<T>(&mut self, tokens: &Range<usize>, read: fn(&mut Parser) -> Result<T, ParserError>) -> Option<T> {
        self.attempt(tokens.start, read).filter(|(_, end)| *end == tokens.end).map(|(found, _)| found)
    }

    fn opens_query(&self, index: usize) -> bool {
        *self.token(index) == Lexeme::LParen && matches!(self.keyword(index + 1), SELECT | WITH)
    }

    /// The index of the bracket that closes the one at `open`, or the end of the text.
    fn closer(&self, open: usize) -> usize {
        self.closers[open].unwrap_or(self.closers.len())
    }

    fn subquery(&mut self, open: usize) -> Box<Query> {
        let inner = open + 1..self.closer(open);
        self.exactly(&inner, |parser| parser.parse_query()).unwrap_or_else(|| Box::new(self.in_parts(inner)))
    }

    /// What a comma or a keyword at `index` says of the tokens after it.
    fn turn(&self, index: usize, expecting: Expecting) -> Option<Expecting> {
        use Expecting::*;
        let keyword = self.keyword(index);
        let is_in_from = matches!(expecting, Table | AfterTable | JoinCondition);
        let follows_star = index > 0 && *self.token(index - 1) == Lexeme::Mul;
        Some(match keyword {
            _ if *self.token(index) == Lexeme::Comma => {
                if is_in_from {
                    Table
                } else {
                    expecting
                }
            }
            JOIN => Table,
            ON if is_in_from => JoinCondition,
            _ if is_in_from && is_join_word(keyword) && *self.token(index + 1) != Lexeme::LParen => AfterTable,
            // BigQuery's `* except (column)`.
            EXCEPT if follows_star => return None,
            _ if !begins_clause(self.keyword(index.wrapping_sub(1)), keyword) => return None,
            SELECT => SelectItem,
            FROM => Table,
            WHERE => Condition,
            WINDOW => Window,
            _ if is_set_operator(keyword) => CteOrBranch,
            _ => Expression,
        })
    }

    /// The tokens from the start of `rest` up to the next comma or clause.
    fn item(&self, rest: Range<usize>, expecting: Expecting) -> Range<usize> {
        let mut index = rest.start;
        while index < rest.end && self.turn(index, expecting).is_none() {
            // A function's bracket that is not closed yet does not hide the clauses after it.
            index = if self.opens_query(index) { self.closer(index) } else { self.closers[index].unwrap_or(index) } + 1;
        }
        rest.start..index.min(rest.end)
    }

    fn in_parts(&mut self, tokens: Range<usize>) -> Query {
        let mut with = With { with_token: self.attached(tokens.start), recursive: false, cte_tables: Vec::new() };
        let mut branches: Vec<SetExpr> = Vec::new();
        let mut expecting = Expecting::CteOrBranch;
        let mut index = tokens.start;
        while index < tokens.end {
            if let Some(next) = self.turn(index, expecting) {
                let begins_branch = expecting == Expecting::CteOrBranch && next != expecting;
                if begins_branch || self.keyword(index) == SELECT {
                    branches.push(SetExpr::Select(Box::new(empty_select(self.attached(index)))));
                }
                expecting = next;
                index = self.attempt(index + 1, |parser| parser.parse_all_or_distinct()).map_or(index + 1, |it| it.1);
            } else if expecting != Expecting::CteOrBranch
                && let Some(SetExpr::Select(select)) = branches.last_mut()
            {
                index = self.add_item(select, self.item(index..tokens.end, expecting), &mut expecting);
            } else if let Some((cte, end)) = self.cte(index) {
                with.cte_tables.push(cte);
                index = end;
            } else if self.opens_query(index) {
                branches.push(SetExpr::Query(self.subquery(index)));
                index = self.closer(index) + 1;
            } else {
                with.recursive |= self.keyword(index) == RECURSIVE;
                index += 1;
            }
        }
        if branches.is_empty() {
            // An empty query also gets a scope, so that completion works at the end of the text or of the brackets.
            branches.push(SetExpr::Select(Box::new(empty_select(self.attached(tokens.end.saturating_sub(1))))));
        }
        query_of(with, branches)
    }

    /// `name (columns) as not materialized (query)`, and the index after it.
    fn cte(&mut self, start: usize) -> Option<(Cte, usize)> {
        let name = self.name(start)?;
        let after_name = self.closers.get(start + 1)?.unwrap_or(start) + 1;
        let open = (after_name + 1..).find(|index| !matches!(self.keyword(*index), NOT | MATERIALIZED))?;
        if self.keyword(after_name) != AS || *self.token(open) != Lexeme::LParen {
            return None;
        }
        let close = self.closer(open);
        let written = self.attempt(start, |parser| parser.maybe_parse_table_alias()).and_then(|(alias, _)| alias);
        let alias = written.unwrap_or(TableAlias { explicit: false, name, columns: Vec::new(), at: None });
        let closing_paren_token = self.attached(close.min(self.closers.len() - 1));
        Some((
            Cte { alias, query: self.subquery(open), from: None, materialized: None, closing_paren_token },
            close + 1,
        ))
    }

    /// Returns the index at which reading continues.
    fn add_item(&mut self, select: &mut Select, item: Range<usize>, expecting: &mut Expecting) -> usize {
        match *expecting {
            Expecting::SelectItem => select.projection.push(self.select_item(&item)),
            Expecting::Table => {
                let Some((table, end)) = self.table(item.start) else { return item.start + 1 };
                add_table(select, table);
                *expecting = Expecting::AfterTable;
                return end;
            }
            Expecting::AfterTable => {
                let using = self.attempt(item.start, |parser| parser.parse_join_constraint(false));
                let last_join = select.from.last_mut().and_then(|from| from.joins.last_mut());
                if let (Some((using @ JoinConstraint::Using(_), _)), Some(join)) = (using, last_join) {
                    join.join_operator = JoinOperator::Join(using);
                }
            }
            Expecting::Window => select.named_window.extend(self.exactly(&item, |parser| parser.parse_named_window())),
            Expecting::Condition if select.selection.is_none() => select.selection = Some(self.expression(&item)),
            // Only the names in the other clauses matter, so they share one list.
            _ => select.cluster_by.push(self.expression(&item)),
        }
        item.end
    }

    fn select_item(&mut self, item: &Range<usize>) -> SelectItem {
        match self.attempt(item.start, |parser| parser.parse_select_item()) {
            Some((found, end)) if end == item.end => return found,
            Some((star @ (SelectItem::Wildcard(_) | SelectItem::QualifiedWildcard(..)), _)) => return star,
            _ => {}
        }
        let last = item.end - 1;
        let may_be_alias = last > item.start && matches!(self.token(last - 1), Lexeme::Word(_) | Lexeme::RParen);
        match self.name(last).filter(|_| may_be_alias) {
            Some(alias) => SelectItem::ExprWithAlias { expr: self.whole_parts(item.start..last), alias },
            None => SelectItem::UnnamedExpr(self.whole_parts(item.clone())),
        }
    }

    fn table(&mut self, start: usize) -> Option<(TableFactor, usize)> {
        let whole = self.attempt(start, |parser| parser.parse_table_factor());
        if whole.is_some() {
            return whole;
        }
        if !self.opens_query(start) {
            self.name(start)?;
            return self.attempt(start, |parser| parser.parse_object_name(false).map(bare_table));
        }
        let subquery = self.subquery(start);
        let after = self.closer(start) + 1;
        let (alias, end) = self.attempt(after, |parser| parser.maybe_parse_table_alias()).unwrap_or((None, after));
        Some((TableFactor::Derived { lateral: false, subquery, alias, sample: None }, end))
    }

    fn expression(&mut self, item: &Range<usize>) -> Expr {
        self.exactly(item, |parser| parser.parse_expr()).unwrap_or_else(|| self.whole_parts(item.clone()))
    }

    /// The expressions and subqueries that can be read inside a broken expression, as a tuple.
    fn whole_parts(&mut self, tokens: Range<usize>) -> Expr {
        let mut parts = Vec::new();
        let mut index = tokens.start;
        let mut may_begin = true;
        while index < tokens.end {
            let found = if self.opens_query(index) {
                Some((Expr::Subquery(self.subquery(index)), self.closer(index) + 1))
            } else if may_begin && self.keyword(index + 1) != BY {
                let comparison = self.attempt(index, |parser| parser.parse_subexpr(AND_PRECEDENCE));
                comparison.or_else(|| self.attempt(index, |parser| parser.parse_subexpr(u8::MAX)))
            } else {
                None
            };
            may_begin = found.is_none() && precedes_expression(self.token(index));
            index = found.as_ref().map_or(index + 1, |(_, end)| *end);
            parts.extend(found.map(|(expr, _)| expr));
        }
        Expr::Tuple(parts)
    }
}

/// After anything else, a word is an alias, a type, a field or a unit.
fn precedes_expression(token: &Lexeme) -> bool {
    match token {
        Lexeme::Word(word) => {
            let is_operator = matches!(word.keyword, CASE | NOT | BETWEEN | LIKE | ILIKE);
            is_operator || (is_reserved(word.keyword) && !matches!(word.keyword, AS | IS | END | ASC | DESC))
        }
        Lexeme::Period | Lexeme::Colon | Lexeme::DoubleColon | Lexeme::Number(..) => false,
        _ => !closes(token),
    }
}
