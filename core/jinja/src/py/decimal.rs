//! Python's `Decimal`, which query results hold: 28 digits, half to even, and trailing zeros that count.

use std::cmp::Ordering;
use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Float, Signed, ToPrimitive, Zero};

use super::number::{Number, too_large};
use super::{Args, Class, Operator, SeqKind, error, object, sequence, tuple, unsupported};
use crate::{Result, State, Value};

const PRECISION: i64 = 28;
const MAX_EXPONENT: i64 = 4200;
const UNSUPPORTED: &str = "adjusted as_integer_ratio canonical compare compare_signal compare_total compare_total_mag \
    conjugate copy_negate copy_sign exp fma from_float imag is_canonical is_infinite is_normal is_qnan is_signed \
    is_snan is_subnormal ln log10 logb logical_and logical_invert logical_or logical_xor max max_mag min min_mag \
    next_minus next_plus next_toward number_class radix real remainder_near rotate same_quantum scaleb shift sqrt \
    to_eng_string to_integral_exact";

/// `coefficient` times ten to the `exponent`.
#[derive(Clone)]
pub(crate) struct Decimal {
    pub coefficient: BigInt,
    pub exponent: i64,
}

fn ten_to(power: i64) -> BigInt {
    BigInt::from(10).pow(power as u32)
}

impl From<BigInt> for Decimal {
    fn from(coefficient: BigInt) -> Decimal {
        Decimal { coefficient, exponent: 0 }
    }
}

impl Decimal {
    pub fn parse(text: &str) -> Option<Decimal> {
        let (digits, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let exponent = i64::from(power.parse::<i16>().ok()?) - fraction.len() as i64;
        Some(Decimal { coefficient: [whole, fraction].concat().parse().ok()?, exponent })
    }

    pub fn from_f64(number: f64) -> Option<Decimal> {
        if number == 0.0 {
            return Some(BigInt::zero().into());
        }
        let (mantissa, power, sign) = number.is_finite().then(|| number.integer_decode())?;
        let mantissa = BigInt::from(mantissa) * sign;
        Some(match u32::try_from(power) {
            Ok(power) => (mantissa << power).into(),
            Err(_) => Decimal {
                coefficient: mantissa * BigInt::from(5).pow(power.unsigned_abs().into()),
                exponent: power.into(),
            },
        })
    }

    pub fn to_f64(&self) -> f64 {
        format!("{}e{}", self.coefficient, self.exponent).parse().unwrap_or(f64::NAN)
    }

    pub fn digits(&self) -> String {
        self.coefficient.magnitude().to_string()
    }

    pub fn truncated(&self) -> BigInt {
        if self.exponent < 0 {
            &self.coefficient / ten_to(-self.exponent)
        } else {
            &self.coefficient * ten_to(self.exponent)
        }
    }

    pub fn rescaled(&self, exponent: i64) -> Decimal {
        if exponent <= self.exponent {
            return Decimal { coefficient: &self.coefficient * ten_to(self.exponent - exponent), exponent };
        }
        let unit = ten_to(exponent - self.exponent);
        let (floor, rest) = self.coefficient.div_mod_floor(&unit);
        let rounds_up =
            (rest * 2u8).cmp(&unit).then(if floor.is_odd() { Ordering::Greater } else { Ordering::Less }).is_gt();
        Decimal { coefficient: floor + u8::from(rounds_up), exponent }
    }

    /// Rounded to at most `count` significant digits.
    pub fn significant(&self, count: i64) -> Decimal {
        match self.digits().len() as i64 - count {
            // Rounding 99 up makes another digit.
            extra @ 1.. => self.rescaled(self.exponent + extra).significant(count),
            _ => self.clone(),
        }
    }

    /// Without trailing zeros, as far as `exponent`.
    fn reduced(mut self, exponent: i64) -> Decimal {
        while self.exponent < exponent && (&self.coefficient % 10u8).is_zero() {
            self = self.rescaled(self.exponent + 1);
        }
        self
    }

    fn aligned(&self, other: &Decimal) -> (BigInt, BigInt, i64) {
        let exponent = self.exponent.min(other.exponent);
        (self.rescaled(exponent).coefficient, other.rescaled(exponent).coefficient, exponent)
    }

    pub fn order(&self, other: &Decimal) -> Ordering {
        let (a, b, _) = self.aligned(other);
        a.cmp(&b)
    }

    /// The caller has ruled out division by zero.
    pub fn arithmetic(&self, operator: Operator, other: &Decimal) -> Result<Decimal> {
        let (a, b, exponent) = self.aligned(other);
        let exact = match operator {
            Operator::Add => Decimal { coefficient: a + b, exponent },
            Operator::Subtract => Decimal { coefficient: a - b, exponent },
            Operator::Multiply => Decimal {
                coefficient: &self.coefficient * &other.coefficient,
                exponent: self.exponent + other.exponent,
            },
            Operator::Divide => self.divided(other),
            // Unlike integers, decimals divide towards zero.
            Operator::FloorDivide => (a / b).into(),
            Operator::Modulo => Decimal { coefficient: a % b, exponent },
            Operator::Power => self.power(other)?,
        };
        Some(exact.significant(PRECISION)).filter(|result| result.exponent.abs() <= MAX_EXPONENT).ok_or_else(too_large)
    }

    fn divided(&self, other: &Decimal) -> Decimal {
        let ideal = self.exponent - other.exponent;
        let shift = PRECISION + 1 + other.digits().len() as i64;
        let (quotient, rest) = (&self.coefficient * ten_to(shift)).div_rem(&other.coefficient);
        if rest.is_zero() {
            return Decimal { coefficient: quotient, exponent: ideal - shift }.reduced(ideal);
        }
        // One more digit, so that rounding can tell a tie from a little over.
        Decimal { coefficient: &quotient * 10 + quotient.signum(), exponent: ideal - shift - 1 }
    }

    fn power(&self, other: &Decimal) -> Result<Decimal> {
        let whole = other.truncated();
        if other.order(&whole.clone().into()).is_ne() || whole.is_negative() && self.coefficient.is_zero() {
            return Err(error("a Decimal can only be raised to a whole power; convert it with `| float` first"));
        }
        let times = whole.magnitude().to_u8().ok_or_else(too_large)?;
        let product =
            Decimal { coefficient: self.coefficient.pow(times.into()), exponent: self.exponent * i64::from(times) };
        Ok(if whole.is_negative() { Decimal::from(BigInt::from(1)).divided(&product) } else { product })
    }

    /// The digits with their point, and no sign or exponent.
    pub fn fixed(&self) -> String {
        let Ok(places @ 1..) = usize::try_from(-self.exponent) else { return self.truncated().magnitude().to_string() };
        let mut digits = self.digits();
        digits.insert_str(0, &"0".repeat((places + 1).saturating_sub(digits.len())));
        digits.insert(digits.len() - places, '.');
        digits
    }

    /// The power of ten of the first digit.
    pub fn magnitude(&self) -> i64 {
        self.exponent + self.digits().len() as i64 - 1
    }
}

impl Class for Decimal {
    fn name(&self) -> &'static str {
        "Decimal"
    }

    fn repr(&self) -> String {
        format!("Decimal('{}')", self.str())
    }

    fn str(&self) -> String {
        let sign = if self.coefficient.is_negative() { "-" } else { "" };
        let power = self.magnitude();
        if self.exponent <= 0 && power >= -6 {
            return format!("{sign}{}", self.fixed());
        }
        format!(
            "{sign}{}E{power:+}",
            Decimal { coefficient: self.coefficient.clone(), exponent: self.exponent - power }.fixed()
        )
    }

    fn is_true(&self) -> bool {
        !self.coefficient.is_zero()
    }

    fn attribute(&self, name: &str) -> Option<Value> {
        unsupported("Decimal", UNSUPPORTED, name)
    }

    fn methods(&self) -> &'static [&'static str] {
        &[
            "as_tuple",
            "normalize",
            "quantize",
            "to_integral",
            "to_integral_value",
            "copy_abs",
            "is_zero",
            "is_nan",
            "is_finite",
        ]
    }

    fn call_method(&self, _: &mut State, args: Args) -> Result<Value> {
        Ok(match args.callee {
            "as_tuple" => {
                let sign = u8::from(self.coefficient.is_negative());
                let digits = tuple(self.digits().bytes().map(|digit| Value::from(digit - b'0')));
                let parts = vec![sign.into(), digits, self.exponent.into()];
                sequence(SeqKind::Named(&["sign", "digits", "exponent"]), Arc::new(parts))
            }
            "normalize" if self.is_true() => object(self.significant(PRECISION).reduced(MAX_EXPONENT)),
            "quantize" => {
                let [pattern] = args.take(["exp"], 1)?;
                let number = Number::of(&pattern).filter(|number| !matches!(number, Number::Float(_)));
                let exact = number.and_then(|number| number.exact());
                object(self.rescaled(exact.ok_or_else(|| error("quantize() takes a Decimal"))?.exponent))
            }
            "copy_abs" => object(Decimal { coefficient: self.coefficient.abs(), exponent: self.exponent }),
            "is_zero" => (!self.is_true()).into(),
            "is_nan" => false.into(),
            "is_finite" => true.into(),
            _ => object(self.rescaled(self.exponent.max(0))),
        })
    }
}
