//! Outer joins that are written in WHERE, with `(+)` after the columns of the table that may have no row.

use sqlparser::ast::{BinaryOperator, Expr, Select};

use super::from::Joined;
use super::text::join;
use super::{Result, Translator};
use crate::Dialect;
use crate::expressions::operands;

/// The tests that AND joins: those without a mark, and those with one.
fn tests_of(condition: &Expr) -> (Vec<&Expr>, Vec<&Expr>) {
    let mut tests = Vec::new();
    let mut waiting = vec![condition];
    while let Some(expr) = waiting.pop() {
        match expr {
            Expr::BinaryOp { left, op: BinaryOperator::And, right } => waiting.extend([&**right, &**left]),
            Expr::Nested(inner) => waiting.push(inner),
            _ => tests.push(expr),
        }
    }
    tests.into_iter().partition(|test| !parts_of(test).iter().any(|part| matches!(part, Expr::OuterJoin(_))))
}

fn parts_of(expr: &Expr) -> Vec<&Expr> {
    let mut parts = vec![expr];
    let mut next = 0;
    while next < parts.len() {
        parts.extend(operands(parts[next]));
        next += 1;
    }
    parts
}

impl Translator<'_> {
    /// The SQL of the FROM clause, and the tests that stay in WHERE. `None` if WHERE has no mark.
    pub(super) fn marked_joins<'s>(&mut self, select: &'s Select) -> Result<Option<(String, Vec<&'s Expr>)>> {
        let may_have_marks = self.dialect == Dialect::Snowflake && select.from.len() > 1;
        let Some((plain, marked)) = select.selection.as_ref().filter(|_| may_have_marks).map(tests_of) else {
            return Ok(None);
        };
        if marked.is_empty() {
            return Ok(None);
        }
        let mut items = Vec::new();
        for item in &select.from {
            let joined = self.joins(item)?;
            self.add_to_scope(joined.clone());
            items.push(joined);
        }
        let mut conditions = vec![Vec::new(); items.len()];
        let mut partners = vec![Vec::new(); items.len()];
        for test in marked {
            let parts = parts_of(test);
            let mut optional: Vec<usize> = Vec::new();
            for part in &parts {
                match part {
                    Expr::OuterJoin(column) => optional.extend(self.item_with(&items, column)),
                    Expr::BinaryOp { op: BinaryOperator::Or, .. } => return Err(self.unsupported("`(+)` beside OR")),
                    _ => {}
                }
            }
            optional.dedup();
            let [own] = optional[..] else {
                return Err(self.invalid("In one condition, `(+)` must mark the columns of one table."));
            };
            partners[own].extend(parts.iter().filter_map(|part| self.item_with(&items, part)).filter(|at| *at != own));
            self.scope().takes_join_marks = true;
            conditions[own].push(self.condition(test)?);
            self.scope().takes_join_marks = false;
        }
        let mut sql = String::new();
        let mut waiting: Vec<usize> = (0..items.len()).collect();
        while !waiting.is_empty() {
            let is_ready = |at: &usize| {
                conditions[*at].is_empty()
                    || (!partners[*at].is_empty() && !partners[*at].iter().any(|other| waiting.contains(other)))
            };
            let Some(position) = waiting.iter().position(is_ready) else {
                return Err(self.unsupported("`(+)` joins that form a cycle, or that name only one table"));
            };
            let at = waiting.remove(position);
            let item =
                if select.from[at].joins.is_empty() { items[at].sql.clone() } else { format!("({})", items[at].sql) };
            sql += &match &conditions[at][..] {
                [] if sql.is_empty() => item,
                [] => format!("\ncross join {item}"),
                tests => format!("\nleft join {item} on {}", join(tests, " and ")),
            };
        }
        Ok(Some((sql, plain)))
    }

    /// The position of the item that has this column.
    fn item_with(&self, items: &[Joined], column: &Expr) -> Option<usize> {
        items.iter().position(|item| match column {
            Expr::Identifier(name) => item.columns.iter().any(|own| self.same_name(&own.name, &self.name_of(name))),
            Expr::CompoundIdentifier(parts) => {
                let path: Vec<String> = parts[..parts.len() - 1].iter().map(|part| self.name_of(part)).collect();
                item.inputs.iter().any(|input| self.is_called(input, &path))
            }
            _ => false,
        })
    }
}
