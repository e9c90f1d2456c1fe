//! dbt's native rendering, for YAML values. A single expression keeps its type, and filters such as `as_bool` convert
//! the result.

use std::sync::Arc;

use super::{Record, run};
use crate::engine::Context;
use crate::py::{self, View};
use crate::syntax::{self, Arg, Expr, ExprKind, Program, Stmt};
use crate::{Result, State, Value};

#[derive(Clone, Copy, PartialEq)]
enum Marker {
    Text,
    Bool,
    Number,
    Native,
}

impl Marker {
    fn of(filter: &str) -> Option<Marker> {
        Some(match filter {
            "as_text" => Marker::Text,
            "as_bool" => Marker::Bool,
            "as_number" => Marker::Number,
            "as_native" => Marker::Native,
            _ => return None,
        })
    }
}

#[derive(Default)]
pub struct Values {
    count: usize,
    /// The last value written, unless it was text already.
    last: Option<(Value, Option<Marker>)>,
    marked: Option<(Value, Marker)>,
}

impl Values {
    pub(super) fn note_text(&mut self, text: &str) {
        self.count += usize::from(!text.is_empty());
    }

    pub(super) fn note(&mut self, expr: &Expr, value: &Value) {
        self.count += 1;
        let marker =
            self.marked.as_ref().filter(|(text, _)| text.as_str() == value.as_str()).map(|(_, marker)| *marker);
        // Jinja turns a constant into text when it compiles, so `{{ 1 }}` gives '1'.
        self.last = (!is_constant(expr)).then(|| (value.clone(), marker));
    }

    /// A filter such as `as_bool` gives marked text, which is converted only if it is the whole output.
    pub(super) fn mark(&mut self, filter: &str, operand: &Value) -> Option<Value> {
        let marker = Marker::of(filter)?;
        Some(self.marked.insert((py::str(operand).into(), marker)).0.clone())
    }
}

pub fn run_native(state: &mut State, program: &Program) -> Result<Value> {
    let (text, record) = run(state, program, Record::Values(Values::default()))?;
    let Record::Values(Values { count: 1, last: Some((value, marker)), .. }) = record else { return Ok(text.into()) };
    let value = match marker {
        None if py::is_undefined(&value) => return Ok(Value::UNDEFINED),
        None | Some(Marker::Text) => return Ok(value),
        Some(_) => literal(state, &text).unwrap_or(value),
    };
    match (marker, py::view(&value)) {
        (Some(Marker::Native), _)
        | (Some(Marker::Bool), View::Bool(_))
        | (Some(Marker::Number), View::Int(_) | View::Float(_)) => Ok(value),
        (Some(Marker::Bool), _) => Err(py::error(format!("Could not convert value '{text}' into type 'bool'"))),
        _ => Err(py::error(format!("Could not convert value '{text}' into type 'number'"))),
    }
}

/// Python's `literal_eval`. Python's literals are the same as Jinja's, except for the spellings that `is_literal`
/// refuses.
fn literal(state: &mut State, text: &str) -> Option<Value> {
    let bare = text.trim();
    if bare.contains('.')
        && let Ok(number) = bare.parse::<f64>()
    {
        return Some(number.into());
    }
    let source = format!("{{{{ {text} }}}}");
    let program = syntax::compile(&Arc::from(""), &source, 0, None).ok()?;
    let [Stmt::Emit(expr)] = program.body.as_slice() else { return None };
    let mut activation = super::Activation::new(Context::of(state).ok()?, &program.unit, Vec::new(), false);
    is_literal(expr, &source).then(|| activation.eval(state, expr).ok())?
}

fn is_literal(expr: &Expr, source: &str) -> bool {
    match &expr.kind {
        ExprKind::Const(value) => {
            let written = source.get(expr.span.range()).unwrap_or_default();
            let padded = value.is_integer()
                && value.is_true()
                && written.starts_with('0')
                && written.bytes().all(|b| b.is_ascii_digit());
            !padded && !matches!(written, "true" | "false" | "none")
        }
        ExprKind::Sign { operand, .. } => matches!(&operand.kind, ExprKind::Const(value) if value.is_number()),
        ExprKind::List(items) | ExprKind::Tuple(items) => items.iter().all(|item| is_literal(item, source)),
        ExprKind::Dict(pairs) => pairs.iter().flatten().all(|item| is_literal(item, source)),
        _ => false,
    }
}

fn is_constant(expr: &Expr) -> bool {
    let all = |exprs: &[Expr]| exprs.iter().all(is_constant);
    let args = |args: &[Arg]| {
        args.iter().all(|(Arg::Positional(arg) | Arg::Named(_, arg) | Arg::Spread(arg) | Arg::SpreadNamed(arg))| {
            is_constant(arg)
        })
    };
    match &expr.kind {
        ExprKind::Const(_) => true,
        ExprKind::Attribute(operand, _) | ExprKind::Not(operand) | ExprKind::Sign { operand, .. } => {
            is_constant(operand)
        }
        ExprKind::Item(parts) | ExprKind::Binary(_, parts) | ExprKind::And(parts) | ExprKind::Or(parts) => {
            all(&**parts)
        }
        ExprKind::Slice(parts) => all(&**parts),
        ExprKind::Concat(parts) | ExprKind::List(parts) | ExprKind::Tuple(parts) => all(parts),
        ExprKind::Dict(pairs) => all(pairs.as_flattened()),
        ExprKind::Compare(first, rest) => is_constant(first) && rest.iter().all(|(_, operand)| is_constant(operand)),
        ExprKind::If(parts, otherwise) => all(&**parts) && otherwise.as_deref().is_some_and(is_constant),
        ExprKind::Test(test) => is_constant(&test.operand) && args(&test.args),
        ExprKind::Filter(filter) => {
            let needs_context =
                matches!(&*filter.name, "map" | "select" | "reject" | "selectattr" | "rejectattr" | "random");
            !needs_context && Marker::of(&filter.name).is_none() && is_constant(&filter.operand) && args(&filter.args)
        }
        _ => false,
    }
}
