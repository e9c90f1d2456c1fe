//! The expressions that give true or false: IS, IN, LIKE, ANY and ALL.

use super::expression::operator_name;
use super::text::join;
use super::{Kind, Result, Translator, Type, Value};
use sqlparser::ast::{Expr, InTarget, Query};

impl Translator<'_> {
    /// The expressions that give true or false, and that NOT can stand in.
    pub(super) fn test(&mut self, expr: &Expr) -> Option<Result<Value>> {
        let (found, is_negated) = match expr {
            Expr::IsNull(inner) | Expr::IsUnknown(inner) => (self.call_on("is null", &[inner]), false),
            Expr::IsNotNull(inner) | Expr::IsNotUnknown(inner) => (self.call_on("is not null", &[inner]), false),
            Expr::IsTrue(inner) => (self.call_on("is true", &[inner]), false),
            Expr::IsNotTrue(inner) => (self.call_on("is true", &[inner]), true),
            Expr::IsFalse(inner) => (self.call_on("is false", &[inner]), false),
            Expr::IsNotFalse(inner) => (self.call_on("is false", &[inner]), true),
            Expr::IsDistinctFrom(a, b) => (self.call_on("is distinct from", &[a, b]), false),
            Expr::IsNotDistinctFrom(a, b) => (self.call_on("is not distinct from", &[a, b]), false),
            Expr::Between { expr, negated, low, high } => (self.call_on("between", &[expr, low, high]), *negated),
            Expr::In { expr, target, negated, global: false } => (self.membership(expr, target), *negated),
            Expr::Like { negated, any, expr, pattern, escape_char } => {
                (self.like("like", *any, *negated, expr, pattern, escape_char.as_deref()), *negated)
            }
            Expr::ILike { negated, any, expr, pattern, escape_char } => {
                (self.like("ilike", *any, *negated, expr, pattern, escape_char.as_deref()), *negated)
            }
            Expr::SimilarTo { negated, expr, pattern, escape_char } => {
                (self.like("similar to", false, *negated, expr, pattern, escape_char.as_deref()), *negated)
            }
            Expr::RLike { negated, expr, pattern, .. } => (self.call_on("rlike", &[expr, pattern]), *negated),
            Expr::Exists { subquery, negated } => (
                self.query(subquery).map(|rows| self.subquery(format!("(exists ({}))", rows.sql), Type::Boolean)),
                *negated,
            ),
            Expr::AnyOp { left, compare_op, right, .. } => {
                (self.quantified(left, &operator_name(compare_op), "any", right), false)
            }
            Expr::AllOp { left, compare_op, right } => {
                (self.quantified(left, &operator_name(compare_op), "all", right), false)
            }
            _ => return None,
        };
        Some(found.and_then(|value| if is_negated { self.call("not", &[value]) } else { Ok(value) }))
    }

    fn membership(&mut self, expr: &Expr, target: &InTarget) -> Result<Value> {
        match target {
            InTarget::List(items) if let [Expr::Subquery(query)] = &items[..] => self.against_query(expr, "in", query),
            InTarget::List(items) => self.call_on("in", &[expr].into_iter().chain(items).collect::<Vec<_>>()),
            InTarget::Subquery(query) => self.against_query(expr, "in", query),
            InTarget::Unnest(list) => self.call_on("in unnest", &[expr, list]),
            InTarget::Table { name, .. } => Err(self.unsupported_syntax(&format!("in {name}"))),
        }
    }

    fn against_query(&mut self, left: &Expr, operator: &str, query: &Query) -> Result<Value> {
        let mut values = match left {
            Expr::Tuple(items) => self.expressions(items)?,
            _ => vec![self.expression(left)?],
        };
        let mut rows = self.query_of_values(query)?;
        if values.len() > 1 && rows.columns.len() == 1 && self.is(&rows.columns[0].value, Kind::Struct) {
            rows = self.spread(&rows);
        }
        if rows.columns.len() != values.len() {
            let counts = format!("{} on the left, and {} in the subquery", values.len(), rows.columns.len());
            return Err(self.invalid(format!("The number of columns differs: {counts}.")));
        }
        let mut types = Vec::new();
        for (value, column) in values.iter_mut().zip(&rows.columns) {
            let common = self.common_type(&[value.clone(), column.value.clone()])?;
            *value = self.cast(value, &common)?;
            types.push(common);
        }
        let rows = self.cast_rows(rows, &types)?;
        let value = self.subquery(format!("(({}) {operator} ({}))", join(&values, ", "), rows.sql), Type::Boolean);
        self.facts_mut(&value).has_aggregate = values.iter().any(|value| self.facts(value).has_aggregate);
        Ok(value)
    }

    /// `quantifier` is `any` or `all`.
    fn quantified(&mut self, left: &Expr, operator: &str, quantifier: &str, right: &Expr) -> Result<Value> {
        if let Expr::Subquery(query) = right
            && matches!(operator, "=" | "<>" | "<" | "<=" | ">" | ">=")
        {
            return self.against_query(left, &format!("{operator} {quantifier}"), query);
        }
        let left = self.expression(left)?;
        let mut list = self.expression(right)?;
        if !self.is(&list, Kind::List) {
            let own = Type::list(self.type_of(&left));
            list = self.cast(&list, &own)?;
        }
        let answers = self.computing_once(&[left, list], |translator, values| {
            translator.transform(&values[1], |translator, item| translator.call(operator, &[values[0].clone(), item]))
        })?;
        self.call(&format!("_{quantifier}_true"), &[answers])
    }

    /// The caller negates the result. NOT LIKE ANY asks whether one pattern fails, and so is the opposite of LIKE ALL.
    fn like(
        &mut self,
        name: &str,
        is_any: bool,
        is_negated: bool,
        text: &Expr,
        pattern: &Expr,
        escape: Option<&Expr>,
    ) -> Result<Value> {
        let [any, all] = if is_negated { ["all", "any"] } else { ["any", "all"] };
        let patterns: Vec<&Expr> = match pattern {
            Expr::Function(call) if call.name.to_string().eq_ignore_ascii_case("all") => {
                return self.like_each(name, all, text, &super::function::plain_arguments(call), escape);
            }
            Expr::Tuple(items) => items.iter().collect(),
            Expr::Nested(inner) => vec![inner],
            _ => vec![pattern],
        };
        match is_any {
            true => self.like_each(name, any, text, &patterns, escape),
            false => self.call_on(name, &[text, pattern].into_iter().chain(escape).collect::<Vec<_>>()),
        }
    }

    fn like_each(
        &mut self,
        name: &str,
        quantifier: &str,
        text: &Expr,
        patterns: &[&Expr],
        escape: Option<&Expr>,
    ) -> Result<Value> {
        let mut tests = Vec::new();
        for pattern in patterns {
            let values = self.expressions([text, pattern].into_iter().chain(escape))?;
            tests.push(match self.dialect == crate::Dialect::Postgres || self.is(&values[1], Kind::List) {
                true => self.quantified(text, name, quantifier, pattern)?,
                false => self.call(name, &values)?,
            });
        }
        Ok(self.typed(format!("({})", join(tests, if quantifier == "any" { " or " } else { " and " })), Type::Boolean))
    }
}
