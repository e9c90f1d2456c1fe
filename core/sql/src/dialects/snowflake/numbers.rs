//! The scale of a NUMBER in Snowflake's arithmetic.

use crate::dialects::shared::decimal::{self, Exact, Rounding};
use crate::translate::types::MAX_DIGITS;
use crate::translate::{Kind, Result, Translator, Type, Value};

/// A product or a quotient gets no more places than this, unless an operand has more.
const USUAL_MAX_SCALE: u8 = 12;
/// What a text that is not a literal becomes beside an exact number.
pub const TEXT_SCALE: u8 = 5;

/// A number without an exponent and without zeros at the end of its fraction, which is how Snowflake reads a literal.
/// So `1.0 / 3` has six places, like `1 / 3`. `None` if it is not a number, or only a FLOAT can hold it.
pub fn plain_digits(written: &str) -> Option<String> {
    let written = written.trim().to_ascii_lowercase();
    written.parse::<f64>().ok().filter(|number| number.is_finite())?;
    let (mantissa, exponent) = written.split_once('e').unwrap_or((&written, "0"));
    let unsigned = mantissa.trim_start_matches(['-', '+']);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let exponent = exponent.parse::<i8>().ok()?;
    let zeros = "0".repeat(exponent.unsigned_abs().into());
    let digits = [&zeros, whole, fraction, &zeros].concat();
    let (whole, fraction) = digits.split_at((zeros.len() + whole.len()).checked_add_signed(exponent.into())?);
    let whole = whole.trim_start_matches('0');
    let fraction = fraction.trim_end_matches('0');
    let sign = if mantissa.starts_with('-') { "-" } else { "" };
    let zero = if whole.is_empty() { "0" } else { "" };
    let point = if fraction.is_empty() { "" } else { "." };
    (whole.len() + fraction.len() <= MAX_DIGITS.into()).then(|| [sign, zero, whole, point, fraction].concat())
}

pub fn literal(translator: &mut Translator, written: &str) -> Result<Value> {
    let Some(digits) = plain_digits(written) else { return translator.plain_number(written) };
    let number = translator.plain_number(&digits)?;
    Ok(match translator.type_of(&number) {
        // The zero of 0.5 counts as a digit.
        Type::Decimal(precision, scale) if precision == scale && scale < MAX_DIGITS => {
            translator.number(&digits, Type::Decimal(scale + 1, scale))
        }
        _ => number,
    })
}

/// A text or a variant as the number that it becomes in arithmetic.
pub fn numeric(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let value = &values[0];
    match translator.type_of(value) {
        _ if let Some(digits) = value.text().and_then(plain_digits) => translator.plain_number(&digits),
        Type::Text => translator.cast(value, &Type::Decimal(18, TEXT_SCALE)),
        Type::Json => translator.cast(value, &Type::Double),
        _ => Ok(value.clone()),
    }
}

/// An exact number, with the digits that its type has before and after the point.
struct Operand {
    sql: String,
    whole: u8,
    scale: u8,
    is_int: bool,
}

impl Operand {
    fn new(translator: &mut Translator, value: &Value) -> Result<Self> {
        let value = numeric(translator, std::slice::from_ref(value))?;
        let own = translator.type_of(&value);
        let (precision, scale) = own.digits().unwrap_or((1, 0));
        Ok(Self { sql: value.to_string(), whole: precision - scale, scale, is_int: own.is(Kind::Int) })
    }

    fn exact(&self) -> Exact<'_> {
        Exact { sql: &self.sql, scale: self.scale }
    }

    /// DuckDB computes in 64 bits unless an operand is wider.
    fn wide(&self) -> String {
        format!("{}::{}", self.sql, widest(self.scale))
    }
}

fn widest(scale: u8) -> Type {
    Type::Decimal(MAX_DIGITS, scale.min(MAX_DIGITS - 1))
}

/// Two texts are floats. `None` for any other pair.
fn on_texts(translator: &mut Translator, a: &Value, operator: &str, b: &Value) -> Option<Result<Value>> {
    (translator.is(a, Kind::Text) && translator.is(b, Kind::Text))
        .then(|| translator.cast(a, &Type::Double).and_then(|a| translator.call(operator, &[a, b.clone()])))
}

/// The arguments are a number, `+` or `-`, and a number.
pub fn add(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let operator = values[1].text().unwrap_or("+");
    if let Some(sum) = on_texts(translator, &values[0], operator, &values[2]) {
        return sum;
    }
    let a = Operand::new(translator, &values[0])?;
    let b = Operand::new(translator, &values[2])?;
    Ok(match a.whole.max(b.whole) {
        _ if !(a.is_int && b.is_int) => {
            translator.typed(format!("({} {operator} {})", a.wide(), b.sql), widest(a.scale.max(b.scale)))
        }
        MAX_DIGITS => translator.typed(format!("({} {operator} {})", a.sql, b.sql), Type::HugeInt),
        _ => translator.typed(format!("({}::bigint {operator} {})", a.sql, b.sql), Type::BigInt),
    })
}

pub fn multiply(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    if let Some(product) = on_texts(translator, &values[0], "*", &values[1]) {
        return product;
    }
    let a = Operand::new(translator, &values[0])?;
    let b = Operand::new(translator, &values[1])?;
    if a.is_int && b.is_int {
        let own = if a.whole + b.whole <= 20 { Type::BigInt } else { Type::HugeInt };
        return Ok(translator.typed(format!("({}::{own} * {})", a.sql, b.sql), own));
    }
    let scale = (a.scale + b.scale).min(a.scale.max(b.scale).max(USUAL_MAX_SCALE));
    let rounded = if scale < a.scale + b.scale { format!("::{}", widest(scale)) } else { String::new() };
    Ok(translator.typed(format!("({} * {}){rounded}", a.wide(), b.sql), widest(scale)))
}

fn quotient_scale(dividend: u8) -> u8 {
    dividend.max(USUAL_MAX_SCALE.min(dividend + 6))
}

pub fn divide(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let a = Operand::new(translator, &values[0])?;
    let b = Operand::new(translator, &values[1])?;
    let scale = quotient_scale(a.scale);
    Ok(translator.typed(decimal::divide(a.exact(), b.exact(), scale), widest(scale)))
}

pub fn remainder(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let a = Operand::new(translator, &values[0])?;
    let b = Operand::new(translator, &values[1])?;
    if a.is_int && b.is_int {
        return Ok(translator.value(format!("({} % {})", a.sql, b.sql)));
    }
    // With operands of two types, DuckDB may turn to floats.
    let own = widest(a.scale.max(b.scale));
    Ok(translator.typed(format!("({}::{own} % {}::{own})", a.sql, b.sql), own))
}

/// The arguments are a sum and a count. Over a window, the result has only three more places and is not rounded. The
/// exception is a window with an order and no frame.
pub fn average(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let window = translator.modifiers.window.as_ref();
    if window.is_none_or(|window| !window.order.is_empty() && window.frame.is_none()) {
        return divide(translator, values);
    }
    let sum = Operand::new(translator, &values[0])?;
    let count = Operand::new(translator, &values[1])?;
    let scale = sum.scale + 3;
    Ok(translator.typed(decimal::divide_and_cut(sum.exact(), count.exact(), scale), widest(scale)))
}

/// The arguments are a number, its places, and the direction.
pub fn round_exactly(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let rounding = match values[2].text() {
        Some("half_to_even") => Rounding::HalfToEven,
        Some("towards_zero") => Rounding::TowardsZero,
        Some("down") => Rounding::Down,
        Some("up") => Rounding::Up,
        _ => Rounding::HalfAwayFromZero,
    };
    translator.computing_once(&values[..2], |translator, values| {
        let number = Operand::new(translator, &values[0])?;
        let Some(places) = values[1].integer().map(|places| places.clamp(-37, 38) as i8) else {
            // The scale of a type is fixed, so each number of places has a branch.
            let own = widest(number.scale);
            let branch =
                |places| format!("when {places} then {}::{own}", decimal::round(number.exact(), places, rounding));
            let branches: Vec<String> = (-18..=number.scale as i8).map(branch).collect();
            let places = format!("if({0} > {1}, {1}, {0})", values[1], number.scale);
            let beyond = format!("if({} is not null, {} * 0, null)", values[1], number.wide());
            return Ok(translator.typed(format!("(case {places} {} else {beyond} end)", branches.join(" ")), own));
        };
        let own = widest(places.max(0) as u8);
        Ok(match rounding {
            _ if places >= number.scale as i8 => values[0].clone(),
            Rounding::HalfAwayFromZero if places >= 0 => translator.plain_cast(&values[0], &own),
            Rounding::Down if places == 0 => translator.typed(format!("floor({})", number.wide()), own),
            Rounding::Up if places == 0 => translator.typed(format!("ceil({})", number.wide()), own),
            _ => translator.typed(decimal::round(number.exact(), places, rounding), own),
        })
    })
}

/// The cast of TO_NUMBER. The arguments are a value, a precision and a scale.
pub fn with_scale(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    match (values[1].integer(), values[2].integer()) {
        (Some(precision @ 1..=38), Some(scale)) if (0..=precision).contains(&scale) => {
            translator.cast(&values[0], &Type::Decimal(precision as u8, scale as u8))
        }
        _ => Err(translator.invalid("A precision must be a constant from 1 to 38, and a scale must be no larger.")),
    }
}

pub fn more_places(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let scale = Operand::new(translator, &values[0])?.scale;
    let more = values[1].integer().unwrap_or_default() as i8;
    Ok(translator.plain_cast(&values[0], &widest(scale.saturating_add_signed(more))))
}

/// From any other generator, Snowflake draws the same numbers each time, and Dabble cannot draw those.
pub fn random_only(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    match translator.facts(&values[0]).is_random {
        true => Ok(values[0].clone()),
        false => Err(translator.unsupported("UNIFORM with any generator but RANDOM()")),
    }
}

/// The arguments are a variance, and the numbers that it is of.
pub fn as_variance(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let scale = Operand::new(translator, &values[1])?.scale;
    Ok(translator.plain_cast(&values[0], &widest(USUAL_MAX_SCALE.min(2 * scale + 6))))
}
