//! Lowers expressions.

use minijinja::machinery::{self, ast};

use super::{Lowering, Mention, Result};
use crate::py::{Comparison, Operator};
use crate::syntax::{Applied, Arg, Expr, ExprKind, Problem, literal};
use crate::{Failure, Value, builtins};

const MAX_DEPTH: usize = 150;

impl<'a> Lowering<'a> {
    pub(super) fn expr(&mut self, node: &ast::Expr<'a>) -> Result<Expr> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Problem::new("this expression is nested too deeply", self.range(node.span())));
        }
        let kind = self.kind(node)?;
        self.depth -= 1;
        let mut span = self.span(node.span());
        // The parser's spans end in the right place, but may start at the operator or at the token before.
        if let Some(first) = leftmost(&kind) {
            span.start = first.span.start.min(span.end);
        }
        Ok(Expr { kind, span })
    }

    fn kind(&mut self, node: &ast::Expr<'a>) -> Result<ExprKind> {
        Ok(match node {
            ast::Expr::Const(node) => ExprKind::Const(self.constant(node)?),
            ast::Expr::Var(node) => ExprKind::Var(self.mention(self.spelling(node), Mention::Read)),
            ast::Expr::GetAttr(node) => ExprKind::Attribute(Box::new(self.expr(&node.expr)?), node.name.into()),
            ast::Expr::GetItem(node) => ExprKind::Item(self.pair(&node.expr, &node.subscript_expr)?),
            ast::Expr::Slice(node) => self.slice(node)?,
            ast::Expr::UnaryOp(node) => self.unary(node)?,
            ast::Expr::BinOp(node) => self.binary(node)?,
            ast::Expr::Compare(node) => self.comparisons(node)?,
            ast::Expr::IfExpr(node) => self.under(true, |this| this.conditional(node))?,
            ast::Expr::Filter(node) => self.filter(node)?,
            ast::Expr::Test(node) => self.test(node)?,
            ast::Expr::Call(node) => ExprKind::Call(Box::new(self.expr(&node.expr)?), self.args(&node.args)?),
            ast::Expr::List(node) => ExprKind::List(self.exprs(&node.items)?),
            ast::Expr::Tuple(node) => ExprKind::Tuple(self.exprs(&node.items)?),
            ast::Expr::Map(node) => {
                let pairs =
                    node.keys.iter().zip(&node.values).map(|(key, value)| Ok([self.expr(key)?, self.expr(value)?]));
                ExprKind::Dict(pairs.collect::<Result<_>>()?)
            }
        })
    }

    fn constant(&self, node: &ast::Spanned<ast::Const>) -> Result<Value> {
        let range = self.range(node.span());
        match self.source.original.get(range.clone()) {
            Some(written)
                if node.value.as_str().is_some() && (!written.is_ascii() || written.contains(['\\', '\r'])) =>
            {
                literal::strings(written).map(Value::from).map_err(|message| Problem::new(message, range))
            }
            _ => Ok(node.value.clone()),
        }
    }

    fn slice(&mut self, node: &ast::Spanned<ast::Slice<'a>>) -> Result<ExprKind> {
        let value = self.expr(&node.expr)?;
        let span = self.span(node.span());
        let mut bound = |part: &Option<ast::Expr<'a>>| match part {
            Some(part) => self.expr(part),
            None => Ok(Expr { kind: ExprKind::Const(().into()), span }),
        };
        Ok(ExprKind::Slice(Box::new([value, bound(&node.start)?, bound(&node.stop)?, bound(&node.step)?])))
    }

    fn unary(&mut self, node: &ast::Spanned<ast::UnaryOp<'a>>) -> Result<ExprKind> {
        let operand = Box::new(self.expr(&node.expr)?);
        let sign = self.source.original.as_bytes().get(self.range(node.span()).start);
        Ok(match node.op {
            ast::UnaryOpKind::Not => ExprKind::Not(operand),
            ast::UnaryOpKind::Neg => ExprKind::Sign { negative: sign != Some(&b'+'), operand },
        })
    }

    fn binary(&mut self, node: &ast::BinOp<'a>) -> Result<ExprKind> {
        use ast::BinOpKind as Op;
        if matches!(node.op, Op::Concat) {
            return self.concat(node);
        }
        let operands = self.pair(&node.left, &node.right)?;
        let comparison = match node.op {
            Op::ScAnd => return Ok(ExprKind::And(operands)),
            Op::ScOr => return Ok(ExprKind::Or(operands)),
            Op::Add | Op::Concat => return Ok(ExprKind::Binary(Operator::Add, operands)),
            Op::Sub => return Ok(ExprKind::Binary(Operator::Subtract, operands)),
            Op::Mul => return Ok(ExprKind::Binary(Operator::Multiply, operands)),
            Op::Div => return Ok(ExprKind::Binary(Operator::Divide, operands)),
            Op::FloorDiv => return Ok(ExprKind::Binary(Operator::FloorDivide, operands)),
            Op::Rem => return Ok(ExprKind::Binary(Operator::Modulo, operands)),
            Op::Pow => return Ok(ExprKind::Binary(Operator::Power, operands)),
            Op::Eq => Comparison::Equal,
            Op::Ne => Comparison::NotEqual,
            Op::Lt => Comparison::Less,
            Op::Lte => Comparison::LessOrEqual,
            Op::Gt => Comparison::Greater,
            Op::Gte => Comparison::GreaterOrEqual,
            Op::In => Comparison::In,
        };
        let [left, right] = *operands;
        Ok(ExprKind::Compare(Box::new(left), vec![(comparison, right)]))
    }

    fn concat(&mut self, mut node: &ast::BinOp<'a>) -> Result<ExprKind> {
        let mut parts = vec![&node.right];
        while let ast::Expr::BinOp(left) = &node.left
            && matches!(left.op, ast::BinOpKind::Concat)
        {
            node = left;
            parts.push(&node.right);
        }
        parts.push(&node.left);
        Ok(ExprKind::Concat(parts.into_iter().rev().map(|part| self.expr(part)).collect::<Result<_>>()?))
    }

    fn comparisons(&mut self, node: &ast::Compare<'a>) -> Result<ExprKind> {
        use ast::CompareOpKind as Op;
        let first = Box::new(self.expr(&node.expr)?);
        let rest = node.ops.iter().map(|link| {
            let comparison = match link.op {
                Op::Eq => Comparison::Equal,
                Op::Ne => Comparison::NotEqual,
                Op::Lt => Comparison::Less,
                Op::Lte => Comparison::LessOrEqual,
                Op::Gt => Comparison::Greater,
                Op::Gte => Comparison::GreaterOrEqual,
                Op::In => Comparison::In,
                Op::NotIn => Comparison::NotIn,
            };
            Ok((comparison, self.expr(&link.expr)?))
        });
        Ok(ExprKind::Compare(first, rest.collect::<Result<_>>()?))
    }

    fn conditional(&mut self, node: &ast::IfExpr<'a>) -> Result<ExprKind> {
        let first = self.pair(&node.test_expr, &node.true_expr)?;
        Ok(ExprKind::If(
            first,
            node.false_expr.as_ref().map(|otherwise| self.expr(otherwise).map(Box::new)).transpose()?,
        ))
    }

    fn filter(&mut self, node: &ast::Spanned<ast::Filter<'a>>) -> Result<ExprKind> {
        let operand = match &node.expr {
            Some(operand) => self.expr(operand)?,
            None => {
                self.block_text.take().ok_or_else(|| Problem::new("expected an expression", self.range(node.span())))?
            }
        };
        let name = node.name.into();
        let args = self.args(&node.args)?;
        Ok(match builtins::filter(node.name) {
            Ok(function) => ExprKind::Filter(Box::new(Applied { name, function, operand, args })),
            Err(message) => self.unknown(message, node.span()),
        })
    }

    fn test(&mut self, node: &ast::Spanned<ast::Test<'a>>) -> Result<ExprKind> {
        let name = node.name.into();
        let operand = self.expr(&node.expr)?;
        let args = self.args(&node.args)?;
        Ok(match builtins::test(node.name) {
            Ok(function) => ExprKind::Test(Box::new(Applied { name, function, operand, args })),
            Err(message) => self.unknown(message, node.span()),
        })
    }

    fn unknown(&mut self, message: String, span: machinery::Span) -> ExprKind {
        if !self.conditional && self.unit.unknown_name.is_none() {
            let mut failure = Failure::syntax(&message, &self.unit.file, self.span(span).range());
            failure.trace[0].macro_name = self.unit.macro_name.clone();
            self.unit.unknown_name = Some(failure);
        }
        ExprKind::Fail(message)
    }

    pub(super) fn args(&mut self, args: &[ast::CallArg<'a>]) -> Result<Vec<Arg>> {
        let lowered = args.iter().map(|arg| match arg {
            ast::CallArg::Pos(value) => self.expr(value).map(Arg::Positional),
            ast::CallArg::Kwarg(name, value) => Ok(Arg::Named((*name).into(), self.expr(value)?)),
            ast::CallArg::PosSplat(value) => self.expr(value).map(Arg::Spread),
            ast::CallArg::KwargSplat(value) => self.expr(value).map(Arg::SpreadNamed),
        });
        lowered.collect()
    }

    fn exprs(&mut self, nodes: &[ast::Expr<'a>]) -> Result<Vec<Expr>> {
        nodes.iter().map(|node| self.expr(node)).collect()
    }

    fn pair(&mut self, left: &ast::Expr<'a>, right: &ast::Expr<'a>) -> Result<Box<[Expr; 2]>> {
        Ok(Box::new([self.expr(left)?, self.expr(right)?]))
    }
}

fn leftmost(kind: &ExprKind) -> Option<&Expr> {
    match kind {
        ExprKind::Attribute(first, _) | ExprKind::Compare(first, _) | ExprKind::Call(first, _) => Some(first),
        ExprKind::Item(parts) | ExprKind::Binary(_, parts) | ExprKind::And(parts) | ExprKind::Or(parts) => {
            Some(&parts[0])
        }
        ExprKind::Slice(parts) => Some(&parts[0]),
        ExprKind::If(parts, _) => Some(&parts[1]),
        ExprKind::Filter(filter) => Some(&filter.operand),
        ExprKind::Test(test) => Some(&test.operand),
        _ => None,
    }
}
