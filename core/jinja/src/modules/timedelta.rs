//! `timedelta`.

use std::cmp::Ordering;

use num_integer::Integer;

use crate::py::number::Number;
use crate::py::{self, Args, Class, Operator};
use crate::{Result, State, Value};

pub const SECOND: i128 = 1_000_000;
pub const DAY: i128 = 86_400 * SECOND;

/// In microseconds.
pub struct Delta(pub i128);

pub fn construct(_: &mut State, args: Args) -> Result<Value> {
    let names = ["days", "seconds", "microseconds", "milliseconds", "minutes", "hours", "weeks"];
    let units = [DAY, SECOND, 1, 1000, 60 * SECOND, 3600 * SECOND, 7 * DAY];
    let mut total = 0i128;
    for ((amount, unit), name) in args.optional(names, 0)?.into_iter().zip(units).zip(names) {
        let Some(amount) = amount else { continue };
        let wrong =
            || py::error(format!("unsupported type for timedelta {name} component: {}", py::type_name(&amount)));
        total = total.saturating_add(scaled(unit, &amount).ok_or_else(wrong)?);
    }
    Delta::checked(total)
}

fn scaled(micros: i128, factor: &Value) -> Option<i128> {
    match Number::of(factor)? {
        Number::Int(_) => Some(micros.saturating_mul(py::int(factor).ok()?.into())),
        Number::Float(factor) if factor.is_finite() => Some((micros as f64 * factor).round_ties_even() as i128),
        _ => None,
    }
}

impl Delta {
    pub fn checked(micros: i128) -> Result<Value> {
        if (micros / DAY).abs() < 1_000_000_000 {
            Ok(py::object(Delta(micros)))
        } else {
            Err(py::error("days must have magnitude <= 999999999"))
        }
    }

    fn fields(&self) -> [(&'static str, i64); 3] {
        let rest = self.0.rem_euclid(DAY);
        [("days", self.0.div_euclid(DAY)), ("seconds", rest / SECOND), ("microseconds", rest % SECOND)]
            .map(|(name, amount)| (name, amount as i64))
    }
}

impl Class for Delta {
    fn name(&self) -> &'static str {
        "timedelta"
    }

    fn repr(&self) -> String {
        let fields: Vec<_> = self
            .fields()
            .iter()
            .filter(|(_, amount)| *amount != 0)
            .map(|(name, amount)| format!("{name}={amount}"))
            .collect();
        format!("datetime.timedelta({})", if fields.is_empty() { "0".into() } else { fields.join(", ") })
    }

    fn str(&self) -> String {
        let [days, seconds, micros] = self.fields().map(|(_, amount)| amount);
        let days =
            if days == 0 { String::new() } else { format!("{days} day{}, ", if days.abs() == 1 { "" } else { "s" }) };
        let fraction = if micros == 0 { String::new() } else { format!(".{micros:06}") };
        format!("{days}{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }

    fn attribute(&self, name: &str) -> Option<Value> {
        self.fields().into_iter().find_map(|(field, amount)| (field == name).then(|| amount.into()))
    }

    fn is_true(&self) -> bool {
        self.0 != 0
    }

    fn methods(&self) -> &'static [&'static str] {
        &["total_seconds"]
    }

    fn call_method(&self, _: &mut State, _: Args) -> Result<Value> {
        Ok((self.0 as f64 / 1e6).into())
    }

    fn compare(&self, other: &Value) -> Option<Ordering> {
        py::instance::<Delta>(other).map(|other| self.0.cmp(&other.0))
    }

    fn hash_key(&self) -> i128 {
        self.0
    }

    fn operate(&self, operator: Operator, other: &Value, reflected: bool) -> Option<Result<Value>> {
        let divides = matches!(operator, Operator::Divide | Operator::FloorDivide | Operator::Modulo);
        Some(match (operator, py::instance::<Delta>(other)) {
            (Operator::Multiply, None) => Delta::checked(scaled(self.0, other)?),
            _ if reflected => return None,
            _ if divides && !other.is_true() => Err(py::error("division by zero")),
            (Operator::Add, Some(other)) => Delta::checked(self.0 + other.0),
            (Operator::Subtract, Some(other)) => Delta::checked(self.0 - other.0),
            (Operator::Modulo, Some(other)) => Delta::checked(self.0.mod_floor(&other.0)),
            (Operator::Divide | Operator::FloorDivide, Some(other)) => {
                py::binary(operator, &self.0.into(), &other.0.into())
            }
            (Operator::Divide, None) => {
                Delta::checked((self.0 as f64 / Number::of(other)?.to_f64()).round_ties_even() as i128)
            }
            (Operator::FloorDivide, None) => Delta::checked(Integer::div_floor(&self.0, &py::int(other).ok()?.into())),
            _ => return None,
        })
    }
}
