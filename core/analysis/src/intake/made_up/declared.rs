//! What the project's YAML, configs and seeds say of columns.

use dabble_base::json::JsonExt;
use dabble_engine::manifest::Node;
use dabble_engine::manifest::config::Key;
use dabble_engine::materialize::{seed_columns, seed_rows};
use dabble_engine::warehouse::QueryColumn;
use dabble_sql::{Columns, Dialect};

use super::lineage::Lineage;
use super::terms::Term;
use super::types::{TIMES, Type};

/// A declared type outweighs all that the SQL suggests.
pub const CERTAIN: u16 = 1000;

pub fn is_plain_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// A column that is joined to a seed takes that seed's first values.
pub fn seed(lineage: &mut Lineage, node: &Node) -> Columns {
    const ROWS_READ: usize = 20;
    let rows: Vec<_> = seed_rows(node).skip(1).take(ROWS_READ).collect();
    let columns = seed_columns(node, lineage.dialect).unwrap_or_default();
    Columns::of(columns.iter().enumerate().map(|(index, QueryColumn { name, data_type })| {
        let cells = rows.iter().filter_map(|row| row.get(index)).filter(|cell| !cell.is_empty());
        let values: Vec<_> = cells.map(String::from).collect();
        let known = Type::written(data_type, lineage.dialect).unwrap_or(Type::Text);
        lineage.column(name, Term { values: (!values.is_empty()).then(|| values.into()), ..Term::of(known) })
    }))
}

pub fn source_columns(lineage: &mut Lineage, source: &Node, columns: &Columns) {
    let quotes_all = source.source().and_then(|source| source.quoting[3]);
    for column in &source.columns {
        // BigQuery's projects declare the fields of a struct as `address.city`.
        let is_path = lineage.dialect == Dialect::BigQuery;
        let mut path = column.name.split(|c| is_path && c == '.');
        let first = path.next().unwrap_or_default();
        let is_quoted = column.quote.or(quotes_all) == Some(true);
        let name = if is_quoted { first.into() } else { lineage.dialect.fold(first) };
        let term = lineage.term_of(&columns.origins_of(&name, lineage));
        // Whether `address` is a struct or a list of them is left to the SQL.
        if path.next().is_some() {
            continue;
        }
        let Some(written) = &column.data_type else { continue };
        let Some(declared) = Type::written(written, lineage.dialect).filter(|_| term.is_raw()) else { continue };
        lineage.expect_firmly(&term, &[declared], CERTAIN);
        for slot in term.slots {
            lineage.slots[slot].declared = Some(written.clone());
        }
    }
}

/// A contract checks the types of a model's columns.
pub fn model_columns(lineage: &mut Lineage, model: &Node, columns: &Columns) {
    let is_enforced = model.config[Key::Contract]["enforced"] == true;
    for column in model.columns.iter().filter(|column| is_enforced && is_plain_name(&column.name)) {
        let term = lineage.find(columns, &column.name);
        let Some(written) = column.data_type.as_ref().filter(|_| term.is_raw()) else { continue };
        lineage.expect_firmly(&term, Type::written(written, lineage.dialect).as_slice(), CERTAIN);
        for slot in term.slots {
            lineage.slots[slot].declared.get_or_insert_with(|| written.clone());
        }
    }
}

pub fn configs(lineage: &mut Lineage, node: &Node, columns: &Columns) {
    for key in [Key::EventTime, Key::LoadedAtField, Key::UpdatedAt] {
        let text = node.config[key].text_if_set().unwrap_or_default();
        let name = text.split("::").next().unwrap_or_default();
        if is_plain_name(name) {
            let term = lineage.find(columns, name);
            lineage.expect(&term, TIMES);
        }
    }
    let partition = &node.config[Key::PartitionBy];
    if let Some(name) = partition["field"].as_str().filter(|name| is_plain_name(name)) {
        let term = lineage.find(columns, name);
        let written = partition["data_type"].as_str().unwrap_or("date");
        lineage.expect_firmly(&term, Type::written(written, lineage.dialect).as_slice(), 10);
    }
    for name in node.config.check_cols().iter().filter(|name| is_plain_name(name) && *name != "all") {
        lineage.find(columns, name);
    }
    unique_together(lineage, columns, &node.config.unique_key());
}

pub fn unique_together(lineage: &mut Lineage, columns: &Columns, names: &[String]) {
    let names = names.iter().filter(|name| is_plain_name(name));
    let terms: Vec<_> = names.map(|name| lineage.find(columns, name)).collect();
    match &terms[..] {
        [only] if only.shape.is_none() => {
            for (place, slot) in only.slots.iter().enumerate() {
                let slot = &mut lineage.slots[*slot];
                slot.is_unique = true;
                if slot.union_place.is_none_or(|(_, count)| count < only.slots.len()) {
                    slot.union_place = Some((place, only.slots.len()));
                }
            }
        }
        _ => lineage.unique_sets.push(terms.iter().flat_map(Term::ingredients).copied().collect()),
    }
}
