//! Incremental strategies: the SQL that moves new rows from a temporary table into the model's own.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{Json, JsonExt};
use dabble_base::text::join;
use dabble_base::time::python_text;
use dabble_jinja::{Value, py};

use super::Differences;
use crate::context::function::{Args, Function};
use crate::context::{Batch, Scope};
use crate::manifest::config::{IncrementalStrategy, Key};
use crate::sql::Dialect;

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

pub(super) const ARGUMENTS: [&str; 5] =
    ["target_relation", "temp_relation", "unique_key", "dest_columns", "incremental_predicates"];

pub fn strategy_macro(scope: &Arc<Scope>, strategy: Option<&str>) -> Result<Value> {
    let strategy = strategy.unwrap_or("default");
    let name = format!("get_incremental_{}_sql", strategy.replace('+', "_"));
    let is_valid = Differences::of(scope.dialect()).strategies.contains(&strategy);
    let is_allowed = match IncrementalStrategy::named(strategy) {
        IncrementalStrategy::Custom(_) => true,
        // Only dbt-databricks knows it, so elsewhere a project may supply it.
        IncrementalStrategy::ReplaceWhere => is_valid || scope.overrides(&[&name]),
        _ => is_valid,
    };
    scope
        .lookup(&name)
        .filter(|_| is_allowed)
        .ok_or_else(|| unknown_strategy(strategy, scope.dialect(), &format!(", and no macro {name} supplies it")))
}

pub(super) fn unknown_strategy(strategy: &str, dialect: Dialect, more: &str) -> Diagnostic {
    let message = format!("The incremental strategy '{strategy}' is not valid for {}{more}", dialect.title());
    Diagnostic::error(Code::UnknownStrategy, message)
        .in_config(Key::IncrementalStrategy.name())
        .hint(format!("Its strategies are: {}.", Differences::of(dialect).strategies.join(", ")))
}

pub(super) fn entries<const N: usize>(args: &Args, keys: [&str; N]) -> [Value; N] {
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

pub(super) fn quoted_names(scope: &Scope, columns: &Value) -> Vec<String> {
    column_names(columns).iter().map(|name| scope.dialect().quote(name)).collect()
}

/// For the strategies that fail on a predicate that is not in a list.
pub(super) fn predicate_list(predicates: &Json) -> Result<Vec<String>> {
    if predicates.is_string() && predicates.truthy() {
        return Err(Diagnostic::error(Code::BadConfig, "This strategy takes incremental_predicates as a list")
            .in_config(Key::IncrementalPredicates.name())
            .hint("Put the condition in square brackets."));
    }
    Ok(predicates.texts())
}

fn batch(scope: &Scope) -> Result<&Batch> {
    let outside = || Diagnostic::error(Code::BadConfig, "The microbatch strategy runs only within a batch");
    scope.batch.as_ref().ok_or_else(outside)
}

/// The batch's start and end, as Python prints them.
pub(super) fn batch_bounds(scope: &Scope) -> Result<[String; 2]> {
    let window = batch(scope)?.window;
    Ok([window.start, window.end].map(|time| python_text(time) + "+00:00"))
}

pub(super) fn insert(scope: &Arc<Scope>, target: &str, source: &str, columns: &Value, filter: &str) -> Result<String> {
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
    if key.truthy() {
        predicate_list(&predicates)?;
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
    let batch = batch(scope)?;
    let [target, source, _, columns, predicates] = entries(args, ARGUMENTS);
    let target = py::str(&target);
    let in_batch = batch.window.condition(&scope.config()[Key::EventTime].text());
    let delete =
        format!("delete from {target}\nwhere {in_batch}{};\n\n", further_conditions(&py::to_json(&predicates)));
    Ok((delete + &insert(scope, &target, &py::str(&source), &columns, &format!("\n  where {in_batch}"))?).into())
}
