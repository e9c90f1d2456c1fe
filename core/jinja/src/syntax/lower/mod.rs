//! Converts minijinja's tree, which borrows its source, into this crate's tree. Names get numbers, filters are
//! resolved, and spans point into the user's file.

mod expr;

use std::ops::Range;
use std::sync::Arc;

use minijinja::machinery::{self, ast};
use rustc_hash::FxHashMap;

use super::rewrite::{DISCARD, RESERVED, Source};
use super::{Arg, Expr, ExprKind, For, Function, Name, Parameter, Problem, Program, Span, Stmt, Target, Unit};
use crate::Value;

type Result<T> = std::result::Result<T, Problem>;

const SPECIAL_NAMES: [&str; 3] = ["caller", "kwargs", "varargs"];

pub(super) fn lower<'a>(tree: &ast::Stmt<'a>, source: &'a Source, unit: Unit, offset: usize) -> Result<Program> {
    let (names, functions) = Default::default();
    let mut lowering =
        Lowering { source, offset, unit, names, functions, conditional: false, depth: 0, block_text: None };
    let body = lowering.body(std::slice::from_ref(tree))?;
    Ok(Program { unit: Arc::new(lowering.unit), body })
}

/// How a function first mentions one of the special names.
#[derive(Clone, Copy, PartialEq)]
enum Mention {
    Read,
    Bound,
}

struct Lowering<'a> {
    source: &'a Source<'a>,
    offset: usize,
    unit: Unit,
    names: FxHashMap<&'a str, Name>,
    functions: Vec<[Option<Mention>; 3]>,
    /// Directly under an `if`, where an unknown filter is an error only when reached.
    conditional: bool,
    depth: usize,
    /// The operand of a block's filter chain.
    block_text: Option<Expr>,
}

impl<'a> Lowering<'a> {
    fn body(&mut self, statements: &[ast::Stmt<'a>]) -> Result<Vec<Stmt>> {
        let mut body = Vec::with_capacity(statements.len());
        for statement in statements {
            self.statement(statement, &mut body)?;
        }
        Ok(body)
    }

    fn under<T>(&mut self, conditional: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.conditional, conditional);
        let result = work(self);
        self.conditional = outer;
        result
    }

    fn scope(&mut self, statements: &[ast::Stmt<'a>]) -> Result<Vec<Stmt>> {
        self.under(false, |this| this.body(statements))
    }

    fn statement(&mut self, statement: &ast::Stmt<'a>, body: &mut Vec<Stmt>) -> Result<()> {
        let lowered = match statement {
            ast::Stmt::Template(node) => {
                *body = self.body(&node.children)?;
                return Ok(());
            }
            ast::Stmt::EmitRaw(node) => {
                self.text(self.range(node.span()), body);
                return Ok(());
            }
            ast::Stmt::EmitExpr(node) => Stmt::Emit(self.expr(&node.expr)?),
            ast::Stmt::Do(node) => match (&node.call.expr, node.call.args.as_slice()) {
                (ast::Expr::Var(callee), [ast::CallArg::Pos(value)]) if callee.id == DISCARD => {
                    Stmt::Do(self.expr(value)?)
                }
                (_, [ast::CallArg::Pos(value)]) => Stmt::Emit(self.expr(value)?),
                _ => return Err(Problem::new("expected an expression", self.range(node.span()))),
            },
            ast::Stmt::IfCond(node) => self.under(true, |this| this.branches(node))?,
            ast::Stmt::ForLoop(node) => self.for_loop(node)?,
            ast::Stmt::Set(node) => Stmt::Set(self.target(&node.target)?, self.expr(&node.expr)?),
            ast::Stmt::SetBlock(node) => {
                Stmt::Set(self.target(&node.target)?, self.capture(&node.body, node.filter.as_ref(), node.span())?)
            }
            ast::Stmt::FilterBlock(node) => Stmt::Emit(self.capture(&node.body, Some(&node.filter), node.span())?),
            ast::Stmt::WithBlock(node) => {
                let pairs =
                    node.assignments.iter().map(|(target, value)| Ok((self.target(target)?, self.expr(value)?)));
                Stmt::With(pairs.collect::<Result<_>>()?, self.scope(&node.body)?)
            }
            ast::Stmt::Block(node) => Stmt::With(Vec::new(), self.scope(&node.body)?),
            ast::Stmt::AutoEscape(node) => Stmt::AutoEscape(self.expr(&node.enabled)?, self.scope(&node.body)?),
            // dbt renames every macro that it parses, so one defined in a model cannot be called by its own name.
            ast::Stmt::Macro(node) => {
                Stmt::Macro(self.name_of(format!("dbt_macro__{}", node.name)), self.function(node)?)
            }
            ast::Stmt::CallBlock(node) => self.call_block(node)?,
            ast::Stmt::Break(_) => Stmt::Break,
            ast::Stmt::Continue(_) => Stmt::Continue,
            ast::Stmt::Import(node) => self.no_loader(node.span()),
            ast::Stmt::FromImport(node) => self.no_loader(node.span()),
            ast::Stmt::Extends(node) => self.no_loader(node.span()),
            ast::Stmt::Include(node) => self.no_loader(node.span()),
        };
        body.push(lowered);
        Ok(())
    }

    /// Jinja writes every line ending as `\n`. Cutting the text at each `\r` keeps its pieces true to the file.
    fn text(&self, range: Range<usize>, body: &mut Vec<Stmt>) {
        let mut start = range.start;
        for piece in self.source.original[range].split('\r') {
            if start > 0 && self.source.original.as_bytes()[start - 1] == b'\r' && !piece.starts_with('\n') {
                body.push(Stmt::Text("\n".into(), self.place(start - 1..start)));
            }
            body.push(Stmt::Text(piece.into(), self.place(start..start + piece.len())));
            start += piece.len() + 1;
        }
    }

    fn no_loader(&self, span: machinery::Span) -> Stmt {
        let message = "no loader for this environment specified: dbt templates cannot include, import or extend others";
        Stmt::Do(Expr { kind: ExprKind::Fail(message.into()), span: self.span(span) })
    }

    fn branches(&mut self, mut node: &ast::IfCond<'a>) -> Result<Stmt> {
        let mut branches = Vec::with_capacity(1);
        loop {
            branches.push((self.expr(&node.expr)?, self.body(&node.true_body)?));
            match node.false_body.as_slice() {
                [ast::Stmt::IfCond(next)] => node = next,
                otherwise => return Ok(Stmt::If(branches, self.body(otherwise)?)),
            }
        }
    }

    fn for_loop(&mut self, node: &ast::ForLoop<'a>) -> Result<Stmt> {
        Ok(Stmt::For(Arc::new(For {
            target: self.target(&node.target)?,
            items: self.expr(&node.iter)?,
            condition: node.filter_expr.as_ref().map(|condition| self.expr(condition)).transpose()?,
            recursive: node.recursive,
            loop_name: self.name("loop"),
            body: self.scope(&node.body)?,
            otherwise: self.scope(&node.else_body)?,
        })))
    }

    fn capture(
        &mut self,
        body: &[ast::Stmt<'a>],
        filter: Option<&ast::Expr<'a>>,
        span: machinery::Span,
    ) -> Result<Expr> {
        let text = Expr { kind: ExprKind::Capture(self.scope(body)?), span: self.span(span) };
        let Some(filter) = filter else { return Ok(text) };
        self.block_text = Some(text);
        self.expr(filter)
    }

    fn call_block(&mut self, node: &ast::CallBlock<'a>) -> Result<Stmt> {
        let callee = self.expr(&node.call.expr)?;
        let mut args = self.args(&node.call.args)?;
        let span = Span { start: callee.span.start, ..self.span(node.call.span()) };
        args.push(Arg::Named("caller".into(), Expr { kind: ExprKind::Caller(self.function(&node.macro_decl)?), span }));
        Ok(Stmt::Emit(Expr { kind: ExprKind::Call(Box::new(callee), args), span }))
    }

    fn function(&mut self, node: &ast::Macro<'a>) -> Result<Arc<Function>> {
        let required = node.args.len().saturating_sub(node.defaults.len());
        let mut parameters = Vec::<Parameter>::with_capacity(node.args.len());
        let mut mentions = [None; 3];
        for (index, arg) in node.args.iter().enumerate() {
            let ast::Expr::Var(var) = arg else { return Err(Problem::new("expected a name", self.range(arg.span()))) };
            if let Some(special) = SPECIAL_NAMES.iter().position(|name| *name == var.id) {
                mentions[special] = Some(Mention::Bound);
            }
            let default = index.checked_sub(required).map(|at| self.expr(&node.defaults[at])).transpose()?;
            parameters.push(Parameter { name: self.name(self.spelling(var)), default });
        }
        self.functions.push(mentions);
        let body = self.scope(&node.body)?;
        let mentions = self.functions.pop().unwrap_or_default();
        let [caller, kwargs, varargs] =
            [0, 1, 2].map(|at| (mentions[at] == Some(Mention::Read)).then(|| self.name(SPECIAL_NAMES[at])));
        Ok(Arc::new(Function { name: node.name.into(), parameters, caller, kwargs, varargs, body }))
    }

    fn target(&mut self, target: &ast::Expr<'a>) -> Result<Target> {
        Ok(match target {
            ast::Expr::Var(var) => Target::Name(self.mention(self.spelling(var), Mention::Bound)),
            ast::Expr::GetAttr(node) if matches!(node.expr, ast::Expr::Var(_)) => {
                Target::Attribute(self.expr(&node.expr)?, node.name.into())
            }
            ast::Expr::List(node) if !node.items.is_empty() => Target::Unpack(
                node.items.iter().map(|item| self.target(item)).collect::<Result<_>>()?,
                self.span(node.span()),
            ),
            _ => return Err(Problem::new("can't assign to this", self.range(target.span()))),
        })
    }

    fn spelling(&self, var: &ast::Spanned<ast::Var<'a>>) -> &'a str {
        if var.id == RESERVED { &self.source.original[self.range(var.span())] } else { var.id }
    }

    fn mention(&mut self, name: &'a str, how: Mention) -> Name {
        if let Some(special) = SPECIAL_NAMES.iter().position(|special| *special == name) {
            for mentions in &mut self.functions {
                mentions[special].get_or_insert(how);
            }
        }
        self.name(name)
    }

    fn name(&mut self, name: &'a str) -> Name {
        if let Some(known) = self.names.get(name) {
            return *known;
        }
        let numbered =
            if name.starts_with("dbt_macro__") { self.name_of(name.into()) } else { self.new_name(name.into()) };
        self.names.insert(name, numbered);
        numbered
    }

    /// Numbers a name that is not spelled out in the source.
    fn name_of(&mut self, name: String) -> Name {
        match self.unit.names.iter().position(|known| known.as_str() == Some(&name)) {
            Some(index) => Name(index as u32),
            None => self.new_name(name.into()),
        }
    }

    fn new_name(&mut self, name: Value) -> Name {
        self.unit.names.push(name);
        Name(self.unit.names.len() as u32 - 1)
    }

    fn range(&self, span: machinery::Span) -> Range<usize> {
        self.source.original_range(span.start_offset as usize..span.end_offset as usize)
    }

    fn span(&self, span: machinery::Span) -> Span {
        self.place(self.range(span))
    }

    fn place(&self, range: Range<usize>) -> Span {
        Span::new(self.offset + range.start..self.offset + range.end)
    }
}
