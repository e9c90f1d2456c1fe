//! `on_schema_change`: what an incremental model does when its query's columns no longer match its table's.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::text::join;
use dabble_jinja::{Value, py};

use crate::context::function::{Args, Function};
use crate::context::{ColumnObject, Scope};
use crate::relation::Relation;
use crate::sql::{literal, quote};
use crate::warehouse::QueryColumn;

pub static MACROS: &[Function] = &[
    // dbt takes a misspelt mode for the default, without a word.
    Function("incremental_validate_on_schema_change(on_schema_change, default)", |_, args| {
        let mode = args
            .optional_text("on_schema_change")
            .filter(|mode| ["sync_all_columns", "append_new_columns", "fail", "ignore"].contains(&mode.as_str()));
        Ok(mode.or(args.optional_text("default")).unwrap_or_else(|| "ignore".into()).into())
    }),
    Function("default__process_schema_changes(on_schema_change, source_relation, target_relation)", process),
];

/// Gives the columns to insert, or nothing if those are the table's own.
fn process(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let mode = args.text("on_schema_change")?;
    if mode == "ignore" {
        return Ok(py::dict::<&str>([]));
    }
    let table = args.relation("target_relation")?;
    let (new, old) = (scope.adapter().columns(&args.relation("source_relation")?)?, scope.adapter().columns(&table)?);
    let only_in = |these: &[QueryColumn], those: &[QueryColumn]| -> Vec<_> {
        these.iter().filter(|column| those.iter().all(|other| other.name != column.name)).cloned().collect()
    };
    let (added, removed) = (only_in(&new, &old), only_in(&old, &new));
    let retyped: Vec<_> = new
        .iter()
        .filter(|column| old.iter().any(|other| other.name == column.name && other.data_type != column.data_type))
        .cloned()
        .collect();
    let alter = |removed: &[QueryColumn]| {
        scope.call(
            "alter_relation_add_remove_columns",
            &[table.clone().into(), ColumnObject::list(added.clone()), ColumnObject::list(removed.to_vec())],
        )
    };
    match mode.as_str() {
        _ if added.is_empty() && removed.is_empty() && retyped.is_empty() => {}
        "fail" => {
            let [added, removed, retyped] = [&added, &removed, &retyped].map(|columns| {
                join(columns.iter().map(|column| format!("{} {}", column.name, column.data_type)), ", ")
            });
            let message = format!(
                "The source and target schemas of this incremental model are out of sync. New columns: [{added}]. \
                 Removed: [{removed}]. New types: [{retyped}]"
            );
            return Err(Diagnostic::error(Code::SchemaChanged, message)
                .hint("Run with --full-refresh, or set on_schema_change to append_new_columns or sync_all_columns."));
        }
        "append_new_columns" => drop(alter(&[])?),
        _ => {
            let rebuilds_indexes = !removed.is_empty() || !retyped.is_empty();
            if rebuilds_indexes {
                drop_indexes(scope, &table)?;
            }
            alter(&removed)?;
            for column in retyped.into_iter().map(ColumnObject::from) {
                scope.call(
                    "alter_column_type",
                    &[table.clone().into(), column.name.as_str().into(), column.data_type().into()],
                )?;
            }
            if rebuilds_indexes {
                scope.call("create_indexes", &[table.into()])?;
            }
        }
    }
    Ok(ColumnObject::list(new))
}

fn drop_indexes(scope: &Scope, table: &Relation) -> Result<()> {
    let [database, schema, name] = table.parts().map(|part| literal(part.as_deref().unwrap_or_default()));
    let indexes = scope.adapter().select(
        &["index_name"],
        &format!(
            "from duckdb_indexes() where database_name = {database} and schema_name = {schema} and table_name = {name}"
        ),
    )?;
    indexes.concat().iter().try_for_each(|index| {
        scope.adapter().execute(&format!("drop index {}.{}", table.without_identifier(), quote(index)))
    })
}
