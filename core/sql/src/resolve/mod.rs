//! Name resolution: finds the table or CTE for each name in a FROM clause, and the column for each name in an
//! expression.

mod columns;
mod expression;
mod query;
mod tables;

use std::ops::Range;
use std::rc::Rc;

use sqlparser::ast::Expr;

pub use self::columns::{Column, Columns, Origin, TableId, Unlisted};
pub(crate) use self::tables::alias_of;
use crate::tree::Tree;

/// What the caller knows about the tables that a query reads. It is also told how their columns are used.
pub trait Catalog {
    /// The columns of a table that is not a CTE. They may be listed, unlisted or unknown.
    fn columns(&mut self, table: &TableRead) -> Columns;

    /// Whether an unlisted table is known to have this column. It decides between tables that might have it.
    fn has_column(&self, _table: TableId, _name: &str) -> bool {
        false
    }

    fn column_used(&mut self, _used: &ColumnUse) {}

    /// The two sides of `a = b` or of `using (a)`.
    fn columns_compared(&mut self, _left: &[Origin], _right: &[Origin]) {}

    /// The origins to give a select item that is not just a column.
    fn origins_of_computed(&mut self, _item: &Computed) -> Vec<Origin> {
        Vec::new()
    }
}

/// The catalog of a caller that asks only about tables and CTEs.
pub struct Unknown;

impl Catalog for Unknown {
    fn columns(&mut self, _: &TableRead) -> Columns {
        Columns::unknown()
    }
}

/// One mention of a column.
pub struct ColumnUse<'a> {
    pub name: &'a str,
    /// The table or alias that is written before it.
    pub qualifier: Option<&'a str>,
    pub range: Range<usize>,
    /// Empty if the query computes the column, or no table is known that could have it.
    pub origins: &'a [Origin],
    /// The expression that contains it, and its index among that expression's [`operands`](crate::operands).
    pub parent: Option<(&'a Expr, usize)>,
    /// Whether it is used where a boolean is needed.
    pub is_condition: bool,
}

/// A select item that is not just a column.
pub struct Computed<'a> {
    pub name: &'a str,
    pub expr: &'a Expr,
    /// The origins of each column that it mentions.
    pub reads: &'a [Vec<Origin>],
    pub inputs: &'a [Input],
}

/// What the names of a query mean.
#[derive(Default)]
pub struct Names {
    /// The columns of the query's result.
    pub output: Columns,
    pub ctes: Vec<Cte>,
    /// Each name that a FROM or a JOIN reads.
    pub tables: Vec<TableRead>,
    /// One for each SELECT.
    pub scopes: Vec<Scope>,
}

pub struct Cte {
    pub name: String,
    pub name_range: Range<usize>,
    /// From its name to its closing bracket.
    pub range: Range<usize>,
    /// Where its WITH starts.
    pub with_start: usize,
    /// Whether its WITH is the one at the head of the whole query.
    pub is_outermost: bool,
    columns: Rc<Columns>,
    /// The nearest other CTE that it can read.
    previous: Option<usize>,
}

pub struct TableRead {
    /// The parts of its dotted name, without quotes.
    pub path: Vec<String>,
    pub range: Range<usize>,
    pub has_alias: bool,
    /// The CTE that it names, as an index of [`Names::ctes`].
    pub cte: Option<usize>,
}

/// One SELECT, and what its expressions can read.
pub struct Scope {
    pub inputs: Vec<Input>,
    /// From its first token to the start of whatever follows it. The last SELECT of a text has an open end.
    pub range: Range<usize>,
    pub(crate) first_token: usize,
    /// What the select list has named so far, which later items and clauses may use.
    aliases: Vec<Column>,
    reach: Reach,
}

/// A table, subquery or function in a FROM clause.
pub struct Input {
    /// Its alias, or else the last part of its own name.
    pub name: Option<String>,
    pub has_alias: bool,
    /// An index of [`Names::tables`].
    pub table: Option<usize>,
    pub columns: Rc<Columns>,
    /// The right side of a semi or anti join gives no columns to a star.
    only_filters: bool,
}

/// The innermost CTE and the innermost SELECT that can be read from some place.
#[derive(Clone, Copy, Default)]
struct Reach {
    cte: Option<usize>,
    scope: Option<usize>,
}

struct Resolver<'a> {
    tree: &'a Tree,
    catalog: &'a mut dyn Catalog,
    names: Names,
    /// The parameters of the lambdas around the expression that is being read.
    parameters: Vec<String>,
}

impl Tree {
    pub fn resolve(&self, catalog: &mut dyn Catalog) -> Names {
        let mut resolver = Resolver { tree: self, catalog, names: Names::default(), parameters: Vec::new() };
        let output = resolver.query(&self.query, Reach::default(), None);
        Names { output, ..resolver.names }
    }
}

impl Names {
    /// The SELECT that `offset` lies in, and then each one around it.
    pub fn scopes_at(&self, offset: usize) -> impl Iterator<Item = &Scope> {
        let around = self.scopes.iter().filter(|scope| (scope.range.start..=scope.range.end).contains(&offset));
        let innermost = around.max_by_key(|scope| scope.range.start);
        std::iter::successors(innermost, |scope| Some(&self.scopes[scope.reach.scope?]))
    }

    /// The CTEs that a SELECT can read, the nearest first.
    pub fn ctes_in_reach(&self, scope: &Scope) -> impl Iterator<Item = &Cte> {
        self.cte_indexes(scope.reach).map(|index| &self.ctes[index])
    }

    fn cte_indexes(&self, reach: Reach) -> impl Iterator<Item = usize> {
        std::iter::successors(reach.cte, |index| self.ctes[*index].previous)
    }
}

impl Input {
    pub fn is_named(&self, name: &str) -> bool {
        self.name.as_ref().is_some_and(|own| same_name(own, name))
    }
}

/// DuckDB ignores the case of ASCII letters, in quoted names too.
fn same_name(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b)
}
