//! Arrays, structs and what aggregates ask about their call.

use sqlparser::ast::NullTreatment;

use crate::translate::rules::Function;
use crate::translate::scope::Column;
use crate::translate::text::join;
use crate::translate::{Kind, Result, Translator, Type, Value};

pub fn function(name: &str) -> Option<Function> {
    Some(match name {
        "array_of" => array_of,
        "equal_items" => |translator, values| {
            translator.computing_once(values, |translator, values| {
                translator.transform(&values[1], |translator, item| translator.call("=", &[values[0].clone(), item]))
            })
        },
        "field_at" => field_at,
        "struct_of" => |translator, values| {
            let fields: Vec<Column> = values.iter().map(|value| Column::new(String::new(), value.clone())).collect();
            Ok(translator.struct_of(&fields))
        },
        "null_treatment" => |translator, _| {
            let respects = translator.modifiers.nulls == Some(NullTreatment::RespectNulls);
            Ok(translator.string(if respects { "respect" } else { "ignore" }))
        },
        "item_or_null" => item_or_null,
        "list_of_text" => |translator, values| match translator.item_type(&values[0]) {
            Type::Text | Type::Null => Ok(values[0].clone()),
            Type::Bytes => Err(translator.unsupported("ARRAY_TO_STRING on BYTES")),
            _ => Err(translator.invalid("ARRAY_TO_STRING takes only an array of STRING or BYTES.")),
        },
        _ => return None,
    })
}

/// The items have one type.
fn array_of(translator: &mut Translator, items: &[Value]) -> Result<Value> {
    let own = translator.common_type(items)?;
    if own.is(Kind::List) {
        return Err(translator.invalid("An array cannot hold arrays. Put each in a struct."));
    }
    Ok(translator.typed(format!("[{}]", join(items, ", ")), Type::list(own)))
}

/// The arguments are a list, a position, and the position of its first item. DuckDB counts a negative one from the end.
fn item_or_null(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let shift = 1 - values[2].integer().unwrap_or_default();
    let position = match values[1].integer() {
        Some(position) => position.saturating_add(shift).max(0).to_string(),
        None => format!("greatest({} + {shift}, 0)", values[1]),
    };
    let own = translator.item_type(&values[0]);
    Ok(translator.typed(format!("list_extract({}, {position})", values[0]), own))
}

/// The same arguments, for a struct.
fn field_at(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let first = values[2].integer().unwrap_or_default();
    let position = values[1].integer().and_then(|position| usize::try_from(position.checked_sub(first)?).ok());
    let field = position.and_then(|position| translator.fields(&values[0]).into_iter().nth(position));
    field.map(|field| field.value).ok_or_else(|| translator.invalid("The struct has no field at this position."))
}
