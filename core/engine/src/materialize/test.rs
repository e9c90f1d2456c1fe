//! Data tests: counts the rows that a test's query returns, and stores them if asked to.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::JsonExt;
use dabble_base::lock::Locked;
use dabble_jinja::{Value, py};

use super::build::Build;
use super::own_materialization;
use crate::context::function::Function;
use crate::context::{Scope, statements};
use crate::manifest::Node;
use crate::manifest::config::{Key, StoreFailuresAs};
use crate::relation::RelationKind;
use crate::sql::Dialect;

pub static MACROS: &[Function] =
    &[Function("default__get_test_sql(main_sql, fail_calc, warn_if, error_if, limit)", |_, args| {
        let [sql, count, warn_if, error_if] =
            ["main_sql", "fail_calc", "warn_if", "error_if"].map(|name| args.optional_text(name).unwrap_or_default());
        let limit = args.optional_text("limit").map_or(String::new(), |limit| format!("limit {limit}"));
        let columns =
            format!("{count} as failures,\n  {count} {warn_if} as should_warn,\n  {count} {error_if} as should_error");
        Ok(format!("select\n  {columns}\nfrom (\n  {sql}\n  {limit}\n) dbt_internal_test").into())
    })];

pub struct Verdict {
    pub failures: i64,
    pub should_warn: bool,
    pub should_error: bool,
}

pub fn run(scope: &Arc<Scope>, node: &Node, sql: &str) -> Result<Verdict> {
    let row = match own_materialization(scope, "test") {
        Some(own) => {
            scope.call_value(&own.value, &[])?;
            let first_row = scope
                .call("load_result", &["main".into()])?
                .get_attr("data")
                .and_then(|rows| rows.get_item_by_index(0));
            py::to_json(&first_row.unwrap_or_default()).texts()
        }
        None => count(scope, node, sql)?,
    };
    let is_true = |text: &str| matches!(text.to_lowercase().as_str(), "true" | "t" | "1");
    let whole_number =
        |text: &str| text.parse::<f64>().ok().filter(|number| number.fract() == 0.0).map(|number| number as i64);
    match &row[..] {
        [failures, warn, error] if let Some(failures) = whole_number(failures) => {
            Ok(Verdict { failures, should_warn: is_true(warn), should_error: is_true(error) })
        }
        _ => {
            let message = format!(
                "The fail_calc of the test {} must give one row with a whole number, and gave '{}'",
                node.name,
                row.first().map_or("", String::as_str)
            );
            Err(Diagnostic::error(Code::BadTest, message)
                .hint("sum() of no rows is null: wrap it in coalesce(..., 0)."))
        }
    }
}

/// The built-in materialization, for a project's own one that wraps it and then reads the result.
pub(super) fn materialization(build: &Build) -> Result<Option<RelationKind>> {
    let queries = prepare(build.scope, build.node, &py::str(&build.sql))?;
    statements::fetch_main(build.scope, &queries.verdict)?;
    Ok(queries.stored_as)
}

struct Queries {
    failing_rows: Value,
    /// Gives `failures`, `should_warn` and `should_error`.
    verdict: String,
    stored_as: Option<RelationKind>,
}

/// Writes the test's queries, and stores the failing rows if asked to.
fn prepare(scope: &Arc<Scope>, node: &Node, sql: &str) -> Result<Queries> {
    scope.refuse_overrides(&["statement"])?;
    let config = &node.config;
    if let Some(header) =
        config.sql_header().filter(|_| scope.project.flag("require_sql_header_in_test_configs") == Some(true))
    {
        statements::execute(scope, &header, true)?;
    }
    let is_limited = config.limit().is_some() || scope.overrides(&["get_limit_sql", "get_limit_subquery_sql"]);
    let mut rows = if is_limited {
        scope.call("get_limit_subquery_sql", &[sql.into(), py::from_json(&config[Key::Limit])])?
    } else {
        sql.into()
    };
    let stored_as = scope.call("should_store_failures", &[])?.is_true().then(|| storage_kind(node)).transpose()?;
    if let Some(kind) = stored_as {
        rows = store(scope, node, kind, rows)?;
    }
    let [count, warn_if, error_if] = [Key::FailCalc, Key::WarnIf, Key::ErrorIf].map(|key| py::from_json(&config[key]));
    let query = scope.call_text("get_test_sql", &[rows.clone(), count, warn_if, error_if, Value::from(())])?;
    scope.notes.locked().main_sql = Some(query.clone());
    Ok(Queries { failing_rows: rows, verdict: query, stored_as })
}

fn count(scope: &Arc<Scope>, node: &Node, sql: &str) -> Result<Vec<String>> {
    let Queries { failing_rows: rows, verdict, .. } = prepare(scope, node, sql)?;
    let config = &node.config;
    let adapter = scope.adapter();
    let has_defaults = config.fail_calc() == "count(*)" && config.warn_if() == "!= 0" && config.error_if() == "!= 0";
    if has_defaults && !scope.overrides(&["get_test_sql"]) {
        // Most of a small test's time goes to planning, and DuckDB plans the bare count faster.
        let from = format!("from (\n  {rows}\n) dbt_internal_test");
        let failures = match adapter.dialect() {
            Dialect::DuckDb => adapter.select(&["count(*)"], &from)?.concat().concat(),
            _ => {
                let counted = adapter.translate(&format!("select count(*) as failures {from}"))?;
                adapter.select(&["failures"], &format!("from (\n{counted}\n)"))?.concat().concat()
            }
        };
        let has_failed = (failures != "0").to_string();
        return Ok(vec![failures, has_failed.clone(), has_failed]);
    }
    let verdict = adapter.translate(&verdict)?;
    let mut found = adapter.select(&["failures", "should_warn", "should_error"], &format!("from (\n{verdict}\n)"))?;
    Ok(found.pop().filter(|_| found.is_empty()).unwrap_or_default())
}

fn storage_kind(node: &Node) -> Result<RelationKind> {
    match (node.config.store_failures_as(), node.config[Key::StoreFailuresAs].as_str()) {
        (Some(StoreFailuresAs::Table), _) | (_, None) => Ok(RelationKind::Table),
        (Some(StoreFailuresAs::View), _) => Ok(RelationKind::View),
        (_, Some(other)) => {
            let message = format!("store_failures_as is ephemeral, table or view, not '{other}'");
            Err(Diagnostic::error(Code::BadConfig, message).in_config(Key::StoreFailuresAs.name()))
        }
    }
}

/// Gives the query that reads the stored rows back.
fn store(scope: &Arc<Scope>, node: &Node, kind: RelationKind, rows: Value) -> Result<Value> {
    let relation = node.relation(scope.project.quoting).of_kind(kind);
    if let Some(old) = scope.adapter().find(&relation)? {
        scope.drop_relation(&old)?;
    }
    scope.adapter().execute(&scope.call_text("get_create_sql", &[relation.clone().into(), rows])?)?;
    scope.adapter().commit()?;
    Ok(format!("select * from {relation}").into())
}
