//! Calls of functions, with what aggregates and window functions add to them.

use sqlparser::ast::{
    DuplicateTreatment, Expr, Function, FunctionArg, FunctionArgExpr, FunctionArgumentClause, FunctionArguments,
    HavingBound, Ident, NullTreatment, ObjectName, WindowType,
};

use super::call::Argument;
use super::rules::Clause;
use super::scope::GroupedRows;
use super::table::{Accepts, Sort};
use super::text::join;
use super::{Refusal, Result, Translator, Value};
use crate::Dialect;

/// What the user wrote in and after the call of an aggregate or a window function.
#[derive(Clone, Default)]
pub struct Modifiers {
    pub is_distinct: bool,
    /// The keys of its ORDER BY or WITHIN GROUP, each with its direction.
    pub order: Vec<(Value, &'static str)>,
    pub nulls: Option<NullTreatment>,
    pub filter: Option<Value>,
    pub window: Option<Window>,
    /// BigQuery's `limit 3` or `having max x`. Its words join the function's name, and its value is the last argument.
    pub choice: Option<(String, Value)>,
}

#[derive(Clone, Default)]
pub struct Window {
    pub partition: Vec<Value>,
    pub order: Vec<(Value, &'static str)>,
    pub frame: Option<String>,
}

/// With a space before it, or empty.
pub fn order_by_sql(keys: &[(impl std::fmt::Display, &str)]) -> String {
    match keys.is_empty() {
        true => String::new(),
        false => format!(" order by {}", join(keys.iter().map(|(key, direction)| format!("{key}{direction}")), ", ")),
    }
}

fn written_arguments(function: &Function) -> &[FunctionArg] {
    match &function.args {
        FunctionArguments::List(list) => &list.args,
        _ => &[],
    }
}

/// The arguments that have no name and are not `*`.
pub fn plain_arguments(function: &Function) -> Vec<&Expr> {
    let plain = written_arguments(function).iter().filter_map(|argument| match argument {
        FunctionArg::Unnamed(FunctionArgExpr::Expr(expr)) => Some(expr),
        _ => None,
    });
    plain.collect()
}

/// sqlparser gives the IGNORE NULLS of `last_value(nullif(a, 0) ignore nulls)` to the call that ends the argument.
fn trailing_null_treatment(mut expr: &Expr) -> Option<NullTreatment> {
    loop {
        expr = match expr {
            Expr::Function(call) => return call.null_treatment.filter(|_| call.over.is_none()),
            Expr::BinaryOp { right: last, .. }
            | Expr::UnaryOp { expr: last, .. }
            | Expr::Between { high: last, .. }
            | Expr::Like { pattern: last, .. }
            | Expr::ILike { pattern: last, .. }
            | Expr::RLike { pattern: last, .. }
            | Expr::AtTimeZone { time_zone: last, .. }
            | Expr::IsDistinctFrom(_, last)
            | Expr::IsNotDistinctFrom(_, last) => last,
            _ => return None,
        };
    }
}

impl Translator<'_> {
    /// In lower case, as the table has it.
    pub fn function_name(&mut self, name: &ObjectName) -> String {
        let parts: Vec<&Ident> = name.0.iter().filter_map(|part| part.as_ident()).collect();
        if let Some(first) = parts.first() {
            self.move_to(first.span);
        }
        join(parts.iter().map(|part| part.value.to_lowercase()), ".").trim_start_matches("pg_catalog.").into()
    }

    pub fn function(&mut self, function: &Function) -> Result<Value> {
        let name = self.function_name(&function.name);
        let (value, sort) = self.function_named(&name, function)?;
        if !matches!(sort, Sort::Rows | Sort::Table) {
            return Ok(value);
        }
        if self.scope().has_group_by && !self.facts(&value).has_aggregate && self.facts(&value).reads_names {
            return self.grouped_rows(function, &value);
        }
        let own = self.item_type(&value);
        let item = self.typed(format!("unnest({value})"), own);
        let facts = self.facts_mut(&item);
        facts.has_aggregate = true;
        facts.reads_names = true;
        Ok(item)
    }

    fn grouped_rows(&mut self, function: &Function, list: &Value) -> Result<Value> {
        let call = function.to_string();
        match self.scope().grouped_rows.clone() {
            Some(earlier) if earlier.call.eq_ignore_ascii_case(&call) => Ok(earlier.item),
            None if self.scope().clause == Clause::Select => {
                let (from, item, _) = self.unnested(list, "rows", false);
                self.scope().grouped_rows = Some(GroupedRows { call, from, item: item.clone() });
                Ok(item)
            }
            _ => Err(self.unsupported("this function that gives rows beside a GROUP BY. Move it to the FROM clause")),
        }
    }

    /// A function that gives rows comes back as a list.
    pub fn function_named(&mut self, name: &str, function: &Function) -> Result<(Value, Sort)> {
        let offset = self.offset;
        let has_sort = |sorts: &[Sort]| self.table.entries(name).any(|entry| sorts.contains(&entry.sort));
        let is_aggregate = has_sort(&[Sort::Aggregate, Sort::Ordered]);
        let is_ordered = has_sort(&[Sort::Ordered]);
        if name.starts_with('_') || !self.table.has(name) {
            let own = self.own_function(name, function)?.map(|value| (value, Sort::Scalar));
            return own.ok_or_else(|| self.unknown_function(name));
        }
        let was_in_aggregate = self.scope().is_in_aggregate;
        self.scope().is_in_aggregate |= is_aggregate && function.over.is_none();
        let parts = self.arguments(name, function).and_then(|arguments| Ok((arguments, self.modifiers(function)?)));
        self.scope().is_in_aggregate = was_in_aggregate;
        let (mut arguments, mut modifiers) = parts?;
        // With DISTINCT, DuckDB sorts only by the argument itself.
        if !is_ordered && !modifiers.is_distinct {
            for (key, _) in &mut modifiers.order {
                *key = self.sortable(key.clone())?;
            }
        }
        if is_ordered && !function.within_group.is_empty() {
            arguments.extend(modifiers.order.iter().map(|(key, _)| Argument { name: None, value: key.clone() }));
        }
        let full_name = modifiers.choice.as_ref().map_or(name.into(), |(words, _)| format!("{name} {words}"));
        arguments.extend(modifiers.choice.iter().map(|(_, value)| Argument { name: None, value: value.clone() }));
        self.offset = offset;
        let has_modifiers = modifiers.is_distinct || modifiers.filter.is_some() || modifiers.window.is_some();
        let outer = std::mem::replace(&mut self.modifiers, modifiers);
        let called = self.call_with(&full_name, &arguments);
        self.modifiers = outer;
        match called? {
            (_, Sort::Window) if function.over.is_none() => {
                Err(self.invalid(format!("The window function `{name}` needs an OVER clause.")))
            }
            (_, Sort::Scalar) if has_modifiers => Err(self.invalid(format!(
                "`{name}` is not an aggregate or a window function, so it takes no DISTINCT, FILTER or OVER."
            ))),
            called => Ok(called),
        }
    }

    fn unknown_function(&self, name: &str) -> Refusal {
        let title = self.dialect.title();
        let refusal = self.unsupported(format!("the function `{name}` on {title}"));
        let advice =
            "The manual lists those that it has. If this one is the project's own, a hook must create it first.";
        Refusal { message: format!("{} {advice}", refusal.message), ..refusal }
    }

    pub fn arguments(&mut self, name: &str, function: &Function) -> Result<Vec<Argument>> {
        match &function.args {
            FunctionArguments::Subquery(query) if name == "array" => {
                let rows = self.query_of_values(query)?;
                if rows.columns.len() != 1 {
                    return Err(self.invalid("The subquery of ARRAY must give one column."));
                }
                let own = super::Type::list(self.type_of(&rows.columns[0].value));
                Ok(vec![Argument { name: None, value: self.subquery(format!("array({})", rows.sql), own) }])
            }
            FunctionArguments::Subquery(query) => {
                Ok(vec![Argument { name: None, value: self.scalar_subquery(query)? }])
            }
            _ => self.argument_list(name, written_arguments(function)),
        }
    }

    pub fn argument_list(&mut self, function: &str, written: &[FunctionArg]) -> Result<Vec<Argument>> {
        let mut arguments = Vec::new();
        for (position, argument) in written.iter().enumerate() {
            let (name, argument) = match argument {
                FunctionArg::Unnamed(arg) => (None, arg),
                FunctionArg::Named { name, arg, .. }
                | FunctionArg::ExprNamed { name: Expr::Identifier(name), arg, .. } => (Some(name.value.clone()), arg),
                other => return Err(self.unsupported_syntax(other)),
            };
            let value = match argument {
                FunctionArgExpr::Wildcard if function == "count" => continue,
                FunctionArgExpr::Expr(expr) => match self.bare_word(function, expr, position, written.len()) {
                    Some(word) => self.string(&word),
                    None => self.expression(expr)?,
                },
                other => return Err(self.unsupported(format!("`{other}` as an argument of `{function}`"))),
            };
            arguments.push(Argument { name, value });
        }
        Ok(arguments)
    }

    /// A word without quotes, such as the `day` of `dateadd(day, 1, x)`, where a line of the function takes that word.
    fn bare_word(&self, function: &str, expr: &Expr, position: usize, count: usize) -> Option<String> {
        let lines = self.table.entries(function).filter_map(|entry| entry.line().ok()).filter(|line| line.takes(count));
        let mut choices = lines.filter_map(|line| match &line.parameter(position, count)?.accepts {
            Accepts::Words(words) => Some(words),
            _ => None,
        });
        choices.find_map(|words| {
            let written = match expr {
                Expr::Identifier(name) => name.value.clone(),
                Expr::Function(call) if call.over.is_none() => call.to_string(),
                _ => return None,
            };
            Some(self.table.main_spelling(&written)).filter(|word| words.contains(&word.as_str()))
        })
    }

    pub fn modifiers(&mut self, function: &Function) -> Result<Modifiers> {
        // Only Databricks has it after a call with no OVER. Elsewhere that one belongs to the call around this one.
        let after = function.null_treatment.filter(|_| function.over.is_some() || self.dialect == Dialect::Databricks);
        let nulls = after.or_else(|| trailing_null_treatment(plain_arguments(function).last()?));
        let mut modifiers = Modifiers { nulls, ..Modifiers::default() };
        modifiers.order = self.sort_keys(&function.within_group)?;
        modifiers.filter = function.filter.as_ref().map(|filter| self.condition(filter)).transpose()?;
        if let FunctionArguments::List(list) = &function.args {
            modifiers.is_distinct = list.duplicate_treatment == Some(DuplicateTreatment::Distinct);
            for clause in &list.clauses {
                match clause {
                    FunctionArgumentClause::IgnoreOrRespectNulls(nulls) => modifiers.nulls = Some(*nulls),
                    FunctionArgumentClause::OrderBy(keys) => modifiers.order = self.sort_keys(keys)?,
                    FunctionArgumentClause::Limit(count) => {
                        modifiers.choice = Some(("limit".into(), self.expression(count)?));
                    }
                    FunctionArgumentClause::Having(HavingBound(side, key)) if modifiers.choice.is_none() => {
                        modifiers.choice = Some((format!("having {side}").to_lowercase(), self.expression(key)?));
                    }
                    other => return Err(self.unsupported_syntax(other)),
                }
            }
        }
        modifiers.window = match &function.over {
            Some(WindowType::WindowSpec(spec)) => Some(self.window(spec, usize::MAX)?),
            Some(WindowType::NamedWindow(name)) => Some(self.named_window(name, usize::MAX)?),
            None => None,
        };
        Ok(modifiers)
    }

    /// DuckDB's aggregate or window function, with the modifiers of the call that is being translated.
    pub fn aggregate(&mut self, name: &str, arguments: &str, filter: Option<&str>, frame: Option<&str>) -> Value {
        let Modifiers { is_distinct, order, nulls, filter: own_filter, window, .. } = &self.modifiers;
        let distinct = if *is_distinct { "distinct " } else { "" };
        let takes_nulls = matches!(name, "lag" | "lead" | "first_value" | "last_value" | "nth_value");
        let mut filters: Vec<String> =
            own_filter.iter().map(Value::to_string).chain(filter.map(|own| format!("({own})"))).collect();
        let mut ignore = "";
        match nulls {
            Some(NullTreatment::IgnoreNulls) if takes_nulls => ignore = " ignore nulls",
            Some(NullTreatment::IgnoreNulls) => {
                let first = super::text::split_outside_brackets(arguments, ",");
                filters.extend(first.first().map(|first| format!("({first}) is not null")));
            }
            _ => {}
        }
        let mut sql = format!("{name}({distinct}{arguments}{}{ignore})", order_by_sql(order));
        if !filters.is_empty() {
            sql += &format!(" filter (where {})", filters.join(" and "));
        }
        if let Some(window) = window {
            let partition =
                (!window.partition.is_empty()).then(|| format!("partition by {}", join(&window.partition, ", ")));
            let frame = window.frame.as_deref().or(frame).map_or(String::new(), |frame| format!(" {frame}"));
            let spec = [partition.unwrap_or_default(), order_by_sql(&window.order), frame].concat();
            sql += &format!(" over ({})", spec.trim_start());
        }
        // In a question about its type, the argument and the key would be two columns, which DISTINCT does not allow.
        let unordered = (*is_distinct && !order.is_empty()).then(|| format!("{name}({arguments})"));
        let value = match unordered.map(|unordered| self.value(unordered)) {
            Some(model) => self.typed_like(sql, &model),
            None => self.value(sql),
        };
        self.facts_mut(&value).has_aggregate = true;
        value
    }
}
