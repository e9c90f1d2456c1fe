//! `on_schema_change`: what an incremental model does when its query's columns no longer match its table's.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::text::join;
use dabble_jinja::{Value, py};

use crate::context::Scope;
use crate::context::function::{Args, Function, blank};

pub static MACROS: &[Function] = &[
    // dbt treats a misspelt mode as the default, with no warning.
    Function("incremental_validate_on_schema_change(on_schema_change, default)", |_, args| {
        let mode = args
            .optional_text("on_schema_change")
            .filter(|mode| ["sync_all_columns", "append_new_columns", "fail", "ignore"].contains(&mode.as_str()));
        Ok(mode.or(args.optional_text("default")).unwrap_or_else(|| "ignore".into()).into())
    }),
    Function("default__process_schema_changes(on_schema_change, source_relation, target_relation)", process),
    Function("default__check_for_schema_changes(source_relation, target_relation)", compare),
    Function("duckdb__sync_column_schemas(on_schema_change, target_relation, schema_changes_dict)", sync_with_indexes),
    Function("default__sync_column_schemas(on_schema_change, target_relation, schema_changes_dict)", sync),
];

const ADDED: &str = "source_not_in_target";
const REMOVED: &str = "target_not_in_source";
const RETYPED: &str = "new_target_types";

fn entry(dictionary: &Value, key: &str) -> Value {
    dictionary.get_attr(key).unwrap_or_default()
}

fn items(list: &Value) -> impl Iterator<Item = Value> + use<> {
    list.try_iter().into_iter().flatten()
}

/// Gives the columns to insert, or nothing if those are the table's own.
fn process(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let mode = args.text("on_schema_change")?;
    if mode == "ignore" {
        return Ok(py::dict::<&str>([]));
    }
    let table = args.value("target_relation");
    let changes = scope.call("check_for_schema_changes", &[args.value("source_relation"), table.clone()])?;
    if entry(&changes, "schema_changed").is_true() {
        if mode == "fail" {
            return Err(out_of_sync(&changes));
        }
        scope.call("sync_column_schemas", &[mode.into(), table, changes.clone()])?;
    }
    Ok(entry(&changes, "source_columns"))
}

fn out_of_sync(changes: &Value) -> Diagnostic {
    let list = |key, name, data_type| {
        join(items(&entry(changes, key)).map(|it| format!("{} {}", entry(&it, name), entry(&it, data_type))), ", ")
    };
    let message = format!(
        "The source and target schemas of this incremental model are out of sync. New columns: [{}]. Removed: [{}]. \
         New types: [{}]",
        list(ADDED, "name", "dtype"),
        list(REMOVED, "name", "dtype"),
        list(RETYPED, "column_name", "new_type")
    );
    Diagnostic::error(Code::SchemaChanged, message)
        .hint("Run with --full-refresh, or set on_schema_change to append_new_columns or sync_all_columns.")
}

fn compare(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let new = scope.column_objects(args.value("source_relation"))?;
    let old = scope.column_objects(args.value("target_relation"))?;
    let differences = [
        (ADDED, scope.call("diff_columns", &[new.clone(), old.clone()])?),
        (REMOVED, scope.call("diff_columns", &[old.clone(), new.clone()])?),
        (RETYPED, scope.call("diff_column_data_types", &[new.clone(), old.clone()])?),
    ];
    let has_changed = differences.iter().any(|(_, difference)| difference.is_true());
    let rest = [("schema_changed", has_changed.into()), ("source_columns", new), ("target_columns", old)];
    Ok(py::dict(rest.into_iter().chain(differences)))
}

/// DuckDB cannot drop a column, or change its type, while the table has an index.
fn sync_with_indexes(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let [mode, table, changes] =
        ["on_schema_change", "target_relation", "schema_changes_dict"].map(|it| args.value(it));
    let rebuilds_indexes = mode.as_str() == Some("sync_all_columns")
        && [REMOVED, RETYPED].into_iter().any(|key| entry(&changes, key).is_true());
    if rebuilds_indexes {
        scope.call("drop_indexes_on_relation", std::slice::from_ref(&table))?;
    }
    scope.call("default__sync_column_schemas", &[mode, table.clone(), changes])?;
    if rebuilds_indexes {
        scope.call("create_indexes", &[table])?;
    }
    blank()
}

fn sync(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let table = args.value("target_relation");
    let changes = args.value("schema_changes_dict");
    let only_adds = args.text("on_schema_change")? == "append_new_columns";
    let added = entry(&changes, ADDED);
    let [removed, retyped] = [REMOVED, RETYPED].map(|key| if only_adds { ().into() } else { entry(&changes, key) });
    if added.is_true() || removed.is_true() {
        scope.call("alter_relation_add_remove_columns", &[table.clone(), added, removed])?;
    }
    for change in items(&retyped) {
        scope.call("alter_column_type", &[table.clone(), entry(&change, "column_name"), entry(&change, "new_type")])?;
    }
    blank()
}
