//! The function FORMAT, and a cast of a number by a format.

use super::written;
use crate::dialects::shared::number_format::{NumberFormat, Sign};
use crate::dialects::shared::printf::{self, Field, Piece};
use crate::translate::text::{join, literal};
use crate::translate::{Kind, Result, Translator, Type, Value};

pub fn format_values(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    if values[0].is_null() {
        return Ok(translator.null(Type::Text));
    }
    let format = written(translator, &values[0], "a format")?;
    let pieces = printf::read(format).ok_or_else(|| translator.invalid("The format ends in the middle of a field."))?;
    let mut arguments = values[1..].iter();
    let mut texts = Vec::new();
    for piece in &pieces {
        texts.push(match piece {
            Piece::Text(text) => literal(text),
            Piece::Field(field) => {
                let stars = [Some(field.width), field.precision].iter().filter(|count| **count == Some("*")).count();
                let own: Vec<Value> = arguments.by_ref().take(stars + 1).cloned().collect();
                if own.len() <= stars {
                    return Err(translator.invalid("FORMAT has too few arguments for its format."));
                }
                print(translator, field, &own[..stars], &own[stars])?
            }
        });
    }
    if arguments.next().is_some() {
        return Err(translator.invalid("FORMAT has too many arguments for its format."));
    }
    let sql = if texts.is_empty() { "''".into() } else { format!("({})", texts.join(" || ")) };
    Ok(translator.typed(sql, Type::Text))
}

/// `counts` are the arguments for a width and a precision of `*`.
fn print(translator: &mut Translator, field: &Field, counts: &[Value], value: &Value) -> Result<String> {
    let own = translator.type_of(value);
    if field.position.is_some() || field.flags.contains([',', '(']) {
        return Err(translator.invalid("The format has a flag that BigQuery does not know."));
    }
    if field.flags.contains('\'') && !matches!(field.letter, 'd' | 'i' | 'f' | 'F') {
        return Err(translator.unsupported(format!("the flag ' in the format %{}", field.letter)));
    }
    let is_plain = field.flags.is_empty() && field.width.is_empty();
    let (letter, value) = match (field.letter, own.kind()) {
        ('t' | 'T', _) => ('s', shown(translator, value, field.letter == 'T')?),
        (_, Kind::Null) => return Ok("null::varchar".into()),
        ('s', Kind::Text) => ('s', value.clone()),
        ('p', Kind::Json) => ('s', translator.call("_sorted_json", std::slice::from_ref(value))?),
        ('d' | 'i', Kind::Int) => ('d', value.clone()),
        (letter @ ('o' | 'x' | 'X'), Kind::Int) => {
            (letter, translator.call("_not_negative", std::slice::from_ref(value))?)
        }
        (letter @ ('f' | 'F'), Kind::Decimal) if let Ok(places) = field.precision.unwrap_or("6").parse::<u8>() => {
            let rounded = format!("round({value}, {places})");
            if is_plain && places <= own.digits().unwrap_or_default().1 {
                return Ok(format!("{rounded}::varchar"));
            }
            (letter, translator.typed(format!("{rounded}::double"), Type::Double))
        }
        (letter @ ('f' | 'F' | 'e' | 'E' | 'g' | 'G'), Kind::Decimal | Kind::Float) => {
            (letter, translator.cast(value, &Type::Double)?)
        }
        ('P', Kind::Json) => return Err(translator.unsupported("the format %P")),
        (letter, _) => {
            let name = translator.rules.type_name(&own);
            return Err(translator.invalid(format!("The format %{letter} does not take a value of the type {name}.")));
        }
    };
    if letter == 's' && is_plain && field.precision.is_none() {
        return Ok(value.to_string());
    }
    Ok(format!("printf({}, {})", literal(&field.in_duckdb(letter)), join(counts.iter().chain([&value]), ", ")))
}

/// The text of `%t`, or of `%T`, which is a literal.
fn shown(translator: &mut Translator, value: &Value, as_literal: bool) -> Result<Value> {
    let text = match translator.type_of(value) {
        Type::Null => return Ok(translator.string("NULL")),
        Type::List(_) => {
            let items = translator.transform(value, |translator, item| shown(translator, &item, as_literal))?;
            in_brackets(translator, items, ", ")?
        }
        Type::Struct(fields) => translator.computing_once(std::slice::from_ref(value), |translator, whole| {
            let texts = translator.fields(&whole[0]).into_iter().map(|it| shown(translator, &it.value, as_literal));
            let texts = join(texts.collect::<Result<Vec<_>>>()?, " || ', ' || ");
            let word = if as_literal && fields.len() == 1 { "STRUCT" } else { "" };
            Ok(translator.value(format!("case when {} is not null then '{word}(' || {texts} || ')' end", whole[0])))
        })?,
        _ => translator.call(if as_literal { "_as_literal" } else { "_readable" }, std::slice::from_ref(value))?,
    };
    Ok(translator.typed(format!("coalesce({text}, 'NULL')"), Type::Text))
}

/// A list of texts as one, between square brackets.
pub fn in_brackets(translator: &mut Translator, items: Value, separator: &str) -> Result<Value> {
    let separator = translator.string(separator);
    let joined = translator.call("_joined", &[items, separator])?;
    Ok(translator.typed(format!("('[' || {joined} || ']')"), Type::Text))
}

/// The arguments are a cast's format and the number.
pub fn print_number(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let pattern = written(translator, &values[0], "a format")?;
    let format = NumberFormat::read(pattern, Sign::MINUS_BEFORE).ok();
    let format = format.filter(|it| !it.hides_zero && it.before.is_empty() && it.after.is_empty());
    let mut format = format.ok_or_else(|| translator.unsupported(format!("the format '{pattern}' for a number")))?;
    if format.is_compact {
        format.hides_last_zeros = true;
        format.fraction = format.fraction.replace('0', "9");
    }
    Ok(translator.typed(format.print(&values[1].to_string()), Type::Text))
}
