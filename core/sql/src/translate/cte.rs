//! The definitions of a WITH clause.

use super::query::{Output, Rows};
use super::types::MAX_DIGITS;
use super::{Result, Translator, Type};
use crate::Dialect;
use sqlparser::ast::{Cte, CteAsMaterialized, SetExpr, SetOperator, SetQuantifier};

impl Translator<'_> {
    /// Gives its definition, and whether it reads itself. Snowflake needs no RECURSIVE for that.
    pub(super) fn cte(&mut self, cte: &Cte, may_recur: bool) -> Result<(String, bool)> {
        let name = self.name_of(&cte.alias.name);
        let own_name = self.unique_name(&name);
        let may_recur = may_recur || self.dialect == Dialect::Snowflake;
        let (rows, is_recursive) = match &*cte.query.body {
            SetExpr::SetOperation { left, op: SetOperator::Union, set_quantifier, right }
                if may_recur && self.mentions_table(cte, &cte.alias.name.value) =>
            {
                let first = self.body(left)?;
                let first = self.renamed(first, Some(&cte.alias))?;
                (self.recursion(&name, &own_name, first, right, *set_quantifier)?, true)
            }
            _ => {
                let rows = self.query(&cte.query)?;
                (self.renamed(rows, Some(&cte.alias))?, false)
            }
        };
        self.ctes.push((name, Rows { sql: own_name.clone(), columns: rows.columns }));
        let hint = if cte.materialized == Some(CteAsMaterialized::Materialized) { "materialized " } else { "" };
        // A reference keeps the definition from being copied each time that SQL is put around it.
        Ok((self.value(format!("{own_name} as {hint}(\n{}\n)", rows.sql)).to_string(), is_recursive))
    }

    /// Whether a CTE's text has this name after FROM, JOIN or a comma. One with its own WITH, ORDER or LIMIT does not.
    fn mentions_table(&self, cte: &Cte, name: &str) -> bool {
        use crate::brackets::bytes_of;
        let range = bytes_of(cte.alias.name.span).end..bytes_of(cte.closing_paren_token.0.span).start;
        let tokens: Vec<_> = crate::tokens(self.source.get(range).unwrap_or_default(), self.dialect).collect();
        let is_plain = cte.query.with.is_none() && cte.query.order_by.is_none() && cte.query.limit_clause.is_none();
        let is_named = |token: &crate::Token| token.name().is_some_and(|own| own.eq_ignore_ascii_case(name));
        is_plain && tokens.windows(2).any(|pair| pair[0].is_any(&["from", "join", ","]) && is_named(&pair[1]))
    }

    /// DuckDB casts each later row to the types of the first part, so that part is widened until they fit.
    fn recursion(
        &mut self,
        name: &str,
        own_name: &str,
        first: Rows,
        step: &SetExpr,
        all: SetQuantifier,
    ) -> Result<Rows> {
        let mut types: Vec<Type> = first.columns.iter().map(|column| self.type_of(&column.value)).collect();
        let mut rounds = 0;
        loop {
            let start = self.cast_rows(first.clone(), &types)?;
            let columns =
                start.columns.iter().map(|column| Output { value: column.value.not_constant(), ..column.clone() });
            let columns: Vec<Output> = columns.collect();
            self.ctes.push((name.into(), Rows { sql: own_name.into(), columns: columns.clone() }));
            let later = self.body(step);
            self.ctes.pop();
            let parts = [start, later?];
            let wider = self.column_types(&parts)?;
            rounds += 1;
            if wider == types || rounds == 3 {
                let [start, later] = parts;
                let later = self.cast_rows(later, &types)?;
                let operator = if all == SetQuantifier::All { "union all" } else { "union" };
                return Ok(Rows { sql: format!("({})\n{operator}\n({})", start.sql, later.sql), columns });
            }
            // A decimal that grows with each round would never fit, so it takes all the room there is.
            let grown = |(wider, own): (Type, &Type)| match (&wider, own) {
                (Type::Decimal(_, scale), Type::Decimal(_, before)) if rounds == 2 && wider != *own => {
                    Type::Decimal(MAX_DIGITS, if scale == before { *scale } else { MAX_DIGITS / 2 })
                }
                _ => wider,
            };
            types = wider.into_iter().zip(&types).map(grown).collect();
        }
    }
}
