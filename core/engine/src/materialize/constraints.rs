//! A table that is created with its contract's columns and constraints.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{Json, JsonExt};
use dabble_base::text::join;
use dabble_jinja::Value;

use super::Differences;
use super::contract::declared_columns;
use crate::context::Scope;
use crate::context::function::{Function, blank};
use crate::manifest::{Node, read_reference};
use crate::relation::Relation;
use crate::sql::Dialect;

pub static MACROS: &[Function] = &[Function("default__get_table_columns_and_constraints()", |scope, _| {
    scope.node.as_ref().map_or_else(blank, |node| definition(scope, node).map(Value::from))
})];

pub fn create_table(scope: &Arc<Scope>, node: &Node, relation: &Relation, options: &str, sql: &str) -> Result<String> {
    let names = join(declared_columns(scope, node)?.iter().map(|column| column.written_name(scope)), ", ");
    scope.refuse_overrides(&["get_column_names", "get_select_subquery"])?;
    let definition = scope.call_text("get_table_columns_and_constraints", &[])?;
    if !Differences::of(scope.dialect()).swaps {
        let select = format!("select {names} from (\n    {sql}\n  ) as model_subq");
        return Ok(format!("create or replace table {relation} {definition} as (\n  {select}\n);\n"));
    }
    Ok(format!(
        "create table {relation} {definition}{options};\ninsert into {relation} ({names}) (\n  select {names} from \
         (\n    {sql}\n  ) as model_subq\n);\n"
    ))
}

fn definition(scope: &Scope, node: &Node) -> Result<String> {
    scope.refuse_overrides(&["table_columns_and_constraints"])?;
    let mut lines = Vec::new();
    for column in declared_columns(scope, node)? {
        let constraints =
            column.constraints.iter().map(|constraint| clause(scope, constraint, None)).collect::<Result<Vec<_>>>()?;
        lines.push(join(
            [column.written_name(scope), column.data_type].into_iter().chain(constraints.into_iter().flatten()),
            " ",
        ));
    }
    for constraint in node.model_constraints() {
        let name = constraint["name"].text_if_set().map_or(String::new(), |name| format!("constraint {name} "));
        lines.extend(
            clause(scope, constraint, Some(&constraint["columns"].texts().join(", ")))?.map(|clause| name + &clause),
        );
    }
    Ok(format!("(\n  {}\n)", lines.join(",\n  ")))
}

/// Warns of a constraint that the warehouse does not check, unless the constraint says not to.
fn is_enforced(scope: &Scope, constraint: &Json) -> Result<bool> {
    let differences = Differences::of(scope.dialect());
    let kind = constraint["type"].as_str().unwrap_or_default();
    if kind == "custom" || differences.enforced.contains(&kind) {
        return Ok(true);
    }
    let (code, verb, switch) = match differences.unenforced.contains(&kind) {
        true => (Code::ConstraintNotEnforced, "enforce", "warn_unenforced"),
        false => (Code::ConstraintNotSupported, "have", "warn_unsupported"),
    };
    if constraint[switch] != false {
        let message =
            format!("{} does not {verb} {kind} constraints, so rows may break this one", scope.dialect().title());
        let hint = format!("Add a data test. To hide this warning, set `{switch}: false` on the constraint.");
        scope.warn(Diagnostic::warning(code, message).hint(hint))?;
    }
    Ok(false)
}

/// `columns` is given for a constraint of the whole model.
fn clause(scope: &Scope, constraint: &Json, columns: Option<&str>) -> Result<Option<String>> {
    if !is_enforced(scope, constraint)? {
        return Ok(None);
    }
    let expression = constraint["expression"].text_if_set();
    let list = columns.map_or(String::new(), |columns| format!(" ({columns})"));
    let keyword = |keyword: &str| Some(format!("{keyword} {}{list}", expression.as_deref().unwrap_or_default()));
    Ok(match constraint["type"].as_str().unwrap_or_default() {
        "check" => expression.map(|condition| format!("check ({condition})")),
        "not_null" if columns.is_none() => keyword("not null"),
        "unique" => keyword("unique"),
        "primary_key" => keyword("primary key"),
        // DuckDB's would stop the other table from being rebuilt, so `check_foreign_keys` does its work.
        "foreign_key" if scope.dialect() == Dialect::Postgres => None,
        "foreign_key" => {
            let opening = columns.map_or(String::new(), |_| format!("foreign key{list} "));
            foreign_table(scope, constraint)?.or(expression).map(|target| format!("{opening}references {target}"))
        }
        "custom" => expression,
        _ => None,
    })
}

/// DuckDB does not accept a database name in a REFERENCES clause.
fn foreign_table(scope: &Scope, constraint: &Json) -> Result<Option<String>> {
    let (Some(to), Some(execution), true) =
        (constraint["to"].as_str(), scope.execution(), constraint["to_columns"].truthy())
    else {
        return Ok(None);
    };
    let table = execution
        .manifest
        .find(&scope.package, &read_reference(to)?)?
        .map(|id| execution.manifest.relation(&execution.manifest.nodes[id]));
    Ok(table.map(|table| {
        format!("{} ({})", Relation { database: None, ..table }.render(), constraint["to_columns"].texts().join(", "))
    }))
}

/// Fails if a row of the model's table points at no row of another table.
pub fn check_foreign_keys(scope: &Scope, node: &Node, table: &Relation) -> Result<()> {
    let columns = declared_columns(scope, node)?;
    let of_columns =
        columns.iter().flat_map(|column| column.constraints.iter().map(|it| (it, column.written_name(scope))));
    let of_model = node.model_constraints().iter().map(|it| (it, it["columns"].texts().join(", ")));
    for (constraint, key) in of_columns.chain(of_model).filter(|(constraint, _)| constraint["type"] == "foreign_key") {
        let Some(target) = foreign_table(scope, constraint)?.or(constraint["expression"].text_if_set()) else {
            continue;
        };
        let Some((parent, parent_key)) = target.trim().strip_suffix(')').and_then(|target| target.rsplit_once('('))
        else {
            return Err(Diagnostic::unsupported("a foreign key that does not name the columns that it points at"));
        };
        let is_whole = join(key.split(',').map(|column| format!("{column} is not null")), " and ");
        let strays =
            format!("select {key} from {table} where {is_whole} except select {parent_key} from {parent} limit 1");
        if let Some(row) = scope.adapter().query(&strays)?.rows.pop() {
            let values = join(row.into_iter().flatten(), ", ");
            let message =
                format!("A row violates a foreign key constraint: ({key}) = ({values}) is not in {}", parent.trim());
            return Err(Diagnostic::error(Code::ForeignKey, message));
        }
    }
    Ok(())
}
