//! The table of filters, and those that work on one scalar.

use super::{Filter, collections, markup, prose};
use crate::py::number::{self, Number};
use crate::py::{self, Args, Operator, SeqKind, View, text};
use crate::{Result, State, Value};

/// The error is the message for a filter that cannot be used.
pub fn filter(name: &str) -> Result<Filter, String> {
    Ok(match name {
        "abs" => abs,
        "as_bool" | "as_native" | "as_number" | "as_text" => |_, value, args| args.take([], 0).map(|[]| value.clone()),
        "attr" => |_, value, args| {
            let [name] = args.take(["name"], 1)?;
            py::require(value)?;
            let found = py::own_attribute(value, &py::to_text(&name));
            found.map_or_else(|| Ok(py::Missing::member(value, &name).into()), py::supported)
        },
        "batch" => collections::batch,
        "capitalize" | "lower" | "upper" => {
            |_, value, args| args.take([], 0).map(|[]| like(value, text::recase(&py::to_text(value), args.callee)))
        }
        "center" => |_, value, args| {
            text::justify(&py::to_text(value), "center", py::int_or(&args.take(["width"], 0)?[0], 80)?, " ")
        },
        "count" | "length" => |_, value, args| args.take([], 0).and_then(|[]| py::length(value)).map(Value::from),
        "d" | "default" => default,
        "dictsort" => collections::dictsort,
        "e" | "escape" => |_, value, _| Ok(markup::escape(value)),
        "filesizeformat" => prose::file_size,
        "first" => |_, value, _| {
            Ok(py::iterate(value)?.next().unwrap_or_else(|| py::undefined("No first item, sequence was empty.")))
        },
        "float" => float,
        "forceescape" => |_, value, _| Ok(markup::escape(&py::str(value).into())),
        "format" => format,
        "groupby" => collections::group_by,
        "indent" => prose::indent,
        "int" => int,
        "is_list" => |_, value, _| Ok(py::as_sequence(value).is_some_and(|(kind, _)| kind == SeqKind::List).into()),
        "items" => collections::items,
        "join" => collections::join,
        "last" => collections::last,
        "list" => |_, value, args| args.take([], 0).and_then(|[]| Ok(py::sequence(SeqKind::List, py::collect(value)?))),
        "map" => collections::map,
        "max" | "min" => collections::extreme,
        "pprint" => prose::pretty,
        "random" => collections::random,
        "reject" | "rejectattr" | "select" | "selectattr" => collections::select,
        "replace" => |_, value, args| {
            let [old, new, count] = args.take(["old", "new", "count"], 2)?;
            text::replace(&py::to_text(value), &py::to_text(&old), &py::to_text(&new), py::int_or(&count, -1)?)
        },
        "reverse" => collections::reverse,
        "round" => round,
        "safe" => |_, value, _| Ok(Value::from_safe_string(py::str(value))),
        "slice" => collections::slice,
        "sort" => collections::sort,
        "string" => {
            |_, value, _| Ok(if let View::Str(_) = py::view(value) { value.clone() } else { py::str(value).into() })
        }
        "striptags" => markup::strip_tags,
        "sum" => collections::sum,
        "title" => prose::title,
        "tojson" => markup::to_json,
        "trim" => |_, value, args| {
            let [chars] = args.take(["chars"], 0)?;
            let chars = (!chars.is_none()).then(|| py::text(&chars)).transpose()?;
            Ok(like(value, text::strip(&py::to_text(value), chars, true, true)))
        },
        "truncate" => prose::truncate,
        "unique" => collections::unique,
        "urlencode" => markup::url_encode,
        "urlize" => |_, _, _| Err(py::error("the 'urlize' filter is not supported")),
        "wordcount" => prose::word_count,
        "wordwrap" => prose::word_wrap,
        "xmlattr" => markup::xml_attributes,
        _ => return Err(format!("No filter named '{name}'.")),
    })
}

/// Text that stays escaped if `original` was.
fn like(original: &Value, text: impl Into<String> + Into<Value>) -> Value {
    if original.is_safe() { Value::from_safe_string(text.into()) } else { text.into() }
}

fn default(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let [fallback, boolean] = args.optional(["default_value", "boolean"], 0)?;
    let missing = py::is_undefined(value) || boolean.is_some_and(|boolean| boolean.is_true()) && !value.is_true();
    Ok(if missing { fallback.unwrap_or_else(|| "".into()) } else { value.clone() })
}

fn format(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let operand = match (args.positional(), args.named()) {
        (positional, named) if named.is_empty() => py::tuple(positional.iter().cloned()),
        ([], named) => py::dict(named),
        _ => return Err(py::error("can't handle positional and keyword arguments at the same time")),
    };
    py::percent(&py::to_text(value), &operand)
}

fn abs(_: &mut State, value: &Value, _: Args) -> Result<Value> {
    if let View::Float(number) = py::view(value) {
        return Ok(number.abs().into());
    }
    let negated = py::sign(value, true)
        .map_err(|_| py::error(format!("bad operand type for abs(): '{}'", py::type_name(value))))?;
    py::sign(value, py::order(value, &negated)?.is_lt())
}

fn int(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let [default, base] = args.optional(["default", "base"], 0)?;
    py::require(value)?;
    let number = match py::view(value) {
        View::Str(text) => {
            let base = base.map_or(Some(10), |base| base.try_into().ok());
            let whole = base.and_then(|base| number::parse_int(text, base)).map(Number::Int);
            whole.or_else(|| number::parse_float(text).filter(|number| number.is_finite()).map(Number::Float))
        }
        _ => Number::of(value).filter(|number| !number.to_f64().is_nan()),
    };
    number.map_or_else(|| Ok(default.unwrap_or_else(|| 0.into())), |number| number::integer(number.truncated()?))
}

fn float(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let [default] = args.optional(["default"], 0)?;
    py::require(value)?;
    Ok(to_float(value).map(Value::from).or(default).unwrap_or_else(|| 0.0.into()))
}

pub fn to_float(value: &Value) -> Option<f64> {
    value.as_str().map_or_else(|| Number::of(value).map(|number| number.to_f64()), number::parse_float)
}

fn round(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let [precision, method] = args.take(["precision", "method"], 0)?;
    let number = |value: &Value| {
        py::require(value)?;
        Number::of(value)
            .ok_or_else(|| py::error(format!("type {} doesn't define __round__ method", py::type_name(value))))
    };
    let precision = py::int_or(&precision, 0)?;
    let towards: fn(f64) -> f64 = match method.as_str() {
        None | Some("common") => return number(value)?.round(precision),
        Some("ceil") => f64::ceil,
        Some("floor") => f64::floor,
        Some(_) => return Err(py::error("method must be common, ceil or floor")),
    };
    number(value)?;
    let scale = py::binary(Operator::Power, &10.into(), &precision.into())?;
    let scaled = number(&py::binary(Operator::Multiply, value, &scale)?)?;
    py::binary(Operator::Divide, &number::integer(Number::Float(towards(scaled.to_f64())).truncated()?)?, &scale)
}
