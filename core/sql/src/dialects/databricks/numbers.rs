//! Spark's types for arithmetic and rounding on decimals, and its formats of numbers.

use crate::dialects::shared::decimal::{self, Exact, Rounding};
use crate::dialects::shared::float_text::{FloatText, SHORTEST, SHORTEST_OF_FLOAT};
use crate::translate::types::MAX_DIGITS;
use crate::translate::{Kind, Result, Translator, Type, Value};

/// A result with too many digits gives up its fraction, but no further than this.
const LEAST_SCALE: u8 = 6;
/// DuckDB keeps the whole fraction of a product. Above this scale, too few digits would be left before the point.
const MAX_PRODUCT_SCALE: u8 = 20;
/// A DOUBLE holds each power of ten up to this one exactly.
const MAX_QUICK_PLACES: i8 = 22;

/// The precision and scale that Spark gives to an int or a decimal.
pub fn digits(own: &Type) -> Option<(u8, u8)> {
    if *own == Type::BigInt { Some((20, 0)) } else { own.digits() }
}

/// DuckDB shows a half as `.5` if its type has no digit before the point.
pub fn stored(own: &Type) -> Type {
    match *own {
        Type::Decimal(precision, scale) if precision == scale && scale < MAX_DIGITS => Type::Decimal(scale + 1, scale),
        _ => own.clone(),
    }
}

fn decimal_value(translator: &mut Translator, sql: &str, own: Type) -> Value {
    translator.typed(format!("{sql}::{}", stored(&own)), own)
}

fn digits_of(translator: &mut Translator, value: &Value) -> (u8, u8) {
    digits(&translator.type_of(value)).unwrap_or((MAX_DIGITS, 0))
}

/// In arithmetic, an int that is written out has only the digits that it shows.
fn operand_digits(translator: &mut Translator, value: &Value) -> (u8, u8) {
    match value.integer() {
        Some(whole) if translator.type_of(value) != Type::TinyInt => (whole.unsigned_abs().to_string().len() as u8, 0),
        _ => digits_of(translator, value),
    }
}

fn adjusted(precision: u8, scale: u8) -> (u8, u8) {
    if precision <= MAX_DIGITS {
        return (precision, scale);
    }
    (MAX_DIGITS, MAX_DIGITS.saturating_sub(precision - scale).max(scale.min(LEAST_SCALE)))
}

/// `@arithmetic(a, '+', b)`, for `+ - * / %` on numbers. One of them may be a text. The table checks for a zero divisor.
pub fn arithmetic(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let operator = values[1].text().unwrap_or_default();
    let mut pair = [values[0].clone(), values[2].clone()];
    let common = translator.common_type(&pair)?;
    let is_decimal = common.is(Kind::Decimal);
    if !is_decimal {
        // DuckDB would give an int that is written out the type of the other side, and so overflow too early.
        for value in &mut pair {
            *value = translator.cast(value, &common)?;
        }
    }
    let (p1, s1) = operand_digits(translator, &pair[0]);
    let (p2, s2) = operand_digits(translator, &pair[1]);
    let [a, b] = pair;
    if !is_decimal {
        return Ok(match operator {
            "/" if common != Type::Double => translator.typed(format!("({a}::double / {b})"), Type::Double),
            _ => translator.typed(format!("({a} {operator} {b})"), common),
        });
    }
    let scale = s1.max(s2);
    let (precision, scale) = match operator {
        "*" => adjusted(p1 + p2 + 1, s1 + s2),
        "/" => {
            let scale = LEAST_SCALE.max(s1 + p2 + 1);
            adjusted(p1 - s1 + s2 + scale, scale)
        }
        "%" => adjusted((p1 - s1).min(p2 - s2) + scale, scale),
        _ => adjusted((p1 - s1).max(p2 - s2) + scale + 1, scale),
    };
    let own = Type::Decimal(precision, scale);
    let wide = match operator {
        "*" if s1 + s2 > MAX_PRODUCT_SCALE && scale + 2 < s1 + s2 => {
            Some(decimal::multiply as fn(Exact, Exact, u8) -> String)
        }
        "/" if precision == MAX_DIGITS => Some(decimal::divide_widely as _),
        _ => None,
    };
    if let Some(compute) = wide {
        return translator.computing_once(&[a, b], |translator, pair| {
            let [a, b] = [&pair[0], &pair[1]].map(Value::to_string);
            let sql = compute(Exact { sql: &a, scale: s1 }, Exact { sql: &b, scale: s2 }, scale);
            Ok(decimal_value(translator, &sql, own.clone()))
        });
    }
    let sql = match operator {
        "/" => {
            decimal::divide(Exact { sql: &a.to_string(), scale: s1 }, Exact { sql: &b.to_string(), scale: s2 }, scale)
        }
        // DuckDB does not let a result of narrow operands grow past 18 digits.
        _ if precision > 18 && p1 <= 18 => format!("({a}::decimal(19, {s1}) {operator} {b})"),
        _ => format!("({a} {operator} {b})"),
    };
    Ok(decimal_value(translator, &sql, own))
}

/// `@whole_quotient(a, b)`, for `div` on decimals.
pub fn whole_quotient(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let [a, b] = [&values[0], &values[1]].map(|value| (value.to_string(), digits_of(translator, value).1));
    let sql = decimal::divide_and_cut(Exact { sql: &a.0, scale: a.1 }, Exact { sql: &b.0, scale: b.1 }, 0);
    Ok(translator.typed(format!("{sql}::bigint"), Type::BigInt))
}

/// `@decimal_sum(sum, decimal)` gives DuckDB's sum of a decimal the type that Spark's has.
pub fn decimal_sum(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let (precision, scale) = digits_of(translator, &values[1]);
    Ok(decimal_value(translator, &values[0].to_string(), Type::Decimal((precision + 10).min(MAX_DIGITS), scale)))
}

/// `@decimal_average(sum, count, decimal)`
pub fn decimal_average(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let (precision, scale) = digits_of(translator, &values[2]);
    let [precision, result_scale] = [precision, scale].map(|count| (count + 4).min(MAX_DIGITS));
    let [sum, count] = [&values[0], &values[1]].map(Value::to_string);
    let sql = decimal::divide(Exact { sql: &sum, scale }, Exact { sql: &count, scale: 0 }, result_scale);
    Ok(decimal_value(translator, &sql, Type::Decimal(precision, result_scale)))
}

fn places_of(translator: &Translator, value: &Value) -> Result<i8> {
    let places = value.integer().ok_or_else(|| translator.unsupported("a number of places that is not written out"))?;
    Ok(places.clamp(-37, 38) as i8)
}

/// `@rounded(exact, places, 'half up')`, or `half even`, `down` or `up`.
pub fn rounded(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let places = places_of(translator, &values[1])?;
    let (precision, scale) = digits_of(translator, &values[0]);
    let kept = scale.min(places.max(0) as u8);
    let whole = (precision - scale + 1).max(places.min(0).unsigned_abs() + 1);
    let own = Type::Decimal((whole + kept).min(MAX_DIGITS), kept);
    let rounding = match values[2].text() {
        Some("half up") if places >= 0 => return Ok(decimal_value(translator, &values[0].to_string(), own)),
        Some("half up") => Rounding::HalfAwayFromZero,
        Some("half even") => Rounding::HalfToEven,
        Some("down") => Rounding::Down,
        _ => Rounding::Up,
    };
    translator.computing_once(&values[..1], |translator, number| {
        let sql = decimal::round(Exact { sql: &number[0].to_string(), scale }, places, rounding);
        Ok(decimal_value(translator, &sql, own.clone()))
    })
}

/// `@rounded_float(float, places, how)`. Spark rounds the shortest decimal that reads back as the float, so 1.005
/// goes up although the float is just below it.
pub fn rounded_float(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let places = places_of(translator, &values[1])?;
    let is_plain = places >= 0 && values[2].text() == Some("half up");
    let scale = if is_plain { places as u8 } else { (places.max(0) as u8 + 17).min(MAX_DIGITS) };
    let own = translator.type_of(&values[0]);
    translator.computing_once(&values[..1], |translator, number| {
        let number = &number[0];
        let decimal = Type::Decimal(MAX_DIGITS, scale);
        // DuckDB would round the text 5e-05 to 0.01.
        let digits = format!("if(abs({number}) < 5e-{}, 0, {number})::double::varchar", scale + 1);
        let mut exact = translator.typed(format!("try_cast({digits} as {decimal})"), decimal);
        if !is_plain {
            exact = rounded(translator, &[exact, values[1].clone(), values[2].clone()])?;
        }
        let mut sql = format!("coalesce({exact}::varchar::{own}, {number})");
        if (0..=MAX_QUICK_PLACES).contains(&places) {
            let quick = format!("((round({number} * 1e{places}) + 0) / 1e{places})::{own}");
            sql = format!("if({}, {quick}, {sql})", is_far_from_half(number, places as u8));
        }
        Ok(translator.typed(sql, own.clone()))
    })
}

/// Rounding through text is slow. This SQL tells whether plain arithmetic on the float gives the same digits.
fn is_far_from_half(number: &Value, places: u8) -> String {
    format!("abs({number} * 1e{places}) < 1e12 and abs(abs({number} * 1e{places}) % 1 - 0.5) > 0.001")
}

/// `@is_quick_to_round(float, decimal)`, for a cast to the type of that decimal.
pub fn is_quick_to_round(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let (_, scale) = digits_of(translator, &values[1]);
    Ok(translator.typed(format!("({})", is_far_from_half(&values[0], scale)), Type::Boolean))
}

/// `@decimal_text(decimal)`
pub fn decimal_text(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let own = translator.type_of(&values[0]);
    let wider = if stored(&own) == own { String::new() } else { format!("::{}", stored(&own)) };
    Ok(translator.typed(format!("{}{wider}::varchar", values[0]), Type::Text))
}

/// `@float_text(float)`, as Java prints it.
pub fn float_text(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let digits = if translator.type_of(&values[0]) == Type::Float { SHORTEST_OF_FLOAT } else { SHORTEST };
    let java = FloatText {
        digits,
        plain: -3..7,
        always_has_point: true,
        exponent: "E%d",
        infinity: "Infinity",
        not_a_number: "NaN",
    };
    translator.computing_once(values, |translator, number| {
        Ok(translator.typed(java.print(&number[0].to_string()), Type::Text))
    })
}

/// `@short_decimal_digits(decimal)` is the number without its point, which is what Spark hashes.
pub fn short_decimal_digits(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let (precision, scale) = digits_of(translator, &values[0]);
    if precision > 18 {
        return Err(translator.unsupported("the hash of a decimal that has over 18 digits"));
    }
    let digits = Exact { sql: &values[0].to_string(), scale }.digits();
    Ok(translator.typed(format!("{digits}::bigint"), Type::BigInt))
}
