//! Paths into JSON, and JSON as arrays, structs and maps.

use sqlparser::ast::{Expr, JsonPathElem};

use super::collections::{list_of, lists_of_map, map_from_lists};
use crate::Dialect;
use crate::dialects::shared::json_path::{self, Step};
use crate::translate::scope::Column;
use crate::translate::text::join;
use crate::translate::{Kind, Result, Translator, Type, Value, translate_type};

/// `@json_key_path(key)`
pub fn key_path(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    Ok(translator.string(&json_path::print(&[Step::Key(values[0].text().unwrap_or_default().into())])))
}

/// `@at_path(json, path, 'name')` calls the line `name` with what a path finds, which is a list if the path has `[*]`,
/// and with whether the path ends in an index.
pub fn at_path(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let json = &values[0];
    let mut is_item = false;
    let found = match values[1].text().map(|path| json_path::read(path.strip_prefix('$')?)) {
        Some(Some(steps)) => {
            let own = match steps.iter().filter(|step| **step == Step::EveryItem).count() {
                0 => Type::Json,
                1 => Type::list(Type::Json),
                _ => return Err(translator.unsupported("a path with two `[*]`")),
            };
            is_item = matches!(steps.last(), Some(Step::Index(_)));
            let path = translator.string(&json_path::print(&steps));
            translator.typed(format!("json_extract({json}, {path})"), own)
        }
        Some(None) => translator.null(Type::Null),
        None => translator.call("_at_computed_path", &values[..2])?,
    };
    let is_item = translator.boolean(is_item);
    translator.call(values[2].text().unwrap_or_default(), &[found, is_item])
}

/// `value:a.b[0]`, on a variant or on JSON in a string.
pub fn colon_path(translator: &mut Translator, value: &Expr, steps: &[JsonPathElem]) -> Result<Value> {
    let value = translator.expression(value)?;
    if translator.is(&value, Kind::Json) {
        return follow(translator, value, steps, "_json_step");
    }
    let json = translator.call("_json_or_null", &[value])?;
    let found = follow(translator, json, steps, "_json_step_in_any_case")?;
    translator.call("_json_content", &[found])
}

/// `by_name` is the line for a name that is not in brackets.
fn follow(translator: &mut Translator, mut json: Value, steps: &[JsonPathElem], by_name: &str) -> Result<Value> {
    for (index, step) in steps.iter().enumerate() {
        let (name, key) = match step {
            JsonPathElem::Dot { key, .. } => (by_name, translator.string(key)),
            JsonPathElem::Bracket { key } | JsonPathElem::ColonBracket { key } => match key {
                Expr::Wildcard(_) if by_name != "_json_step" => {
                    let items = translator.call("_json_items", &[json])?;
                    let rest = &steps[index + 1..];
                    let found =
                        translator.transform(&items, |translator, item| follow(translator, item, rest, by_name))?;
                    return Ok(translator.typed(format!("to_json({found})"), Type::Json));
                }
                _ => ("_json_step", translator.expression(key)?),
            },
        };
        json = translator.call(name, &[json, key])?;
    }
    Ok(json)
}

/// `@null_of(text)` is a null of the type that a text names. The text may also be a list of columns.
pub fn null_of(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let text = values[0].text().ok_or_else(|| translator.unsupported("a schema that is not written out"))?;
    let read = |text: &str| translate_type(text, translator.dialect);
    let own = read(text).or_else(|_| read(&format!("struct<{text} >")));
    let own = own.map_err(|_| translator.unsupported(format!("the schema '{text}'")))?;
    Ok(translator.null(Type::parse(&own)))
}

/// `@json_as_collection(json, target, 'name')`, where the line `name` turns each part into the type of its second
/// argument. The JSON must be an array for an array, and an object for a struct or a map.
pub fn as_collection(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let json = &values[0];
    let convert = |translator: &mut Translator, part: Value, own: &Type| {
        let target = translator.null(own.clone());
        translator.call(values[2].text().unwrap_or_default(), &[part, target])
    };
    match translator.type_of(&values[1]) {
        Type::Struct(types) => {
            let mut fields = Vec::new();
            for (name, own) in types.iter() {
                let key = translator.string(name);
                let part = translator.call("_json_step", &[json.clone(), key])?;
                fields.push(Column::new(name.clone(), convert(translator, part, own)?));
            }
            Ok(translator.struct_of(&fields))
        }
        Type::Map(_, own) => {
            let [key_types, _] = lists_of_map(translator, &values[1]).map(|list| translator.type_of(&list));
            let keys = translator.typed(format!("json_keys({json})"), Type::list(Type::Text));
            let parts = translator.typed(format!("json_extract({json}, '$.*')::json[]"), Type::list(Type::Json));
            let parts = translator.transform(&parts, |translator, part| convert(translator, part, &own))?;
            let keys = translator.cast(&keys, &key_types)?;
            map_from_lists(translator, &[keys, parts])
        }
        _ => {
            let own = translator.item_type(&values[1]);
            let parts = translator.typed(format!("json_extract({json}, '$[*]')::json[]"), Type::list(Type::Json));
            translator.transform(&parts, |translator, part| convert(translator, part, &own))
        }
    }
}

/// `@json_tuple(json, keys...)`
pub fn tuple(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let mut fields = Vec::new();
    for (index, key) in values[1..].iter().enumerate() {
        let part = translator.call("_json_step", &[values[0].clone(), key.clone()])?;
        fields.push(Column::new(format!("c{index}"), translator.call("_json_content", &[part])?));
    }
    let row = translator.struct_of(&fields);
    list_of(translator, &[row])
}

/// `@schema_of(literal)`, such as `STRUCT<a: ARRAY<BIGINT>>`.
pub fn schema_of(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    fn schema(own: &Type) -> String {
        match own {
            Type::List(item) => format!("ARRAY<{}>", schema(item)),
            Type::Struct(fields) => {
                let mut fields = fields.to_vec();
                fields.sort_by(|a, b| a.0.cmp(&b.0));
                let field = |(name, own): &(String, Type)| {
                    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
                    format!(
                        "{}: {}",
                        if is_plain { name.clone() } else { Dialect::Databricks.quote(name) },
                        schema(own)
                    )
                };
                format!("STRUCT<{}>", join(fields.iter().map(field), ", "))
            }
            Type::Boolean | Type::Double => own.to_string(),
            Type::BigInt | Type::HugeInt | Type::Other(_) => "BIGINT".into(),
            _ => "STRING".into(),
        }
    }
    let json = &values[0];
    let read =
        translator.value(format!("json_transform({json}, replace(json_structure({json}), '\"NULL\"', '\"VARCHAR\"'))"));
    let text = schema(&translator.type_of(&read));
    Ok(translator.string(&text))
}
