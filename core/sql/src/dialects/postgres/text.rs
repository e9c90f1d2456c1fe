//! Functions of text whose constant arguments make their SQL short, and `format`.

use crate::translate::text::{join, literal};
use crate::translate::{Result, Translator, Type, Value};

/// The words that a name cannot be without quotes.
pub const RESERVED_WORDS: &str = "all analyse analyze and any array as asc asymmetric authorization between bigint \
    binary bit boolean both case cast char character check coalesce collate collation column concurrently constraint \
    create cross current_catalog current_date current_role current_schema current_time current_timestamp current_user \
    dec decimal default deferrable desc distinct do else end except exists extract false fetch float for foreign freeze \
    from full grant greatest group grouping having ilike in initially inner inout int integer intersect interval into \
    is isnull join lateral leading least left like limit localtime localtimestamp national natural nchar none normalize \
    not notnull null nullif numeric offset on only or order out outer overlaps overlay placing position precision \
    primary real references returning right row select session_user setof similar smallint some substring symmetric \
    table tablesample then time timestamp to trailing treat trim true union unique user using values varchar variadic \
    verbose when where window with";

/// A text without spaces at its end, and the `n` of its `char(n)`. Without that, it is a plain text.
pub fn with_width(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let text = translator.mention(&values[0]);
    translator.facts_mut(&text).fixed_width = values.get(1).and_then(|width| width.integer()?.try_into().ok());
    Ok(text.not_constant())
}

pub fn padded(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let width = translator.facts(&values[0]).fixed_width;
    Ok(width
        .map_or(values[0].clone(), |width| translator.typed(format!("rpad({}, {width}, ' ')", values[0]), Type::Text)))
}

/// A string literal that is compared with a `char(n)` loses the spaces at its end too.
pub fn beside_padded(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let trimmed = values[0].text().filter(|_| translator.facts(&values[1]).fixed_width.is_some());
    Ok(trimmed.map_or(values[0].clone(), |text| translator.string(text.trim_end_matches(' '))))
}

fn is_positive(value: &Value) -> bool {
    value.integer().is_some_and(|number| number > 0)
}

pub fn at_least_1(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let number = &values[0];
    Ok(if is_positive(number) {
        number.clone()
    } else {
        translator.typed_like(format!("if({number} < 1, 1, {number})"), number)
    })
}

pub fn substring_of(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    if values[1..].iter().all(is_positive) {
        return Ok(translator.typed(format!("substr({})", join(values, ", ")), Type::Text));
    }
    translator.call("_substring", values)
}

pub fn split_part_of(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let is_plain = values[1].text().is_some_and(|text| !text.is_empty()) && is_positive(&values[2]);
    if is_plain {
        return Ok(translator.typed(format!("split_part({})", join(values, ", ")), Type::Text));
    }
    translator.call("_split_part", values)
}

/// `format`, whose first argument has `%s`, `%I` and `%L`, each perhaps with a position and a width.
pub fn format_text(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let mut pieces = Vec::new();
    let mut position = 0;
    let mut rest = values[0].text().unwrap_or_default();
    while let Some((before, after)) = rest.split_once('%') {
        pieces.push(literal(before));
        let (options, after) =
            after.split_at(after.find(|c: char| !c.is_ascii_digit() && !"$-".contains(c)).unwrap_or(0));
        rest = after.get(1..).unwrap_or_default();
        if after.starts_with('%') {
            pieces.push(literal("%"));
            continue;
        }
        let (place, width) = options.rsplit_once('$').unwrap_or(("", options));
        position = place.parse().unwrap_or(position + 1);
        let value = values.get(position).filter(|_| position > 0);
        let value = value.ok_or_else(|| translator.invalid("The call of `format` has too few arguments."))?;
        let shown = translator.call("_shown", std::slice::from_ref(value))?;
        let text = match after.chars().next() {
            Some('s') => format!("coalesce({shown}, '')"),
            Some('I') => {
                let failure = translator.fail("'A null cannot be formatted as a name.'");
                format!("coalesce({}, {failure})", translator.call("quote_ident", &[shown])?)
            }
            Some('L') => translator.call("quote_nullable", &[shown])?.to_string(),
            Some('*') => return Err(translator.unsupported("a width of * in `format`")),
            _ => return Err(translator.invalid("After a %, `format` takes only s, I, L or %.")),
        };
        pieces.push(match width.parse::<i32>() {
            Ok(width) if width < 0 => format!("format('{{:<{}}}', {text})", -width),
            Ok(width) => format!("format('{{:>{width}}}', {text})"),
            Err(_) => text,
        });
    }
    pieces.push(literal(rest));
    Ok(translator.typed(format!("concat({})", pieces.join(", ")), Type::Text))
}
