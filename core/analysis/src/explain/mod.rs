//! Shows why: lenses that answer questions about a run, and traps that say what dbt leaves unsaid.
//!
//! Nothing here changes a result, and each answer comes from the code that does the work.

pub mod config_edit;
mod explainer;
mod ledger;
mod run_notes;
pub mod sample_lens;
pub mod selection;
pub mod snapshot;
mod sql_step;
pub mod traps;
pub(crate) mod yaml_edit;

use std::collections::BTreeMap;

use chrono::NaiveDateTime;
use dabble_base::diagnostic::{Evidence, Result};
use dabble_base::time::{Grain, parse_utc};
use dabble_engine::adapter::Adapter;
use dabble_engine::warehouse::QueryColumn;

pub use self::explainer::Explainer;
pub use self::ledger::{Ledger, PartialRelation, partial_relations};

const EVIDENCE_ROWS: usize = 5;

/// Such as "1 row" or "12,000 rows".
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

pub fn first_rows(adapter: &Adapter, caption: impl Into<String>, select: &str) -> Result<Evidence> {
    let result = adapter.query(&format!("from (\n{select}\n) limit {EVIDENCE_ROWS}"))?;
    let columns = result.columns.into_iter().map(|column| column.name).collect();
    Ok(Evidence { caption: caption.into(), columns, rows: result.rows })
}

/// Evidence that takes no query.
pub fn listed<const N: usize>(
    caption: &str,
    columns: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Evidence {
    let rows = rows.into_iter().take(EVIDENCE_ROWS).map(|row| row.map(Some).into()).collect();
    Evidence { caption: caption.into(), columns: columns.map(String::from).into(), rows }
}

fn is_time(column: &QueryColumn) -> bool {
    column.data_type == "DATE" || column.data_type.starts_with("TIMESTAMP")
}

/// How many rows meet `condition` in each hour, day, month or year.
fn rows_by_time(
    adapter: &Adapter,
    table: &str,
    column: &str,
    grain: Grain,
    condition: &str,
) -> Result<BTreeMap<NaiveDateTime, u64>> {
    let start = format!("date_trunc('{grain:?}', {column}::timestamp)::timestamp");
    let rest = format!("from (select {start} as start, count(*) as n from {table} where {condition} group by all)");
    let rows = adapter.select(&["start", "n"], &rest)?;
    Ok(rows.iter().filter_map(|row| Some((parse_utc(&row[0])?, row[1].parse().ok()?))).collect())
}
