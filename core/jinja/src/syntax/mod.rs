//! Source text to an owned tree: `rewrite` makes the text acceptable to minijinja's parser, `lower` converts its tree.

pub mod literal;
mod lower;
mod rewrite;
pub mod unclosed;

use std::ops::Range;
use std::sync::Arc;

use minijinja::machinery;

use crate::builtins::{Filter, Test};
use crate::py::{Comparison, Operator};
use crate::{Failure, Value, limits};

pub fn compile(file: &Arc<str>, text: &str, offset: usize, macro_name: Option<&str>) -> Result<Program, Failure> {
    let lowered = || {
        if text.len() > limits::MAX_TEXT {
            return Err(Problem::new(limits::TOO_LONG, 0..0));
        }
        let source = rewrite::rewrite(text)?;
        let tree = machinery::parse(source.text(), "", Default::default()).map_err(|error| source.problem(&error))?;
        lower::lower(&tree, &source, Unit::new(file, macro_name), offset)
    };
    lowered().map_err(|problem| {
        let Problem { message, range } = unclosed::find(text, problem.range.start).unwrap_or(problem);
        let range = offset + text.floor_char_boundary(range.start)
            ..offset + text.ceil_char_boundary(range.end.max(range.start));
        let mut failure = Failure::syntax(message, file, range);
        failure.trace[0].macro_name = macro_name.map(str::to_owned);
        failure
    })
}

/// A syntax error, placed in the text that was given.
pub struct Problem {
    pub message: String,
    pub range: Range<usize>,
}

impl Problem {
    fn new(message: impl Into<String>, range: Range<usize>) -> Problem {
        Problem { message: message.into(), range }
    }
}

pub struct Program {
    pub unit: Arc<Unit>,
    pub body: Vec<Stmt>,
}

impl Program {
    pub fn plain(file: &Arc<str>, text: &str, offset: usize) -> Program {
        let body = vec![Stmt::Text(text.into(), Span::new(offset..offset + text.len()))];
        Program { unit: Arc::new(Unit::new(file, None)), body }
    }
}

/// What the nodes of one template or macro share.
pub struct Unit {
    /// Empty for text that is in no file.
    pub file: Arc<str>,
    pub macro_name: Option<String>,
    names: Vec<Value>,
    /// An unknown filter or test outside any condition, which Jinja refuses before running anything.
    pub unknown_name: Option<Failure>,
}

impl Unit {
    fn new(file: &Arc<str>, macro_name: Option<&str>) -> Unit {
        Unit { file: file.clone(), macro_name: macro_name.map(str::to_owned), names: Vec::new(), unknown_name: None }
    }

    pub fn name(&self, name: Name) -> &str {
        self.names[name.0 as usize].as_str().unwrap_or_default()
    }
}

/// A variable's name, numbered within its unit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Name(u32);

/// Bytes in the file.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    fn new(range: Range<usize>) -> Span {
        Span { start: range.start as u32, end: range.end as u32 }
    }

    pub fn after_quote(self) -> Span {
        Span { start: self.end.min(self.start + 1), ..self }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

pub enum Stmt {
    Text(Box<str>, Span),
    Emit(Expr),
    Do(Expr),
    Set(Target, Expr),
    If(Vec<(Expr, Vec<Stmt>)>, Vec<Stmt>),
    For(Arc<For>),
    With(Vec<(Target, Expr)>, Vec<Stmt>),
    AutoEscape(Expr, Vec<Stmt>),
    Macro(Name, Arc<Function>),
    Break,
    Continue,
}

pub struct For {
    pub target: Target,
    pub items: Expr,
    pub condition: Option<Expr>,
    pub recursive: bool,
    pub loop_name: Name,
    pub body: Vec<Stmt>,
    pub otherwise: Vec<Stmt>,
}

pub enum Target {
    Name(Name),
    Attribute(Expr, Value),
    Unpack(Vec<Target>, Span),
}

/// A macro, or the body of a call block.
pub struct Function {
    pub name: Box<str>,
    pub parameters: Vec<Parameter>,
    /// Each is accepted only if the body names it.
    pub caller: Option<Name>,
    pub kwargs: Option<Name>,
    pub varargs: Option<Name>,
    pub body: Vec<Stmt>,
}

pub struct Parameter {
    pub name: Name,
    pub default: Option<Expr>,
}

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

pub enum ExprKind {
    Const(Value),
    Var(Name),
    Attribute(Box<Expr>, Value),
    Item(Box<[Expr; 2]>),
    /// The value, start, stop and step.
    Slice(Box<[Expr; 4]>),
    Not(Box<Expr>),
    Sign {
        negative: bool,
        operand: Box<Expr>,
    },
    Binary(Operator, Box<[Expr; 2]>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    Concat(Vec<Expr>),
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    /// The condition and its value, then the `else`.
    If(Box<[Expr; 2]>, Option<Box<Expr>>),
    Filter(Box<Applied<Filter>>),
    Test(Box<Applied<Test>>),
    Call(Box<Expr>, Vec<Arg>),
    List(Vec<Expr>),
    Tuple(Vec<Expr>),
    Dict(Vec<[Expr; 2]>),
    /// The text of a set or filter block.
    Capture(Vec<Stmt>),
    /// The `caller` that a call block passes.
    Caller(Arc<Function>),
    /// Valid Jinja that cannot run.
    Fail(String),
}

/// A filter or test with its operand.
pub struct Applied<F> {
    pub name: Box<str>,
    pub function: F,
    pub operand: Expr,
    pub args: Vec<Arg>,
}

pub enum Arg {
    Positional(Expr),
    Named(Value, Expr),
    Spread(Expr),
    SpreadNamed(Expr),
}
