//! Evaluates expressions.

use super::loops::Loop;
use super::{Activation, Record};
use crate::builtins::{self, Filter, Test};
use crate::py::{self, Args, Comparison, Dict, DictKind, Missing, Operator};
use crate::syntax::{Applied, Expr, ExprKind, Name};
use crate::{Mode, Result, State, Value, limits, origins};

impl Activation<'_> {
    pub(super) fn eval(&mut self, state: &mut State, expr: &Expr) -> Result<Value> {
        if let ExprKind::Const(value) = &expr.kind {
            origins::note_constant(value, self.unit, expr.span);
        }
        limits::spend(1).and_then(|()| self.value_of(state, &expr.kind)).map_err(|error| self.trace(error, expr.span))
    }

    fn value_of(&mut self, state: &mut State, kind: &ExprKind) -> Result<Value> {
        match kind {
            ExprKind::Const(value) => Ok(value.clone()),
            ExprKind::Var(name) => py::supported(self.variable(*name)),
            ExprKind::Attribute(owner, name) => {
                self.eval(state, owner).and_then(|value| self.attribute(state, &value, name, owner))
            }
            ExprKind::Item(parts) => self.item(state, parts),
            ExprKind::Slice(parts) => self.slice(state, parts),
            ExprKind::Not(operand) => self.eval(state, operand).map(|value| (!value.is_true()).into()),
            ExprKind::Sign { negative, operand } => {
                self.defined(state, operand).and_then(|value| py::sign(&value, *negative))
            }
            ExprKind::Binary(operator, parts) => self.binary(state, *operator, parts),
            ExprKind::And(parts) => self.first_that_is(false, state, parts),
            ExprKind::Or(parts) => self.first_that_is(true, state, parts),
            ExprKind::Concat(parts) => self.concat(state, parts),
            ExprKind::Compare(first, rest) => self.compare(state, first, rest),
            ExprKind::If(parts, otherwise) => self.conditional(state, parts, otherwise.as_deref()),
            ExprKind::Filter(filter) => self.filter(state, filter),
            ExprKind::Test(test) => self.test(state, test),
            ExprKind::Call(callee, args) => self.call(state, callee, args).and_then(py::supported),
            ExprKind::List(items) => self.each(state, items).map(py::list),
            ExprKind::Tuple(items) => self.each(state, items).map(py::tuple),
            ExprKind::Dict(pairs) => self.dict(state, pairs),
            ExprKind::Capture(body) => self.capture(state, body),
            ExprKind::Caller(function) => Ok(self.closure(function, None)),
            ExprKind::Fail(message) => Err(py::error(message)),
        }
    }

    fn variable(&self, name: Name) -> Value {
        if let Some((_, value)) = self.variables.iter().rev().find(|(bound, _)| *bound == name) {
            return value.clone();
        }
        let name = self.unit.name(name);
        let global = self.context.globals.as_object().and_then(|globals| globals.get_value_by_str(name));
        global.or_else(|| builtins::global(name)).unwrap_or_else(|| self.undefined(Missing::Variable(name.into())))
    }

    pub(super) fn undefined(&self, missing: Missing) -> Value {
        if self.lenient { Value::UNDEFINED } else { missing.into() }
    }

    /// Whether `value` is a forgiving undefined, on which every operation gives undefined. Any other undefined is an
    /// error.
    pub(super) fn absorbs(&self, value: &Value, source: &Expr) -> Result<bool> {
        if value.is_undefined() && self.context.mode == Mode::Parse {
            return Ok(true);
        }
        self.require(value, source).map(|()| false)
    }

    pub(super) fn require(&self, value: &Value, source: &Expr) -> Result<()> {
        // A plain undefined does not know its own name.
        match &source.kind {
            ExprKind::Var(name) if value.is_undefined() => Err(Missing::Variable(self.unit.name(*name).into()).error()),
            ExprKind::Attribute(_, name) if value.is_undefined() => Err(Missing::Variable(name.clone()).error()),
            ExprKind::Call(callee, _) if value.is_undefined() => self.require(value, callee),
            _ => py::require(value),
        }
    }

    fn defined(&mut self, state: &mut State, expr: &Expr) -> Result<Value> {
        let value = self.eval(state, expr)?;
        self.require(&value, expr).map(|()| value)
    }

    pub(super) fn attribute(&self, state: &mut State, owner: &Value, name: &Value, source: &Expr) -> Result<Value> {
        if self.absorbs(owner, source)? {
            return Ok(Value::UNDEFINED);
        }
        let text = name.as_str().unwrap_or_default();
        let found = match py::instance::<Loop>(owner) {
            Some(progress) => progress.attribute(state, text)?.or_else(|| py::attribute(owner, text)),
            None => py::attribute(owner, text),
        };
        found.map_or_else(|| Ok(self.undefined(Missing::member(owner, name))), py::supported)
    }

    fn item(&mut self, state: &mut State, [source, key]: &[Expr; 2]) -> Result<Value> {
        let owner = self.eval(state, source)?;
        let key = self.eval(state, key)?;
        if self.absorbs(&owner, source)? {
            return Ok(Value::UNDEFINED);
        }
        py::item(&owner, &key).map_or_else(|| Ok(self.undefined(Missing::member(&owner, &key))), py::supported)
    }

    fn slice(&mut self, state: &mut State, parts: &[Expr; 4]) -> Result<Value> {
        let values = self.each(state, parts)?;
        if self.absorbs(&values[0], &parts[0])? {
            return Ok(Value::UNDEFINED);
        }
        py::slice(&values[0], &values[1], &values[2], &values[3])
    }

    fn binary(&mut self, state: &mut State, operator: Operator, [left, right]: &[Expr; 2]) -> Result<Value> {
        let left = self.defined(state, left)?;
        let formats = operator == Operator::Modulo && left.as_str().is_some();
        let right = if formats { self.eval(state, right) } else { self.defined(state, right) }?;
        py::binary(operator, &left, &right)
    }

    fn first_that_is(&mut self, truth: bool, state: &mut State, [left, right]: &[Expr; 2]) -> Result<Value> {
        let value = self.eval(state, left)?;
        if value.is_true() == truth { Ok(value) } else { self.eval(state, right) }
    }

    fn concat(&mut self, state: &mut State, parts: &[Expr]) -> Result<Value> {
        let mut text = String::with_capacity(64);
        for part in parts {
            py::write_str(&mut text, &self.eval(state, part)?);
            if text.len() > limits::MAX_TEXT {
                break;
            }
        }
        py::checked_text(text)
    }

    fn compare(&mut self, state: &mut State, first: &Expr, rest: &[(Comparison, Expr)]) -> Result<Value> {
        let mut left = self.eval(state, first)?;
        for (comparison, right) in rest {
            let right = self.eval(state, right)?;
            if !comparison.holds(&left, &right)? {
                return Ok(false.into());
            }
            left = right;
        }
        Ok(true.into())
    }

    fn conditional(
        &mut self,
        state: &mut State,
        [condition, value]: &[Expr; 2],
        otherwise: Option<&Expr>,
    ) -> Result<Value> {
        match (self.eval(state, condition)?.is_true(), otherwise) {
            (true, _) => self.eval(state, value),
            (false, Some(otherwise)) => self.eval(state, otherwise),
            (false, None) => {
                Ok(py::undefined("the inline if-expression evaluated to false and no else section was defined"))
            }
        }
    }

    fn filter(&mut self, state: &mut State, filter: &Applied<Filter>) -> Result<Value> {
        let operand = self.eval(state, &filter.operand)?;
        let args = self.arguments(state, &filter.args)?.flatten();
        if let Record::Values(values) = &mut self.record
            && let Some(marked) = values.mark(&filter.name, &operand)
        {
            return Ok(marked);
        }
        limits::text(operand.as_bytes().map_or(0, <[u8]>::len))?;
        let result = (filter.function)(state, &operand, Args::new(&filter.name, &args))?;
        Ok(if self.lenient && py::is_undefined(&result) && !py::is_undefined(&operand) {
            Value::UNDEFINED
        } else {
            result
        })
    }

    fn test(&mut self, state: &mut State, test: &Applied<Test>) -> Result<Value> {
        let operand = self.eval(state, &test.operand)?;
        let args = self.arguments(state, &test.args)?.flatten();
        (test.function)(&operand, Args::new(&test.name, &args)).map(Value::from)
    }

    fn dict(&mut self, state: &mut State, pairs: &[[Expr; 2]]) -> Result<Value> {
        let dict = Dict::new(DictKind::Dict);
        for [key, value] in pairs {
            dict.insert(self.eval(state, key)?, self.eval(state, value)?)?;
        }
        Ok(dict.into())
    }

    fn each(&mut self, state: &mut State, exprs: &[Expr]) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(exprs.len());
        for expr in exprs {
            values.push(self.eval(state, expr)?);
        }
        Ok(values)
    }
}
