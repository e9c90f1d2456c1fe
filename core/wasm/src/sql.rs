//! What the host needs to know of SQL. The warehouse calls these while a project's method is running.

use dabble_sql::{Dialect, Unknown, connection_change, parse, statements};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::to_js;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LastStatement {
    /// The statements before it. Empty if there are none.
    before: String,
    /// With its comments, and without its semicolon.
    last: String,
    /// In lower case, such as "select" or "(".
    first_word: String,
}

/// A text that has no statement is given back whole, for DuckDB to say what is wrong with it.
#[wasm_bindgen(js_name = lastStatement, unchecked_return_type = "LastStatement")]
pub fn last_statement(sql: &str) -> Result<JsValue, JsValue> {
    let mut all = statements(sql, Dialect::DuckDb);
    let (range, first_word) = all.pop().map_or((0..sql.len(), String::new()), |last| (last.range, last.first_word));
    let before = if all.is_empty() { "" } else { &sql[..range.start] };
    to_js(&LastStatement { before: before.into(), last: sql[range].into(), first_word })
}

/// What a script that succeeded has left on its connection.
#[wasm_bindgen]
pub enum ConnectionEffect {
    None,
    /// Something that a new connection lacks, such as a setting or a temporary table.
    LeavesState,
    BeginsTransaction,
    EndsTransaction,
}

/// This is called for each statement of a build, so its answer is a number and not an object.
#[wasm_bindgen(js_name = connectionEffect)]
pub fn connection_effect(sql: &str) -> ConnectionEffect {
    let change = connection_change(sql, Dialect::DuckDb);
    match change.in_transaction {
        _ if change.leaves_state => ConnectionEffect::LeavesState,
        Some(true) => ConnectionEffect::BeginsTransaction,
        Some(false) => ConnectionEffect::EndsTransaction,
        None => ConnectionEffect::None,
    }
}

/// The names of the tables that a query reads, apart from its CTEs.
#[wasm_bindgen(js_name = tablesRead)]
pub fn tables_read(query: &str) -> Vec<String> {
    let tables = parse(query, Dialect::DuckDb).resolve(&mut Unknown).tables;
    tables.into_iter().filter(|table| table.cte.is_none()).map(|table| table.path.join(".")).collect()
}
