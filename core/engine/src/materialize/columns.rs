//! The built-in macros that add, drop and retype the columns of a table.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::text::join;
use dabble_jinja::{Value, py};
use dabble_sql::{Dialect, translate_type};

use super::ddl::{acting, in_transaction};
use crate::context::Scope;
use crate::context::function::{Args, Function, blank};
use crate::relation::Relation;
use crate::sql::quote;

pub static MACROS: &[Function] = &[
    Function("duckdb__alter_column_type(relation, column_name, new_column_type)", retype_in_place),
    Function("postgres__alter_column_type(relation, column_name, new_column_type)", retype_by_copy),
    Function("bigquery__alter_column_type(relation, column_name, new_column_type)", retype_by_rebuild),
    Function("snowflake__alter_column_type(relation, column_name, new_column_type)", widen),
    Function("databricks__alter_column_type(relation, column_name, new_column_type)", widen),
    Function("duckdb__alter_relation_add_remove_columns(relation, add_columns, remove_columns)", |scope, args| {
        for sql in
            column_changes(&args.relation("relation")?, &args.items("add_columns"), &args.items("remove_columns"))
        {
            scope.call("run_query", &[sql.into()])?;
        }
        blank()
    }),
    Function("duckdb__create_columns(relation, columns)", |scope, args| {
        for sql in column_changes(&args.relation("relation")?, &args.items("columns"), &[]) {
            in_transaction(scope, &sql)?;
        }
        blank()
    }),
];

pub fn column_addition(name: &str, data_type: &str, dialect: Dialect) -> String {
    format!("add column {} {data_type}", dialect.quote(name))
}

fn column_changes(relation: &Relation, added: &[Value], removed: &[Value]) -> Vec<String> {
    let dialect = relation.dialect;
    let attribute = |column: &Value, name| py::str(&column.get_attr(name).unwrap_or_default());
    let additions = added
        .iter()
        .map(|column| column_addition(&attribute(column, "name"), &attribute(column, "data_type"), dialect));
    let removals = removed.iter().map(|column| format!("drop column {}", dialect.quote(&attribute(column, "name"))));
    additions.chain(removals).map(|change| format!("alter table {} {change}", relation.render())).collect()
}

/// The table, the column and the new type, as SQL writes them.
fn parts(scope: &Scope, args: &Args) -> Result<[String; 3]> {
    let column = scope.dialect().quote(&args.text("column_name")?);
    Ok([args.relation("relation")?.render(), column, args.text("new_column_type")?])
}

fn retype_in_place(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let [table, column, data_type] = parts(scope, args)?;
    in_transaction(scope, &format!("alter table {table} alter column {column} type {data_type}"))
}

/// dbt-postgres copies the values to a new column, so the column moves to the end of the table.
fn retype_by_copy(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    retype_in_place(scope, args)?;
    let table = args.relation("relation")?.in_duckdb();
    let column = quote(&args.text("column_name")?);
    let reorder = format!("create or replace table {table} as select * exclude ({column}), {column} from {table}");
    acting(scope, || scope.adapter().execute_duckdb(&reorder))
}

fn retype_by_rebuild(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let [table, retyped, data_type] = parts(scope, args)?;
    let columns = scope.columns(&args.relation("relation")?)?;
    let items = columns.iter().map(|column| match scope.dialect().quote(&column.name) {
        name if name == retyped => format!("cast({name} as {data_type}) as {name}"),
        name => name,
    });
    in_transaction(scope, &format!("create or replace table {table} as select {} from {table}", join(items, ", ")))
}

/// Snowflake changes only a length or a precision, and Databricks not even that.
fn widen(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let dialect = scope.dialect();
    let name = args.text("column_name")?;
    let columns = scope.adapter().columns(&args.relation("relation")?)?;
    let Some(old) = columns.iter().find(|column| column.name.eq_ignore_ascii_case(&name)) else {
        return retype_in_place(scope, args);
    };
    let written = args.text("new_column_type")?;
    let new = translate_type(&written, dialect).unwrap_or_else(|_| written.clone());
    if new == old.data_type {
        return blank();
    }
    if dialect == Dialect::Snowflake && scale(&new).is_some() && scale(&new) == scale(&old.data_type) {
        return retype_in_place(scope, args);
    }
    let message = format!("{} cannot change the type of the column {name} to {written}", dialect.title());
    Err(Diagnostic::error(Code::SchemaChanged, message)
        .hint("Cast the column to its old type, or run with --full-refresh."))
}

/// The digits after the point, if this DuckDB type is an exact number.
fn scale(data_type: &str) -> Option<&str> {
    let of_decimal = || data_type.strip_prefix("DECIMAL(")?.strip_suffix(')')?.split(',').nth(1);
    if data_type.ends_with("INT") || data_type == "INTEGER" { Some("0") } else { of_decimal() }
}
