//! INT64, FLOAT64, NUMERIC and BIGNUMERIC.

use crate::dialects::shared::decimal::{self, Exact, Rounding};
use crate::translate::rules::Function;
use crate::translate::text::join;
use crate::translate::{Constant, Kind, Result, Translator, Type, Value};

const NUMERIC: Type = Type::Decimal(38, 9);
pub const BIGNUMERIC: Type = Type::Decimal(38, 18);

pub fn function(name: &str) -> Option<Function> {
    Some(match name {
        "arithmetic" => arithmetic,
        "at_least" => at_least,
        "compare" => compare,
        "converted" => converted,
        "decimal_of" => decimal_of,
        "like_arguments" => like_arguments,
        "numeric" => |translator, values| {
            let own = numeric_type(&[translator.type_of(&values[0])]);
            translator.cast(&values[0], &own)
        },
        "round_decimal" => round_decimal,
        _ => return None,
    })
}

pub fn literal(translator: &mut Translator, written: &str) -> Result<Value> {
    if written.contains(['.', 'e', 'E']) && written.parse::<f64>().is_ok_and(f64::is_finite) {
        return Ok(translator.number(written, Type::Double));
    }
    let number = written.parse::<i64>().map_err(|_| translator.invalid(format!("{written} is not a valid number.")))?;
    Ok(translator.number(&number.to_string(), Type::BigInt))
}

/// What arithmetic on these exact types gives. A column of NUMERIC(10, 2) is a plain NUMERIC in an expression.
pub fn numeric_type(types: &[Type]) -> Type {
    if types.iter().any(|own| matches!(own, Type::Decimal(_, 10..))) { BIGNUMERIC } else { NUMERIC }
}

fn common_number_type(translator: &mut Translator, values: &[Value]) -> Result<Type> {
    Ok(match translator.common_type(values)? {
        own @ Type::Decimal(..) => numeric_type(&[own]),
        own if own.is(Kind::Float) => Type::Double,
        _ => Type::BigInt,
    })
}

/// The arguments are the operator and its two sides. The table has dealt with a divisor of zero.
fn arithmetic(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let operator = values[0].text().unwrap_or_default();
    let own = common_number_type(translator, &values[1..])?;
    let has_int = values[1..].iter().any(|value| translator.is(value, Kind::Int));
    let mut side = |value: &Value| match translator.type_of(value) {
        // DuckDB converts it just so.
        Type::BigInt if operator != "%" => Ok(value.clone()),
        _ => translator.cast(value, &own),
    };
    let (a, b) = (side(&values[1])?, side(&values[2])?);
    let sql = match (operator, &own) {
        ("/", Type::BigInt) => return Ok(translator.typed(format!("({a} / {b})"), Type::Double)),
        ("/", &NUMERIC) => {
            let [dividend, divisor] = [&a, &b].map(Value::to_string);
            let [above, below] = [&a, &b].map(|value| translator.type_of(value).digits().unwrap_or_default().1);
            decimal::divide(Exact { sql: &dividend, scale: above }, Exact { sql: &divisor, scale: below }, 9)
        }
        ("/", &BIGNUMERIC) => {
            let sides = [translator.cast(&a, &own)?, translator.cast(&b, &own)?];
            return translator.call("_divide_bignumeric", &sides);
        }
        ("*", &BIGNUMERIC) if !has_int => return translator.call("_multiply_bignumeric", &[a, b]),
        ("*", &NUMERIC) if !has_int => format!("({a} * {b})::{own}"),
        _ => format!("({a} {operator} {b})"),
    };
    Ok(translator.typed(sql, own))
}

/// The first argument is a float, which becomes a NUMERIC if that is the common type of the others.
fn like_arguments(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    Ok(match common_number_type(translator, &values[1..])? {
        own @ Type::Decimal(..) => translator.plain_cast(&values[0], &own),
        _ => translator.retype(&values[0], Type::Double),
    })
}

/// DuckDB's cast to the type of the second argument. Inside `try`, each row that fails is slow, so none does.
fn converted(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let own = translator.type_of(&values[1]);
    Ok(match translator.is_trying {
        true => translator.typed(format!("try_cast({} as {own})", values[0]), own),
        false => translator.plain_cast(&values[0], &own),
    })
}

/// A number that is written out keeps all its digits.
fn decimal_of(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let own = translator.type_of(&values[1]);
    if let (Some(Constant::Number(digits) | Constant::Text(digits)), &BIGNUMERIC) = (&values[0].constant, &own)
        && digits.split_once('.').is_some_and(|(_, fraction)| fraction.trim_end_matches('0').len() > 18)
    {
        return Err(translator.unsupported("a BIGNUMERIC of over 18 places"));
    }
    match &values[0].constant {
        Some(Constant::Number(digits) | Constant::Text(digits))
            if digits.parse::<f64>().is_ok() && !digits.contains(char::is_alphabetic) =>
        {
            Ok(translator.number(digits, own))
        }
        _ => translator.call("_decimal", values),
    }
}

/// The arguments are the way of rounding, the number, and how many places stay.
fn round_decimal(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let places = values[2].integer().map(|places| places.clamp(-38, 38) as i8);
    let places =
        places.ok_or_else(|| translator.unsupported("rounding a NUMERIC to places that are not a constant"))?;
    let own = numeric_type(&[translator.type_of(&values[1])]);
    let number = translator.cast(&values[1], &own)?;
    translator.computing_once(&[number], |translator, number| {
        let number = number[0].to_string();
        let exact = Exact { sql: &number, scale: own.digits().unwrap_or_default().1 };
        let sql = match values[0].text().unwrap_or_default() {
            "half even" => decimal::round(exact, places, Rounding::HalfToEven),
            function => format!("{function}({number}, {places})"),
        };
        Ok(translator.typed(format!("{sql}::{own}"), own.clone()))
    })
}

/// A number, or an error with the third argument's message if it is less than the second.
fn at_least(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    match values[0].integer() {
        Some(number) if Some(number) >= values[1].integer() => Ok(values[0].clone()),
        _ => translator.call("_at_least", values),
    }
}

/// The arguments are the operator and its two sides, which have one type.
fn compare(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let [operator, a, b] = values else { return Err(translator.unsupported("this comparison")) };
    let operator = operator.text().unwrap_or_default();
    let own = translator.type_of(a);
    // In DuckDB, NaN equals itself and is greater than every other number.
    let suspect = match operator {
        ">" | ">=" => Some(0),
        "<" | "<=" => Some(1),
        _ => b.constant.is_none().then_some(0),
    };
    let suspect = suspect.filter(|side| own.is(Kind::Float) && values[side + 1].constant.is_none());
    let comparison = |translator: &mut Translator, sides: &[Value]| {
        let plain = format!("{} {operator} {}", sides[0], sides[1]);
        let sql = match suspect {
            Some(side) if operator == "<>" => format!("({plain} or isnan({}))", sides[side]),
            Some(side) => format!("({plain} and not isnan({}))", sides[side]),
            None => format!("({plain})"),
        };
        Ok(translator.typed(sql, Type::Boolean))
    };
    match own {
        Type::Struct(_) if matches!(operator, "=" | "<>") => translator.computing_once(&values[1..], |it, sides| {
            let pairs = it.fields(&sides[0]).into_iter().zip(it.fields(&sides[1]));
            let tests = pairs.map(|(a, b)| it.call(operator, &[a.value, b.value])).collect::<Result<Vec<_>>>()?;
            Ok(it.typed(format!("({})", join(tests, if operator == "=" { " and " } else { " or " })), Type::Boolean))
        }),
        Type::Struct(_) | Type::List(_) | Type::Json => {
            let name = translator.rules.type_name(&own);
            Err(translator.invalid(format!("BigQuery cannot compare values of the type {name} with {operator}.")))
        }
        _ if suspect.is_some_and(|side| translator.is_costly(&values[side + 1])) => {
            translator.computing_once(&values[1..], comparison)
        }
        _ => comparison(translator, &values[1..]),
    }
}
