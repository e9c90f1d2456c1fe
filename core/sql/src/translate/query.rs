//! Queries: WITH, set operations, VALUES, and the order and limit of a whole query.

use std::fmt::Write;

use rustc_hash::FxHashSet;
use sqlparser::ast::{
    Cte, CteAsMaterialized, Expr, LimitClause, OrderBy, Query, SelectFlavor, SetExpr, SetOperator, SetQuantifier,
    TableAlias, Values,
};

use super::scope::{Column, Scope};
use super::text::{join, quote};
use super::types::MAX_DIGITS;
use super::{Kind, Result, Translator, Type, Value};
use crate::Dialect;

/// A translated query.
#[derive(Clone)]
pub struct Rows {
    pub sql: String,
    pub columns: Vec<Output>,
}

#[derive(Clone)]
pub struct Output {
    pub name: String,
    /// Its name in DuckDB's SQL, where no two may differ only in case.
    pub stored: String,
    /// The expression that gives it, which tells its type.
    pub value: Value,
}

pub fn outputs(columns: Vec<Column>) -> Vec<Output> {
    let mut taken = FxHashSet::with_capacity_and_hasher(columns.len(), Default::default());
    let output = |(index, Column { name, value, .. }): (usize, Column)| {
        let is_free = !name.is_empty() && taken.insert(name.to_lowercase());
        Output { stored: if is_free { name.clone() } else { format!("{name}:{}", index + 1) }, name, value }
    };
    columns.into_iter().enumerate().map(output).collect()
}

pub fn select_list(columns: &[Output]) -> String {
    let mut sql = String::with_capacity(columns.len() * 32);
    for column in columns {
        let comma = if sql.is_empty() { "" } else { ",\n  " };
        let _ = write!(sql, "{comma}{} as {}", column.value, quote(&column.stored));
    }
    sql
}

impl Translator<'_> {
    /// BigQuery's SELECT AS STRUCT gives one column with no name. Where a table is wanted, its fields are the columns.
    pub fn query(&mut self, query: &Query) -> Result<Rows> {
        let rows = self.query_of_values(query)?;
        let is_struct =
            matches!(&rows.columns[..], [only] if only.name.is_empty() && self.is(&only.value, Kind::Struct));
        Ok(if is_struct { self.spread(&rows) } else { rows })
    }

    /// The fields of the rows' one column, which is a struct.
    pub(super) fn spread(&mut self, rows: &Rows) -> Rows {
        let (from, whole) = self.read(rows, "structs");
        selecting(self.fields(&whole[0].value), &from)
    }

    /// A query as a part of an expression, where a struct stays whole.
    pub fn query_of_values(&mut self, query: &Query) -> Result<Rows> {
        let Query {
            with,
            body,
            order_by,
            limit_clause,
            fetch,
            locks: _,
            for_clause,
            settings,
            format_clause,
            pipe_operators,
        } = query;
        if for_clause.is_some() || settings.is_some() || format_clause.is_some() {
            return Err(self.unsupported("a FOR, SETTINGS or FORMAT clause"));
        }
        if let Some(fetch) = fetch.as_ref().filter(|fetch| fetch.with_ties && !fetch.percent) {
            return self.with_ties(query, fetch);
        }
        let outer_ctes = self.ctes.len();
        let outer_definitions = self.cte_definitions.len();
        let mut definitions = Vec::new();
        for cte in with.iter().flat_map(|with| &with.cte_tables) {
            let definition = self.cte(cte, with.as_ref().is_some_and(|with| with.recursive))?;
            self.cte_definitions.push(definition.0.clone());
            definitions.push(definition);
        }
        let mut pipe = &pipe_operators[..];
        let mut rows = match &**body {
            SetExpr::Select(select) if select.flavor == SelectFlavor::FromFirstNoSelect && order_by.is_none() => {
                let source = self.pipe_source(&select.from)?;
                self.piped(source, std::mem::take(&mut pipe))?
            }
            SetExpr::Select(select) => self.select(select, order_by.as_ref())?,
            body => {
                let rows = self.body(body)?;
                let is_bare = order_by.is_none() && limit_clause.is_none() && fetch.is_none() && with.is_none();
                if is_bare { rows } else { self.ordered(rows, order_by.as_ref())? }
            }
        };
        match limit_clause {
            Some(LimitClause::LimitOffset { limit, offset, limit_by }) if limit_by.is_empty() => {
                rows.sql += &self.limit("limit", limit.as_ref())?;
                rows.sql += &self.limit("offset", offset.as_ref().map(|offset| &offset.value))?;
            }
            Some(other) => return Err(self.unsupported_syntax(other)),
            None => {}
        }
        match fetch {
            Some(fetch) if fetch.percent => return Err(self.unsupported_syntax(fetch)),
            Some(fetch) if fetch.quantity.is_none() => rows.sql += "\nlimit 1",
            Some(fetch) => rows.sql += &self.limit("limit", fetch.quantity.as_ref())?,
            None => {}
        }
        if !pipe.is_empty() {
            let source = self.subquery_factor(rows, None)?;
            rows = self.piped(source, pipe)?;
        }
        self.ctes.truncate(outer_ctes);
        self.cte_definitions.truncate(outer_definitions);
        if !definitions.is_empty() {
            let recursive = if definitions.iter().any(|(_, is_recursive)| *is_recursive) { " recursive" } else { "" };
            rows.sql = format!("with{recursive} {}\n{}", join(definitions.iter().map(|(sql, _)| sql), ",\n"), rows.sql);
        }
        Ok(rows)
    }

    pub(super) fn limit(&mut self, word: &str, count: Option<&Expr>) -> Result<String> {
        let count = count.map(|count| self.expression(count)).transpose()?;
        Ok(count.map_or(String::new(), |count| format!("\n{word} {count}")))
    }

    /// Gives its definition, and whether it reads itself. Snowflake needs no RECURSIVE for that.
    fn cte(&mut self, cte: &Cte, may_recur: bool) -> Result<(String, bool)> {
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

    /// Gives the columns the names that an alias lists.
    pub fn renamed(&mut self, rows: Rows, alias: Option<&TableAlias>) -> Result<Rows> {
        let Rows { sql, mut columns } = rows;
        let names = alias.map_or(&[][..], |alias| &alias.columns);
        if names.len() > columns.len() {
            return Err(self.invalid(format!("{} names are given for {} columns.", names.len(), columns.len())));
        }
        for (column, given) in columns.iter_mut().zip(names) {
            column.name = self.name_of(&given.name);
        }
        Ok(Rows { sql, columns })
    }

    fn body(&mut self, body: &SetExpr) -> Result<Rows> {
        match body {
            SetExpr::Select(select) => self.select(select, None),
            SetExpr::Query(query) => self.query_of_values(query),
            SetExpr::Values(values) => self.values(values),
            SetExpr::SetOperation { op, set_quantifier, .. } => self.set_operation(body, *op, *set_quantifier),
            other => Err(self.unsupported_syntax(other)),
        }
    }

    fn set_operation(&mut self, body: &SetExpr, operator: SetOperator, quantifier: SetQuantifier) -> Result<Rows> {
        if self.dialect == Dialect::BigQuery && quantifier == SetQuantifier::None {
            return Err(self.invalid(format!("BigQuery needs ALL or DISTINCT after {operator}.")));
        }
        // BigQuery's grammar puts FULL UNION ALL BY NAME so.
        let is_full = self.dialect == Dialect::BigQuery && quantifier == SetQuantifier::ByName;
        let mut branches = Vec::new();
        let mut first = body;
        while let SetExpr::SetOperation { left, op, set_quantifier, right } = first
            && (*op, *set_quantifier) == (operator, quantifier)
        {
            branches.push(&**right);
            first = left;
        }
        branches.push(first);
        let mut parts = branches.into_iter().rev().map(|branch| self.body(branch)).collect::<Result<Vec<_>>>()?;
        if matches!(quantifier, SetQuantifier::ByName | SetQuantifier::AllByName | SetQuantifier::DistinctByName) {
            let narrowest = parts.iter().map(|part| part.columns.len()).min();
            parts = self.lined_up_by_name(parts);
            if self.dialect == Dialect::BigQuery && !is_full && narrowest < Some(parts[0].columns.len()) {
                return Err(self.invalid(format!("The parts of {operator} BY NAME must have the same columns.")));
            }
        }
        let word = match operator {
            SetOperator::Union => "union",
            SetOperator::Intersect => "intersect",
            SetOperator::Except | SetOperator::Minus => "except",
        };
        let all =
            if is_full || matches!(quantifier, SetQuantifier::All | SetQuantifier::AllByName) { " all" } else { "" };
        self.combined(parts, &format!("{word}{all}"))
    }

    /// The parts, with common types and this operator between them.
    pub(super) fn combined(&mut self, parts: Vec<Rows>, operator: &str) -> Result<Rows> {
        let types = self.column_types(&parts)?;
        let mut columns = parts[0].columns.clone();
        for (column, own) in columns.iter_mut().zip(&types) {
            column.value = self.name(quote(&column.stored), own.clone());
        }
        let mut texts = Vec::new();
        for part in parts {
            texts.push(format!("({})", self.cast_rows(part, &types)?.sql));
        }
        Ok(Rows { sql: texts.join(&format!("\n{operator}\n")), columns })
    }

    /// Gives each part every column, in one order, with null where it has none of that name.
    fn lined_up_by_name(&mut self, parts: Vec<Rows>) -> Vec<Rows> {
        let mut names: Vec<String> = Vec::new();
        for column in parts.iter().flat_map(|part| &part.columns) {
            if !names.iter().any(|name| self.same_name(name, &column.name)) {
                names.push(column.name.clone());
            }
        }
        let null = self.null(Type::Null);
        let lined_up = parts.into_iter().map(|part| {
            let (from, own) = self.read(&part, "part");
            let value = |name: &str| {
                own.iter().find(|column| self.same_name(&column.name, name)).map_or(&null, |column| &column.value)
            };
            selecting(names.iter().map(|name| Column::new(name.clone(), value(name).clone())).collect(), &from)
        });
        lined_up.collect()
    }

    fn column_types(&mut self, parts: &[Rows]) -> Result<Vec<Type>> {
        let width = parts[0].columns.len();
        if let Some(other) = parts.iter().find(|part| part.columns.len() != width) {
            let counts = format!("{width} and {}", other.columns.len());
            return Err(self.invalid(format!("The parts of this query have different numbers of columns: {counts}.")));
        }
        let column = |index: usize| {
            let values: Vec<Value> = parts.iter().map(|part| part.columns[index].value.clone()).collect();
            self.common_type(&values).map_err(|mut refusal| {
                refusal.message = format!("In the column {}: {}", parts[0].columns[index].name, refusal.message);
                refusal
            })
        };
        (0..width).map(column).collect()
    }

    /// The same rows, with the warehouse's casts where a column is of another type.
    pub fn cast_rows(&mut self, rows: Rows, types: &[Type]) -> Result<Rows> {
        if rows.columns.iter().zip(types).all(|(column, own)| self.type_of(&column.value) == *own) {
            return Ok(rows);
        }
        let (from, mut columns) = self.read(&rows, "part");
        for ((column, own), output) in columns.iter_mut().zip(types).zip(&rows.columns) {
            let value = if output.value.constant.is_some() { &output.value } else { &column.value };
            column.value = self.cast(&value.clone(), own)?;
        }
        Ok(selecting(columns, &from))
    }

    /// The rows as an item of a FROM clause, and its columns.
    pub fn read(&mut self, rows: &Rows, name: &str) -> (String, Vec<Column>) {
        let alias = self.unique_name(name);
        let columns = self.columns_under(&alias, &rows.columns);
        (format!("{} as {alias}", self.value(format!("(\n{}\n)", rows.sql))), columns)
    }

    pub fn columns_under(&mut self, alias: &str, columns: &[Output]) -> Vec<Column> {
        let column = |output: &Output| {
            Column::new(
                output.name.clone(),
                self.name_like([alias, ".", &quote(&output.stored)].concat(), &output.value),
            )
        };
        columns.iter().map(column).collect()
    }

    /// A quoted name that nothing else in the statement has, so that no name in DuckDB's SQL hides another.
    pub fn unique_name(&mut self, name: &str) -> String {
        self.names_given += 1;
        quote(&format!("{name}_{}", self.names_given))
    }

    fn ordered(&mut self, rows: Rows, order_by: Option<&OrderBy>) -> Result<Rows> {
        let (from, columns) = self.read(&rows, "rows");
        let scope = Scope { columns: columns.clone(), ..Scope::default() };
        let order = self.in_scope(scope, |translator| translator.order_by(order_by, &columns))?;
        Ok(selecting(columns, &(from + &order)))
    }

    fn values(&mut self, values: &Values) -> Result<Rows> {
        let mut rows = values.rows.iter().map(|row| self.expressions(row.iter())).collect::<Result<Vec<_>>>()?;
        let width = rows[0].len();
        if rows.iter().any(|row| row.len() != width) {
            return Err(self.invalid("The rows of VALUES have different numbers of columns."));
        }
        let mut columns = Vec::new();
        for index in 0..width {
            let mut cells: Vec<Value> = rows.iter().map(|row| row[index].clone()).collect();
            let own = self.unify(&mut cells)?;
            for (row, cell) in rows.iter_mut().zip(cells) {
                row[index] = cell;
            }
            let value = if own.is(Kind::Null) { self.null(own) } else { self.name(format!("col{index}"), own) };
            columns.push(Column::new(self.rules.values_column(index + 1), value));
        }
        let rows = rows.iter().map(|row| format!("({})", join(row, ", ")));
        Ok(selecting(columns, &format!("(values {})", join(rows, ",\n  "))))
    }
}

pub fn selecting(columns: Vec<Column>, from: &str) -> Rows {
    let columns = outputs(columns);
    Rows { sql: format!("select {}\nfrom {from}", select_list(&columns)), columns }
}
