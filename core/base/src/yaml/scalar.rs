//! What an unquoted word means in YAML 1.1.

use chrono::NaiveDate;

use super::Data;
use crate::time::parse_iso;

pub fn resolve(word: &str) -> Data {
    match word {
        "yes" | "Yes" | "YES" | "on" | "On" | "ON" => Data::Bool(true),
        "no" | "No" | "NO" | "off" | "Off" | "OFF" => Data::Bool(false),
        _ if word.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) => {
            integer(word).or_else(|| float(word)).or_else(|| time(word)).unwrap_or_else(|| Data::Text(word.into()))
        }
        _ => Data::Text(word.into()),
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_')
}

fn integer(word: &str) -> Option<Data> {
    let size = word.strip_prefix(['+', '-']).unwrap_or(word);
    let (first, sixtieths) = size.split_once(':').map_or((size, None), |(first, rest)| (first, Some(rest)));
    if !is_digits(first) || first.starts_with('_') || (first.starts_with('0') && sixtieths.is_some()) {
        return None;
    }
    let mut value = i64::from_str_radix(&first.replace('_', ""), if first.starts_with('0') { 8 } else { 10 }).ok()?;
    for part in sixtieths.into_iter().flat_map(|rest| rest.split(':')) {
        let sixtieth = part.parse::<u8>().ok().filter(|number| *number < 60 && part.len() <= 2 && is_digits(part))?;
        value = value.checked_mul(60)?.checked_add(sixtieth.into())?;
    }
    Some(Data::Integer(if word.starts_with('-') { -value } else { value }))
}

/// In YAML 1.1, a float must have a decimal point, and an exponent must have a sign.
fn float(word: &str) -> Option<Data> {
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "+0"));
    let (whole, fraction) = mantissa.split_once('.')?;
    let digits = whole.strip_prefix(['+', '-']).unwrap_or(whole);
    let well_formed = is_digits(digits)
        && is_digits(fraction)
        && exponent.starts_with(['+', '-'])
        && (whole.is_empty() || !digits.is_empty());
    word.replace('_', "").parse().ok().filter(|_| well_formed).map(Data::Float)
}

fn time(word: &str) -> Option<Data> {
    if word.len() == 10 {
        return NaiveDate::parse_from_str(word, "%Y-%m-%d").ok().map(Data::Date);
    }
    // A timestamp with an offset stays text, so that the offset is not lost.
    let (time, offset) = parse_iso(word).filter(|_| word.len() >= 19 && word.matches(':').count() == 2)?;
    offset.is_none().then_some(Data::Timestamp(time))
}

/// PyYAML reads such a word as a time, and `resolve` as text.
pub fn is_time_with_offset(word: &str) -> bool {
    word.as_bytes().get(16) == Some(&b':') && parse_iso(word).is_some_and(|(_, offset)| offset.is_some())
}
