//! The shape of a query that may not parse: its CTEs, the relations that it reads, and the names that it selects.

use std::ops::Range;

use dabble_engine::sql::{Token, tokens};

use super::tags::is_word;

pub struct Query<'a> {
    tokens: Vec<Token<'a>>,
    /// Those of the outermost WITH.
    pub ctes: Vec<Cte<'a>>,
}

pub struct Cte<'a> {
    pub name: &'a str,
    /// From its name to its closing bracket.
    pub range: Range<usize>,
    /// Its query, by index among the tokens.
    pub body: Range<usize>,
}

/// What follows FROM or JOIN.
pub struct Input<'a> {
    /// The parts of its dotted name.
    pub path: Vec<&'a str>,
    pub alias: Option<&'a str>,
    pub offset: usize,
}

pub enum Selected<'a> {
    Named(&'a str, Range<usize>),
    /// `*`, or `alias.*`
    Star(Option<&'a str>),
}

const CLAUSES: &str = "from where group having qualify window order limit offset union intersect except select";
const JOINING: &str = "join on using left right full inner cross natural asof semi anti positional lateral tablesample";

fn is_one_of(token: &Token, words: &str) -> bool {
    words.split(' ').any(|word| token.text.eq_ignore_ascii_case(word))
}

fn name<'a>(token: &Token<'a>) -> Option<&'a str> {
    let is_name = token.text.starts_with(|c: char| c == '"' || (is_word(c) && !c.is_numeric()));
    (is_name && !is_one_of(token, CLAUSES) && !is_one_of(token, JOINING)).then(|| token.text.trim_matches('"'))
}

impl<'a> Query<'a> {
    pub fn new(sql: &'a str) -> Self {
        let tokens: Vec<_> = tokens(sql).collect();
        let outer: Vec<usize> = (0..tokens.len()).filter(|index| tokens[*index].depth == 0).collect();
        let (mut ctes, mut first) = (Vec::new(), None);
        for (place, index) in outer.iter().copied().enumerate() {
            let token = &tokens[index];
            if is_one_of(token, "with recursive ,") {
                first = tokens.get(index + 1);
            } else if is_one_of(token, "select from") {
                break;
            } else if token.text == "("
                && let Some(first) = first.filter(|_| is_one_of(&tokens[index - 1], "as materialized"))
            {
                let close = outer.get(place + 1).copied().unwrap_or(tokens.len());
                let end = tokens.get(close).map_or(sql.len(), |token| token.range.end);
                ctes.push(Cte { name: first.text, range: first.range.start..end, body: index + 1..close });
            }
        }
        Self { tokens, ctes }
    }

    /// All that follows the CTEs.
    pub fn main(&self) -> Range<usize> {
        self.ctes.last().map_or(0, |cte| cte.body.end + 1).min(self.tokens.len())..self.tokens.len()
    }

    pub fn whole(&self) -> Range<usize> {
        0..self.tokens.len()
    }

    /// The body of the CTE that `offset` is in, or else the main query.
    pub fn part_at(&self, offset: usize) -> Range<usize> {
        self.ctes.iter().find(|cte| cte.range.contains(&offset)).map_or_else(|| self.main(), |cte| cte.body.clone())
    }

    pub fn cte(&self, name: &str) -> Option<&Cte<'a>> {
        self.ctes.iter().find(|cte| cte.name.trim_matches('"').eq_ignore_ascii_case(name))
    }

    /// Where the SQL ends, but for comments and semicolons.
    pub fn end(&self) -> usize {
        self.tokens.iter().rfind(|token| token.text != ";").map_or(0, |token| token.range.end)
    }

    /// The tokens that end at or before `offset`.
    pub fn before(&self, offset: usize) -> &[Token<'a>] {
        &self.tokens[..self.tokens.partition_point(|token| token.range.end <= offset)]
    }

    pub fn inputs(&self, part: Range<usize>) -> Vec<Input<'a>> {
        let tokens = &self.tokens[part];
        // The depths at which a FROM clause is open, where a comma leads to another input.
        let mut open: Vec<usize> = Vec::new();
        let mut inputs = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            open.retain(|depth| *depth < token.depth || (*depth == token.depth && !is_one_of(token, CLAUSES)));
            open.extend(is_one_of(token, "from").then_some(token.depth));
            if is_one_of(token, "from join ,") && open.last() == Some(&token.depth) {
                inputs.extend(input(&tokens[index + 1..]));
            }
        }
        inputs
    }

    /// The first select list in `part`. An expression without a name is left out.
    pub fn selected(&self, part: Range<usize>) -> Vec<Selected<'a>> {
        let tokens = &self.tokens[part];
        let depth = tokens.first().map_or(0, |token| token.depth);
        let is_outer = |token: &Token, words| token.depth == depth && is_one_of(token, words);
        let Some(select) = tokens.iter().position(|token| is_outer(token, "select")) else {
            return vec![Selected::Star(None)];
        };
        let list = tokens[select + 1..].split(|token| is_outer(token, CLAUSES)).next().unwrap_or_default();
        let items = list.split(|token| is_outer(token, ",")).filter_map(|item| match item {
            [star, ..] if star.text == "*" => Some(Selected::Star(None)),
            [alias, dot, star, ..] if dot.text == "." && star.text == "*" => Some(Selected::Star(name(alias))),
            [.., mark, _] if ":+-*/|=<>".contains(mark.text) => None,
            [.., last] if !is_one_of(last, "end null") => Some(Selected::Named(name(last)?, last.range.clone())),
            _ => None,
        });
        items.collect()
    }
}

fn input<'a>(tokens: &[Token<'a>]) -> Option<Input<'a>> {
    let (first, mut rest) = tokens.split_first()?;
    let mut path = vec![name(first)?];
    while let [dot, part, others @ ..] = rest
        && dot.text == "."
    {
        path.push(name(part)?);
        rest = others;
    }
    let alias = rest.iter().find(|token| !is_one_of(token, "as")).and_then(name);
    Some(Input { path, alias, offset: first.range.start })
}

impl Input<'_> {
    pub fn goes_by(&self, name: &str) -> bool {
        self.alias.or(self.path.last().copied()).is_some_and(|own| own.eq_ignore_ascii_case(name))
    }
}
