//! `fetch first … rows with ties`, which DuckDB lacks.

use sqlparser::ast::{Expr, Fetch, Ident, OrderByKind, Query, SelectItem, SetExpr, Value as Literal, ValueWithSpan};

use super::query::{Rows, selecting};
use super::scope::Scope;
use super::{Result, Translator};

impl Translator<'_> {
    /// Keeps the rows whose rank is within the count. A sort key that is not selected is added for that, and dropped again.
    pub(super) fn with_ties(&mut self, query: &Query, fetch: &Fetch) -> Result<Rows> {
        let mut inner = Query { order_by: None, limit_clause: None, fetch: None, ..query.clone() };
        let mut order_by = query.order_by.clone();
        let Some(OrderByKind::Expressions(keys)) = order_by.as_mut().map(|order_by| &mut order_by.kind) else {
            return Err(self.invalid("WITH TIES needs an ORDER BY."));
        };
        if query.limit_clause.is_some() {
            return Err(self.unsupported("WITH TIES after an OFFSET"));
        }
        let mut added = 0;
        if let SetExpr::Select(select) = &mut *inner.body {
            for key in keys {
                let is_item = |item: &SelectItem| match (item, &key.expr) {
                    (SelectItem::ExprWithAlias { alias, .. }, Expr::Identifier(name)) => {
                        self.same_name(&self.name_of(alias), &self.name_of(name))
                    }
                    (_, key) => matches!(key, Expr::Value(ValueWithSpan { value: Literal::Number(..), .. })),
                };
                if !select.projection.iter().any(is_item) {
                    added += 1;
                    let alias = Ident::with_quote('"', format!("sort key {added}"));
                    let expr = std::mem::replace(&mut key.expr, Expr::Identifier(alias.clone()));
                    select.projection.push(SelectItem::ExprWithAlias { expr, alias });
                }
            }
        }
        let rows = self.query(&inner)?;
        let (from, mut columns) = self.read(&rows, "ranked");
        let scope = Scope { columns: columns.clone(), ..Scope::default() };
        let order = self.in_scope(scope, |translator| translator.order_by(order_by.as_ref(), &columns))?;
        let count = fetch.quantity.as_ref().map(|count| self.expression(count)).transpose()?;
        let count = count.map_or("1".into(), |count| count.to_string());
        columns.truncate(columns.len() - added);
        Ok(selecting(columns, &format!("{from}\nqualify rank() over ({}) <= {count}{order}", order.trim_start())))
    }
}
