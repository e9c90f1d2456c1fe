//! Arithmetic operators on any values.

use std::sync::Arc;

use super::number::Number;
use super::{
    Dict, SeqKind, View, as_sequence, checked_text, collect, error, int, percent, require, sequence, set, type_name,
    view,
};
use crate::{Result, Value, builtins, limits};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
}

pub(crate) fn binary(operator: Operator, left: &Value, right: &Value) -> Result<Value> {
    let special = match (operator, view(left), view(right)) {
        (_, View::Int(a), View::Int(b)) => small_integers(operator, a, b).map(Ok),
        // Adding plain text to escaped text escapes it.
        (Operator::Add, View::Str(_), View::Str(_)) if left.is_safe() || right.is_safe() => {
            let joined = format!("{}{}", builtins::escape(left), builtins::escape(right));
            Some(limits::text(joined.len()).map(|()| Value::from_safe_string(joined)))
        }
        (Operator::Add, View::Str(a), View::Str(b)) => Some(checked_text([a, b].concat())),
        (Operator::Modulo, View::Str(template), _) => Some(percent(template, right)),
        (Operator::Multiply, _, View::Int(_) | View::Bool(_)) => repeat(left, int(right)?),
        _ => None,
    };
    special.or_else(|| mixed(operator, left, right)).unwrap_or_else(|| {
        require(left).and(require(right))?;
        let (symbol, left, right) =
            (["+", "-", "*", "/", "//", "%", "**"][operator as usize], type_name(left), type_name(right));
        Err(error(match (symbol, left) {
            ("+", "str" | "list" | "tuple") => format!("can only concatenate {left} (not \"{right}\") to {left}"),
            _ => format!("unsupported operand type(s) for {symbol}: '{left}' and '{right}'"),
        }))
    })
}

fn small_integers(operator: Operator, a: i128, b: i128) -> Option<Value> {
    let result = match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::FloorDivide if b > 0 => Some(a.div_euclid(b)),
        Operator::Modulo if b > 0 => Some(a.rem_euclid(b)),
        _ => None,
    };
    Some(i64::try_from(result?).ok()?.into())
}

fn mixed(operator: Operator, left: &Value, right: &Value) -> Option<Result<Value>> {
    if let (Some(a), Some(b)) = (Number::of(left), Number::of(right)) {
        return a.operate(operator, &b);
    }
    for (this, other, reflected) in [(left, right, false), (right, left, true)] {
        if let View::Instance(class) = view(this)
            && let Some(result) = class.operate(operator, other, reflected)
        {
            return Some(result);
        }
    }
    match operator {
        Operator::Add => {
            let (kind, a) = as_sequence(left)?;
            let (other_kind, b) = as_sequence(right)?;
            let kind = extendable(kind).filter(|kind| kind.name() == other_kind.name())?;
            Some(limits::items(a.len() + b.len()).map(|()| sequence(kind, Arc::new([&a[..], &b[..]].concat()))))
        }
        Operator::Subtract => {
            let members = set::members(left)?;
            let others =
                if matches!(view(left), View::Seq(_)) { collect(right).ok()?.to_vec() } else { set::members(right)? };
            Some(set::sift(&members, &others, false).and_then(|rest| Dict::set_of(&rest)).map(Value::from))
        }
        Operator::Multiply => repeat(right, int(left).ok()?),
        _ => None,
    }
}

fn extendable(kind: SeqKind) -> Option<SeqKind> {
    if kind.is_tuple() { Some(SeqKind::Tuple) } else { (kind == SeqKind::List).then_some(kind) }
}

fn repeat(value: &Value, times: i64) -> Option<Result<Value>> {
    let times = usize::try_from(times.max(0)).unwrap_or(usize::MAX);
    if let View::Str(text) = view(value) {
        return Some(limits::text(text.len().saturating_mul(times)).map(|()| text.repeat(times).into()));
    }
    let (kind, items) = as_sequence(value)?;
    let kind = extendable(kind)?;
    let count = items.len().saturating_mul(times);
    Some(limits::items(count).map(|()| sequence(kind, Arc::new(items.iter().cycle().take(count).cloned().collect()))))
}

/// Unary minus or plus.
pub(crate) fn sign(value: &Value, negative: bool) -> Result<Value> {
    if Number::of(value).is_none() && type_name(value) != "timedelta" {
        return Err(error(format!(
            "bad operand type for unary {}: '{}'",
            if negative { '-' } else { '+' },
            type_name(value)
        )));
    }
    binary(Operator::Multiply, value, &if negative { -1 } else { 1 }.into())
}
