//! Spark's formats for `to_char` and `to_number`, and Java's for `format_string` and `format_number`.

use crate::dialects::shared::number_format::{NumberFormat, Sign};
use crate::dialects::shared::printf::{self, Field, Piece};
use crate::dialects::shared::string;
use crate::translate::types::MAX_DIGITS;
use crate::translate::{Kind, Result, Translator, Type, Value};

fn number_format(translator: &Translator, pattern: &Value) -> Result<NumberFormat> {
    let text = pattern.text().unwrap_or_default();
    let is_known =
        text.to_ascii_uppercase().replace("MI", "").replace("PR", "").chars().all(|c| "09,.GD$S".contains(c));
    let format = NumberFormat::read(text, Sign::NONE)
        .ok()
        .filter(|_| is_known && text.contains(['0', '9']) && !text.ends_with('.'));
    let format = format.filter(|format| format.whole.len() + format.fraction.len() < MAX_DIGITS.into());
    format.ok_or_else(|| translator.unsupported(format!("the number format '{text}'")))
}

/// In Spark, a group of places that starts with a zero is filled with zeros, and a later zero fills nothing.
fn with_spark_zeros(mut format: NumberFormat) -> NumberFormat {
    let filled = |group: &str| if group.starts_with('0') { "0" } else { "9" }.repeat(group.len());
    format.whole = format.whole.split(',').map(filled).collect::<Vec<_>>().join(",");
    format
}

/// `@print_number(decimal, pattern)`. Spark never rounds here: a number with more places than the format does not fit.
pub fn print_number(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let written = with_spark_zeros(number_format(translator, &values[1])?);
    let NumberFormat { whole, fraction, currency, sign, .. } = &written;
    let number = &values[0];
    let [left, right] = [0, 1].map(|side| {
        let positive = if *sign == Sign::BRACKETS { ["", "  "] } else { sign.positive }[side];
        format!("if({number} < 0, '{}', '{positive}')", sign.negative[side])
    });
    let unsigned = NumberFormat {
        sign: Sign::NONE,
        currency: String::new(),
        has_zero_before_point: true,
        hides_zero: fraction.is_empty(),
        ..written.clone()
    };
    let digits = unsigned.print(&number.to_string());
    let hashes = [&*whole.replace(',', " "), if written.has_point { "." } else { "" }, fraction]
        .concat()
        .replace(['0', '9'], "#");
    let mut is_unfit = format!("abs({number}) >= 1e{}", whole.matches(['0', '9']).count());
    if translator.type_of(number).digits().is_some_and(|(_, scale)| usize::from(scale) > fraction.len()) {
        is_unfit += &format!(" or {number} <> trunc({number}, {})", fraction.len());
    }
    let body = format!("if({is_unfit}, '{hashes}', {digits})");
    // A sign stands directly before the digits, unless a dollar sign does.
    let signed = match currency.is_empty() {
        true => format!(r"regexp_replace({body}, '^ *', '\0' || {left})"),
        false => format!("{left} || '{currency}' || {body}"),
    };
    Ok(translator.typed(format!("({signed} || {right})"), Type::Text))
}

/// `@read_number(text, pattern)`, which is null if the text does not fit.
pub fn read_number(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let format = with_spark_zeros(number_format(translator, &values[1])?);
    let text = &values[0];
    let places = format.whole.matches(['0', '9']).count();
    // The digits before the point must have each comma that falls among them, and every place if zeros fill them.
    let whole = if format.whole.starts_with('0') {
        format.whole.replace('0', r"\d")
    } else {
        format.whole.split(',').map(str::len).fold(String::new(), |earlier, width| match earlier.is_empty() {
            true => format!(r"\d{{0,{width}}}"),
            false => format!(r"(?:{earlier},\d{{{width}}}|\d{{0,{width}}})"),
        })
    };
    let shape = string(&format!(r"^[^\d,.]*{whole}(?:[^\d,].*)?$"));
    let own = Type::Decimal((places + format.fraction.len()) as u8, format.fraction.len() as u8);
    let number = format!("{}::{own}", format.parse(&text.to_string()));
    // If no digit is needed, Spark reads an empty text as zero.
    let needs_nothing = format.has_point && format.currency.is_empty() && !format.whole.contains('0');
    let empty = if needs_nothing { format!(" when {text} = '' then 0") } else { String::new() };
    let sql = format!(
        "(case{empty} when regexp_matches({text}, {shape}) then {number} end)::{}",
        super::numbers::stored(&own)
    );
    Ok(translator.typed(sql, own))
}

/// `@decimal_pattern(number, pattern)`, for a pattern of Java's DecimalFormat such as `#,##0.00`.
pub fn decimal_pattern(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let pattern = values[1].text().unwrap_or_default();
    let is_text = |c: char| !"#0,.;'E‰¤".contains(c);
    let digits = pattern.trim_matches(is_text);
    let (before, after) = pattern.split_once(digits).unwrap_or_default();
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let has_groups = whole.contains(',');
    let is_known = whole.trim_end_matches('0').chars().all(|c| "#,".contains(c))
        && whole.matches('0').count() <= 1
        && (!has_groups || whole.rsplit(',').next().is_some_and(|group| group.len() == 3))
        && fraction.trim_start_matches('0').chars().all(|c| c == '#');
    if !is_known || whole.is_empty() || digits.ends_with('.') {
        return Err(translator.unsupported(format!("the number format '{pattern}'")));
    }
    let places = translator.number(&fraction.len().to_string(), Type::Integer);
    let mut number = values[0].clone();
    if pattern.contains('%') {
        let hundred = translator.number("100", Type::Integer);
        number = translator.call("*", &[number, hundred])?;
    }
    let mut text = translator.call("format_number", &[number, places])?.to_string();
    let least = fraction.matches('0').count();
    if least < fraction.len() {
        text = format!(r"rtrim(regexp_replace({text}, '(\.\d{{{least}}}\d*?)0*$', '\1'), '.')");
    }
    if !has_groups {
        text = format!("replace({text}, ',', '')");
    }
    if least > 0 && !whole.contains('0') {
        text = format!(r"regexp_replace({text}, '^(-?)0\.', '\1.')");
    }
    let before = string(&format!(r"\0{}", before.replace('\\', r"\\")));
    Ok(translator.typed(format!("(regexp_replace({text}, '^-?', {before}) || {})", string(after)), Type::Text))
}

/// `@java_format(pattern, values...)`
pub fn java_format(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let pieces = printf::read(values[0].text().unwrap_or_default());
    let mut texts = vec![string("")];
    let mut used = 0;
    for piece in pieces.ok_or_else(|| translator.invalid("The format ends inside a `%` specifier."))? {
        texts.push(match piece {
            Piece::Text(text) => string(text),
            Piece::Field(field) if field.letter == 'n' => string("\n"),
            Piece::Field(field) => {
                used += usize::from(field.position.is_none());
                let value = values.get(field.position.unwrap_or(used)).filter(|_| field.position != Some(0));
                let value =
                    value.ok_or_else(|| translator.invalid("The format has more specifiers than there are values."))?;
                field_text(translator, value, &field)?
            }
        });
    }
    Ok(translator.typed(format!("concat({})", texts.join(", ")), Type::Text))
}

fn field_text(translator: &mut Translator, value: &Value, field: &Field) -> Result<String> {
    let Field { flags, width, letter, .. } = *field;
    let precision = field.precision.unwrap_or_default();
    let own = translator.type_of(value);
    let is_readable = [width, precision].iter().all(|size| size.is_empty() || size.parse::<u8>().is_ok());
    let is_plain = own.is(Kind::Number) || matches!(own, Type::Text | Type::Boolean | Type::Null);
    let mut text = match letter {
        _ if !is_readable || !is_plain || flags.contains(['#', '(', '\'']) => None,
        's' | 'S' => Some(translator.cast(value, &Type::Text)?.to_string()),
        'b' if own == Type::Boolean => Some(format!("coalesce({value}, false)::varchar")),
        'd' if own.is(Kind::Int) => Some(format!("{value}::varchar")),
        'x' | 'X' if own.is(Kind::Int) => {
            Some(format!("lower(right(hex({value}::bigint), {}))", if own == Type::BigInt { 16 } else { 8 }))
        }
        'f' if own.is(Kind::Float) => {
            let places = if precision.is_empty() { "6" } else { precision };
            let size = translator.typed_like(format!("abs({value})"), value);
            let digits =
                translator.cast(&size, &Type::Decimal(MAX_DIGITS, places.parse().unwrap_or(0).min(MAX_DIGITS - 1)))?;
            let unsigned =
                format!("if(isfinite({value}), {digits}::varchar, {})", translator.cast(&size, &Type::Text)?);
            Some(format!("(if(signbit({value}) and not isnan({value}), '-', '') || {unsigned})"))
        }
        'd' | 'f' | 'x' | 'X' if own != Type::Null => {
            let own = translator.rules.type_name(&own);
            return Err(translator.invalid(format!("The specifier %{letter} does not take a value of type {own}.")));
        }
        _ => None,
    }
    .ok_or_else(|| translator.unsupported(format!("the specifier %{flags}{letter} on this value")))?;
    if flags.contains(',') {
        let plain = translator.typed(&text, Type::Text);
        text = translator.call("_with_thousands", &[plain])?.to_string();
    }
    if let Some(sign) = flags.chars().find(|flag| matches!(flag, '+' | ' ')) {
        text = format!("(if({value} < 0, '', '{sign}') || {text})");
    }
    if flags.contains('0') && !width.is_empty() {
        text = format!(r"regexp_replace({text}, '^[-+ ]?', '\0' || repeat('0', {width} - length({text})))");
    }
    text = format!("coalesce({text}, 'null')");
    if !precision.is_empty() {
        text = format!("if({value} is null or '{letter}' in ('s', 'S'), left({text}, {precision}), {text})");
    }
    if !width.is_empty() {
        let padding = format!("repeat(' ', {width} - length({text}))");
        text = if flags.contains('-') { format!("{text} || {padding}") } else { format!("{padding} || {text}") };
    }
    Ok(if matches!(letter, 'S' | 'X') { format!("upper({text})") } else { text })
}
