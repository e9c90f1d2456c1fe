//! Dates and timestamps to and from text.

use super::java_dates::{Problem, READING, forms};
use crate::dialects::shared::date_format::{self, Field, Moment, Name};
use crate::dialects::shared::date_parse::{parse_instant, parse_local};
use crate::translate::{Result, Translator, Type, Value};

fn forms_of(translator: &Translator, pattern: &Value) -> Result<Vec<Vec<Field>>> {
    let text = pattern.text().ok_or_else(|| translator.unsupported("a date pattern that is not written out"))?;
    forms(text).map_err(|problem| match problem {
        Problem::Invalid(letters) => translator.invalid(format!(
            "The date pattern '{text}' has `{letters}`, which Databricks does not take. A usual one is 'yyyy-MM-dd HH:mm:ss'."
        )),
        Problem::Unsupported(letters) => translator.unsupported(format!("`{letters}` in a date pattern")),
    })
}

/// `@print_timestamp(timestamp, pattern)`
pub fn print(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let fields = forms_of(translator, &values[1])?.swap_remove(0);
    let sql = |moment: &Value| date_format::print(&fields, Moment::in_utc(&moment.to_string()));
    if sql(&values[0]).matches(&values[0].to_string()).count() == 1 {
        return Ok(translator.typed(sql(&values[0]), Type::Text));
    }
    translator.computing_once(&values[..1], |translator, moment| Ok(translator.typed(sql(&moment[0]), Type::Text)))
}

/// `@read_timestamp(text, pattern, heeds_zone)`, which is null if the text does not fit.
pub fn read(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let text = values[0].to_string();
    let heeds_zone = values[2].text() == Some("with zone");
    let mut choices = Vec::new();
    for fields in forms_of(translator, &values[1])? {
        if fields.iter().any(|field| matches!(field, Field::Name(Name::Weekday | Name::ShortWeekday, ..))) {
            return Err(translator.invalid("Databricks takes `E` in a date pattern only for printing."));
        }
        let parsed = if heeds_zone && fields.iter().any(|field| matches!(field, Field::Offset { .. } | Field::Zone)) {
            parse_instant(&fields, &text, &READING, "'UTC'").map(|instant| format!("timezone('UTC', {instant})"))
        } else {
            parse_local(&fields, &text, &READING)
        };
        choices.push(parsed.ok_or_else(|| translator.unsupported("reading a date by this pattern"))?);
    }
    Ok(translator.typed(format!("coalesce({})", choices.join(", ")), Type::Timestamp))
}

/// `@is_plain_date(text)` tells whether a text is written out in the form that DuckDB reads as Spark does.
pub fn is_plain(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let shape = values[0].text().unwrap_or_default().replace(|c: char| c.is_ascii_digit(), "0");
    let has_plain_shape = ["0000-00-00", "0000-00-00 00:00:00"].contains(&shape.trim_end_matches(".000"));
    Ok(translator.boolean(has_plain_shape && !values[0].text().unwrap_or_default().contains(" 24:")))
}
