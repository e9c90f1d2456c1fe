//! Without DuckDB's ICU extension the clock is a TIMESTAMP, where dbt's is a TIMESTAMPTZ. A run says so.

use dabble_base::diagnostic::{Code, Diagnostic};
use dabble_base::text::join;

use crate::manifest::ResourceType;
use crate::results::NodeResult;
use crate::session::Session;

const NAMES_SHOWN: usize = 5;

pub fn message(session: &Session, results: &[NodeResult]) -> Option<Diagnostic> {
    let reads_clock = |result: &&NodeResult| {
        let sql = result.compiled.as_deref().filter(|_| result.kind == ResourceType::Model && result.is_ok());
        let sql = sql.unwrap_or_default().to_ascii_lowercase();
        ["now()", "current_timestamp", "transaction_timestamp"].iter().any(|call| sql.contains(call))
    };
    let names: Vec<_> = results.iter().filter(reads_clock).map(|result| &result.name).collect();
    if names.is_empty() || session.adapter.select(&["typeof(now())"], "").ok()?.concat() != ["TIMESTAMP"] {
        return None;
    }
    let more = if names.len() > NAMES_SHOWN { " and others" } else { "" };
    let message = format!(
        "This build lacks DuckDB's icu extension, so now() is a TIMESTAMP where dbt has a TIMESTAMPTZ. \
         Columns made from it may differ in type, in {}{more}",
        join(names.iter().take(NAMES_SHOWN), ", ")
    );
    let hint =
        "The instants are the same, in UTC. To get the extension, run `npm run build` online, without DABBLE_OFFLINE.";
    Some(Diagnostic::advice(Code::ClockWithoutTimeZone, message).hint(hint))
}
