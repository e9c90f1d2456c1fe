//! Runs statements. An `Activation` is one run of a template, macro or call block.

mod call;
mod expr;
mod loops;
mod native;

use std::sync::Arc;

pub use call::{Arguments, bind, invoke};
pub use native::run_native;

use crate::engine::Context;
use crate::py::{self, DictKind, View};
use crate::source_map::Piece;
use crate::syntax::{Expr, Name, Program, Span, Stmt, Target, Unit};
use crate::{Error, Frame, Location, Mode, Result, State, Value, builtins, failure, limits, origins};

/// What to note about each piece of a template's output.
pub enum Record {
    Nothing,
    Pieces(Vec<Piece>),
    Values(native::Values),
}

impl Record {
    pub fn for_origins() -> Record {
        if origins::are_recorded() { Record::Pieces(Vec::new()) } else { Record::Nothing }
    }

    /// Gives `text` back, having noted how it was made.
    pub fn finish(self, text: Value, unit: &Arc<Unit>) -> Value {
        if let Record::Pieces(pieces) = self {
            origins::note(&text, unit, pieces);
        }
        text
    }
}

pub fn run(state: &mut State, program: &Program, record: Record) -> Result<(String, Record)> {
    let context = Context::of(state)?;
    let lenient = context.mode == Mode::Parse;
    let mut activation = Activation { record, ..Activation::new(context, &program.unit, Vec::new(), lenient) };
    limits::call(|| activation.run(state, &program.body))?;
    if let Record::Pieces(pieces) = &activation.record
        && origins::are_recorded()
    {
        origins::note(&activation.output.as_str().into(), &program.unit, pieces.clone());
    }
    Ok((activation.output, activation.record))
}

/// The variables, innermost last. Leaving a scope truncates the list.
type Variables = Vec<(Name, Value)>;

struct Activation<'a> {
    context: Context,
    unit: &'a Arc<Unit>,
    variables: Variables,
    scope_start: usize,
    /// Whether the undefined values made here are the forgiving ones of [`Mode::Parse`].
    lenient: bool,
    escaping: bool,
    output: String,
    record: Record,
    /// An error gets one frame from each activation: its innermost expression.
    traced: bool,
    /// A `break` or `continue` on its way out of a set or filter block.
    leaving: Option<Flow>,
}

#[derive(PartialEq)]
enum Flow {
    Next,
    Break,
    Continue,
}

impl<'a> Activation<'a> {
    fn new(context: Context, unit: &'a Arc<Unit>, variables: Variables, lenient: bool) -> Activation<'a> {
        let scope_start = variables.len();
        let output = String::new();
        let record = Record::Nothing;
        Activation {
            context,
            unit,
            variables,
            scope_start,
            lenient,
            escaping: false,
            output,
            record,
            traced: false,
            leaving: None,
        }
    }

    fn run(&mut self, state: &mut State, body: &[Stmt]) -> Result<Flow> {
        for statement in body {
            let flow = match statement {
                Stmt::Text(text, span) => self.text(text, *span).map(|()| Flow::Next),
                Stmt::Emit(expr) => self.emit(state, expr).map(|()| Flow::Next),
                Stmt::Do(expr) => self.eval(state, expr).map(|_| Flow::Next),
                Stmt::Set(target, expr) => self.set(state, target, expr).map(|()| Flow::Next),
                Stmt::If(branches, otherwise) => self.branch(state, branches, otherwise),
                Stmt::For(node) => self.for_loop(state, node),
                Stmt::With(assignments, body) => self.with(state, assignments, body),
                Stmt::AutoEscape(enabled, body) => self.auto_escape(state, enabled, body),
                Stmt::Macro(name, function) => {
                    self.bind(*name, self.closure(function, Some(*name)));
                    Ok(Flow::Next)
                }
                Stmt::Break => Ok(Flow::Break),
                Stmt::Continue => Ok(Flow::Continue),
            }?;
            let flow = self.leaving.take().unwrap_or(flow);
            if flow != Flow::Next {
                return Ok(flow);
            }
        }
        Ok(Flow::Next)
    }

    fn text(&mut self, text: &str, span: Span) -> Result<()> {
        match &mut self.record {
            Record::Nothing => {}
            Record::Pieces(pieces) => {
                pieces.push(Piece { output_start: self.output.len(), source: span, verbatim: true })
            }
            Record::Values(values) => values.note_text(text),
        }
        self.output.push_str(text);
        self.wrote(text.len(), span)
    }

    fn emit(&mut self, state: &mut State, expr: &Expr) -> Result<()> {
        let mut value = self.eval(state, expr)?;
        if self.leaving.is_some() {
            return Ok(());
        }
        if self.escaping {
            value = builtins::escape(&value);
        }
        let output_start = self.output.len();
        match &mut self.record {
            Record::Nothing => {}
            Record::Pieces(pieces) => pieces.push(Piece { output_start, source: expr.span, verbatim: false }),
            Record::Values(values) => values.note(expr, &value),
        }
        py::write_str(&mut self.output, &value);
        self.wrote(self.output.len() - output_start, expr.span)
    }

    fn wrote(&mut self, length: usize, span: Span) -> Result<()> {
        let within = if self.output.len() > limits::MAX_TEXT {
            Err(limits::exceeds(limits::TOO_LONG))
        } else {
            limits::spend(1 + length / 256)
        };
        within.map_err(|error| self.trace(error, span))
    }

    fn branch(&mut self, state: &mut State, branches: &[(Expr, Vec<Stmt>)], otherwise: &[Stmt]) -> Result<Flow> {
        for (condition, body) in branches {
            if self.eval(state, condition)?.is_true() {
                return self.run(state, body);
            }
        }
        self.run(state, otherwise)
    }

    fn with(&mut self, state: &mut State, assignments: &[(Target, Expr)], body: &[Stmt]) -> Result<Flow> {
        let values = assignments.iter().map(|(_, expr)| self.eval(state, expr)).collect::<Result<Vec<_>>>()?;
        self.scoped(|this| {
            for ((target, _), value) in assignments.iter().zip(values) {
                this.assign(state, target, value)?;
            }
            this.run(state, body)
        })
    }

    fn auto_escape(&mut self, state: &mut State, enabled: &Expr, body: &[Stmt]) -> Result<Flow> {
        let enabled = self.eval(state, enabled)?.is_true();
        let outer = std::mem::replace(&mut self.escaping, enabled);
        let flow = self.scoped(|this| this.run(state, body));
        self.escaping = outer;
        flow
    }

    fn capture(&mut self, state: &mut State, body: &[Stmt]) -> Result<Value> {
        let outer = (std::mem::take(&mut self.output), std::mem::replace(&mut self.record, Record::for_origins()));
        self.leaving = Some(self.scoped(|this| this.run(state, body))?).filter(|flow| *flow != Flow::Next);
        let text = std::mem::replace(&mut self.output, outer.0);
        let text = if self.escaping { Value::from_safe_string(text) } else { text.into() };
        Ok(std::mem::replace(&mut self.record, outer.1).finish(text, self.unit))
    }

    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope_start, self.variables.len());
        let result = work(self);
        self.variables.truncate(self.scope_start);
        self.scope_start = outer;
        result
    }

    fn set(&mut self, state: &mut State, target: &Target, expr: &Expr) -> Result<()> {
        let value = self.eval(state, expr)?;
        self.assign(state, target, value)
    }

    fn assign(&mut self, state: &mut State, target: &Target, value: Value) -> Result<()> {
        match target {
            Target::Name(name) => self.bind(*name, value),
            Target::Attribute(owner, name) => match py::view(&self.eval(state, owner)?) {
                View::Dict(namespace) if namespace.kind == DictKind::Namespace => {
                    namespace.insert(name.clone(), value)?
                }
                _ => return Err(self.trace(py::error("cannot assign attribute on non-namespace object"), owner.span)),
            },
            Target::Unpack(targets, span) => {
                let items = py::unpack(&value, targets.len()).map_err(|error| self.trace(error, *span))?;
                for (target, item) in targets.iter().zip(items.iter()) {
                    self.assign(state, target, item.clone())?;
                }
            }
        }
        Ok(())
    }

    fn bind(&mut self, name: Name, value: Value) {
        match self.variables[self.scope_start..].iter_mut().find(|(bound, _)| *bound == name) {
            Some((_, slot)) => *slot = value,
            None => self.variables.push((name, value)),
        }
    }

    #[cold]
    fn trace(&mut self, error: Error, span: Span) -> Error {
        let returning = self.unit.macro_name.is_some() && failure::returned(&error).is_some();
        if self.traced || self.unit.file.is_empty() || returning {
            return error;
        }
        self.traced = true;
        let location = Location { file: self.unit.file.clone(), range: span.range() };
        failure::traced(error, Frame { location, macro_name: self.unit.macro_name.clone() })
    }
}
