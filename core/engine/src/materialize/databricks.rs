//! Databricks's incremental strategies. In all of them, a null key matches a null key.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::JsonExt;
use dabble_base::text::join;
use dabble_jinja::{Value, py};

use super::standard_strategies::{DESTINATION, SOURCE, as_merge, insert_action, update_action, updated_columns};
use super::strategies::{ARGUMENTS, batch_bounds, column_names, entries, predicate_list, quoted_names};
use crate::context::Scope;
use crate::context::function::{Args, Function};
use crate::manifest::config::{Config, IncrementalStrategy, Key};

pub static MACROS: &[Function] = &[
    Function("databricks__get_incremental_default_sql(arg_dict)", as_merge),
    Function("databricks__get_merge_sql(target, source, unique_key, dest_columns, incremental_predicates)", merge),
    Function("databricks__get_incremental_append_sql(arg_dict)", |scope, args| {
        insert_shared_columns(scope, args).map(Value::from)
    }),
    Function("databricks__get_incremental_insert_overwrite_sql(arg_dict)", overwrite_partitions),
    Function("databricks__get_incremental_delete_insert_sql(arg_dict)", delete_insert),
    Function("databricks__get_incremental_replace_where_sql(arg_dict)", |_, args| Ok(replace_where(args, None).into())),
    Function("databricks__get_incremental_microbatch_sql(arg_dict)", |scope, args| {
        let time = format!("cast({} as timestamp)", scope.config()[Key::EventTime].text());
        let [start, end] = batch_bounds(scope)?;
        Ok(replace_where(args, Some(format!("{time} >= '{start}' and {time} < '{end}'"))).into())
    }),
];

/// What dbt-databricks checks before any run of an incremental model.
pub(super) fn check_strategy(config: &Config) -> Result<()> {
    let strategy = config.incremental_strategy().unwrap_or(IncrementalStrategy::Merge);
    let format = config.file_format().unwrap_or("delta");
    let needs = match strategy {
        IncrementalStrategy::DeleteInsert if !config.has(Key::UniqueKey) => "a unique_key",
        IncrementalStrategy::Append | IncrementalStrategy::InsertOverwrite | IncrementalStrategy::Custom(_) => {
            return Ok(());
        }
        _ if format == "delta" || (format == "hudi" && strategy == IncrementalStrategy::Merge) => return Ok(()),
        _ => "the file_format delta",
    };
    let message = format!("On Databricks, the incremental strategy '{strategy}' needs {needs}");
    Err(Diagnostic::error(Code::BadConfig, message).in_config(Key::IncrementalStrategy.name()))
}

/// dbt-databricks takes the text `true` for true.
fn is_on(config: &Config, key: Key) -> bool {
    config[key].text().eq_ignore_ascii_case("true")
}

/// Whether the table gains the new rows' columns, whatever `on_schema_change` says.
pub(super) fn evolves_schema(config: &Config) -> bool {
    is_on(config, Key::MergeWithSchemaEvolution)
        && config.incremental_strategy().is_none_or(|strategy| strategy == IncrementalStrategy::Merge)
}

fn same_values(scope: &Scope, columns: &[String], source: &str, target: &str) -> String {
    let columns = columns.iter().map(|column| scope.dialect().quote(column.trim_matches('`')));
    join(columns.map(|column| format!("{source}.{column} <=> {target}.{column}")), " and ")
}

fn merge(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let config = scope.config();
    let source = config.source_alias().unwrap_or(SOURCE);
    let target = config.target_alias().unwrap_or(DESTINATION);
    let mut conditions = predicate_list(&args.json("incremental_predicates"))?;
    let has_key = args.flag("unique_key", false);
    conditions.push(if has_key {
        same_values(scope, &args.texts("unique_key"), source, target)
    } else {
        "false".into()
    });
    let mut sql = format!(
        "merge into {} as {target}\nusing {} as {source}\non {}",
        args.text("target")?,
        args.text("source")?,
        conditions.join("\n  and ")
    );
    let mut add_clause = |when: &str, condition: Key, action: &str| {
        let condition =
            config[condition].text_if_set().map_or(String::new(), |condition| format!(" and ({condition})"));
        sql += &format!("\nwhen {when}{condition} then {action}");
    };
    let columns = args.get("dest_columns").cloned().map_or_else(|| scope.column_objects(args.value("target")), Ok)?;
    if !is_on(config, Key::SkipMatchedStep) {
        let updated = updated_columns(scope, columns.clone())?;
        let updated: Vec<_> = updated.iter().map(|name| scope.dialect().quote(name.trim_matches('`'))).collect();
        add_clause("matched", Key::MatchedCondition, &update_action(&updated, source));
    }
    if !is_on(config, Key::SkipNotMatchedStep) {
        add_clause("not matched", Key::NotMatchedCondition, &insert_action(&quoted_names(scope, &columns), source));
    }
    let action = config.not_matched_by_source_action().unwrap_or_default().trim();
    if action.eq_ignore_ascii_case("delete") || action.to_lowercase().starts_with("update") {
        add_clause("not matched by source", Key::NotMatchedBySourceCondition, action);
    }
    Ok(sql.into())
}

/// A column that the new rows lack is null in them.
fn insert_shared_columns(scope: &Arc<Scope>, args: &Args) -> Result<String> {
    let [target, source] = entries(args, ["target_relation", "temp_relation"]);
    let offered = column_names(&scope.column_objects(source.clone())?);
    let mut shared = column_names(&scope.column_objects(target.clone())?);
    shared.retain(|name| offered.iter().any(|other| other.eq_ignore_ascii_case(name)));
    let names = join(shared.iter().map(|name| scope.dialect().quote(name)), ", ");
    Ok(format!("insert into {target} ({names})\nselect {names} from {source}"))
}

/// Deletes the old rows that equal one of `new_rows` in these columns.
fn delete_matching(scope: &Scope, target: &Value, new_rows: &str, columns: &[String]) -> String {
    let matches = same_values(scope, columns, SOURCE, DESTINATION);
    format!(
        "delete from {target} as {DESTINATION}\nwhere exists (select 1 from {new_rows} as {SOURCE} where {matches});\n\n"
    )
}

/// Replaces the partitions or liquid clusters that have new rows. A table with neither is replaced whole.
fn overwrite_partitions(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let [target, source] = entries(args, ["target_relation", "temp_relation"]);
    let columns = [Key::PartitionBy, Key::LiquidClusteredBy].map(|key| scope.config()[key].texts()).concat();
    if columns.is_empty() {
        return Ok(format!("insert overwrite table {target} by name\nselect * from {source}").into());
    }
    Ok((delete_matching(scope, &target, &py::str(&source), &columns) + &insert_shared_columns(scope, args)?).into())
}

/// Unlike on other warehouses, the predicates choose among the new rows.
fn delete_insert(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let [target, source] = entries(args, ["target_relation", "temp_relation"]);
    let names = quoted_names(scope, &scope.column_objects(target.clone())?).join(", ");
    let predicates = scope.config()[Key::IncrementalPredicates].texts();
    let filter = if predicates.is_empty() { String::new() } else { format!(" where {}", predicates.join(" and ")) };
    let select = format!("select {names} from {source}{filter}");
    let delete = delete_matching(scope, &target, &format!("({select})"), &scope.config().unique_key());
    Ok(format!("{delete}insert into {target} ({names})\n{select}").into())
}

/// With no condition at all, it appends.
fn replace_where(args: &Args, in_batch: Option<String>) -> String {
    let [target, source, _, _, predicates] = entries(args, ARGUMENTS);
    let conditions = join(py::to_json(&predicates).texts().into_iter().chain(in_batch), " and ");
    let replacing = if conditions.is_empty() { String::new() } else { format!("\nreplace where {conditions}") };
    format!("insert into {target} by name{replacing}\nselect * from {source}")
}
