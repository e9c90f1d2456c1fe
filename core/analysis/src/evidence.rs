//! The few rows that a trap or a lens shows as evidence.

use dabble_base::diagnostic::{Evidence, Result};
use dabble_engine::adapter::Adapter;

pub const EVIDENCE_ROWS: usize = 5;

/// The most findings that one trap reports. One mistake can repeat in thousands of nodes.
pub const MAX_FINDINGS: usize = 10;

pub fn first_rows(adapter: &Adapter, caption: impl Into<String>, select: &str) -> Result<Evidence> {
    let result = adapter.query_duckdb(&format!("from (\n{select}\n) limit {EVIDENCE_ROWS}"))?;
    let columns = result.columns.into_iter().map(|column| column.name).collect();
    Ok(Evidence { caption: caption.into(), columns, rows: result.rows })
}

/// Evidence from rows that are already known, without a query.
pub fn listed<const N: usize>(
    caption: &str,
    columns: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Evidence {
    let rows = rows.into_iter().take(EVIDENCE_ROWS).map(|row| row.map(Some).into()).collect();
    Evidence { caption: caption.into(), columns: columns.map(String::from).into(), rows }
}
