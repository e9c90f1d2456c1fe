//! Where a query's CTEs, tables and joins lie in its text. Expressions are skipped over, and left to DuckDB.

use std::ops::Range;
use std::sync::Arc;

use dabble_base::diagnostic::Result;
use sqlparser::keywords::Keyword::{self, *};

use super::tokens::{self, Kind, Token};

/// All ranges are of bytes.
#[derive(Default)]
pub struct Outline {
    pub sql: Arc<str>,
    tokens: Vec<Token>,
    pub ctes: Vec<Cte>,
    /// Each name that a FROM or a JOIN reads.
    pub tables: Vec<Table>,
    pub clauses: Vec<FromClause>,
}

pub struct Cte {
    pub name: String,
    pub body: Range<usize>,
    /// From the WITH that it belongs to, up to its own end.
    pub with: Range<usize>,
}

pub struct Table {
    pub name: Range<usize>,
    pub has_alias: bool,
    pub cte: Option<usize>,
}

pub struct FromClause {
    /// The CTEs in reach, outermost first.
    pub scope: Vec<usize>,
    pub factors: Vec<Factor>,
    /// What its WHERE joins with AND. None for a join in brackets, whose WHERE lies outside them.
    pub filters: Option<Vec<Range<usize>>>,
}

/// A table, subquery or function in a FROM clause.
#[derive(Clone, Default)]
pub struct Factor {
    /// The words that join it to those before it, or a comma. Empty for the first.
    pub joiner: Range<usize>,
    /// With its alias.
    pub range: Range<usize>,
    /// What its columns are qualified with: its alias, or else its own name.
    pub qualifier: Option<Range<usize>>,
    /// A function or a lateral subquery, which may read the factors before it.
    pub is_lateral: bool,
    /// With its ON or USING. Empty if it has neither.
    pub condition: Range<usize>,
    /// For a comma or a cross join, the filters that tie it to the factors before it, once those have been worked out.
    pub ties: Option<Vec<Range<usize>>>,
}

const JOIN_WORDS: [Keyword; 10] = [NATURAL, INNER, LEFT, RIGHT, FULL, OUTER, CROSS, SEMI, ANTI, ASOF];
const AFTER_FROM: [Keyword; 13] =
    [SELECT, WHERE, GROUP, HAVING, QUALIFY, WINDOW, ORDER, LIMIT, OFFSET, FETCH, UNION, EXCEPT, INTERSECT];

impl Outline {
    pub fn new(sql: &Arc<str>) -> Result<Self> {
        let mut outline = Self { sql: sql.clone(), tokens: tokens::read(sql)?, ..Self::default() };
        outline.group(0..outline.tokens.len(), &[]);
        outline.clauses.sort_by_key(|clause| clause.factors[0].range.start);
        Ok(outline)
    }

    /// Where `name` stands whole in the code, and not in a comment, a string or a longer name.
    pub fn mentions(&self, name: &str) -> Vec<Range<usize>> {
        let is_whole = |range: &Range<usize>| {
            let first = self.tokens.binary_search_by_key(&range.start, |token| token.range.start);
            let last = self.tokens.binary_search_by_key(&range.end, |token| token.range.end);
            first
                .and_then(|first| last.map(|last| [first.wrapping_sub(1), last + 1]))
                .is_ok_and(|neighbours| neighbours.iter().all(|index| self.kind(*index) != Kind::Dot))
        };
        self.sql.match_indices(name).map(|(start, _)| start..start + name.len()).filter(is_whole).collect()
    }

    /// `range`, and the body of each CTE that it reads, however indirectly.
    pub fn reach(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let (mut reached, mut next) = (vec![range], 0);
        while let Some(range) = reached.get(next).cloned() {
            for cte in
                self.tables.iter().filter(|table| range.contains(&table.name.start)).filter_map(|table| table.cte)
            {
                if !reached.contains(&self.ctes[cte].body) {
                    reached.push(self.ctes[cte].body.clone());
                }
            }
            next += 1;
        }
        reached
    }

    /// Each name within `range` that may be a column's, after its qualifier if it has one.
    pub fn column_names(&self, range: &Range<usize>) -> impl Iterator<Item = (Option<String>, String)> {
        let place = |offset: usize| self.tokens.partition_point(|token| token.range.start < offset);
        let follows_dot = |index: usize| self.kind(index.wrapping_sub(1)) == Kind::Dot;
        let is_column = |index: &usize| {
            self.kind(*index) == Kind::Word && !matches!(self.kind(index + 1), Kind::Open(_) | Kind::Dot)
        };
        let words = (place(range.start)..place(range.end)).filter(is_column);
        words.map(move |index| (follows_dot(index).then(|| self.name(index.wrapping_sub(2))), self.name(index)))
    }

    fn kind(&self, index: usize) -> Kind {
        self.tokens.get(index).map_or(Kind::Other, |token| token.kind)
    }

    fn keyword(&self, index: usize) -> Keyword {
        self.tokens.get(index).map_or(NoKeyword, |token| token.keyword)
    }

    fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        if tokens.is_empty() {
            0..0
        } else {
            self.tokens[tokens.start].range.start..self.tokens[tokens.end - 1].range.end
        }
    }

    fn name(&self, index: usize) -> String {
        self.tokens.get(index).map_or("", |token| &self.sql[token.range.clone()]).trim_matches('"').to_lowercase()
    }

    /// Reads one token, or all between two brackets, and gives the index of the next.
    fn step(&mut self, index: usize, scope: &[usize]) -> usize {
        let Kind::Open(close) = self.kind(index) else { return index + 1 };
        self.group(index + 1..close, scope);
        close + 1
    }

    fn group(&mut self, tokens: Range<usize>, scope: &[usize]) {
        let (mut scope, mut index) = (scope.to_vec(), tokens.start);
        // The FROM of `extract(year from x)` is no clause.
        let mut is_query = matches!(self.keyword(index), WITH | FROM);
        while index < tokens.end {
            is_query |= matches!(self.keyword(index), SELECT | UNION | EXCEPT | INTERSECT);
            let compares = self.keyword(index.wrapping_sub(1)) == DISTINCT;
            index = match self.keyword(index) {
                WITH if index == tokens.start => self.with(index, &mut scope),
                FROM if is_query && !compares => self.clause(index + 1..tokens.end, &scope),
                PIVOT | UNPIVOT if index == tokens.start => self.clause(index + 1..tokens.end, &scope),
                _ => self.step(index, &scope),
            };
        }
    }

    fn with(&mut self, start: usize, scope: &mut Vec<usize>) -> usize {
        let is_recursive = self.keyword(start + 1) == RECURSIVE;
        let mut index = start + 1 + usize::from(is_recursive);
        loop {
            let name = self.name(index);
            let opens_body = |index: usize| matches!(self.keyword(index - 1), AS | MATERIALIZED);
            let body = (index + 1..self.tokens.len()).find_map(|open| match self.kind(open) {
                Kind::Open(close) if opens_body(open) => Some(open + 1..close),
                _ => None,
            });
            let Some(body) = body else { return index };
            let outer = scope.len();
            scope.push(self.ctes.len());
            self.ctes.push(Cte { name, body: self.bytes(body.clone()), with: self.bytes(start..body.end + 1) });
            self.group(body.clone(), &scope[..outer + usize::from(is_recursive)]);
            if self.kind(body.end + 1) != Kind::Comma || self.kind(body.end + 2) != Kind::Word {
                return body.end + 1;
            }
            index = body.end + 2;
        }
    }

    /// The index after the comma, or the words up to JOIN, that start at `index`.
    fn joiner_end(&self, index: usize) -> Option<usize> {
        if self.kind(index) == Kind::Comma {
            return Some(index + 1);
        }
        let is_join_word =
            |index: &usize| JOIN_WORDS.contains(&self.keyword(*index)) || self.name(*index) == "positional";
        (index..).find(|index| !is_join_word(index)).filter(|last| self.keyword(*last) == JOIN).map(|last| last + 1)
    }

    fn ends_clause(&self, index: usize) -> bool {
        let keyword = self.keyword(index);
        AFTER_FROM.contains(&keyword) || (keyword == USING && self.keyword(index + 1) == SAMPLE)
    }

    /// Reads on until a join, the end of the clause, or one of `stops`.
    fn skip(&mut self, tokens: Range<usize>, scope: &[usize], stops: &[Keyword]) -> usize {
        let mut index = tokens.start;
        while index < tokens.end {
            if self.ends_clause(index) || stops.contains(&self.keyword(index)) || self.joiner_end(index).is_some() {
                break;
            }
            index = self.step(index, scope);
        }
        index.min(tokens.end)
    }

    fn clause(&mut self, tokens: Range<usize>, scope: &[usize]) -> usize {
        let (mut factors, mut joiner) = (Vec::new(), tokens.start..tokens.start);
        let mut end = tokens.start;
        while joiner.end < tokens.end && !AFTER_FROM.contains(&self.keyword(joiner.end)) {
            let (factor, factor_end) = self.factor(joiner.end..tokens.end, scope);
            end = if factors.is_empty() { factor_end } else { self.skip(factor_end..tokens.end, scope, &[]) };
            factors.push(Factor { joiner: self.bytes(joiner), condition: self.bytes(factor_end..end), ..factor });
            let Some(next) = self.joiner_end(end) else { break };
            joiner = end..next;
        }
        if factors.len() > 1 {
            let is_bracketed = matches!(self.kind(tokens.start.wrapping_sub(1)), Kind::Open(_));
            let filters = (!is_bracketed).then(|| self.filters(end..tokens.end));
            self.clauses.push(FromClause { scope: scope.into(), factors, filters });
        }
        end
    }

    /// The tokens that are in no brackets, and no CASE, of their own.
    fn outermost(&self, tokens: Range<usize>) -> Vec<usize> {
        let (mut found, mut index, mut cases) = (Vec::new(), tokens.start, 0);
        while index < tokens.end {
            match self.keyword(index) {
                CASE => cases += 1,
                END if cases > 0 => cases -= 1,
                _ if cases == 0 => found.push(index),
                _ => {}
            }
            index = if let Kind::Open(close) = self.kind(index) { close } else { index } + 1;
        }
        found
    }

    /// `tokens` follow a FROM clause, after which a query that starts with FROM has its SELECT.
    fn filters(&self, tokens: Range<usize>) -> Vec<Range<usize>> {
        let opens_clause = |index: &usize| self.keyword(*index) != SELECT && self.ends_clause(*index);
        let mut clauses = self.outermost(tokens.clone()).into_iter().filter(opens_clause);
        let start = clauses.next().filter(|index| self.keyword(*index) == WHERE);
        start.map_or_else(Vec::new, |start| self.conjuncts(start + 1..clauses.next().unwrap_or(tokens.end)))
    }

    fn conjuncts(&self, tokens: Range<usize>) -> Vec<Range<usize>> {
        if tokens.len() > 2 && self.kind(tokens.start) == Kind::Open(tokens.end - 1) {
            let inner = tokens.start + 1..tokens.end - 1;
            if !matches!(self.keyword(inner.start), SELECT | WITH | FROM) {
                let parts = self.conjuncts(inner);
                return if parts.len() > 1 { parts } else { vec![self.bytes(tokens)] };
            }
        }
        let (mut parts, mut start, mut is_between) = (Vec::new(), tokens.start, false);
        for index in self.outermost(tokens.clone()) {
            match self.keyword(index) {
                OR => return vec![self.bytes(tokens)],
                BETWEEN => is_between = true,
                AND if is_between => is_between = false,
                AND => parts.push(std::mem::replace(&mut start, index + 1)..index),
                _ => {}
            }
        }
        if parts.is_empty() {
            return vec![self.bytes(tokens)];
        }
        parts.push(start..tokens.end);
        parts.into_iter().flat_map(|part| self.conjuncts(part)).collect()
    }

    fn factor(&mut self, tokens: Range<usize>, scope: &[usize]) -> (Factor, usize) {
        let mut is_lateral = self.keyword(tokens.start) == LATERAL;
        let start = tokens.start + usize::from(is_lateral);
        let (mut index, mut is_table) = (start + 1, false);
        match self.kind(start) {
            Kind::Open(close) if self.opens_join(index..close) => {
                self.clause(index..close, scope);
                index = close + 1;
            }
            Kind::Open(_) => index = self.step(start, scope),
            kind => {
                while self.kind(index) == Kind::Dot && self.kind(index + 1) == Kind::Word {
                    index += 2;
                }
                if matches!(self.kind(index), Kind::Open(_)) {
                    (is_lateral, index) = (true, self.step(index, scope));
                } else {
                    is_table = matches!(kind, Kind::Word | Kind::Text) && start < tokens.end;
                }
            }
        }
        let end = self.skip(index..tokens.end, scope, &[ON, USING]);
        let alias = Some(index + usize::from(self.keyword(index) == AS)).filter(|alias| {
            *alias < end
                && self.kind(*alias) == Kind::Word
                && !matches!(self.keyword(index), TABLESAMPLE | PIVOT | UNPIVOT)
        });
        if is_table {
            let is_it = |cte: &&usize| index == start + 1 && self.ctes[**cte].name == self.name(start);
            let cte = scope.iter().rfind(is_it).copied();
            self.tables.push(Table { name: self.bytes(start..index), has_alias: alias.is_some(), cte });
        }
        let qualifier = alias.or(is_table.then_some(index - 1)).map(|word| self.bytes(word..word + 1));
        (Factor { range: self.bytes(tokens.start..end), qualifier, is_lateral, ..Factor::default() }, end)
    }

    /// Whether what stands in a factor's brackets is a join, rather than a query.
    fn opens_join(&self, tokens: Range<usize>) -> bool {
        match self.kind(tokens.start) {
            Kind::Open(close) => close + 1 < tokens.end && !AFTER_FROM.contains(&self.keyword(close + 1)),
            kind => {
                let is_query = matches!(self.keyword(tokens.start), SELECT | WITH | FROM | VALUES | PIVOT | UNPIVOT);
                kind == Kind::Word && !is_query
            }
        }
    }
}
