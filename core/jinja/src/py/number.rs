//! Python's numbers: integers of any size, floats and decimals.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::{Args, Class, Decimal, Operator, View, error, instance, object, view};
use crate::{Result, Value, limits};

/// Python refuses to print an integer of more than 4,300 digits.
const MAX_BITS: u64 = 14_000;

#[derive(Clone)]
pub enum Number {
    Int(BigInt),
    Float(f64),
    Decimal(Decimal),
}

struct LargeInt(BigInt);

impl Class for LargeInt {
    fn name(&self) -> &'static str {
        "int"
    }

    fn repr(&self) -> String {
        self.0.to_string()
    }
}

pub fn integer(number: BigInt) -> Result<Value> {
    Ok(match (number.to_i64(), number.to_i128()) {
        (Some(small), _) => small.into(),
        (_, Some(wide)) => wide.into(),
        _ if number.bits() > MAX_BITS => return Err(too_large()),
        _ => object(LargeInt(number)),
    })
}

pub(super) fn too_large() -> crate::Error {
    limits::exceeds("the number has more digits than the limit of about 4,200")
}

impl Number {
    pub fn of(value: &Value) -> Option<Number> {
        Some(match view(value) {
            View::Bool(truth) => Number::Int(u8::from(truth).into()),
            View::Int(number) => Number::Int(number.into()),
            View::Float(number) => Number::Float(number),
            View::Instance(_) => match instance::<LargeInt>(value) {
                Some(large) => Number::Int(large.0.clone()),
                None => Number::Decimal(instance::<Decimal>(value)?.clone()),
            },
            _ => return None,
        })
    }

    pub fn to_f64(&self) -> f64 {
        match self {
            Number::Int(number) => number.to_f64().unwrap_or(f64::NAN),
            Number::Float(number) => *number,
            Number::Decimal(number) => number.to_f64(),
        }
    }

    /// The exact value, unless it is infinite or NaN.
    pub(crate) fn exact(&self) -> Option<Decimal> {
        match self {
            Number::Int(number) => Some(Decimal::from(number.clone())),
            Number::Float(number) => Decimal::from_f64(*number),
            Number::Decimal(number) => Some(number.clone()),
        }
    }

    pub fn truncated(&self) -> Result<BigInt> {
        self.exact()
            .map(|exact| exact.truncated())
            .ok_or_else(|| error(format!("cannot convert float {} to integer", float_repr(self.to_f64()))))
    }

    pub fn compare(&self, other: &Number) -> Option<Ordering> {
        // Floats decide every comparison except a tie, which may hide a difference in the last digits.
        match (self.to_f64().partial_cmp(&other.to_f64())?, self, other) {
            (Ordering::Equal, Number::Float(_), Number::Float(_)) => Some(Ordering::Equal),
            (Ordering::Equal, ..) => Some(self.exact()?.order(&other.exact()?)),
            (order, ..) => Some(order),
        }
    }

    /// `round(self, digits)`: half to even, on the exact value.
    pub fn round(&self, digits: i64) -> Result<Value> {
        let Some(exact) = self.exact() else { return Ok(self.to_f64().into()) };
        let rounded = exact.rescaled(-digits.clamp(-1200, 1200));
        match self {
            Number::Int(_) => integer(rounded.truncated()),
            Number::Float(number) => Ok(rounded.to_f64().copysign(*number).into()),
            Number::Decimal(_) => Ok(object(rounded)),
        }
    }

    pub(crate) fn operate(&self, operator: Operator, other: &Number) -> Option<Result<Value>> {
        let divides = matches!(operator, Operator::Divide | Operator::FloorDivide | Operator::Modulo);
        let by_zero = divides && other.compare(&Number::Float(0.0)) == Some(Ordering::Equal);
        Some(match (self, other) {
            (Number::Decimal(_), Number::Float(_)) | (Number::Float(_), Number::Decimal(_)) => return None,
            _ if by_zero => Err(error("division by zero")),
            (Number::Decimal(_), _) | (_, Number::Decimal(_)) => {
                self.exact()?.arithmetic(operator, &other.exact()?).map(object)
            }
            (Number::Int(a), Number::Int(b)) => match operator {
                Operator::Add => integer(a + b),
                Operator::Subtract => integer(a - b),
                Operator::Multiply => integer(a * b),
                Operator::FloorDivide => integer(a.div_floor(b)),
                Operator::Modulo => integer(a.mod_floor(b)),
                Operator::Power if !b.is_negative() => match b.to_u32() {
                    Some(power) if a.bits().saturating_sub(1) * u64::from(power) <= MAX_BITS => integer(a.pow(power)),
                    _ => Err(too_large()),
                },
                Operator::Power | Operator::Divide => floats(operator, self.to_f64(), other.to_f64()),
            },
            _ => floats(operator, self.to_f64(), other.to_f64()),
        })
    }
}

fn floats(operator: Operator, a: f64, b: f64) -> Result<Value> {
    let modulo = || match a % b {
        0.0 => 0f64.copysign(b),
        rest if (rest < 0.0) != (b < 0.0) => rest + b,
        rest => rest,
    };
    Ok(Value::from(match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        Operator::FloorDivide => ((a - modulo()) / b).round().copysign(a / b),
        Operator::Modulo => modulo(),
        Operator::Power => match a.powf(b) {
            power if power.is_finite() || !a.is_finite() || !b.is_finite() => power,
            power if power.is_nan() => return Err(error("complex numbers are not supported")),
            _ if a == 0.0 => return Err(error("0.0 cannot be raised to a negative power")),
            _ => return Err(error("Numerical result out of range")),
        },
    }))
}

pub fn float_repr(number: f64) -> String {
    if number.is_nan() {
        return "nan".into();
    }
    // Rust switches to exponents at the same sizes as Python, but spells them differently.
    let text = format!("{number:?}");
    match text.split_once('e').and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?))) {
        Some((digits, power)) => format!("{digits}e{power:+03}"),
        None => text,
    }
}

/// `float(text)`.
pub fn parse_float(text: &str) -> Option<f64> {
    without_separators(text.trim())?.parse().ok()
}

/// `int(text, base)`.
pub fn parse_int(text: &str, base: u32) -> Option<BigInt> {
    let text = without_separators(text.trim()).filter(|text| text.len() <= 4200)?.to_ascii_lowercase();
    let digits = text.strip_prefix(['-', '+']).unwrap_or(&text);
    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)]
        .into_iter()
        .find(|&(prefix, radix)| digits.starts_with(prefix) && (base == 0 || base == radix));
    let (digits, base) =
        prefixed.map_or((digits, if base == 0 { 10 } else { base }), |(_, radix)| (&digits[2..], radix));
    if !(2..=36).contains(&base) || digits.starts_with(['-', '+']) {
        return None;
    }
    BigInt::parse_bytes(digits.as_bytes(), base)
        .map(|number| if text.starts_with('-') { BigInt::zero() - number } else { number })
}

fn without_separators(text: &str) -> Option<String> {
    let bytes = text.as_bytes();
    let is_digit = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphanumeric);
    text.match_indices('_')
        .all(|(at, _)| is_digit(bytes[..at].last()) && is_digit(bytes.get(at + 1)))
        .then(|| text.replace('_', ""))
}

pub(super) fn call_method(number: &Value, args: Args) -> Result<Value> {
    args.take([], 0)?;
    Ok(match Number::of(number) {
        Some(Number::Int(number)) => number.bits().into(),
        number => number.is_some_and(|number| number.to_f64().fract() == 0.0).into(),
    })
}
