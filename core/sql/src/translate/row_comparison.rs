//! Comparisons of rows, such as `(a, b) < (c, d)`. They go field by field, since DuckDB takes a null field for a value.

use sqlparser::ast::{BinaryOperator, Expr, InTarget};

use super::text::join;
use super::{Result, Translator, Type, Value};
use crate::Dialect;

impl Translator<'_> {
    /// `None` for any other expression, and on Databricks, where a null field is a value too.
    pub(super) fn row_comparison(&mut self, expr: &Expr) -> Option<Result<Value>> {
        use BinaryOperator::{Eq, Gt, GtEq, Lt, LtEq, NotEq};
        match expr {
            _ if self.dialect == Dialect::Databricks => None,
            Expr::BinaryOp { left, op: op @ (Eq | NotEq | Lt | LtEq | Gt | GtEq), right } => {
                Some(self.compare_fields(&field_pairs(left, right)?, &op.to_string()))
            }
            Expr::In { expr, target: InTarget::List(rows), negated, .. } if !rows.is_empty() => {
                let rows: Vec<_> = rows.iter().map(|row| field_pairs(expr, row)).collect::<Option<_>>()?;
                let tests: Result<Vec<Value>> = rows.iter().map(|pairs| self.compare_fields(pairs, "=")).collect();
                let not = if *negated { "not " } else { "" };
                Some(tests.map(|tests| self.typed(format!("({not}({}))", join(tests, " or ")), Type::Boolean)))
            }
            _ => None,
        }
    }

    fn compare_fields(&mut self, pairs: &[[&Expr; 2]], operator: &str) -> Result<Value> {
        let mut later: Option<Value> = None;
        for pair in pairs.iter().rev() {
            let pair = self.expressions(*pair)?;
            let sql = match (later, operator) {
                (None, _) => self.call(operator, &pair)?.to_string(),
                (Some(later), "=") => format!("({} and {later})", self.call("=", &pair)?),
                (Some(later), "<>") => format!("({} or {later})", self.call("<>", &pair)?),
                (Some(later), _) => {
                    format!("if({}, {later}, {})", self.call("=", &pair)?, self.call(&operator[..1], &pair)?)
                }
            };
            later = Some(self.typed(sql, Type::Boolean));
        }
        later.ok_or_else(|| self.invalid("Rows without fields cannot be compared."))
    }
}

fn field_pairs<'e>(left: &'e Expr, right: &'e Expr) -> Option<Vec<[&'e Expr; 2]>> {
    let (Expr::Tuple(left), Expr::Tuple(right)) = (left, right) else { return None };
    (left.len() == right.len()).then(|| left.iter().zip(right).map(|(a, b)| [a, b]).collect())
}
