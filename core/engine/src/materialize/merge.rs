//! The merge strategy, with dbt-duckdb's `merge_*` configs.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{Json, JsonExt};
use dabble_base::text::join;
use dabble_jinja::{Value, py};
use serde_json::json;

use super::strategies::{PREDICATE_MACROS, column_names};
use crate::context::Scope;
use crate::context::function::{Args, Function};
use crate::manifest::config::{Key, OnSchemaChange};
use crate::sql::{literal, quote};

pub static MACROS: &[Function] =
    &[Function("duckdb__get_merge_sql(target, source, unique_key, dest_columns, incremental_predicates)", merge)];

/// The configs that `merge_clauses` replaces.
const SIMPLE_CONFIGS: [Key; 5] = [
    Key::MergeUpdateCondition,
    Key::MergeInsertCondition,
    Key::MergeUpdateColumns,
    Key::MergeExcludeColumns,
    Key::MergeUpdateSetExpressions,
];
const OTHER_CONFIGS: [Key; 3] = [Key::MergeOnUsingColumns, Key::MergeReturningColumns, Key::MergeClauses];

/// The macros with which dbt-duckdb checks and reads those configs.
const CONFIG_MACROS: &[&str] = &[
    "duckdb__merge_join_clause",
    "merge_clause_defaults",
    "validate_dict_field",
    "validate_ducklake_restrictions",
    "validate_merge_clause_list",
    "validate_merge_clauses",
    "validate_merge_config",
    "validate_string_field",
    "validate_string_list_field",
];

struct Merge<'a> {
    scope: &'a Arc<Scope>,
    columns: Value,
    /// The columns that the new rows and the table share. Set only if the new rows have columns that the table lacks.
    shared: Option<Vec<String>>,
}

fn merge(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    scope.refuse_overrides(PREDICATE_MACROS)?;
    scope.refuse_overrides(CONFIG_MACROS)?;
    validate(scope)?;
    let mut merge = Merge { scope, columns: args.value("dest_columns"), shared: None };
    if !matches!(
        scope.config().on_schema_change(),
        Some(OnSchemaChange::AppendNewColumns | OnSchemaChange::SyncAllColumns | OnSchemaChange::Fail)
    ) {
        let kept = column_names(&merge.columns);
        let offered = scope.columns(&args.relation("source")?)?;
        let shared: Vec<_> = offered
            .iter()
            .filter(|column| kept.iter().any(|name| name.eq_ignore_ascii_case(&column.name)))
            .map(|column| quote(&column.name))
            .collect();
        merge.shared = (1..offered.len()).contains(&shared.len()).then_some(shared);
    }
    let header = scope.config().sql_header().unwrap_or_default();
    let mut sql = format!(
        "{header}\nmerge into {} as DBT_INTERNAL_DEST\nusing {} as DBT_INTERNAL_SOURCE\n{}",
        args.text("target")?,
        args.text("source")?,
        matching(scope, args)
    );
    for (is_matched, clauses) in [true, false].into_iter().zip(clauses(scope)) {
        for clause in clauses.items() {
            let by =
                clause["by"].text_if_set().filter(|_| !is_matched).map_or(String::new(), |side| format!(" by {side}"));
            let conditions = clause["condition"].texts().into_iter().filter(|condition| !condition.is_empty());
            let conditions = join(conditions.map(|condition| format!(" and ({condition})")), "");
            let not = if is_matched { "" } else { "not " };
            let action = merge.action(clause, is_matched)?;
            sql += &format!("\nwhen {not}matched{by}{conditions} then {action}");
        }
    }
    if scope.config().has(Key::MergeReturningColumns) {
        sql += &format!("\nreturning {}", scope.config().merge_returning_columns().join(", "));
    }
    Ok(sql.into())
}

fn validate(scope: &Scope) -> Result<()> {
    let config = scope.config();
    let clauses = &config[Key::MergeClauses];
    let mut problems = Vec::new();
    for key in SIMPLE_CONFIGS.into_iter().chain(OTHER_CONFIGS).filter(|key| !config[*key].is_null()) {
        if let Some(expected) = key.expected(&config[key]) {
            problems.push(format!("{} must be {expected}", key.name()));
        } else if SIMPLE_CONFIGS.contains(&key) && config.has(key) && clauses.is_object() {
            problems.push(format!("{} cannot be used beside merge_clauses", key.name()));
        }
    }
    let lists: Vec<_> = ["when_matched", "when_not_matched"].iter().filter_map(|key| clauses.get(key)).collect();
    if clauses.is_object()
        && (lists.is_empty()
            || !lists.iter().all(|list| list.is_array() && list.truthy() && list.items().iter().all(Json::is_object)))
    {
        problems.push("merge_clauses needs when_matched or when_not_matched, each a list of dictionaries".into());
    }
    if problems.is_empty() {
        Ok(())
    } else {
        Err(Diagnostic::error(Code::BadConfig, format!("MERGE configuration errors: {}", problems.join("; "))))
    }
}

fn matching(scope: &Scope, args: &Args) -> String {
    let using = scope.config().merge_on_using_columns();
    let predicates = args.texts("incremental_predicates");
    if !using.is_empty() && predicates.is_empty() {
        return format!("using ({})", using.join(", "));
    }
    let keys = if using.is_empty() { args.texts("unique_key") } else { using };
    let equalities = keys.iter().map(|key| format!("DBT_INTERNAL_SOURCE.{key} = DBT_INTERNAL_DEST.{key}"));
    format!("on ({})", join(equalities.chain(keys.is_empty().then(|| "false".into())).chain(predicates), ") and ("))
}

/// The clauses for matched and for unmatched rows: as configured, or else made from the simpler configs.
fn clauses(scope: &Scope) -> [Json; 2] {
    let config = scope.config();
    let update = json!({
        "include": config[Key::MergeUpdateColumns],
        "exclude": config[Key::MergeExcludeColumns],
        "set_expressions": config[Key::MergeUpdateSetExpressions],
    });
    let is_explicit = update.as_object().is_some_and(|update| update.values().any(JsonExt::truthy));
    let mode = if is_explicit { "explicit" } else { "by_name" };
    let defaults = [
        (
            "when_matched",
            json!({"action": "update", "condition": config[Key::MergeUpdateCondition], "mode": mode, "update": update}),
        ),
        (
            "when_not_matched",
            json!({"action": "insert", "condition": config[Key::MergeInsertCondition], "mode": "by_name"}),
        ),
    ];
    defaults.map(|(key, default)| config[Key::MergeClauses].get(key).cloned().unwrap_or(default))
}

fn assignments(expressions: &Json) -> impl Iterator<Item = String> {
    expressions
        .as_object()
        .into_iter()
        .flatten()
        .map(|(column, expression)| format!("{column} = {}", expression.text()))
}

fn from_source(column: &str) -> String {
    format!("DBT_INTERNAL_SOURCE.{column}")
}

impl Merge<'_> {
    fn action(&self, clause: &Json, is_matched: bool) -> Result<String> {
        let copy = |column: &String| format!("{column} = {}", from_source(column));
        let action = clause["action"].as_str().unwrap_or_default();
        Ok(match (action, clause["mode"].as_str().unwrap_or_default(), &self.shared) {
            ("update", ..) if !is_matched => {
                format!("update set {}", join(assignments(&clause["set_expressions"]), ", "))
            }
            ("update", "by_name", Some(shared)) => format!("update set {}", join(shared.iter().map(copy), ", ")),
            ("insert", "by_name", Some(shared)) => format!(
                "insert ({}) values ({})",
                shared.join(", "),
                join(shared.iter().map(|column| from_source(column)), ", ")
            ),
            ("update" | "insert", mode @ ("by_name" | "by_position"), _) => {
                format!("{action} {}", mode.replace('_', " "))
            }
            ("update", "star", _) => "update set *".into(),
            ("insert", "star", _) => "insert *".into(),
            ("update", "explicit", _) => {
                let update = &clause["update"];
                let set = &update["set_expressions"];
                let columns = self.scope.call(
                    "get_merge_update_columns",
                    &[py::from_json(&update["include"]), py::from_json(&update["exclude"]), self.columns.clone()],
                )?;
                let copied = py::to_json(&columns)
                    .texts()
                    .into_iter()
                    .filter(|column| set.get(column.replace(['"', '\''], "")).is_none());
                format!("update set {}", join(assignments(set).chain(copied.map(|column| copy(&column))), ", "))
            }
            ("insert", "explicit", _) => format!(
                "insert ({}) values ({})",
                clause["insert"]["columns"].texts().join(", "),
                clause["insert"]["values"].texts().join(", ")
            ),
            ("delete", ..) => "delete".into(),
            ("do_nothing", ..) => "do nothing".into(),
            ("error", ..) => format!(
                "error {}",
                clause["error_message"].text_if_set().map_or(String::new(), |message| literal(&message))
            ),
            _ => {
                let needs = "needs a known `action`, and for update or insert a `mode`";
                return Err(Diagnostic::error(
                    Code::BadConfig,
                    format!("This entry of merge_clauses {needs}: {clause}"),
                )
                .in_config(Key::MergeClauses.name()));
            }
        })
    }
}
