//! What the table cannot say about arrays, rows and JSON: loops over arguments, fields and dimensions.

use sqlparser::ast::{FunctionArg, ObjectName, TableAlias};

use crate::translate::from::Joined;
use crate::translate::scope::Column;
use crate::translate::text::join;
use crate::translate::{Kind, Result, Translator, Type, Value};

/// The first argument of each loop names the line that it calls. Its results are joined by commas.
fn calls(translator: &mut Translator, name: &Value, arguments: &[&[Value]]) -> Result<Value> {
    let name = name.text().unwrap_or_default();
    let results = arguments.iter().map(|values| translator.call(name, values)).collect::<Result<Vec<_>>>()?;
    Ok(translator.value(join(results, ", ")))
}

pub fn each(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    calls(translator, &values[0], &values[1..].chunks(1).collect::<Vec<_>>())
}

pub fn each_pair(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    if values.len().is_multiple_of(2) {
        return Err(translator.invalid("A JSON object needs a value after each key."));
    }
    calls(translator, &values[0], &values[1..].chunks(2).collect::<Vec<_>>())
}

/// The line gets each field's name and value.
pub fn each_field(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let fields = translator.fields(&values[1]);
    let pairs: Vec<Value> =
        fields.into_iter().flat_map(|field| [translator.string(&field.name), field.value]).collect();
    calls(translator, &values[0], &pairs.chunks(2).collect::<Vec<_>>())
}

/// Gives a list.
pub fn each_item(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    translator.transform(&values[1], |translator, item| translator.call(values[0].text().unwrap_or_default(), &[item]))
}

pub fn row_of(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let field = |(index, value): (usize, &Value)| Column::new(format!("f{}", index + 1), value.clone());
    Ok(translator.struct_of(&values.iter().enumerate().map(field).collect::<Vec<_>>()))
}

/// The items of an array of any number of dimensions.
pub fn flat(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let mut list = values[0].clone();
    while let inner @ Type::List(_) = translator.item_type(&list) {
        list = translator.typed(format!("flatten({list})"), inner);
    }
    Ok(list)
}

/// The length of each dimension.
pub fn sizes(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let own = translator.type_of(&values[0]);
    let levels = std::iter::successors(Some(&own), |own| if let Type::List(item) = own { Some(item) } else { None });
    let lengths = (0..levels.count() - 1).map(|depth| format!("len({}{})", values[0], "[1]".repeat(depth)));
    Ok(translator.typed(format!("[{}]", join(lengths, ", ")), Type::list(Type::BigInt)))
}

/// DuckDB counts a negative position from the end.
pub fn item_at(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let [list, place] = [&values[0], &values[1]];
    let own = translator.item_type(list);
    let is_positive = place.integer().is_some_and(|place| place > 0);
    Ok(translator
        .typed(if is_positive { format!("{list}[{place}]") } else { format!("{list}[greatest({place}, 0)]") }, own))
}

/// A string literal or a null takes the type of the items of the list that follows it.
pub fn as_item(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    if values[0].text().is_none() && !values[0].is_null() {
        return Ok(values[0].clone());
    }
    let own = translator.item_type(&values[1]);
    translator.cast(&values[0], &own)
}

pub fn one_item(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let item = as_item(translator, values)?;
    let own = Type::list(translator.type_of(&item));
    Ok(translator.typed(format!("[{item}]"), own))
}

/// Several arrays side by side, as a list of rows.
pub fn zipped(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let fields = values.iter().enumerate().map(|(index, list)| (format!("unnest{index}"), translator.item_type(list)));
    let own = Type::list(Type::Struct(fields.collect()));
    Ok(translator.typed(format!("list_zip({})::{own}", join(values, ", ")), own))
}

/// Postgres finds the distinct values by sorting them, and people rely on that order.
pub fn sorted_if_distinct(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    if translator.modifiers.is_distinct && translator.modifiers.order.is_empty() && values[0].constant.is_none() {
        translator.modifiers.order.push((values[0].clone(), ""));
    }
    Ok(values[0].clone())
}

/// A key or a position as a path of DuckDB's.
pub fn json_path(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let step = &values[0];
    let sql = match (step.text(), step.integer()) {
        (Some(key), _) => {
            return Ok(translator.string(&format!("$.\"{}\"", key.replace('\\', r"\\").replace('"', "\\\""))));
        }
        (_, Some(place)) => return Ok(translator.string(&format!("$[{place}]"))),
        _ if translator.is(step, Kind::Int) => format!("('$[' || {step} || ']')"),
        _ => format!(r#"('$."' || regexp_replace({step}, '["\\]', '\\\0', 'g') || '"')"#),
    };
    Ok(translator.typed(sql, Type::Text))
}

/// The line that changes a child, a JSON value, a path such as `{a,0}`, and that line's other arguments.
pub fn change_at(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let written = values[2].text().unwrap_or_default();
    let inner = written.trim().strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    let inner = inner.ok_or_else(|| translator.invalid(format!("Malformed array literal: \"{written}\"")))?;
    let steps: Vec<Value> =
        inner.split_terminator(',').map(|step| translator.string(step.trim().trim_matches('"'))).collect();
    let Some((last, earlier)) = steps.split_last() else { return Ok(values[1].clone()) };
    let mut parents = vec![values[1].clone()];
    for step in earlier {
        let child = translator.call("_child", &[parents[parents.len() - 1].clone(), step.clone()])?;
        parents.push(child);
    }
    let arguments = [&parents[earlier.len()..], std::slice::from_ref(last), &values[3..]].concat();
    let mut changed = translator.call(values[0].text().unwrap_or_default(), &arguments)?;
    for (parent, step) in parents.into_iter().zip(earlier).rev() {
        let adds = translator.boolean(false);
        changed = translator.call("_with_child", &[parent, step.clone(), changed, adds])?;
    }
    Ok(changed)
}

/// `jsonb_to_recordset(value) as t(a integer)` and its like, whose alias gives the columns.
pub fn records(
    translator: &mut Translator,
    name: &ObjectName,
    written: &[FunctionArg],
    alias: &TableAlias,
) -> Result<Joined> {
    let name = translator.function_name(name);
    let arguments = translator.argument_list(&name, written)?;
    let (objects, _) = translator.call_with(&format!("{name} as"), &arguments)?;
    let own_name = translator.name_of(&alias.name);
    let (sql, object, _) = translator.unnested(&objects, &own_name, false);
    let mut columns = Vec::new();
    for column in &alias.columns {
        let data_type =
            column.data_type.as_ref().ok_or_else(|| translator.invalid(format!("{} needs a type.", column.name)))?;
        let name = translator.name_of(&column.name);
        let key = translator.string(&name);
        let line = match translator.data_type(data_type)? {
            Type::Json => "_record_json",
            Type::List(_) => "_record_array",
            _ => "->>",
        };
        let field = translator.call(line, &[object.clone(), key])?;
        columns.push(Column::new(name, translator.cast_as(&field, data_type)?));
    }
    Ok(Joined::new(sql, vec![own_name], columns))
}
