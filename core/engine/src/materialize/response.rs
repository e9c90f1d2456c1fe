//! What each adapter answers to a node's main statement, which the log shows in square brackets.

use dabble_sql::{Dialect, statements, tokens};

use crate::results::Affected;

/// `rows` is DuckDB's count for the last statement of `script`.
pub(super) fn response(dialect: Dialect, script: &str, rows: Option<u64>) -> (String, Option<Affected>) {
    let count = rows.unwrap_or(0);
    let affected = |code: &str, rows| Some(Affected { code: code.into(), rows });
    match dialect {
        Dialect::DuckDb | Dialect::Databricks => ("OK".into(), None),
        // A statement that writes no rows gives one row of status.
        Dialect::Snowflake if count == 0 && action(script, dialect).starts_with("CREATE") => {
            ("SUCCESS 1".into(), affected("SUCCESS", Some(1)))
        }
        Dialect::Snowflake if rows.is_none() => ("SUCCESS".into(), affected("SUCCESS", None)),
        Dialect::Snowflake => (format!("SUCCESS {count}"), affected("SUCCESS", Some(count as i64))),
        Dialect::Postgres => match action(script, dialect).as_str() {
            code @ ("CREATE VIEW" | "REFRESH MATERIALIZED VIEW") => (code.into(), affected(code, Some(-1))),
            "INSERT" => (format!("INSERT 0 {count}"), affected("INSERT", Some(count as i64))),
            code => {
                let code = if code.starts_with("CREATE") { "SELECT" } else { code };
                (format!("{code} {count}"), affected(code, Some(count as i64)))
            }
        },
        // BigQuery also gives the bytes that it read, which Dabble cannot know.
        Dialect::BigQuery => match action(script, dialect).as_str() {
            _ if statements(script, dialect).len() > 1 => ("SCRIPT".into(), affected("SCRIPT", None)),
            code if rows.is_none() || code.ends_with("VIEW") => (code.into(), affected(code, None)),
            code => (format!("{code} ({count} rows)"), affected(code, Some(count as i64))),
        },
    }
}

/// The last statement's verb with the kind of relation that it makes, such as `CREATE VIEW` or `MERGE`.
fn action(script: &str, dialect: Dialect) -> String {
    let Some(last) = statements(script, dialect).pop() else { return String::new() };
    let opening = tokens(&script[last.code], dialect).take(5).filter(|_| last.first_word != "insert");
    let kind = opening.filter(|word| word.is_any(&["materialized", "view", "table"]));
    kind.fold(last.first_word.clone(), |action, word| action + " " + word.text).to_uppercase()
}
