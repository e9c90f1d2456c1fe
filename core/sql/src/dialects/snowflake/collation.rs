//! COLLATE on one side of a comparison. Anywhere else it would have to travel with its value, so the table refuses it.

use sqlparser::ast::{BinaryOperator, Expr};

use crate::translate::function::plain_arguments;
use crate::translate::{Result, Translator, Type, Value};

/// The text and its collation, in lower case.
fn collated(expr: &Expr) -> Option<(&Expr, String)> {
    let (text, written) = match expr {
        Expr::Nested(inner) => return collated(inner),
        Expr::Collate { expr, collation } => (&**expr, collation.to_string()),
        Expr::Function(call) if call.name.to_string().eq_ignore_ascii_case("collate") => {
            let [text, collation] = plain_arguments(call)[..] else { return None };
            (text, collation.to_string())
        }
        _ => return None,
    };
    Some((text, written.trim_matches('\'').to_lowercase()))
}

pub fn comparison(
    translator: &mut Translator,
    left: &Expr,
    op: &BinaryOperator,
    right: &Expr,
) -> Option<Result<Value>> {
    use BinaryOperator::{Eq, Gt, GtEq, Lt, LtEq, NotEq};
    if !matches!(op, Eq | NotEq | Lt | LtEq | Gt | GtEq) {
        return None;
    }
    let (sides, collation) = match (collated(left), collated(right)) {
        (Some((left, own)), Some((right, other))) if own == other => ([left, right], own),
        (Some((left, own)), None) => ([left, right], own),
        (None, Some((right, own))) => ([left, right], own),
        _ => return None,
    };
    let keys: Result<Vec<Value>> = sides.into_iter().map(|side| key(translator, side, &collation)).collect();
    Some(keys.and_then(|keys| translator.call(&op.to_string(), &keys)))
}

/// A text whose code points compare as the collation compares `expr`.
fn key(translator: &mut Translator, expr: &Expr, collation: &str) -> Result<Value> {
    let text = translator.expression(expr)?;
    if !matches!(translator.type_of(&text), Type::Text | Type::Null) {
        return Err(translator.unsupported("a collation on a value that is not text"));
    }
    // ICU's key is in hex. It holds the letters, the accents and the case, with the byte 01 between them.
    let levels = |count| format!("regexp_extract(icu_sort_key({text}, 'en'), '^(?:(?:..)*?01){{{count}}}')");
    let sql = match collation.replace("en_us", "en").as_str() {
        "" | "utf8" => return Ok(text),
        "upper" | "lower" => return translator.call(collation, std::slice::from_ref(&text)),
        "en-ci" | "en-ci-as" => levels(2),
        "en-ci-ai" | "en-ai-ci" => levels(1),
        _ => return Err(translator.unsupported(format!("the collation '{collation}'"))),
    };
    Ok(translator.typed(sql, Type::Text))
}
