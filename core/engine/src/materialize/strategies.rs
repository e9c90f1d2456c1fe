//! Incremental strategies: the SQL that moves new rows from a temporary table into the model's own.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{Json, JsonExt};
use dabble_base::text::join;
use dabble_jinja::{Value, py};

use crate::context::Scope;
use crate::context::function::{Args, Function};
use crate::manifest::config::{IncrementalStrategy, Key};

pub static MACROS: &[Function] = &[
    Function("duckdb__get_incremental_default_sql(arg_dict)", |scope, args| {
        scope.call("get_incremental_delete_insert_sql", &[args.value("arg_dict")])
    }),
    Function("default__get_incremental_append_sql(arg_dict)", |scope, args| {
        scope.call("get_insert_into_sql", &entries(args, ["target_relation", "temp_relation", "dest_columns"]))
    }),
    Function("default__get_incremental_delete_insert_sql(arg_dict)", |scope, args| {
        scope.call("get_delete_insert_merge_sql", &entries(args, ARGUMENTS))
    }),
    Function("duckdb__get_incremental_merge_sql(arg_dict)", |scope, args| {
        scope.call("duckdb__get_merge_sql", &entries(args, ARGUMENTS))
    }),
    Function("duckdb__get_incremental_microbatch_sql(arg_dict)", microbatch),
    Function("get_insert_into_sql(target_relation, temp_relation, dest_columns)", |scope, args| {
        let columns = args.value("dest_columns");
        insert(scope, &args.text("target_relation")?, &args.text("temp_relation")?, &columns, "").map(Value::from)
    }),
    Function(
        "duckdb__get_delete_insert_merge_sql(target, source, unique_key, dest_columns, incremental_predicates)",
        delete_insert,
    ),
];

/// The macros with which dbt reads `incremental_predicates` for a merge or a batch.
pub const PREDICATE_MACROS: &[&str] = &["normalize_incremental_predicates", "normalize_string_or_list"];

const ARGUMENTS: [&str; 5] =
    ["target_relation", "temp_relation", "unique_key", "dest_columns", "incremental_predicates"];

pub fn strategy_macro(scope: &Arc<Scope>, strategy: Option<&str>) -> Result<Value> {
    let strategy = strategy.unwrap_or("default");
    let name = format!("get_incremental_{}_sql", strategy.replace('+', "_"));
    scope
        .lookup(&name)
        .filter(|_| IncrementalStrategy::named(strategy) != IncrementalStrategy::InsertOverwrite)
        .ok_or_else(|| {
            let message = format!(
                "The incremental strategy '{strategy}' is not valid for DuckDB, and no macro {name} supplies it"
            );
            Diagnostic::error(Code::UnknownStrategy, message)
                .in_config(Key::IncrementalStrategy.name())
                .hint("The strategies are append, delete+insert, merge and microbatch.")
        })
}

fn entries<const N: usize>(args: &Args, keys: [&str; N]) -> [Value; N] {
    keys.map(|key| args.value("arg_dict").get_attr(key).unwrap_or_default())
}

pub fn column_names(columns: &Value) -> Vec<String> {
    columns
        .try_iter()
        .into_iter()
        .flatten()
        .map(|column| py::str(&column.get_attr("name").unwrap_or_default()))
        .collect()
}

fn insert(scope: &Arc<Scope>, target: &str, source: &str, columns: &Value, filter: &str) -> Result<String> {
    let names = scope.call_text("get_quoted_csv", &[py::list(column_names(columns).into_iter().map(Value::from))])?;
    Ok(format!("insert into {target} ({names})\n(\n  select {names}\n  from {source}{filter}\n)"))
}

fn further_conditions(predicates: &Json) -> String {
    predicates.texts().iter().flat_map(|predicate| ["\n  and (", predicate, ")"]).collect()
}

/// Neither form of the delete matches a null key, so each run adds such rows again.
fn delete_insert(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let target = args.text("target")?;
    let source = args.text("source")?;
    let key = args.json("unique_key");
    let predicates = args.json("incremental_predicates");
    if key.truthy() && predicates.is_string() && predicates.truthy() {
        let message = "The delete+insert strategy takes incremental_predicates as a list";
        return Err(Diagnostic::error(Code::BadConfig, message)
            .in_config(Key::IncrementalPredicates.name())
            .hint("Put the condition in square brackets."));
    }
    let conditions = further_conditions(&predicates);
    let delete = match &key {
        _ if !key.truthy() => String::new(),
        Json::String(key) => {
            format!("delete from {target}\nwhere ({key}) in (\n  select ({key}) from {source}\n){conditions};\n\n")
        }
        keys => {
            let matches = join(
                keys.texts().iter().map(|key| format!("DBT_INTERNAL_SOURCE.{key} = DBT_INCREMENTAL_TARGET.{key}")),
                " and ",
            );
            format!(
                "delete from {target} as DBT_INCREMENTAL_TARGET\n\
                 where exists (\n  select 1 from {source} as DBT_INTERNAL_SOURCE where {matches}\n){conditions};\n\n"
            )
        }
    };
    Ok((delete + &insert(scope, &target, &source, &args.value("dest_columns"), "")?).into())
}

/// The whole batch is deleted, even where `--sample` or `--empty` let fewer rows be read.
fn microbatch(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    scope.refuse_overrides(PREDICATE_MACROS)?;
    if scope.config().has(Key::UniqueKey) {
        let hint = "A batch replaces all the rows of its time window. Remove unique_key, or use the merge strategy.";
        return Err(Diagnostic::error(Code::BadConfig, "The microbatch strategy takes no unique_key")
            .hint(hint)
            .in_config(Key::UniqueKey.name()));
    }
    let batch = scope
        .batch
        .as_ref()
        .ok_or_else(|| Diagnostic::error(Code::BadConfig, "The microbatch strategy runs only within a batch"))?;
    let [target, source, _, columns, predicates] = entries(args, ARGUMENTS);
    let target = py::str(&target);
    let in_batch = batch.window.condition(&scope.config()[Key::EventTime].text());
    let delete =
        format!("delete from {target}\nwhere {in_batch}{};\n\n", further_conditions(&py::to_json(&predicates)));
    Ok((delete + &insert(scope, &target, &py::str(&source), &columns, &format!("\n  where {in_batch}"))?).into())
}
