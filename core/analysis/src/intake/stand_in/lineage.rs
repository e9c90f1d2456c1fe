//! Follows column names back through models, CTEs and `select *` to the sources that must have them.
//!
//! It reads tokens and not a syntax tree, since the SQL may be of any dialect.

use dabble_engine::manifest::NodeId;
use dabble_engine::sql::{Token, tokens};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::clues::Clues;
use crate::intake::dialect::DATE_PARTS;
use crate::intake::kind::{Kind, is_one_of};

/// A column of a source or a seed, by its name in lower case.
pub type Origin = (NodeId, String);

/// The columns of a relation or a query.
#[derive(Clone, Default)]
pub struct Shape {
    /// Each with the columns that it passes on unchanged: none if it is computed, several after a union.
    pub named: IndexMap<String, Vec<Origin>>,
    /// The sources whose every column it has. Those of one group are stacked by a union.
    pub open: Vec<Vec<NodeId>>,
}

#[derive(Default)]
pub struct Lineage {
    /// By schema and name, in lower case.
    pub relations: FxHashMap<[String; 2], Shape>,
    pub columns: FxHashMap<NodeId, IndexMap<String, Clues>>,
    /// Columns that a join or a test holds equal.
    pub links: Vec<(Origin, Origin)>,
}

/// The CTEs in sight, or a query's inputs, by name.
type Names = Vec<(String, Shape)>;

const MAX_DEPTH: usize = 64;
const CLAUSES: &str = "select from where group having qualify window order limit offset";
const JOINING: &str = "join on using left right full inner outer cross natural asof semi anti lateral";
/// After one of these comes an expression. After anything else a word is an alias, a type or a unit.
const LEADING: &str = "select distinct where and or not on by when then else case having qualify between like ilike from \
    ( , [ = < > + - * / % |";
const KEYWORDS: &str = "all and as asc between by case desc distinct else end except exclude exists false from group ilike \
    in interval is like not null on or order partition range replace rows select then true unbounded when where current \
    both leading trailing current_date current_time current_timestamp localtimestamp";

fn is_name(token: &Token) -> bool {
    token.text.starts_with(|c: char| c == '"' || c == '_' || c.is_alphabetic())
}

fn bare(token: &Token) -> String {
    token.text.trim_matches('"').to_lowercase()
}

fn text<'a>(tokens: &[Token<'a>], index: usize) -> &'a str {
    tokens.get(index).map_or("", |token| token.text)
}

/// The index of the bracket that closes the one at `open`, or the end.
fn close(tokens: &[Token], open: usize) -> usize {
    (open + 1..tokens.len()).find(|index| tokens[*index].depth <= tokens[open].depth).unwrap_or(tokens.len())
}

/// The index after a dotted name.
fn path_end(tokens: &[Token], start: usize) -> usize {
    let mut end = start + 1;
    while text(tokens, end) == "." && tokens.get(end + 1).is_some_and(is_name) {
        end += 2;
    }
    end
}

impl Lineage {
    pub fn read(&mut self, sql: &str) -> Shape {
        let all: Vec<_> = tokens(sql).filter(|token| token.text != "`" && token.text != ";").collect();
        self.query(&all, &Names::new(), &Names::new())
    }

    /// The columns behind `name`. A source that the shape is open to gains it, unless another input has it.
    pub fn resolve(&mut self, shapes: &[&Shape], name: &str) -> Vec<Origin> {
        let key = name.to_lowercase();
        if let Some(origins) = shapes.iter().find_map(|shape| shape.named.get(&key)) {
            return origins.clone();
        }
        let groups = || shapes.iter().flat_map(|shape| &shape.open);
        let has_it = |id: &NodeId| self.columns.get(id).is_some_and(|columns| columns.contains_key(&key));
        let group = groups().find(|group| group.iter().any(has_it)).or(groups().next()).cloned().unwrap_or_default();
        for id in &group {
            let columns = self.columns.entry(*id).or_default();
            columns.entry(key.clone()).or_insert_with(|| Clues { name: name.into(), ..Clues::default() });
        }
        group.into_iter().map(|id| (id, key.clone())).collect()
    }

    pub fn note(&mut self, origins: &[Origin], note: impl Fn(&mut Clues)) {
        for (id, name) in origins {
            self.columns.get_mut(id).and_then(|columns| columns.get_mut(name)).into_iter().for_each(&note);
        }
    }

    pub fn link(&mut self, left: &[Origin], right: &[Origin]) {
        for (a, b) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))).filter(|(a, b)| a.0 != b.0) {
            self.note(&[a.clone(), b.clone()], |clues| clues.is_joined = true);
            self.links.push((a.clone(), b.clone()));
        }
    }

    fn query(&mut self, mut tokens: &[Token], ctes: &Names, outer: &Names) -> Shape {
        let Some(depth) = tokens.first().map(|first| first.depth).filter(|depth| *depth < MAX_DEPTH) else {
            return Shape::default();
        };
        let mut ctes = ctes.clone();
        while is_one_of(text(tokens, 0), "with ,") {
            let name = 1 + usize::from(is_one_of(text(tokens, 1), "recursive"));
            let is_body =
                |index: &usize| tokens[*index].text == "(" && is_one_of(tokens[index - 1].text, "as materialized");
            let Some(open) = (name + 1..tokens.len()).find(is_body) else { return Shape::default() };
            let end = close(tokens, open);
            let shape = self.query(&tokens[open + 1..end], &ctes, outer);
            ctes.push((bare(&tokens[name]), shape));
            tokens = tokens.get(end + 1..).unwrap_or_default();
        }
        let mut after_star = false;
        let branches = tokens.split(|token| {
            let follows_star = std::mem::replace(&mut after_star, token.text == "*");
            token.depth == depth && !follows_star && is_one_of(token.text, "union intersect except")
        });
        let shapes: Vec<_> = branches.map(|branch| self.branch(branch, &ctes, outer)).collect();
        shapes.into_iter().reduce(stack).unwrap_or_default()
    }

    fn branch(&mut self, tokens: &[Token], ctes: &Names, outer: &Names) -> Shape {
        let start = tokens.iter().position(|token| is_one_of(token.text, "select from (")).unwrap_or(tokens.len());
        let tokens = &tokens[start..];
        match text(tokens, 0) {
            "" => Shape::default(),
            "(" => self.query(&tokens[1..close(tokens, 0)], ctes, outer),
            _ => self.select(tokens, ctes, outer),
        }
    }

    fn select(&mut self, tokens: &[Token], ctes: &Names, outer: &Names) -> Shape {
        let depth = tokens[0].depth;
        let opens_clause = |before: &Token, token: &Token| {
            let is_inside = is_one_of(before.text, "within .")
                || (is_one_of(before.text, "distinct") && is_one_of(token.text, "from"));
            token.depth == depth && is_one_of(token.text, CLAUSES) && !is_inside
        };
        let clauses: Vec<_> = tokens.chunk_by(|before, token| !opens_clause(before, token)).collect();
        let clause = |word: &str| clauses.iter().copied().find(|clause| is_one_of(clause[0].text, word));
        let (inputs, conditions) = self.inputs(clause("from").unwrap_or_default(), ctes, outer);
        let mut sight: Names = inputs.iter().chain(outer).cloned().collect();
        // What the select list has named so far, which later items and clauses may use.
        let own = sight.len();
        sight.push((String::new(), Shape::default()));
        for condition in conditions {
            self.expression(condition, ctes, &sight);
        }
        let mut shape = Shape::default();
        let add_star = |shape: &mut Shape, qualifier: Option<String>| {
            for (_, input) in inputs.iter().filter(|(alias, _)| qualifier.as_ref().is_none_or(|name| name == alias)) {
                shape.named.extend(input.named.clone());
                let new: Vec<_> = input.open.iter().filter(|group| !shape.open.contains(group)).cloned().collect();
                shape.open.extend(new);
            }
        };
        let Some(list) = clause("select") else {
            add_star(&mut shape, None);
            return shape;
        };
        let list = &list[1 + usize::from(is_one_of(text(list, 1), "distinct all"))..];
        for item in list.split(|token| token.depth == depth && token.text == ",").filter(|item| !item.is_empty()) {
            let used = self.expression(item, ctes, &sight);
            match item {
                [star, ..] if star.text == "*" => add_star(&mut shape, None),
                [alias, dot, star, ..] if dot.text == "." && star.text == "*" => {
                    add_star(&mut shape, Some(bare(alias)))
                }
                _ => {
                    let Some(name) = output_name(item) else { continue };
                    let is_passed_on = used.len() == 1 && item.iter().all(is_transparent);
                    let origins = if is_passed_on { used[0].clone() } else { self.filled_in(item, &name, &inputs) };
                    sight[own].1.named.insert(name.clone(), origins.clone());
                    shape.named.insert(name, origins);
                }
            }
        }
        for clause in clauses.iter().filter(|clause| is_one_of(clause[0].text, "where group having qualify order")) {
            self.expression(clause, ctes, &sight);
        }
        shape
    }

    /// A macro that asks the warehouse for a table's columns finds none yet, and writes `cast(null as type) as name`
    /// for each. Where a source declares that column, it will be passed on.
    fn filled_in(&mut self, item: &[Token], name: &str, inputs: &Names) -> Vec<Origin> {
        let is_null = is_one_of(text(item, 0), "cast") && is_one_of(text(item, 2), "null");
        let sources = inputs.iter().flat_map(|(_, shape)| shape.open.iter().flatten()).filter(|_| is_null);
        let has_it = |id: &&NodeId| self.columns.get(id).is_some_and(|columns| columns.contains_key(name));
        let origins: Vec<_> = sources.filter(has_it).map(|id| (*id, name.to_owned())).collect();
        let kind = Kind::of_type(text(item, 4)).filter(|kind| *kind != Kind::Text);
        self.note(&origins, |clues| clues.used_as = kind.or(clues.used_as));
        origins
    }

    /// The relations of a FROM clause, and the conditions that join them.
    fn inputs<'t, 's>(
        &mut self,
        tokens: &'t [Token<'s>],
        ctes: &Names,
        outer: &Names,
    ) -> (Names, Vec<&'t [Token<'s>]>) {
        let depth = tokens.first().map_or(0, |first| first.depth);
        let (mut inputs, mut conditions) = (Names::new(), Vec::new());
        let parts = tokens.split(|token| token.depth == depth && is_one_of(token.text, "from join ,"));
        for part in parts.filter(|part| !part.is_empty()) {
            let (name, shape, end) = if part[0].text == "(" {
                let end = close(part, 0);
                (String::new(), self.query(&part[1..end], ctes, outer), end + 1)
            } else {
                let end = path_end(part, 0);
                let (name, schema) = (bare(&part[end - 1]), end.checked_sub(3).map(|index| bare(&part[index])));
                let shape = match schema {
                    Some(schema) => self.relations.get(&[schema, name.clone()]),
                    None => ctes.iter().rfind(|(cte, _)| *cte == name).map(|(_, shape)| shape),
                };
                let end = if text(part, end) == "(" { close(part, end) + 1 } else { end };
                (name, shape.cloned().unwrap_or_default(), end)
            };
            let rest = part.get(end + usize::from(is_one_of(text(part, end), "as"))..).unwrap_or_default();
            let alias = rest.first().filter(|token| is_name(token) && !is_one_of(token.text, JOINING));
            match rest.iter().position(|token| is_one_of(token.text, "on using")) {
                Some(at) if is_one_of(rest[at].text, "on") => conditions.push(&rest[at..]),
                Some(at) => {
                    for column in rest[at + 1..].iter().filter(|token| token.depth > depth && is_name(token)) {
                        let earlier: Vec<_> = inputs.iter().map(|(_, shape)| shape).collect();
                        let [left, right] =
                            [earlier, vec![&shape]].map(|side| self.resolve(&side, column.text.trim_matches('"')));
                        self.link(&left, &right);
                    }
                }
                None => {}
            }
            inputs.push((alias.map_or(name, bare), shape));
        }
        (inputs, conditions)
    }

    /// Notes each use of a column, and gives the origins of each.
    fn expression(&mut self, tokens: &[Token], ctes: &Names, sight: &Names) -> Vec<Vec<Origin>> {
        let (mut used, mut index, mut last_end): (Vec<Vec<Origin>>, _, _) = (Vec::new(), 0, None);
        while index < tokens.len() {
            if tokens[index].text == "(" && is_one_of(text(tokens, index + 1), "select with") {
                let end = close(tokens, index);
                self.query(&tokens[index + 1..end], ctes, sight);
                used.push(Vec::new());
                index = end;
            } else if let Some(end) = column_end(tokens, index) {
                let qualifier = (end - index > 1).then(|| bare(&tokens[end - 3]));
                let in_sight = sight.iter().filter(|(alias, _)| qualifier.as_ref().is_none_or(|name| name == alias));
                let shapes: Vec<_> = in_sight.map(|(_, shape)| shape).collect();
                let origins = self.resolve(&shapes, tokens[end - 1].text.trim_matches('"'));
                self.note(&origins, |clues| clues.see_use(&tokens[..index], &tokens[end..]));
                let is_equated = last_end.is_some_and(|end| end + 1 == index) && tokens[index - 1].text == "=";
                if is_equated && let Some(left) = used.last() {
                    self.link(left, &origins);
                }
                used.push(origins);
                (index, last_end) = (end, Some(end));
            } else {
                index += 1;
            }
        }
        used
    }
}

/// Where the column that starts at `start` ends, if one does.
fn column_end(tokens: &[Token], start: usize) -> Option<usize> {
    let (token, end) = (&tokens[start], path_end(tokens, start));
    let before = start.checked_sub(1).map_or(",", |index| tokens[index].text);
    let after = text(tokens, end);
    // A function, `alias.*`, or a typed literal such as date '2024-01-31'.
    let is_something_else = after == "(" || after == "." || after.starts_with('\'');
    let is_date_part = is_one_of(token.text, DATE_PARTS) && is_one_of(before, "( ,") && token.depth > tokens[0].depth;
    let is_keyword = end == start + 1 && (is_one_of(token.text, KEYWORDS) || is_date_part);
    (is_name(token) && is_one_of(before, LEADING) && !is_something_else && !is_keyword).then_some(end)
}

fn output_name(item: &[Token]) -> Option<String> {
    match item {
        [column, colon, _, _] if colon.text == ":" => Some(bare(column)),
        [.., mark, _] if ":+-*/|=<>".contains(mark.text) => None,
        [.., last] if is_name(last) && !is_one_of(last.text, KEYWORDS) => Some(bare(last)),
        _ => None,
    }
}

/// Whether an item made only of such tokens hands its one column on: renamed, cast, or trimmed.
fn is_transparent(token: &Token) -> bool {
    !is_one_of(
        token.text,
        "case is in + - * / | = < > over count md5 hash length len extract date_part date_diff datediff",
    )
}

/// The shape of a union, whose branches line up by position.
fn stack(mut first: Shape, next: Shape) -> Shape {
    first.named.values_mut().zip(next.named.into_values()).for_each(|(origins, more)| origins.extend(more));
    first.open.iter_mut().zip(next.open).for_each(|(group, more)| group.extend(more));
    first.named.values_mut().for_each(distinct);
    first.open.iter_mut().for_each(distinct);
    first
}

fn distinct<T: Ord>(items: &mut Vec<T>) {
    items.sort();
    items.dedup();
}
