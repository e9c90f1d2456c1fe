//! Arithmetic with Postgres's result types.
//!
//! A numeric without a precision has its own number of decimal places in each row. Where the SQL fixes that number, as
//! in a sum or a product, the value is a DECIMAL with that scale. Where it does not, as in a quotient, the value is
//! [`ANY_SCALE`], or has the precision [`MIXED_SCALES`]. These hold the right number, but not how many zeros Postgres
//! would print after it, so their text is refused.

use crate::dialects::shared::float_text::{FloatText, SHORTEST, SHORTEST_OF_FLOAT};
use crate::translate::types::MAX_DIGITS;
use crate::translate::{Constant, Result, Translator, Type, Value};

const PLACES: u8 = 19;
/// It holds every bigint, and nobody declares it.
pub const ANY_SCALE: Type = Type::Decimal(MAX_DIGITS, PLACES);
/// The precision of a value that is one of several with different scales, as in `coalesce(price, 0)`.
const MIXED_SCALES: u8 = MAX_DIGITS - 1;
/// DuckDB keeps a decimal of up to this many digits in 64 bits, and does not widen the result of two of them.
const NARROW_DIGITS: u8 = 18;
/// A factor with more places than this would leave too few whole digits in a product with [`ANY_SCALE`].
const FEW_PLACES: u8 = 4;

/// A number with a point or an exponent is a numeric.
pub fn literal(translator: &mut Translator, written: &str) -> Result<Value> {
    if written.parse::<i64>().is_ok() {
        return translator.plain_number(written);
    }
    numeric(translator, written).map_or_else(|| translator.plain_number(written), Ok)
}

fn numeric(translator: &mut Translator, written: &str) -> Option<Value> {
    let (mantissa, exponent) = written.split_once(['e', 'E']).unwrap_or((written, "0"));
    let exponent = i64::from(exponent.parse::<i8>().ok()?);
    let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    if !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) || written.parse::<f64>().is_err() {
        return None;
    }
    let scale = (fraction.len() as i64 - exponent).max(0);
    // Without a whole digit, DuckDB prints a half as `.5`.
    let precision = (whole.len() as i64 + exponent).max(1) + scale;
    (precision <= MAX_DIGITS.into()).then(|| translator.number(written, Type::Decimal(precision as u8, scale as u8)))
}

/// The numeric in a string literal.
pub fn number_in(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let text = values[0].text().unwrap_or_default().trim();
    numeric(translator, text).ok_or_else(|| match text.parse::<f64>() {
        Ok(_) => translator.unsupported(format!("the numeric {text}")),
        Err(_) => translator.invalid(format!("Invalid input syntax for type numeric: \"{text}\"")),
    })
}

/// The same, but a whole number is an integer.
pub fn written_number(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    match values[0].text().and_then(|text| text.trim().parse::<i64>().ok()) {
        Some(number) => translator.plain_number(&number.to_string()),
        None => number_in(translator, values),
    }
}

fn digits(translator: &mut Translator, value: &Value) -> (u8, u8) {
    translator.type_of(value).digits().unwrap_or((MAX_DIGITS, 0))
}

fn as_type(translator: &mut Translator, value: &Value, own: &Type) -> Value {
    if translator.type_of(value) == *own { value.clone() } else { translator.plain_cast(value, own) }
}

pub fn common_type(a: &Type, b: &Type) -> Option<Type> {
    let [(_, a_scale), (_, b_scale)] = [a.digits()?, b.digits()?];
    let scale = a_scale.max(b_scale);
    let is_mixed = a_scale != b_scale || is_mixed(a) || is_mixed(b);
    (is_mixed && scale < PLACES).then_some(Type::Decimal(MIXED_SCALES, scale))
}

fn is_mixed(own: &Type) -> bool {
    matches!(own, Type::Decimal(MIXED_SCALES, _))
}

/// A result has mixed scales if one of its operands does.
fn result(translator: &mut Translator, sql: String, own: Type, operands: [&Value; 2]) -> Value {
    let value = translator.typed(sql, own.clone());
    match own {
        Type::Decimal(_, scale)
            if scale < PLACES && operands.iter().any(|value| is_mixed(&translator.type_of(value))) =>
        {
            translator.plain_cast(&value, &Type::Decimal(MIXED_SCALES, scale))
        }
        _ => value,
    }
}

/// An operator and two integers.
pub fn on_ints(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let [a, b] = [&values[1], &values[2]];
    let own = translator.common_type(&values[1..])?;
    // DuckDB would make a literal as small as the other side.
    let [a, b] = [(a, b), (b, a)].map(|(value, other)| match other.constant {
        Some(_) => as_type(translator, value, &own),
        None => value.clone(),
    });
    Ok(translator.typed(format!("({a} {} {b})", values[0].text().unwrap_or_default()), own))
}

/// `+`, `-` or `%`, whose result has the larger scale of the two numerics.
pub fn on_numerics(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let operator = values[0].text().unwrap_or_default();
    let [a, b] = [&values[1], &values[2]];
    let [(a_precision, a_scale), (b_precision, b_scale)] = [a, b].map(|value| digits(translator, value));
    let scale = a_scale.max(b_scale);
    let precision = (a_precision - a_scale).max(b_precision - b_scale) + scale + u8::from(operator != "%");
    if precision <= NARROW_DIGITS {
        return Ok(translator.typed(format!("({a} {operator} {b})"), Type::Decimal(precision, scale)));
    }
    let own = Type::Decimal(MAX_DIGITS, scale);
    let [left, right] = [a, b].map(|value| as_type(translator, value, &own));
    Ok(result(translator, format!("({left} {operator} {right})"), own, [a, b]))
}

pub fn multiply(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let [a, b] = [&values[0], &values[1]];
    let [(a_precision, a_scale), (b_precision, b_scale)] = [a, b].map(|value| digits(translator, value));
    let scale = a_scale + b_scale;
    if a_precision + b_precision <= NARROW_DIGITS {
        return Ok(translator.typed(format!("({a} * {b})"), Type::Decimal(a_precision + b_precision, scale)));
    }
    if scale <= PLACES + FEW_PLACES && (scale <= PLACES || a_scale.min(b_scale) <= FEW_PLACES) {
        let wide = as_type(translator, a, &Type::Decimal(MAX_DIGITS, a_scale));
        let product = result(translator, format!("({wide} * {b})"), Type::Decimal(MAX_DIGITS, scale), [a, b]);
        return Ok(if scale > PLACES { translator.plain_cast(&product, &ANY_SCALE) } else { product });
    }
    let factors = [a, b].map(|value| as_type(translator, value, &ANY_SCALE));
    translator.call("_product", &factors)
}

pub fn divide(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let [a, b] = [&values[0], &values[1]];
    if let Some(zeros) = power_of_ten(b)
        && digits(translator, a).1 + zeros < PLACES
    {
        let inverse = translator.number(&format!("1e-{zeros}"), Type::Decimal(zeros + 1, zeros));
        let quotient = multiply(translator, &[a.clone(), inverse])?;
        return Ok(as_type(translator, &quotient, &ANY_SCALE));
    }
    let a = as_type(translator, a, &ANY_SCALE);
    if digits(translator, b).1 <= FEW_PLACES {
        return translator.call("_quotient", &[a, b.clone()]);
    }
    let b = as_type(translator, b, &ANY_SCALE);
    translator.call("_long_quotient", &[a, b])
}

/// How many zeros a constant such as 100 or 100.0 has.
fn power_of_ten(value: &Value) -> Option<u8> {
    let Some(Constant::Number(written)) = &value.constant else { return None };
    let (whole, fraction) = written.split_once('.').unwrap_or((written, ""));
    let zeros = whole.strip_prefix('1')?;
    zeros.bytes().chain(fraction.bytes()).all(|digit| digit == b'0').then_some(zeros.len() as u8)
}

/// Only two reals give a real.
pub fn on_floats(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let are_reals = values[1..].iter().all(|value| translator.type_of(value) == Type::Float);
    let own = if are_reals { Type::Float } else { Type::Double };
    let [a, b] = [&values[1], &values[2]].map(|value| as_type(translator, value, &own));
    Ok(translator.typed(format!("({a} {} {b})", values[0].text().unwrap_or_default()), own))
}

/// `round` or `trunc`, a number, and the places to keep.
pub fn to_places(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let name = values[0].text().unwrap_or_default();
    let number = &values[1];
    let (precision, scale) = digits(translator, number);
    let Some(places) = values[2].integer().filter(|places| places.unsigned_abs() < PLACES.into()) else {
        let number = as_type(translator, number, &ANY_SCALE);
        return translator.call("_to_any_places", &[values[0].clone(), number, values[2].clone()]);
    };
    let kept = places.max(0) as u8;
    let precision = precision - scale + 1 + kept;
    let own = Type::Decimal(if precision > NARROW_DIGITS { MAX_DIGITS } else { precision }, kept);
    let sql = match name == "round" && places >= 0 {
        true => format!("{number}::{own}"),
        false => format!("{name}({number}::DECIMAL({MAX_DIGITS},{scale}), {places})::{own}"),
    };
    Ok(translator.typed(sql, own))
}

/// The sum of bigints is a numeric, so that dividing it keeps the fraction.
pub fn sum_of_ints(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let is_wide = matches!(translator.type_of(&values[1]), Type::BigInt | Type::HugeInt);
    Ok(translator.plain_cast(&values[0], &if is_wide { Type::Decimal(MAX_DIGITS, 0) } else { Type::BigInt }))
}

pub fn numeric_text(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let own = translator.type_of(&values[0]);
    if own == ANY_SCALE || is_mixed(&own) {
        return Err(translator.unsupported(
            "the text of a numeric whose number of decimal places can differ from row to row, such as a quotient. \
             Round it, or cast it to a type such as numeric(12, 2)",
        ));
    }
    numeric_in_json(translator, values)
}

/// In JSON, zeros at the end do not change the value.
pub fn numeric_in_json(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let number = &values[0];
    let sql = match translator.type_of(number) {
        ANY_SCALE => format!("rtrim(rtrim({number}::varchar, '0'), '.')"),
        Type::Decimal(precision, scale) if precision == scale => format!("{number}::decimal(38, {scale})::varchar"),
        _ => format!("{number}::varchar"),
    };
    Ok(translator.typed(sql, Type::Text))
}

pub fn float_text(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let is_real = translator.type_of(&values[0]) == Type::Float;
    let style = FloatText {
        digits: if is_real { SHORTEST_OF_FLOAT } else { SHORTEST },
        plain: if is_real { -4..6 } else { -4..15 },
        always_has_point: false,
        exponent: "e%+03d",
        infinity: "Infinity",
        not_a_number: "NaN",
    };
    translator.computing_once(values, |translator, values| {
        Ok(translator.typed(style.print(&values[0].to_string()), Type::Text))
    })
}

/// The digits that a float keeps when it becomes a numeric, as a format of `printf`.
pub fn float_format(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let is_real = translator.type_of(&values[0]) == Type::Float;
    Ok(translator.string(if is_real { "%.6g" } else { "%.15g" }))
}

pub fn is_wide(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let is_wide = digits(translator, &values[0]).0 > NARROW_DIGITS;
    Ok(translator.boolean(is_wide))
}

/// The width in which an integer is shifted.
pub fn bits(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let is_wide = translator.type_of(&values[0]) == Type::BigInt;
    translator.plain_number(if is_wide { "64" } else { "32" })
}

pub fn at_most_38(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    translator.plain_number(&values[0].integer().unwrap_or(0).min(MAX_DIGITS.into()).to_string())
}
