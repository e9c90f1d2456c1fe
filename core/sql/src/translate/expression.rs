//! Turns each form of expression into a call of the table.

use sqlparser::ast::{
    AccessExpr, BinaryOperator, CaseWhen, CastKind, CeilFloorKind, Expr, Ident, Interval, JsonPathElem, Query,
    Subscript, TrimWhereField, UnaryOperator, Value as Literal, ValueWithSpan,
};

use super::scope::Column;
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
            Expr::OuterJoin(column) if self.scope().takes_join_marks => self.expression(column),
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
}

pub(super) fn operator_name(operator: &BinaryOperator) -> String {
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
