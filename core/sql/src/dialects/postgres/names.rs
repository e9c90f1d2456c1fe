//! The name of a select item that has no alias.

use sqlparser::ast::{Expr, SelectItem, SetExpr, TrimWhereField};

use crate::translate::expression::last_name;

pub fn column_name(expr: &Expr) -> String {
    implied_name(expr).or_else(|| weak_name(expr)).unwrap_or("?column?".into())
}

/// The name that Postgres gives a column after what it holds.
fn implied_name(expr: &Expr) -> Option<String> {
    let word = match expr {
        Expr::Function(call) => return last_part(&call.name.to_string()),
        Expr::Nested(inner) | Expr::Cast { expr: inner, .. } | Expr::Collate { expr: inner, .. } => {
            return implied_name(inner);
        }
        Expr::Case { else_result: Some(inner), .. } => return implied_name(inner),
        Expr::CompoundFieldAccess { root, .. } if last_name(expr).is_none() => return implied_name(root),
        Expr::Subquery(query) if let SetExpr::Select(select) = &*query.body => {
            return match select.projection.first()? {
                SelectItem::ExprWithAlias { alias, .. } => last_part(&alias.to_string()),
                SelectItem::UnnamedExpr(inner) => implied_name(inner),
                _ => None,
            };
        }
        Expr::Array(_) => "array",
        Expr::Tuple(_) => "row",
        Expr::Exists { negated: false, .. } => "exists",
        Expr::Extract { .. } => "extract",
        Expr::Position { .. } => "position",
        Expr::Overlay { .. } => "overlay",
        Expr::AtTimeZone { .. } => "timezone",
        Expr::Ceil { .. } => "ceil",
        Expr::Floor { .. } => "floor",
        Expr::Substring { shorthand: true, .. } => "substr",
        Expr::Substring { .. } => "substring",
        Expr::Trim { trim_where: Some(TrimWhereField::Leading), .. } => "ltrim",
        Expr::Trim { trim_where: Some(TrimWhereField::Trailing), .. } => "rtrim",
        Expr::Trim { .. } => "btrim",
        _ => return last_part(&last_name(expr)?.to_string()),
    };
    Some(word.into())
}

fn last_part(written: &str) -> Option<String> {
    let last = written.rsplit('.').next()?;
    Some(if last.starts_with('"') { last.trim_matches('"').into() } else { last.to_ascii_lowercase() })
}

/// The name for an expression that holds nothing with a name. A cast gives Postgres's inner name of its type.
fn weak_name(expr: &Expr) -> Option<String> {
    let written = match expr {
        Expr::Nested(inner) => return weak_name(inner),
        Expr::Case { .. } => "case".into(),
        Expr::Interval(_) => "interval".into(),
        Expr::Cast { data_type, .. } => data_type.to_string(),
        Expr::TypedString(typed) => typed.data_type.to_string(),
        _ => return None,
    };
    let name = written.split(['(', '[']).next()?.to_ascii_lowercase();
    let inner = match name.as_str() {
        "smallint" => "int2",
        "int" | "integer" => "int4",
        "bigint" => "int8",
        "real" => "float4",
        "float" | "double precision" => "float8",
        "decimal" => "numeric",
        "boolean" => "bool",
        "char" | "character" => "bpchar",
        "character varying" => "varchar",
        "timestamp with time zone" => "timestamptz",
        other => other.split(' ').next()?,
    };
    Some(inner.into())
}
