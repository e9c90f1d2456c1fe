//! PIVOT as filtered aggregates, and UNPIVOT as a list for each row. The warehouses name the new columns differently.

use sqlparser::ast::{
    Expr, ExprWithAlias, Ident, NullInclusion, PivotValueSource, TableAlias, TableFactor, Value as Literal,
};

use super::expression::last_name;
use super::from::Joined;
use super::function::order_by_sql;
use super::query::selecting;
use super::scope::{Column, Scope};
use super::text::join;
use super::{Kind, Result, Translator, Type, Value};
use crate::Dialect;

/// The most columns that a pivot on the values in the data may give.
const MAX_FOUND_VALUES: usize = 5000;

/// What one new column, or one for each aggregate, stands for.
struct Heading {
    value: Expr,
    alias: Option<String>,
}

fn parts_of(expr: &Expr) -> &[Expr] {
    match expr {
        Expr::Tuple(items) => items,
        _ => std::slice::from_ref(expr),
    }
}

impl Translator<'_> {
    /// `factor` is a PIVOT or an UNPIVOT.
    pub(super) fn reshaped(
        &mut self,
        table: &TableFactor,
        factor: &TableFactor,
        alias: Option<&TableAlias>,
    ) -> Result<Joined> {
        let input = self.factor(table)?;
        let scope = Scope { inputs: input.inputs.clone(), columns: input.columns.clone(), ..Scope::default() };
        let (columns, from) = self.in_scope(scope, |translator| match factor {
            TableFactor::Pivot { aggregate_functions, value_column, value_source, default_on_null, .. } => {
                let key = match &value_column[..] {
                    [only] => only.clone(),
                    several => Expr::Tuple(several.into()),
                };
                let headings = translator.headings(&input, &key, value_source)?;
                translator.pivot(&input, aggregate_functions, &key, &headings, default_on_null.as_ref())
            }
            TableFactor::Unpivot { value, name, columns, null_inclusion, .. } => {
                translator.unpivot(&input, value, name, columns, *null_inclusion == Some(NullInclusion::IncludeNulls))
            }
            other => Err(translator.unsupported_syntax(other)),
        })?;
        let joined = self.subquery_factor(selecting(columns, &from), alias)?;
        // Without an alias, the table's own name still qualifies the columns.
        match input.inputs.first().filter(|_| alias.is_none()) {
            Some(first) => Ok(Joined::new(joined.sql, first.path.clone(), joined.columns)),
            None => Ok(joined),
        }
    }

    /// The columns that none of these expressions names.
    fn columns_besides<'e>(&self, input: &Joined, exprs: impl Iterator<Item = &'e Expr>) -> Vec<Column> {
        let mut pending: Vec<&Expr> = exprs.collect();
        let mut columns: Vec<Column> = input.columns.iter().filter(|column| !column.is_hidden).cloned().collect();
        while let Some(expr) = pending.pop() {
            if let Some(name) = last_name(expr).map(|name| self.name_of(name)) {
                columns.retain(|column| !self.same_name(&column.name, &name));
            }
            match expr {
                Expr::Function(call) => pending.extend(super::function::plain_arguments(call)),
                _ => pending.extend(crate::expressions::operands(expr)),
            }
        }
        columns
    }

    fn headings(&mut self, input: &Joined, key: &Expr, source: &PivotValueSource) -> Result<Vec<Heading>> {
        let (value, rest) = match source {
            PivotValueSource::List(items) => {
                let heading = |item: &ExprWithAlias| Heading {
                    value: item.expr.clone(),
                    alias: item.alias.as_ref().map(|alias| self.name_of(alias)),
                };
                return Ok(items.iter().map(heading).collect());
            }
            PivotValueSource::Any(order) => {
                let value = self.expression(key)?;
                let mut order = self.sort_keys(order)?;
                order.push((value.clone(), ""));
                (value, format!("{}{}", input.sql, order_by_sql(&order)))
            }
            PivotValueSource::Subquery(query) => {
                let rows = self.query(query)?;
                let (from, columns) = self.read(&rows, "headings");
                (columns[0].value.clone(), from)
            }
        };
        let text = self.cast(&value, &Type::Text)?;
        let with = if self.cte_definitions.is_empty() { "" } else { "with recursive " };
        let rows = format!(
            "{with}{} select coalesce('=' || {text}, '') as _text from {rest}",
            self.cte_definitions.join(", ")
        );
        let question = format!(
            "select _text from (select _text, row_number() over () as _place from ({rows})) \
             group by _text order by min(_place) limit {MAX_FOUND_VALUES} + 1"
        );
        let question = self.finish(&question)?.sql;
        let found = self.ask(&question)?;
        if found.len() > MAX_FOUND_VALUES {
            return Err(self.unsupported(format!("a pivot on over {MAX_FOUND_VALUES} values")));
        }
        let is_number = self.is(&value, Kind::Number);
        let literal = |marked: &String| match marked.strip_prefix('=') {
            None => Literal::Null,
            Some(digits) if is_number => Literal::Number(digits.into(), false),
            Some(text) => Literal::SingleQuotedString(text.into()),
        };
        Ok(found.iter().map(|marked| Heading { value: Expr::value(literal(marked)), alias: None }).collect())
    }

    fn pivot(
        &mut self,
        input: &Joined,
        aggregates: &[ExprWithAlias],
        key: &Expr,
        headings: &[Heading],
        default: Option<&Expr>,
    ) -> Result<(Vec<Column>, String)> {
        let mut columns = self.columns_besides(input, aggregates.iter().map(|item| &item.expr).chain([key]));
        let groups = join(columns.iter().map(|column| &column.value), ", ");
        for heading in headings {
            let is_this = Expr::IsNotDistinctFrom(key.clone().into(), heading.value.clone().into());
            for aggregate in aggregates {
                let Expr::Function(call) = &aggregate.expr else {
                    return Err(self.unsupported("a pivot of anything but an aggregate function"));
                };
                let mut call = call.clone();
                call.filter = Some(is_this.clone().into());
                let mut value = self.function(&call)?;
                if self.dialect == Dialect::Databricks {
                    // There, even a count of no rows is null.
                    let is_this = self.condition(&is_this)?;
                    value = self.typed_like(format!("if(bool_or({is_this}), {value}, null)"), &value);
                }
                if let Some(default) = default {
                    let default = self.expression(default)?;
                    value = self.call("coalesce", &[value, default])?;
                }
                columns.push(Column::new(self.heading_name(heading, aggregate, aggregates.len())?, value));
            }
        }
        Ok((columns, format!("{}\ngroup by {}", input.sql, if groups.is_empty() { "()" } else { &groups })))
    }

    fn heading_name(&mut self, heading: &Heading, aggregate: &ExprWithAlias, aggregates: usize) -> Result<String> {
        let own = aggregate.alias.as_ref().map(|alias| self.name_of(alias));
        let text = self.expression(&heading.value)?.text().map(String::from);
        let is_bare_text = text.is_some() && heading.alias.is_none();
        let name = heading.alias.clone().or(text).unwrap_or_else(|| match &heading.value {
            Expr::TypedString(typed) => typed.value.to_string().replace('\'', ""),
            Expr::Tuple(_) => format!("{{{}}}", join(parts_of(&heading.value), ", ").replace('\'', "")),
            other => other.to_string(),
        });
        Ok(match self.dialect {
            Dialect::BigQuery => {
                let name = name.strip_prefix('-').map_or(name.clone(), |digits| format!("minus_{digits}"));
                let name = if is_bare_text { name } else { name.replace('.', "_point_").replace('-', "_") };
                let starts_with_digit = name.starts_with(|c: char| c.is_ascii_digit());
                own.or(starts_with_digit.then(String::new)).map_or(name.clone(), |own| format!("{own}_{name}"))
            }
            Dialect::Databricks if aggregates == 1 => name,
            Dialect::Databricks => format!("{name}_{}", own.unwrap_or_else(|| aggregate.expr.to_string())),
            _ => {
                let name = own.map_or(name.clone(), |own| format!("{name}_{own}"));
                if is_bare_text { format!("'{name}'") } else { name }
            }
        })
    }

    fn unpivot(
        &mut self,
        input: &Joined,
        targets: &Expr,
        label: &Ident,
        sources: &[ExprWithAlias],
        keeps_nulls: bool,
    ) -> Result<(Vec<Column>, String)> {
        let names: Vec<String> =
            parts_of(targets).iter().filter_map(last_name).map(|name| self.name_of(name)).collect();
        if sources.iter().any(|source| parts_of(&source.expr).len() != names.len()) {
            return Err(self.invalid("Each item after IN must have as many columns as UNPIVOT names before FOR."));
        }
        let mut rows = Vec::new();
        for source in sources {
            let own = parts_of(&source.expr).iter().filter_map(last_name).map(|name| self.name_of(name));
            let text = source.alias.as_ref().map_or_else(|| join(own, "_"), |alias| self.name_of(alias));
            rows.push(vec![Column::new(self.name_of(label), self.string(&text))]);
        }
        for (index, name) in names.iter().enumerate() {
            let mut values = self.expressions(sources.iter().map(|source| &parts_of(&source.expr)[index]))?;
            let own = self.common_type(&values)?;
            for (row, value) in rows.iter_mut().zip(&mut values) {
                row.push(Column::new(name.clone(), self.cast(value, &own)?));
            }
        }
        let rows: Vec<Value> = rows.iter().map(|row| self.struct_of(row)).collect();
        let own = Type::list(self.type_of(&rows[0]));
        let list = self.typed(format!("[{}]", join(rows, ", ")), own);
        let (unnested, item, _) = self.unnested(&list, "unpivot", false);
        let mut added = self.fields(&item);
        let has_value = join(added[1..].iter().map(|column| format!("{} is not null", column.value)), " or ");
        let filter = if keeps_nulls { String::new() } else { format!("\nwhere {has_value}") };
        if self.dialect == Dialect::BigQuery {
            added.rotate_left(1);
        }
        let kept = self.columns_besides(input, sources.iter().map(|source| &source.expr));
        Ok(([kept, added].concat(), format!("{}\ncross join {unnested}{filter}", input.sql)))
    }
}
