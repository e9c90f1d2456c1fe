//! Arithmetic on integers and decimals whose result has an exact scale. DuckDB divides them as floats.

/// SQL for an integer or a decimal that is safe beside any operator, and how many digits follow its point.
#[derive(Clone, Copy)]
pub struct Exact<'a> {
    pub sql: &'a str,
    pub scale: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    HalfAwayFromZero,
    HalfToEven,
    TowardsZero,
    Down,
    Up,
}

/// Above this scale, a product with the power of ten would leave too few digits for the whole part.
const MAX_MULTIPLIED_SCALE: u8 = 9;

impl Exact<'_> {
    /// Its digits without the point, as a HUGEINT.
    pub fn digits(self) -> String {
        let Self { sql, scale } = self;
        match scale {
            0 => format!("{sql}::hugeint"),
            1..=MAX_MULTIPLIED_SCALE => format!("({sql}::decimal(38, {scale}) * {})::hugeint", power_of_ten(scale)),
            _ => format!("replace({sql}::varchar, '.', '')::hugeint"),
        }
    }
}

fn power_of_ten(zeros: u8) -> String {
    format!("1{}", "0".repeat(zeros.into()))
}

/// The DECIMAL(38, `scale`) that has these digits.
fn with_point(digits: &str, scale: u8) -> String {
    match scale {
        0 => format!("{digits}::decimal(38, 0)"),
        _ => format!("({digits} * 0.{}1)", "0".repeat(usize::from(scale) - 1)),
    }
}

/// The quotient as a DECIMAL(38, `scale`), without the digits after those. It is null for a divisor of zero.
pub fn divide_and_cut(dividend: Exact, divisor: Exact, scale: u8) -> String {
    let digits = match (scale + divisor.scale).checked_sub(dividend.scale) {
        Some(zeros) => format!("({} * {} // {})", dividend.digits(), power_of_ten(zeros), divisor.digits()),
        None => {
            let power = power_of_ten(dividend.scale - scale - divisor.scale);
            format!("({} // {} // {power})", dividend.digits(), divisor.digits())
        }
    };
    with_point(&digits, scale)
}

/// The same, with halves rounded away from zero. One more digit is enough to decide that.
pub fn divide(dividend: Exact, divisor: Exact, scale: u8) -> String {
    format!("{}::decimal(38, {scale})", divide_and_cut(dividend, divisor, scale + 1))
}

/// The same, for a quotient that may need all 38 digits. The remainder decides the rounding, so both are repeated in the SQL.
pub fn divide_widely(dividend: Exact, divisor: Exact, scale: u8) -> String {
    let Some(zeros) = (scale + divisor.scale).checked_sub(dividend.scale) else {
        return divide(dividend, divisor, scale);
    };
    let top = format!("({} * {})", dividend.digits(), power_of_ten(zeros));
    let bottom = divisor.digits();
    with_point(&format!("({top} // {bottom} + {top} % {bottom} * 2 // {bottom})"), scale)
}

/// The number rounded to `places`, which may be negative. The result is a DECIMAL(38, `places`), with a scale of at
/// least 0 and at most the number's own. The number is repeated in the SQL.
pub fn round(number: Exact, places: i8, rounding: Rounding) -> String {
    let dropped = i16::from(number.scale) - i16::from(places);
    let Ok(dropped @ 1..) = u8::try_from(dropped.min(38)) else {
        return format!("{}::decimal(38, {})", number.sql, number.scale);
    };
    let digits = number.digits();
    let unit = power_of_ten(dropped);
    let rest = format!("{digits} % {unit}");
    let step = match rounding {
        Rounding::TowardsZero => "0".into(),
        Rounding::Down => format!("if({rest} < 0, -1, 0)"),
        Rounding::Up => format!("if({rest} > 0, 1, 0)"),
        Rounding::HalfAwayFromZero => format!("{rest} // ({unit} // 2)"),
        Rounding::HalfToEven => format!(
            "if(abs({digits} // ({unit} // 2)) % 4 = 1 and {rest} % ({unit} // 2) = 0, 0, {rest} // ({unit} // 2))"
        ),
    };
    let kept = format!("({digits} // {unit} + {step})");
    match u8::try_from(places) {
        Ok(scale) => with_point(&kept, scale),
        Err(_) => with_point(&format!("({kept} * {})", power_of_ten(places.unsigned_abs().min(38))), 0),
    }
}

/// The product as a DECIMAL(38, `scale`), with halves rounded away from zero, where all of its digits might not fit
/// in 38. Each factor is split in two, and is repeated in the SQL.
pub fn multiply(a: Exact, b: Exact, scale: u8) -> String {
    let half = ((a.scale + b.scale).saturating_sub(scale + 1) / 2).min(18);
    let unit = power_of_ten(half);
    let [a_high, b_high] = [a, b].map(|factor| format!("({} // {unit})", factor.digits()));
    let [a_low, b_low] = [a, b].map(|factor| format!("({} % {unit})", factor.digits()));
    let middle = format!("({a_high} * {b_low} + {a_low} * {b_high} + {a_low} * {b_low} // {unit})");
    let kept = (a.scale + b.scale - 2 * half).min(scale + 1);
    let rest = power_of_ten(a.scale + b.scale - 2 * half - kept);
    let digits = format!("(({a_high} * {b_high} + {middle} // {unit}) // {rest})");
    format!("{}::decimal(38, {scale})", with_point(&digits, kept))
}
