//! dbt's own merge and delete+insert, and the strategies that Postgres and Snowflake make of them.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{Json, JsonExt};
use dabble_base::text::join;
use dabble_jinja::{Value, py};

use super::ddl::header;
use super::strategies::{ARGUMENTS, batch_bounds, entries, insert, predicate_list, quoted_names};
use crate::context::Scope;
use crate::context::function::{Args, Function};
use crate::manifest::config::Key;

pub static MACROS: &[Function] = &[
    Function("postgres__get_incremental_default_sql(arg_dict)", |scope, args| {
        let strategy = if has_key(args) { "get_incremental_delete_insert_sql" } else { "get_incremental_append_sql" };
        scope.call(strategy, &[args.value("arg_dict")])
    }),
    Function("postgres__get_incremental_microbatch_sql(arg_dict)", |scope, args| {
        if has_key(args) {
            return as_merge(scope, args);
        }
        Err(Diagnostic::error(Code::BadConfig, "On Postgres, the microbatch strategy needs a unique_key")
            .in_config(Key::IncrementalStrategy.name())
            .hint("dbt-postgres merges each batch into the table by that key."))
    }),
    Function("snowflake__get_incremental_default_sql(arg_dict)", as_merge),
    Function("snowflake__get_incremental_insert_overwrite_sql(arg_dict)", overwrite_whole_table),
    Function("snowflake__get_incremental_microbatch_sql(arg_dict)", replace_batch),
    Function(
        "snowflake__get_merge_sql(target, source_sql, unique_key, dest_columns, incremental_predicates)",
        merge_or_append,
    ),
    Function("snowflake_dml_explicit_transaction(dml)", |_, args| {
        Ok(format!("begin;\n{};\ncommit;", args.text("dml")?).into())
    }),
    Function("default__get_incremental_merge_sql(arg_dict)", |scope, args| {
        scope.call("get_merge_sql", &entries(args, ARGUMENTS))
    }),
    Function("default__get_merge_sql(target, source, unique_key, dest_columns, incremental_predicates)", merge),
    Function("default__get_merge_unique_key_match(source_unique_key, target_unique_key)", |scope, args| {
        scope.call("equals", &[args.value("source_unique_key"), args.value("target_unique_key")])
    }),
    Function(
        "default__get_delete_insert_merge_sql(target, source, unique_key, dest_columns, incremental_predicates)",
        delete_insert,
    ),
    Function(
        "default__get_insert_overwrite_merge_sql(target, source, dest_columns, predicates, include_sql_header)",
        overwrite_by_merge,
    ),
];

pub(super) const SOURCE: &str = "DBT_INTERNAL_SOURCE";
pub(super) const DESTINATION: &str = "DBT_INTERNAL_DEST";

fn has_key(args: &Args) -> bool {
    entries(args, ["unique_key"])[0].is_true()
}

pub(super) fn as_merge(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    scope.call("get_incremental_merge_sql", &[args.value("arg_dict")])
}

/// What follows THEN in a merge, to insert these columns of the row that has this alias.
pub(super) fn insert_action(columns: &[String], alias: &str) -> String {
    let values = join(columns.iter().map(|column| format!("{alias}.{column}")), ", ");
    format!("insert ({})\n  values ({values})", columns.join(", "))
}

pub(super) fn update_action(columns: &[String], alias: &str) -> String {
    format!("update set\n  {}", join(columns.iter().map(|column| format!("{column} = {alias}.{column}")), ",\n  "))
}

/// The columns that a merge updates, by `merge_update_columns` and `merge_exclude_columns`.
pub(super) fn updated_columns(scope: &Arc<Scope>, columns: Value) -> Result<Vec<String>> {
    let [only, except] =
        [Key::MergeUpdateColumns, Key::MergeExcludeColumns].map(|key| py::from_json(&scope.config()[key]));
    Ok(py::to_json(&scope.call("get_merge_update_columns", &[only, except, columns])?).texts())
}

fn merge(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let mut conditions = predicate_list(&args.json("incremental_predicates"))?;
    let updated = updated_columns(scope, args.value("dest_columns"))?;
    let key = args.json("unique_key");
    let sides = |key: &str| [SOURCE, DESTINATION].map(|alias| format!("{alias}.{}", key.trim()));
    match &key {
        _ if !key.truthy() => conditions.push("false".into()),
        // Only a single key follows the project's `equals`, which may let nulls match.
        Json::String(key) => {
            conditions.push(scope.call_text("get_merge_unique_key_match", &sides(key).map(Value::from))?)
        }
        keys => conditions.extend(keys.texts().iter().map(|key| sides(key).join(" = "))),
    }
    let when_matched =
        if key.truthy() { format!("when matched then {}\n", update_action(&updated, SOURCE)) } else { String::new() };
    let sql = format!(
        "{}\nmerge into {} as {DESTINATION}\nusing {} as {SOURCE}\non ({})\n{when_matched}when not matched then {}",
        header(scope),
        args.text("target")?,
        args.text("source")?,
        join(conditions.iter().map(|condition| condition.trim()), ") and ("),
        insert_action(&quoted_names(scope, &args.value("dest_columns")), SOURCE)
    );
    Ok(sql.into())
}

fn merge_or_append(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    if args.get("unique_key").is_none() {
        return insert(scope, &args.text("target")?, &args.text("source_sql")?, &args.value("dest_columns"), "")
            .map(Value::from);
    }
    let names = ["target", "source_sql", "unique_key", "dest_columns", "incremental_predicates"];
    scope.call("default__get_merge_sql", &names.map(|name| args.value(name)))
}

/// dbt puts no brackets around a predicate, so one with OR deletes rows that no new row replaces.
fn delete_insert(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let target = args.text("target")?;
    let source = args.text("source")?;
    let insert = insert(scope, &target, &source, &args.value("dest_columns"), "")?;
    if !args.flag("unique_key", false) {
        return Ok(insert.into());
    }
    let key = args.texts("unique_key").join(", ");
    let replaced = format!("({key}) in (\n  select distinct {key} from {source} as {SOURCE}\n)");
    let conditions =
        join([replaced].into_iter().chain(predicate_list(&args.json("incremental_predicates"))?), "\nand ");
    Ok(format!("delete from {target} as {DESTINATION}\nwhere {conditions};\n\n{insert}").into())
}

fn overwrite_by_merge(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let conditions = predicate_list(&args.json("predicates"))?;
    let sql = format!(
        "{}\nmerge into {} as {DESTINATION}\nusing {} as {SOURCE}\non false\nwhen not matched by source{} then delete\n\
         when not matched then {}",
        if args.flag("include_sql_header", false) { header(scope) } else { String::new() },
        args.text("target")?,
        args.text("source")?,
        join(conditions.iter().map(|condition| format!(" and {condition}")), ""),
        insert_action(&quoted_names(scope, &args.value("dest_columns")), SOURCE)
    );
    Ok(sql.into())
}

/// Snowflake has no partitions to overwrite. Without `overwrite_columns`, the columns line up by position.
fn overwrite_whole_table(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let [target, source] = entries(args, ["target_relation", "temp_relation"]);
    let names = scope.config().overwrite_columns().join(", ");
    Ok(match names.as_str() {
        "" => format!("insert overwrite into {target}\nselect * from {source}"),
        _ => format!("insert overwrite into {target} ({names})\nselect {names} from {source}"),
    }
    .into())
}

/// Every row that the model gives is inserted, even one outside the batch.
fn replace_batch(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let [target, source, _, columns, predicates] = entries(args, ARGUMENTS);
    let column = format!("DBT_INTERNAL_TARGET.{}", scope.config()[Key::EventTime].text());
    let [start, end] = batch_bounds(scope)?;
    let mut conditions = predicate_list(&py::to_json(&predicates))?;
    conditions.push(format!("{column} >= to_timestamp_tz('{start}') and {column} < to_timestamp_tz('{end}')"));
    let insert = insert(scope, &py::str(&target), &py::str(&source), &columns, "")?;
    Ok(format!("delete from {target} as DBT_INTERNAL_TARGET\nwhere {};\n\n{insert}", conditions.join("\nand ")).into())
}
