//! Numbers and strings as Spark reads them.

use crate::translate::literal::{next_character, usual_escape};
use crate::translate::{Constant, Result, Translator, Type, Value};

/// A number with any suffix, such as `1L` or `1.50BD`.
pub fn number(translator: &mut Translator, written: &str) -> Result<Value> {
    let digits = written.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let own = match written[digits.len()..].to_ascii_lowercase().as_str() {
        "y" => Type::TinyInt,
        "s" => Type::SmallInt,
        "l" => Type::BigInt,
        "f" => Type::Float,
        "d" => Type::Double,
        "bd" => decimal_of(digits).ok_or_else(|| translator.unsupported(format!("the number {written}")))?,
        _ => {
            let plain = translator.plain_number(written)?;
            translator.type_of(&plain)
        }
    };
    let Type::Decimal(..) = own else { return Ok(translator.number(digits, own)) };
    let sql = format!("'{digits}'::{}", super::numbers::stored(&own));
    Ok(translator.constant(sql, own, Constant::Number(digits.into())))
}

fn decimal_of(written: &str) -> Option<Type> {
    let (digits, exponent) = written.split_once(['e', 'E']).unwrap_or((written, "0"));
    let exponent = i32::from(exponent.parse::<i8>().ok()?);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let scale = (fraction.len() as i32 - exponent).max(0);
    let whole = (whole.trim_start_matches(['-', '0']).len() as i32 + exponent).max(0);
    (whole + scale <= 38).then_some(Type::Decimal((whole + scale).max(1) as u8, scale as u8))
}

/// The text of one or more strings in a row. A doubled quote ends one string and starts the next, so it gives no quote.
pub fn string(written: &str) -> String {
    let mut text = String::new();
    let mut rest = written;
    while let Some(start) = rest.find(['\'', '"', '-', '/']) {
        let is_raw = rest[..start].ends_with(['r', 'R']);
        let (mark, after) = rest[start..].split_at(1);
        if let "-" | "/" = mark {
            rest = after.split_once(if mark == "-" { "\n" } else { "*/" }).map_or("", |comment| comment.1);
            continue;
        }
        rest = after;
        while let Some((character, length)) = next_character(rest) {
            rest = &rest[length..];
            match escape(rest) {
                _ if character == mark => break,
                Some((meaning, length)) if character == "\\" && !is_raw => {
                    text += &meaning;
                    rest = &rest[length..];
                }
                _ => text += &character,
            }
        }
    }
    text
}

pub fn escape(text: &str) -> Option<(String, usize)> {
    match text.chars().next()? {
        // They keep their backslash, so that they can escape a wildcard of LIKE.
        wildcard @ ('%' | '_') => Some((format!("\\{wildcard}"), 1)),
        'Z' => Some(("\u{1a}".into(), 1)),
        'f' | 'x' | '2' | '3' => next_character(text),
        _ => surrogate_pair(text).or_else(|| usual_escape(text)).or_else(|| next_character(text)),
    }
}

fn surrogate_pair(text: &str) -> Option<(String, usize)> {
    let (high, low) = text.get(..11)?.strip_prefix('u')?.split_once("\\u")?;
    let units = [u16::from_str_radix(high, 16).ok()?, u16::from_str_radix(low, 16).ok()?];
    Some((String::from_utf16(&units).ok()?, 11))
}
