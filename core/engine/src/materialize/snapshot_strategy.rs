//! A snapshot's strategy: what counts as a change, and how each version is dated and identified.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{Json, JsonExt};
use dabble_base::text::join;
use dabble_jinja::{Value, py};
use serde_json::json;

use super::Differences;
use crate::context::function::{Args, Function};
use crate::context::{Scope, builtins};
use crate::manifest::MetaColumns;
use crate::manifest::config::{HardDeletes, Key};
use crate::sql::Dialect;

pub static MACROS: &[Function] = &[
    Function("snapshot_timestamp_strategy(node, snapshotted_rel, current_rel, model_config, target_exists)", timestamp),
    Function("snapshot_check_strategy(node, snapshotted_rel, current_rel, model_config, target_exists)", check),
    Function("snapshot_check_all_get_existing_columns(node, target_exists, check_cols_config)", checked_columns),
    Function("default__snapshot_check_column_exists(column_name, existing_columns)", |_, args| {
        Ok(args.items("existing_columns").contains(&args.value("column_name")).into())
    }),
    Function("default__get_true_sql()", |_, _| Ok("TRUE".into())),
    Function("default__snapshot_hash_arguments(args)", |scope, args| Ok(md5_of(scope, args).into())),
    Function("bigquery__snapshot_hash_arguments(args)", |scope, args| {
        Ok(format!("to_hex({})", md5_of(scope, args)).into())
    }),
    Function("default__snapshot_get_time()", |scope, _| scope.call("current_timestamp", &[])),
    Function("duckdb__snapshot_get_time()", |scope, _| Ok(format!("{}::timestamp", now(scope)?).into())),
    Function("postgres__snapshot_get_time()", |scope, _| {
        Ok(format!("{}::timestamp without time zone", now(scope)?).into())
    }),
    Function("snowflake__snapshot_get_time()", |scope, _| Ok(format!("to_timestamp_ntz({})", now(scope)?).into())),
    Function("duckdb__snapshot_string_as_time(timestamp)", |scope, args| {
        let text = args.text("timestamp")?;
        Ok(Value::from(match scope.dialect() {
            Dialect::DuckDb => format!("'{text}'::timestamp"),
            Dialect::Postgres => format!("'{text}'::timestamp without time zone"),
            Dialect::Snowflake => format!("to_timestamp_ntz('{text}')"),
            Dialect::BigQuery => format!("TIMESTAMP(\"{text}\")"),
            Dialect::Databricks => format!("to_timestamp('{text}')"),
        }))
    }),
    Function("get_snapshot_table_column_names()", |_, _| Ok(py::from_json(&MetaColumns::new(&Json::Null).to_json()))),
];

fn now(scope: &Arc<Scope>) -> Result<String> {
    scope.call_text("current_timestamp", &[])
}

fn md5_of(scope: &Scope, args: &Args) -> String {
    let text = Differences::of(scope.dialect()).text_type;
    let parts = args.texts("args").into_iter().map(|part| format!("coalesce(cast({part} as {text}), '')"));
    format!("md5({})", join(parts, " || '|' || "))
}

/// The aliases under which a strategy's expressions see the history's current rows and the source's rows.
pub const HISTORY: &str = "snapshotted_data";
pub const SOURCE: &str = "source_data";

/// SQL expressions, as a strategy macro returns them.
#[derive(Clone)]
pub struct Strategy {
    /// One expression, or a list of them.
    pub unique_key: Json,
    pub updated_at: String,
    pub row_changed: String,
    pub scd_id: String,
    pub hard_deletes: HardDeletes,
}

impl HardDeletes {
    pub fn of(scope: &Scope) -> Result<Self> {
        let config = scope.config();
        match (&config[Key::InvalidateHardDeletes], &config[Key::HardDeletes]) {
            (older, Json::Null) => Ok(if older.truthy() { Self::Invalidate } else { Self::Ignore }),
            (Json::Null, mode) => config.hard_deletes().ok_or_else(|| {
                Diagnostic::error(
                    Code::BadSnapshot,
                    format!("hard_deletes is ignore, invalidate or new_record, not {mode}"),
                )
                .in_config(Key::HardDeletes.name())
            }),
            _ => Err(Diagnostic::error(
                Code::BadSnapshot,
                "A snapshot cannot have both invalidate_hard_deletes and hard_deletes",
            )
            .hint("Keep hard_deletes.")),
        }
    }
}

impl Strategy {
    /// Calls the macro `snapshot_NAME_strategy`, built in or the project's own.
    pub fn call(scope: &Arc<Scope>, target_exists: bool) -> Result<Value> {
        scope.refuse_overrides(&["strategy_dispatch"])?;
        let name = scope.config()[Key::Strategy].text();
        let (holder, bare) = name
            .split_once('.')
            .map_or((Some(scope.globals()), &*name), |(package, bare)| (scope.lookup(package), bare));
        let callee = holder
            .and_then(|holder| holder.get_attr(&format!("snapshot_{bare}_strategy")).ok())
            .filter(|callee| !callee.is_undefined());
        let callee = callee.ok_or_else(|| {
            Diagnostic::error(Code::BadSnapshot, format!("There is no snapshot strategy named '{name}'"))
                .hint(format!("Use timestamp or check, or write a macro snapshot_{bare}_strategy."))
                .in_config(Key::Strategy.name())
        })?;
        let model = scope.lookup("model").unwrap_or_default();
        let config = model.get_attr("config").unwrap_or_default();
        scope.call_value(&callee, &[model, HISTORY.into(), SOURCE.into(), config, target_exists.into()])
    }

    pub fn read(value: &Value) -> Self {
        let given = py::to_json(value);
        let [updated_at, row_changed, scd_id] = ["updated_at", "row_changed", "scd_id"].map(|key| given[key].text());
        let hard_deletes = given["hard_deletes"].text().parse().unwrap_or(HardDeletes::Ignore);
        Self { unique_key: given["unique_key"].clone(), updated_at, row_changed, scd_id, hard_deletes }
    }
}

fn describe(scope: &Arc<Scope>, updated_at: String, row_changed: String) -> Result<Value> {
    let key = &scope.config()[Key::UniqueKey];
    let hard_deletes = HardDeletes::of(scope)?;
    let identity = py::list(key.texts().into_iter().chain([updated_at.clone()]).map(Value::from));
    Ok(py::from_json(&json!({
        "unique_key": key,
        "updated_at": updated_at,
        "row_changed": row_changed,
        "scd_id": scope.call_text("snapshot_hash_arguments", &[identity])?,
        "invalidate_hard_deletes": hard_deletes == HardDeletes::Invalidate,
        "hard_deletes": <&str>::from(hard_deletes),
    })))
}

/// A row has changed when its `updated_at` is later than the start of its current version; its values are not compared.
fn timestamp(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let updated_at = scope.config()[Key::UpdatedAt].text();
    let row_changed = format!(
        "({}.{} < {}.{updated_at})",
        args.text("snapshotted_rel")?,
        MetaColumns::new(&scope.config()[Key::SnapshotMetaColumnNames]).valid_from,
        args.text("current_rel")?
    );
    describe(scope, updated_at, row_changed)
}

/// A row has changed when a checked column differs. If one of those is new to the table, every row has.
fn check(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let updated_at = scope.config().updated_at().map_or_else(|| scope.call_text("snapshot_get_time", &[]), Ok)?;
    let arguments = [args.value("node"), args.value("target_exists"), py::from_json(&scope.config()[Key::CheckCols])];
    let found = py::to_json(&scope.call("snapshot_check_all_get_existing_columns", &arguments)?);
    if found[0].truthy() {
        return describe(scope, updated_at, format!("({})", scope.call_text("get_true_sql", &[])?));
    }
    let old = args.text("snapshotted_rel")?;
    let new = args.text("current_rel")?;
    let differences =
        found[1].texts().into_iter().map(|column| format!("{old}.{column} is distinct from {new}.{column}"));
    describe(scope, updated_at, format!("({})", join(differences, " or ")))
}

/// Returns whether any checked column is new to the table, and the quoted names of the other checked columns.
fn checked_columns(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let Some(this) = scope.this().filter(|_| args.flag("target_exists", false)) else {
        return Ok(py::tuple([false.into(), py::list([])]));
    };
    let sql = py::str(&args.value("node").get_attr("compiled_code").unwrap_or_default());
    let listed = args.json("check_cols_config");
    let listed = if listed == "all" { "*".into() } else { listed.texts().join(", ") };
    let checked = scope.call("get_columns_in_query", &[format!("select {listed} from (\n{sql}\n) subq").into()])?;
    let kept = py::list(scope.columns(&this)?.into_iter().map(|column| column.name.into()));
    let exists = builtins::dispatch(scope, "snapshot_check_column_exists", Some("dbt"))?;
    let mut has_new = false;
    let mut shared = Vec::new();
    for name in py::to_json(&checked).texts() {
        if scope.call_value(&exists, &[name.as_str().into(), kept.clone()])?.is_true() {
            shared.push(scope.dialect().quote(&name).into());
        } else {
            has_new = true;
        }
    }
    Ok(py::tuple([has_new.into(), py::list(shared)]))
}
