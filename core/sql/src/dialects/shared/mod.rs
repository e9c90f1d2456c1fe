//! What more than one dialect needs.

pub mod date_format;
pub mod date_parse;
pub mod decimal;
pub mod float_text;
pub mod json_path;
pub mod number_format;
pub mod printf;
pub mod regexp;

use crate::translate::rules::Function;
use crate::translate::{Constant, Result, Translator, Value};

/// A text as a string in DuckDB's SQL.
pub fn string(text: &str) -> String {
    crate::Dialect::DuckDb.literal(text)
}

/// The Rust functions that every table can call.
pub fn function(name: &str) -> Option<Function> {
    Some(match name {
        "fail" => |translator, values| Ok(translator.fail(&values[0])),
        "nonzero" => nonzero,
        "apply" => |translator, values| translator.apply_lambda(&values[0], &values[1..]),
        "map_lambda" => |translator, values| translator.map_lambda(&values[0], &values[1]),
        "fold_lambda" => |translator, values| translator.fold_lambda(&values[0], &values[1], &values[2]),
        _ => return None,
    })
}

fn nonzero(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    if matches!(&values[0].constant, Some(Constant::Number(digits)) if digits.parse() != Ok(0.0)) {
        return Ok(values[0].clone());
    }
    translator.call("_nonzero", values)
}
