//! What an expression is made of.

use sqlparser::ast::{
    AccessExpr, Expr, Function, FunctionArg, FunctionArgExpr, FunctionArgumentClause, FunctionArguments, InTarget,
    JsonPathElem, Query, Subscript, WindowSpec, WindowType,
};

/// In lower case, and without its schema.
pub fn function_name(function: &Function) -> String {
    let last = function.name.0.last().and_then(|part| part.as_ident());
    last.map(|name| name.value.to_lowercase()).unwrap_or_default()
}

/// The expressions directly inside `expr`, its subject or first argument first. A subquery is not among them.
pub fn operands(expr: &Expr) -> Vec<&Expr> {
    use Expr::*;
    match expr {
        IsFalse(one) | IsNotFalse(one) | IsTrue(one) | IsNotTrue(one) | IsNull(one) | IsNotNull(one) => vec![one],
        IsUnknown(one) | IsNotUnknown(one) | Nested(one) | OuterJoin(one) | Prior(one) => vec![one],
        IsJson { expr, .. } | IsNormalized { expr, .. } | UnaryOp { expr, .. } | Convert { expr, .. } => vec![expr],
        Cast { expr, .. } | Extract { expr, .. } | Ceil { expr, .. } | Floor { expr, .. } => vec![expr],
        Collate { expr, .. } | Named { expr, .. } => vec![expr],
        Prefixed { value, .. } => vec![value],
        JsonAccess { value, path } => {
            let keys = path.path.iter().filter_map(|step| match step {
                JsonPathElem::Bracket { key } | JsonPathElem::ColonBracket { key } => Some(key),
                JsonPathElem::Dot { .. } => None,
            });
            [&**value].into_iter().chain(keys).collect()
        }
        Interval(interval) => vec![&interval.value],
        Lambda(lambda) => vec![&lambda.body],
        IsDistinctFrom(left, right) | IsNotDistinctFrom(left, right) => vec![left, right],
        BinaryOp { left, right, .. } | AnyOp { left, right, .. } | AllOp { left, right, .. } => vec![left, right],
        Like { expr, pattern, .. } | ILike { expr, pattern, .. } => vec![expr, pattern],
        SimilarTo { expr, pattern, .. } | RLike { expr, pattern, .. } => vec![expr, pattern],
        AtTimeZone { timestamp, time_zone } => vec![timestamp, time_zone],
        Position { expr, r#in } => vec![expr, r#in],
        MemberOf(test) => vec![&test.value, &test.array],
        Between { expr, low, high, .. } => vec![expr, low, high],
        In { expr, target: InTarget::List(list), .. } => [&**expr].into_iter().chain(list).collect(),
        In { expr, target: InTarget::Unnest(list), .. } => vec![expr, list],
        In { expr, .. } => vec![expr],
        Substring { expr, substring_from, substring_for, .. } => {
            [&**expr].into_iter().chain(substring_from.as_deref()).chain(substring_for.as_deref()).collect()
        }
        Trim { expr, trim_what, trim_characters, .. } => {
            [&**expr].into_iter().chain(trim_what.as_deref()).chain(trim_characters.iter().flatten()).collect()
        }
        Overlay { expr, overlay_what, overlay_from, overlay_for } => {
            [&**expr, overlay_what, overlay_from].into_iter().chain(overlay_for.as_deref()).collect()
        }
        Case { operand, conditions, else_result, .. } => {
            let branches = conditions.iter().flat_map(|branch| [&branch.condition, &branch.result]);
            operand.as_deref().into_iter().chain(branches).chain(else_result.as_deref()).collect()
        }
        CompoundFieldAccess { root, access_chain } => {
            [&**root].into_iter().chain(access_chain.iter().flat_map(access_operands)).collect()
        }
        Function(function) => function_operands(function),
        GroupingSets(sets) | Cube(sets) | Rollup(sets) => sets.iter().flatten().collect(),
        Tuple(values) | Struct { values, .. } => values.iter().collect(),
        Array(array) => array.elem.iter().collect(),
        Dictionary(fields) => fields.iter().map(|field| &*field.value).collect(),
        Map(map) => map.entries.iter().flat_map(|entry| [&*entry.key, &entry.value]).collect(),
        Identifier(_) | CompoundIdentifier(_) | Value(_) | TypedString(_) | MatchAgainst { .. } => Vec::new(),
        Wildcard(_) | QualifiedWildcard(..) | Exists { .. } | Subquery(_) => Vec::new(),
    }
}

/// The query directly inside `expr`.
pub(crate) fn subquery(expr: &Expr) -> Option<&Query> {
    match expr {
        Expr::Subquery(query) | Expr::Exists { subquery: query, .. } => Some(query),
        Expr::In { target: InTarget::Subquery(query), .. } => Some(query),
        Expr::Function(Function { args: FunctionArguments::Subquery(query), .. }) => Some(query),
        _ => None,
    }
}

fn access_operands(access: &AccessExpr) -> Vec<&Expr> {
    match access {
        // The name of a field.
        AccessExpr::Dot(Expr::Identifier(_)) => Vec::new(),
        AccessExpr::Dot(expr) | AccessExpr::Subscript(Subscript::Index { index: expr }) => vec![expr],
        AccessExpr::Subscript(Subscript::Slice { lower_bound, upper_bound, stride }) => {
            [lower_bound, upper_bound, stride].into_iter().flatten().collect()
        }
    }
}

pub fn arguments(function: &Function) -> &[FunctionArg] {
    match &function.args {
        FunctionArguments::List(list) => &list.args,
        _ => &[],
    }
}

/// `None` for a star.
pub fn argument_value(argument: &FunctionArg) -> Option<&Expr> {
    let (FunctionArg::Unnamed(arg) | FunctionArg::Named { arg, .. } | FunctionArg::ExprNamed { arg, .. }) = argument;
    match arg {
        FunctionArgExpr::Expr(expr) => Some(expr),
        _ => None,
    }
}

fn function_operands(function: &Function) -> Vec<&Expr> {
    let mut found: Vec<_> = arguments(function).iter().filter_map(argument_value).collect();
    if let FunctionArguments::List(list) = &function.args {
        for clause in &list.clauses {
            match clause {
                FunctionArgumentClause::OrderBy(keys) => found.extend(keys.iter().map(|key| &key.expr)),
                FunctionArgumentClause::Where(expr) => found.push(expr),
                FunctionArgumentClause::Having(bound) => found.push(&bound.1),
                _ => {}
            }
        }
    }
    found.extend(function.within_group.iter().map(|key| &key.expr));
    found.extend(function.filter.as_deref());
    if let Some(WindowType::WindowSpec(window)) = &function.over {
        found.extend(window_operands(window));
    }
    found
}

pub(crate) fn window_operands(window: &WindowSpec) -> impl Iterator<Item = &Expr> {
    window.partition_by.iter().chain(window.order_by.iter().map(|key| &key.expr))
}
