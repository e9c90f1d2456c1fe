//! Fills in a line's template.

use std::fmt::Write;

use super::table::{Declared, Line};
use super::template::{Part, Template};
use super::text::join;
use super::{Constant, Kind, Result, Translator, Type, Value};

/// A longer argument is computed once, so that nested calls do not multiply its SQL.
const MAX_REPEATED_BYTES: usize = 160;
const MAX_TEMPLATE_DEPTH: usize = 40;

struct Arguments<'a> {
    all: &'a [Value],
    rest: &'a [Value],
}

impl Translator<'_> {
    pub(super) fn expand(&mut self, name: &str, line: &Line, values: Vec<Value>, common_type: Type) -> Result<Value> {
        if self.depth > MAX_TEMPLATE_DEPTH {
            return Err(self.unsupported(format!("`{name}` on values that are nested this deeply")));
        }
        let fill = |translator: &mut Self, all: &[Value]| {
            let first = line.parameters.iter().position(|parameter| parameter.repeats).unwrap_or(all.len());
            let after = line.parameters.len().saturating_sub(first + 1);
            translator.fill(&line.template, &Arguments { all, rest: &all[first..all.len() - after] })
        };
        self.depth += 1;
        let value = match self.must_compute_first(line, &values) {
            true => self.computing_once(&values, fill),
            false => fill(self, &values),
        };
        self.depth -= 1;
        match &line.result {
            Declared::Nothing => value,
            Declared::Common => self.declare(value?, common_type, name),
            // DuckDB turns a call on a null into a null without a type.
            Declared::Type(declared) if values.iter().any(|value| self.may_fold_to_null(value)) => {
                Ok(self.plain_cast(&value?, declared))
            }
            Declared::Type(declared) => self.declare(value?, declared.clone(), name),
        }
    }

    /// DuckDB computes what reads no column before it gives the types.
    fn may_fold_to_null(&self, value: &Value) -> bool {
        let facts = self.facts(value);
        value.is_null() || !(facts.is_simple || facts.reads_names || facts.has_aggregate)
    }

    pub(super) fn declare(&mut self, value: Value, declared: Type, name: &str) -> Result<Value> {
        let declared = self.retype(&value, declared);
        if self.database.checks_types() && !self.facts(&declared).has_subquery {
            self.check_declared_type(&declared, name)?;
        }
        Ok(declared)
    }

    fn must_compute_first(&self, line: &Line, values: &[Value]) -> bool {
        if values.iter().all(|value| self.facts(value).is_simple) {
            return false;
        }
        let mut uses = vec![0; values.len()];
        let mut has_lambda = false;
        let mut has_try = false;
        line.template.walk(&mut |part| match part {
            Part::Argument(index) if *index < uses.len() => uses[*index] += 1,
            Part::Rest(_) => {
                uses.iter_mut().skip(line.parameters.len().saturating_sub(1)).for_each(|count| *count += 1)
            }
            Part::Text(text) => has_lambda |= text.contains("lambda "),
            Part::Try(_) => has_try = true,
            _ => {}
        });
        values.iter().zip(uses).any(|(value, uses)| {
            let facts = self.facts(value);
            let is_costly = self.is_costly(value);
            let needs_query = facts.has_subquery || facts.has_aggregate;
            !facts.is_simple && (has_try || (uses > 1 && is_costly) || (has_lambda && (needs_query || facts.is_random)))
        })
    }

    /// Whether its SQL must not be written twice.
    pub fn is_costly(&self, value: &Value) -> bool {
        let facts = self.facts(value);
        facts.bytes > MAX_REPEATED_BYTES || facts.is_random
    }

    /// Gives `body` a name for each value that is not simple, so that it can use the value often, or inside a lambda.
    pub fn computing_once(
        &mut self,
        values: &[Value],
        body: impl Fn(&mut Self, &[Value]) -> Result<Value>,
    ) -> Result<Value> {
        // The same call must give the same SQL each time, or DuckDB would not find it in a GROUP BY.
        let variable = format!("_once{}", self.depth);
        let mut fields = Vec::new();
        let mut names = values.to_vec();
        for (index, value) in values.iter().enumerate() {
            if !self.facts(value).is_simple && !self.is(value, Kind::Lambda) {
                fields.push(format!("'a{index}': {value}"));
                // In HAVING, DuckDB would take `variable.field` for a table's column.
                names[index] = self.name_like(format!("({variable}).a{index}"), value);
            }
        }
        if fields.is_empty() {
            return body(self, values);
        }
        self.depth += 1;
        let inner = body(self, &names);
        self.depth -= 1;
        let inner = inner?;
        let facts = self.facts(&inner);
        if facts.has_subquery || facts.has_aggregate {
            // DuckDB allows neither in a lambda.
            return body(self, values);
        }
        Ok(self
            .typed_like(format!("list_transform([{{{}}}], lambda {variable}: {inner})[1]", fields.join(", ")), &inner))
    }

    /// A list with `change` applied to each item.
    pub fn transform(&mut self, list: &Value, change: impl FnOnce(&mut Self, Value) -> Result<Value>) -> Result<Value> {
        let variable = format!("_item{}", self.depth);
        let item_type = self.item_type(list);
        let item = self.name(&variable, item_type);
        self.depth += 1;
        let changed = change(self, item);
        self.depth -= 1;
        let changed = changed?;
        let own = Type::list(self.type_of(&changed));
        Ok(self.typed(format!("list_transform({list}, lambda {variable}: {changed})"), own))
    }

    pub fn item_type(&mut self, list: &Value) -> Type {
        match self.type_of(list) {
            Type::List(item) => (*item).clone(),
            _ => Type::Null,
        }
    }

    /// What `work` gives, or null for a row where that fails. The values that it uses must be simple.
    pub fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<Value>) -> Result<Value> {
        let was_trying = std::mem::replace(&mut self.is_trying, true);
        let value = work(self);
        self.is_trying = was_trying;
        let value = value?;
        Ok(if self.facts(&value).is_simple { value } else { self.typed_like(format!("try({value})"), &value) })
    }

    /// SQL that raises an error for the row that reaches it. `message` is SQL too.
    pub fn fail(&mut self, message: impl std::fmt::Display) -> Value {
        // DuckDB refuses error() inside try().
        let sql = if self.is_trying { "null".into() } else { format!("error({message})") };
        self.typed(sql, Type::Null)
    }

    fn fill(&mut self, template: &Template, arguments: &Arguments) -> Result<Value> {
        if let Some(own) = &template.variable_type {
            let sql = self.fill_text(template, arguments)?;
            let is_only_a_name = sql.split("::").next().is_some_and(|name| !name.contains(['(', ' ']));
            let value = self.name(sql, own.clone());
            self.facts_mut(&value).is_simple = is_only_a_name;
            return Ok(value);
        }
        match &template.parts[..] {
            [Part::Text(text)] => Ok(self.written_value(text)),
            [part @ (Part::Argument(_) | Part::Call(..) | Part::Cast(..) | Part::Try(_) | Part::Aggregate { .. })] => {
                self.fill_part(part, arguments)
            }
            _ => {
                let sql = self.fill_text(template, arguments)?;
                Ok(self.value(sql))
            }
        }
    }

    fn fill_text(&mut self, template: &Template, arguments: &Arguments) -> Result<String> {
        let mut sql = String::new();
        for (index, part) in template.parts.iter().enumerate() {
            let has_subscript =
                matches!(template.parts.get(index + 1), Some(Part::Text(next)) if next.starts_with('['));
            let _ = match part {
                Part::Text(text) => sql.write_str(text),
                Part::Rest(separator) => sql.write_str(&join(arguments.rest, separator)),
                Part::TypeOf(index) => {
                    let value = self.fill_part(&Part::Argument(*index), arguments)?;
                    write!(sql, "{}", self.type_of(&value))
                }
                // After a cast, a subscript would be read as part of the type.
                _ if has_subscript => write!(sql, "({})", self.fill_part(part, arguments)?),
                _ => write!(sql, "{}", self.fill_part(part, arguments)?),
            };
        }
        Ok(sql)
    }

    fn fill_part(&mut self, part: &Part, arguments: &Arguments) -> Result<Value> {
        match part {
            Part::Argument(index) if let Some(value) = arguments.all.get(*index) => Ok(value.clone()),
            Part::Try(inner) => self.attempt(|translator| translator.fill_operand(inner, arguments)),
            Part::Cast(inner, target) => {
                let value = self.fill_operand(inner, arguments)?;
                let target = self.fill_text(target, arguments)?;
                let target = Type::parse(&self.finish(&target)?.sql);
                self.cast(&value, &target)
            }
            Part::Call(name, templates) => {
                let mut values = Vec::new();
                for template in templates {
                    match &template.parts[..] {
                        [Part::Rest(separator)] if separator == ", " => values.extend_from_slice(arguments.rest),
                        _ => values.push(self.fill_operand(template, arguments)?),
                    }
                }
                match self.rules.function(name).or_else(|| crate::dialects::shared::function(name)) {
                    Some(function) => function(self, &values),
                    None => self.call(name, &values),
                }
            }
            Part::Aggregate { name, arguments: inner, filter, frame } => {
                let inner = self.fill_text(inner, arguments)?;
                let filter = filter.as_ref().map(|filter| self.fill_text(filter, arguments)).transpose()?;
                Ok(self.aggregate(name, &inner, filter.as_deref(), frame.as_deref()))
            }
            _ => Err(self.unsupported("this call, whose line names an argument that it does not have")),
        }
    }

    /// An argument of `@name(...)` needs no brackets of its own in the table.
    fn fill_operand(&mut self, template: &Template, arguments: &Arguments) -> Result<Value> {
        let value = self.fill(template, arguments)?;
        let is_whole = self.facts(&value).is_simple
            || self.is(&value, Kind::Lambda)
            || !template.parts.iter().any(|part| matches!(part, Part::Text(_) | Part::Rest(_)));
        Ok(if is_whole { value } else { self.bracketed(&value) })
    }

    /// A piece of DuckDB's SQL from a table, as a constant if it is one.
    pub(super) fn written_value(&mut self, sql: &str) -> Value {
        let inner = sql.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
        match sql {
            "null" => self.null(Type::Null),
            "true" | "false" => self.boolean(sql == "true"),
            _ if sql.parse::<i32>().is_ok() => {
                let bracketed = if sql.starts_with('-') { format!("({sql})") } else { sql.into() };
                self.constant(bracketed, Type::Integer, Constant::Number(sql.into()))
            }
            _ => match inner.filter(|inner| !inner.replace("''", "").contains('\'')) {
                Some(inner) => self.string(&inner.replace("''", "'")),
                None => self.value(sql),
            },
        }
    }
}
