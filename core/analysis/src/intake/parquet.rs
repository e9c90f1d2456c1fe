//! A Parquet file has types of its own. A declared type replaces one only if every value survives the cast.

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::text::join;
use dabble_engine::adapter::Adapter;
use dabble_engine::sql::{literal, quote};

use super::data_file::{ColumnType, Reader, Refusal, check_distinct};

pub fn from(path: &str) -> String {
    format!("from read_parquet({})", literal(path))
}

/// The names of the file's columns, and the select list that gives each its name and type in the table.
pub fn columns(adapter: &Adapter, path: &str, reader: &mut Reader) -> Result<(Vec<String>, String)> {
    let found = adapter.describe_duckdb(&from(path))?;
    let keys: Vec<_> = found.iter().map(|column| column.name.as_str()).collect();
    reader.check_answered_columns(&keys).map_err(Refusal::without_place)?;
    let mut names = Vec::new();
    let mut list = Vec::new();
    for column in &found {
        let (name, wanted) = reader.name_and_type(&column.name).map_err(Refusal::without_place)?;
        let own = ColumnType::parse(&column.data_type);
        let is_exact = matches!(own, Some(ColumnType::Integer(_) | ColumnType::Decimal { .. }));
        let mut value = quote(&column.name);
        if let Some(wanted) = wanted.filter(|wanted| wanted.to_string() != column.data_type)
            && !(wanted == ColumnType::Number && is_exact)
        {
            check_cast(adapter, path, &column.name, &column.data_type, wanted)?;
            value = format!("cast({value} as {wanted})");
        }
        list.push(if value == quote(&name) { value } else { format!("{value} as {}", quote(&name)) });
        names.push(name);
    }
    check_distinct(names.iter().map(String::as_str)).map_err(Refusal::without_place)?;
    Ok((keys.into_iter().map(String::from).collect(), join(list, ", ")))
}

fn check_cast(adapter: &Adapter, path: &str, name: &str, own_type: &str, wanted: ColumnType) -> Result<()> {
    let value = quote(name);
    let cast = format!("try_cast({value} as {wanted})");
    let is_lost = match wanted {
        ColumnType::Text | ColumnType::Double | ColumnType::Other(_) => format!("{cast} is null"),
        // Text may spell the same value in several ways.
        _ if own_type == "VARCHAR" && wanted.is_number() => {
            format!("{cast}::varchar::double is distinct from try_cast({value} as double) or {cast} is null")
        }
        ColumnType::Date if own_type == "VARCHAR" => {
            format!("{cast} <> try_cast({value} as timestamp) or {cast} is null")
        }
        _ if own_type == "VARCHAR" => format!("{cast} is null"),
        _ => format!("try_cast({cast} as {own_type}) is distinct from {value}"),
    };
    let rest = format!("{} where {value} is not null and ({is_lost}) limit 1", from(path));
    match adapter.select(&[&format!("{value}::varchar")], &rest)?.first() {
        Some(lost) => {
            let message = format!("The column {name} has the value {}, which does not fit the type {wanted}", lost[0]);
            Err(Diagnostic::error(Code::BadDataFile, message).hint("Give the column another type."))
        }
        None => Ok(()),
    }
}
