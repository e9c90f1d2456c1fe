//! Snowflake's comparisons, which convert texts, variants and booleans very freely.

use super::numbers::TEXT_SCALE;
use crate::translate::text::join;
use crate::translate::types::MAX_DIGITS;
use crate::translate::{Kind, Result, Translator, Type, Value};

/// Whether it is the struct that holds a TIMESTAMP_TZ with its offset.
pub fn has_offset(own: &Type) -> bool {
    matches!(own, Type::Struct(fields) if fields.last().is_some_and(|(name, _)| name == "offset_minutes"))
}

fn is_moment(own: &Type) -> bool {
    matches!(own, Type::Date | Type::Timestamp | Type::TimestampTz) || has_offset(own)
}

pub fn common_type(a: &Type, b: &Type) -> Option<Type> {
    Some(match (a, b) {
        (Type::Text, _) if let Some((_, scale)) = b.digits() => Type::Decimal(MAX_DIGITS, scale.max(TEXT_SCALE)),
        (Type::Text, Type::Float | Type::Double) => Type::Double,
        (Type::Text | Type::Json, _) if is_moment(b) || *b == Type::Time => b.clone(),
        // Of a text and a boolean, the first decides.
        (Type::Text, Type::Json | Type::Boolean | Type::Uuid) | (Type::Boolean, Type::Text) => a.clone(),
        (Type::Json, Type::Boolean | Type::List(_)) => Type::Json,
        (Type::Json | Type::Boolean, _) if b.is(Kind::Number) => a.clone(),
        _ if has_offset(a) && is_moment(b) => a.clone(),
        _ => return None,
    })
}

/// Puts the values into one form, in which DuckDB compares them as Snowflake does.
fn make_comparable(translator: &mut Translator, values: &mut [Value]) -> Result<()> {
    let types: Vec<Type> = values.iter().map(|value| translator.type_of(value)).collect();
    let has = |kind| types.iter().any(|own| own.is(kind));
    for (value, own) in values.iter_mut().zip(&types) {
        *value = match own {
            Type::Json | Type::Text if has(Kind::Bool) => translator.cast(value, &Type::Boolean)?,
            Type::Json if has(Kind::Float) => translator.cast(value, &Type::Double)?,
            Type::Json if has(Kind::Exact) => translator.cast(value, &Type::Decimal(MAX_DIGITS, 12))?,
            Type::Json if types.iter().all(|own| matches!(own, Type::Json | Type::Null)) => {
                translator.call("_order_of", std::slice::from_ref(value))?
            }
            _ if has_offset(own) => translator.cast(value, &Type::TimestampTz)?,
            _ => continue,
        };
    }
    translator.unify(values).map(drop)
}

/// The arguments are a value, an operator and a value.
pub fn compare(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let mut pair = [values[0].clone(), values[2].clone()];
    make_comparable(translator, &mut pair)?;
    Ok(translator.typed(format!("({} {} {})", pair[0], values[1].text().unwrap_or("="), pair[1]), Type::Boolean))
}

pub fn is_among(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let mut values = values.to_vec();
    make_comparable(translator, &mut values)?;
    Ok(translator.typed(format!("({} in ({}))", values[0], join(&values[1..], ", ")), Type::Boolean))
}

/// The result has the type of the first value, whatever the comparison converts it to.
pub fn null_if(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let own = translator.type_of(&values[0]);
    let other = translator.type_of(&values[1]);
    if (own == Type::Text && other == own) || (own.is(Kind::Number) && other.is(Kind::Int)) {
        return Ok(translator.typed(format!("nullif({}, {})", values[0], values[1]), own));
    }
    translator.computing_once(values, |translator, values| {
        let is_equal = translator.call("=", values)?;
        Ok(translator.typed(format!("if({is_equal}, null, {})", values[0]), own.clone()))
    })
}

/// DECODE is a CASE in which null matches null.
pub fn decode(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let [subject, rest @ ..] = values else { return Err(translator.invalid("DECODE needs arguments.")) };
    if rest.len() < 2 {
        return Err(translator.invalid("DECODE needs a value to search for, and a result."));
    }
    let mut results: Vec<Value> = rest.chunks(2).filter_map(|pair| pair.last().cloned()).collect();
    let own = translator.unify(&mut results)?;
    let mut sql = String::from("(case");
    for (pair, result) in rest.chunks(2).zip(results) {
        sql += &match pair {
            [wanted, _] => {
                let is_equal = translator.call("equal_null", &[subject.clone(), wanted.clone()])?;
                format!(" when {is_equal} then {result}")
            }
            _ => format!(" else {result}"),
        };
    }
    Ok(translator.typed(sql + " end)", own))
}
