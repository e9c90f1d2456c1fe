//! Turns each form of expression into a call of the table.

use sqlparser::ast::{
    AccessExpr, BinaryOperator, CaseWhen, CastKind, CeilFloorKind, Expr, Ident, InTarget, Interval, JsonPathElem,
    Query, Subscript, TrimWhereField, UnaryOperator, Value as Literal, ValueWithSpan,
};

use super::scope::Column;
use super::text::join;
use super::{Kind, Result, Translator, Type, Value};

impl Translator<'_> {
    pub fn expression(&mut self, expr: &Expr) -> Result<Value> {
        if let Some(own) = self.rules.expression(self, expr).or_else(|| self.row_comparison(expr)) {
            return own;
        }
        self.common_expression(expr)
    }

    /// Translates an expression without asking the warehouse's rules about it first.
    pub fn common_expression(&mut self, expr: &Expr) -> Result<Value> {
        match expr {
            Expr::Identifier(name) => self.column(std::slice::from_ref(name)),
            Expr::CompoundIdentifier(parts) => self.column(parts),
            Expr::Value(written) => self.literal(written),
            Expr::Nested(inner) => self.expression(inner),
            Expr::Function(function) => self.function(function),
            Expr::BinaryOp { .. } => self.chain(expr),
            Expr::Cast { kind, expr, data_type, format: None } => {
                let value = self.expression(expr)?;
                match kind {
                    CastKind::Cast | CastKind::DoubleColon => self.cast_as(&value, data_type),
                    CastKind::TryCast | CastKind::SafeCast => self.computing_once(&[value], |translator, value| {
                        translator.attempt(|translator| translator.cast_as(&value[0], data_type))
                    }),
                }
            }
            Expr::Case { case_token, operand, conditions, else_result, .. } => {
                self.move_to(case_token.0.span);
                self.case(operand.as_deref(), conditions, else_result.as_deref())
            }
            _ => self.test(expr).or_else(|| self.special_call(expr)).unwrap_or_else(|| self.rarer_expression(expr)),
        }
    }

    pub fn expressions<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Result<Vec<Value>> {
        exprs.into_iter().map(|expr| self.expression(expr)).collect()
    }

    pub fn call_on(&mut self, name: &str, exprs: &[&Expr]) -> Result<Value> {
        let values = self.expressions(exprs.iter().copied())?;
        self.call(name, &values)
    }

    pub fn condition(&mut self, expr: &Expr) -> Result<Value> {
        let value = self.expression(expr)?;
        self.convert(&value, Kind::Bool)?.ok_or_else(|| {
            let own = self.rules.type_name(&self.type_of(&value));
            self.invalid(format!("A condition must be true or false, but this one is of type {own}."))
        })
    }

    /// A long chain such as `a || b || c` leans left, and is followed without recursion.
    fn chain(&mut self, expr: &Expr) -> Result<Value> {
        let mut steps = Vec::new();
        let mut first = expr;
        let mut own = None;
        while let (Expr::BinaryOp { left, op, right }, None) = (first, &own) {
            steps.push((op, right));
            first = left;
            own = self.rules.expression(self, first).or_else(|| self.row_comparison(first));
        }
        let mut value = own.unwrap_or_else(|| self.common_expression(first))?;
        for (operator, right) in steps.into_iter().rev() {
            let right = self.expression(right)?;
            value = self.call(&operator_name(operator), &[value, right])?;
        }
        Ok(value)
    }

    fn case(&mut self, operand: Option<&Expr>, branches: &[CaseWhen], otherwise: Option<&Expr>) -> Result<Value> {
        let offset = self.offset;
        let tests = branches.iter().map(|branch| &branch.condition);
        let mut sql = String::from("(case");
        let tests = match operand {
            None => tests.map(|test| self.condition(test)).collect::<Result<_>>()?,
            Some(operand) => {
                let mut values = self.expressions([operand].into_iter().chain(tests))?;
                self.unify(&mut values)?;
                sql += &format!(" {}", values.remove(0));
                values
            }
        };
        let mut results = self.expressions(branches.iter().map(|branch| &branch.result).chain(otherwise))?;
        self.offset = offset;
        let own = self.unify(&mut results)?;
        sql.extend(tests.iter().zip(&results).map(|(test, result)| format!(" when {test} then {result}")));
        sql.extend(results.get(tests.len()).map(|result| format!(" else {result}")));
        Ok(self.typed(sql + " end)", own))
    }

    /// The expressions that give true or false, and that NOT can stand in.
    fn test(&mut self, expr: &Expr) -> Option<Result<Value>> {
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

    /// The functions that SQL writes with words between their arguments.
    fn special_call(&mut self, expr: &Expr) -> Option<Result<Value>> {
        let word =
            |word: &dyn ToString| Expr::value(Literal::SingleQuotedString(word.to_string().trim_matches('\'').into()));
        Some(match expr {
            Expr::Extract { field, expr, .. } => self.call_on("extract", &[&word(field), expr]),
            Expr::Position { expr, r#in } => self.call_on("position", &[expr, r#in]),
            Expr::AtTimeZone { timestamp, time_zone } => self.call_on("at time zone", &[timestamp, time_zone]),
            Expr::Collate { expr, collation } => self.call_on("collate", &[expr, &word(collation)]),
            Expr::Substring { expr, substring_from, substring_for, shorthand, .. } => {
                let one = Expr::value(Literal::Number("1".into(), false));
                let start = substring_from.as_deref().unwrap_or(&one);
                let exprs: Vec<&Expr> = [expr, start].into_iter().chain(substring_for.as_deref()).collect();
                self.call_on(if *shorthand { "substr" } else { "substring" }, &exprs)
            }
            Expr::Overlay { expr, overlay_what, overlay_from, overlay_for } => {
                let exprs = [expr, overlay_what, overlay_from].into_iter().chain(overlay_for);
                self.call_on("overlay", &exprs.map(|expr| &**expr).collect::<Vec<_>>())
            }
            Expr::Trim { trim_where, trim_what, expr, trim_characters } => {
                let name = match trim_where {
                    Some(TrimWhereField::Leading) => "ltrim",
                    Some(TrimWhereField::Trailing) => "rtrim",
                    _ => "trim",
                };
                let exprs = [&**expr].into_iter().chain(trim_what.as_deref()).chain(trim_characters.iter().flatten());
                self.call_on(name, &exprs.collect::<Vec<_>>())
            }
            Expr::Ceil { expr: inner, field } | Expr::Floor { expr: inner, field } => {
                let name = if matches!(expr, Expr::Ceil { .. }) { "ceil" } else { "floor" };
                match field {
                    CeilFloorKind::Scale(scale) => self.call_on(name, &[inner, &Expr::Value(scale.clone())]),
                    CeilFloorKind::DateTimeField(sqlparser::ast::DateTimeField::NoDateTime) => {
                        self.call_on(name, &[inner])
                    }
                    CeilFloorKind::DateTimeField(part) => self.call_on(name, &[inner, &word(part)]),
                }
            }
            Expr::Interval(Interval { value, leading_field, last_field, .. }) => {
                let units: Vec<Expr> = leading_field.iter().chain(last_field).map(|unit| word(unit)).collect();
                self.call_on("interval", &[&**value].into_iter().chain(&units).collect::<Vec<_>>())
            }
            Expr::Array(array) => self.call_on("array literal", &array.elem.iter().collect::<Vec<_>>()),
            Expr::Tuple(items) => self.call_on("row literal", &items.iter().collect::<Vec<_>>()),
            Expr::Dictionary(fields) => {
                let keys: Vec<Expr> = fields.iter().map(|field| word(&field.key.value)).collect();
                let pairs = keys.iter().zip(fields).flat_map(|(key, field)| [key, &field.value]);
                self.call_on("object literal", &pairs.collect::<Vec<_>>())
            }
            _ => return None,
        })
    }

    fn rarer_expression(&mut self, expr: &Expr) -> Result<Value> {
        match expr {
            Expr::UnaryOp { op: UnaryOperator::Minus, expr }
                if let Expr::Value(ValueWithSpan { value: Literal::Number(digits, is_long), span }) = &**expr =>
            {
                self.literal(&Literal::Number(format!("-{digits}"), *is_long).with_span(*span))
            }
            Expr::UnaryOp { op: UnaryOperator::BangNot, expr } => self.call_on("not", &[expr]),
            Expr::UnaryOp { op, expr } => self.call_on(&op.to_string().to_lowercase(), &[expr]),
            Expr::TypedString(typed) => {
                let text = self.literal(&typed.value)?;
                let name = format!("{} literal", typed.data_type).to_lowercase();
                self.call_exactly(&name, std::slice::from_ref(&text))?
                    .map_or_else(|| self.cast_as(&text, &typed.data_type), Ok)
            }
            Expr::Subquery(query) => self.scalar_subquery(query),
            Expr::Lambda(written) => Ok(self.lambda(written)),
            Expr::CompoundFieldAccess { root, access_chain } => self.access(root, access_chain),
            Expr::JsonAccess { value, path } => {
                let mut value = self.expression(value)?;
                for step in &path.path {
                    let (name, key) = match step {
                        JsonPathElem::Dot { key, .. } => (":", self.string(key)),
                        JsonPathElem::Bracket { key } | JsonPathElem::ColonBracket { key } => {
                            ("[]", self.expression(key)?)
                        }
                    };
                    value = self.call(name, &[value, key])?;
                }
                Ok(value)
            }
            Expr::Struct { values, fields } => {
                let mut columns = Vec::new();
                for (index, item) in values.iter().enumerate() {
                    let (item, name) = match item {
                        Expr::Named { expr, name } => (&**expr, Some(name)),
                        _ => (item, last_name(item)),
                    };
                    let mut value = self.expression(item)?;
                    let declared = fields.get(index);
                    if let Some(declared) = declared {
                        value = self.cast_as(&value, &declared.field_type)?;
                    }
                    let name = declared.map_or(name, |declared| declared.field_name.as_ref());
                    columns.push(Column::new(name.map_or(String::new(), |name| name.value.clone()), value));
                }
                Ok(self.struct_of(&columns))
            }
            other => Err(self.unsupported_syntax(other)),
        }
    }

    fn access(&mut self, root: &Expr, chain: &[AccessExpr]) -> Result<Value> {
        // sqlparser starts the chain of `t.items[0]` at `t`.
        let dotted = chain.iter().map_while(|step| match step {
            AccessExpr::Dot(Expr::Identifier(name)) => Some(name.clone()),
            _ => None,
        });
        let parts: Vec<Ident> = match root {
            Expr::Identifier(first) => [first.clone()].into_iter().chain(dotted).collect(),
            _ => Vec::new(),
        };
        let mut value = if parts.is_empty() { self.expression(root)? } else { self.column(&parts)? };
        for step in &chain[parts.len().saturating_sub(1)..] {
            value = match step {
                AccessExpr::Dot(Expr::Identifier(name)) => self.field(&value, name)?,
                // BigQuery's `[offset(1)]` is the call `[offset] (list, 1)`.
                AccessExpr::Subscript(Subscript::Index { index: Expr::Function(call) })
                    if let name = format!("[{}]", call.name).to_lowercase()
                        && self.table.has(&name) =>
                {
                    let inner = self.arguments(&name, call)?.into_iter().map(|argument| argument.value);
                    self.call(&name, &[value].into_iter().chain(inner).collect::<Vec<_>>())?
                }
                AccessExpr::Subscript(Subscript::Index { index }) => {
                    let index = self.expression(index)?;
                    self.call("[]", &[value, index])?
                }
                AccessExpr::Subscript(Subscript::Slice { lower_bound, upper_bound, stride: None }) => {
                    let missing = Expr::value(Literal::Null);
                    let bounds =
                        self.expressions([lower_bound, upper_bound].map(|bound| bound.as_ref().unwrap_or(&missing)))?;
                    self.call("[:]", &[vec![value], bounds].concat())?
                }
                other => return Err(self.unsupported_syntax(other)),
            };
        }
        Ok(value)
    }

    /// SQL that holds a query, whose type the binder is never asked for.
    pub fn subquery(&mut self, sql: String, own: Type) -> Value {
        let value = self.typed(sql, own);
        let facts = self.facts_mut(&value);
        facts.has_subquery = true;
        facts.reads_names = true;
        facts.has_aggregate = false;
        value
    }

    pub fn scalar_subquery(&mut self, query: &Query) -> Result<Value> {
        let rows = self.query_of_values(query)?;
        let [column] = &rows.columns[..] else {
            return Err(
                self.invalid(format!("This subquery must give one column, but it gives {}.", rows.columns.len()))
            );
        };
        let own = self.type_of(&column.value);
        Ok(self.subquery(format!("({})", rows.sql), own))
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

fn operator_name(operator: &BinaryOperator) -> String {
    operator.to_string().to_lowercase()
}

/// The last name of a column or a field, which also names what it gives.
pub fn last_name(expr: &Expr) -> Option<&Ident> {
    match expr {
        Expr::Identifier(name) => Some(name),
        Expr::CompoundIdentifier(parts) => parts.last(),
        Expr::Nested(inner) => last_name(inner),
        Expr::CompoundFieldAccess { access_chain, .. } if let Some(AccessExpr::Dot(last)) = access_chain.last() => {
            last_name(last)
        }
        _ => None,
    }
}
