//! dbt does not render a model whose only Jinja is `ref`, `source` and `config` with plain arguments. It reads their
//! text, and undoes no escape in a string.

use crate::syntax::{Arg, Expr, ExprKind, Stmt};
use crate::{Template, Value, py};

impl Template {
    /// The arguments of each `config()` as dbt then reads them, or `None` if dbt renders the template.
    /// `file` is the text of the whole file.
    pub fn static_configs(&self, file: &str) -> Option<Vec<(String, Value)>> {
        if ["{%", "{{-", "-}}"].iter().any(|mark| file.contains(mark)) {
            return None;
        }
        let program = self.program();
        let mut configs = Vec::new();
        for statement in &program.body {
            let (callee, args) = match statement {
                Stmt::Text(..) => continue,
                Stmt::Emit(Expr { kind: ExprKind::Call(callee, args), .. }) => (callee, args),
                _ => return None,
            };
            let ExprKind::Var(name) = callee.kind else { return None };
            for arg in args {
                match (program.unit.name(name), arg) {
                    ("config", Arg::Named(key, value)) if !matches!(key.as_str(), Some("pre_hook" | "post_hook")) => {
                        configs.push((py::str(key), as_written(value, file)?));
                    }
                    ("ref" | "source", Arg::Positional(value) | Arg::Named(_, value))
                        if matches!(value.kind, ExprKind::Const(_)) => {}
                    _ => return None,
                }
            }
            if args.is_empty() {
                return None;
            }
        }
        Some(configs)
    }
}

fn as_written(expr: &Expr, file: &str) -> Option<Value> {
    let text = file.get(expr.span.range())?;
    match &expr.kind {
        ExprKind::Const(value) if matches!(text, "True" | "False") => Some(value.clone()),
        ExprKind::Const(_) => {
            let quote = text.chars().next().filter(|first| matches!(first, '"' | '\''))?;
            let inside = text.strip_prefix(quote)?.strip_suffix(quote)?;
            // To dbt's reader, a quote after any backslash is inside the string, and any other ends it.
            let is_one_string = inside.match_indices(quote).all(|(at, _)| inside[..at].ends_with('\\'));
            (is_one_string && !inside.ends_with('\\')).then(|| inside.into())
        }
        ExprKind::List(items) => {
            items.iter().map(|item| as_written(item, file)).collect::<Option<Vec<_>>>().map(py::list)
        }
        ExprKind::Dict(pairs) => {
            let pair = |[key, value]: &[Expr; 2]| Some((as_written(key, file)?, as_written(value, file)?));
            pairs.iter().map(pair).collect::<Option<Vec<_>>>().map(py::dict)
        }
        _ => None,
    }
}
