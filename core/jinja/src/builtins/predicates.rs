//! Jinja's tests, as in `x is defined`.

use minijinja::value::ObjectRepr;

use super::Test;
use crate::py::number::Number;
use crate::py::{self, Args, Comparison, DictKind, Operator, SeqKind, View};
use crate::{Result, Value};

/// The error is the message for a test that cannot be used.
pub fn test(name: &str) -> Result<Test, String> {
    Ok(match name {
        "defined" => |value, args| alone(args, !py::is_undefined(value)),
        "undefined" => |value, args| alone(args, py::is_undefined(value)),
        "none" => |value, args| alone(args, value.is_none()),
        "boolean" => |value, args| alone(args, matches!(py::view(value), View::Bool(_))),
        "true" => |value, args| alone(args, matches!(py::view(value), View::Bool(true))),
        "false" => |value, args| alone(args, matches!(py::view(value), View::Bool(false))),
        "integer" => |value, args| alone(args, py::type_name(value) == "int"),
        "float" => |value, args| alone(args, matches!(py::view(value), View::Float(_))),
        "number" => |value, args| alone(args, Number::of(value).is_some()),
        "string" => |value, args| alone(args, matches!(py::view(value), View::Str(_))),
        "mapping" => |value, args| alone(args, is_mapping(value)),
        "sequence" => |value, args| alone(args, is_sequence(value)),
        "iterable" => |value, args| {
            alone(
                args,
                is_sequence(value)
                    || matches!(py::view(value), View::Seq(_))
                    || matches!(py::type_name(value), "set" | "generator"),
            )
        },
        "callable" => |value, args| alone(args, py::is_callable(value) || py::is_undefined(value)),
        "escaped" => |value, args| alone(args, value.is_safe()),
        "lower" => |value, args| alone(args, py::text::has_property(&py::to_text(value), "islower")),
        "upper" => |value, args| alone(args, py::text::has_property(&py::to_text(value), "isupper")),
        "filter" => |value, args| alone(args, super::filter(&py::to_text(value)).is_ok()),
        "test" => |value, args| alone(args, test(&py::to_text(value)).is_ok()),
        "even" => |value, args| alone(args, leaves(value, &2.into(), 0)?),
        "odd" => |value, args| alone(args, leaves(value, &2.into(), 1)?),
        "divisibleby" => |value, args| leaves(value, &args.take(["num"], 1)?[0], 0),
        "sameas" => same_as,
        "in" => |value, args| Comparison::In.holds(value, &args.take(["seq"], 1)?[0]),
        "==" | "eq" | "equalto" => |value, args| compare(Comparison::Equal, value, args),
        "!=" | "ne" => |value, args| compare(Comparison::NotEqual, value, args),
        "<" | "lt" | "lessthan" => |value, args| compare(Comparison::Less, value, args),
        "<=" | "le" => |value, args| compare(Comparison::LessOrEqual, value, args),
        ">" | "gt" | "greaterthan" => |value, args| compare(Comparison::Greater, value, args),
        ">=" | "ge" => |value, args| compare(Comparison::GreaterOrEqual, value, args),
        _ => return Err(format!("No test named '{name}'.")),
    })
}

/// The answer of a test that takes no argument.
fn alone(args: Args, answer: bool) -> Result<bool> {
    args.take([], 0).map(|[]| answer)
}

fn compare(comparison: Comparison, value: &Value, args: Args) -> Result<bool> {
    comparison.holds(value, &args.take(["other"], 1)?[0])
}

fn leaves(value: &Value, divisor: &Value, remainder: i32) -> Result<bool> {
    Ok(py::equal(&py::binary(Operator::Modulo, value, divisor)?, &remainder.into()))
}

fn same_as(value: &Value, args: Args) -> Result<bool> {
    let [other] = args.take(["other"], 1)?;
    Ok(match py::view(value) {
        View::Seq(_) | View::Dict(_) | View::Instance(_) => py::same_object(value, &other),
        _ => py::type_name(value) == py::type_name(&other) && py::equal(value, &other),
    })
}

fn is_mapping(value: &Value) -> bool {
    match py::view(value) {
        View::Dict(dict) => dict.kind == DictKind::Dict,
        View::Host(host) => host.repr() == ObjectRepr::Map,
        _ => false,
    }
}

/// Anything with a length and items.
fn is_sequence(value: &Value) -> bool {
    match py::view(value) {
        View::Undefined | View::Str(_) | View::Bytes(_) => true,
        View::Seq(seq) => !matches!(seq.kind, SeqKind::View(_)),
        View::Instance(class) => class.items().is_some(),
        View::Host(host) => host.repr() != ObjectRepr::Plain,
        _ => is_mapping(value),
    }
}
