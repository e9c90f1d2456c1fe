//! The macros and the methods of `adapter` that ask Snowflake, BigQuery, Postgres or Databricks about its catalog, or
//! that only one of those adapters has.

use std::sync::Arc;

use dabble_base::diagnostic::Result;
use dabble_jinja::{Value, py};
use dabble_sql::Dialect;

use super::function::{Args, Function, misuse, none};
use super::{ColumnObject, Scope, statements};
use crate::relation::Relation;
use crate::sql::literal;
use crate::warehouse::QueryResult;

/// Each warehouse has its own SQL for these. Here, DuckDB's catalog answers for all four.
pub(super) static MACROS: &[Function] = &[
    Function("default__get_columns_in_relation(relation)", |scope, args| {
        scope.refuse_overrides(&["sql_convert_columns_in_relation"])?;
        let columns = if scope.executes() { scope.adapter().columns(&args.relation("relation")?)? } else { Vec::new() };
        Ok(ColumnObject::list(columns.into_iter().map(|column| ColumnObject::of_table(column, scope.dialect()))))
    }),
    Function("default__list_schemas(database)", |scope, args| {
        from_catalog(
            scope,
            &format!("select schema_name as name {}", schemas_in(scope, args.optional_text("database"))),
        )
    }),
    Function("default__check_schema_exists(information_schema, schema)", |scope, args| {
        let database = args.value("information_schema").get_attr("database").ok().filter(Value::is_true);
        let schemas = schemas_in(scope, database.as_ref().map(py::str));
        from_catalog(
            scope,
            &format!("select count(*) {schemas} and {}", is_named("schema_name", &args.text("schema")?)),
        )
    }),
    Function("default__list_relations_without_caching(schema_relation)", |scope, args| {
        let relations = scope.adapter().list(&args.relation("schema_relation")?)?;
        let row = |relation: Relation| {
            let kind = relation.kind.map(|kind| kind.to_string().into());
            [relation.database, relation.identifier, relation.schema, kind].map(|part| Some(part?.to_string())).to_vec()
        };
        let columns = ["database", "name", "schema", "type"].map(|name| (name.to_owned(), "VARCHAR".to_owned()));
        Ok(dabble_jinja::agate::table(&columns, &relations.into_iter().map(row).collect::<Vec<_>>()))
    }),
];

static BIGQUERY: &[Function] = &[
    Function("list_schemas(database)", |scope, args| {
        let schemas = schemas_in(scope, args.optional_text("database"));
        Ok(py::list(scope.adapter().select(&["schema_name"], &schemas)?.concat().into_iter().map(Value::from)))
    }),
    Function("list_relations_without_caching(schema_relation)", |scope, args| {
        Ok(py::list(scope.adapter().list(&args.relation("schema_relation")?)?.into_iter().map(Value::from)))
    }),
    Function("get_columns_in_select_sql(select_sql)", |scope, args| {
        let columns = scope.adapter().describe(&args.text("select_sql")?)?;
        Ok(ColumnObject::list(columns.into_iter().map(|column| ColumnObject::of_table(column, scope.dialect()))))
    }),
    Function("get_dataset_location(relation)", |scope, _| {
        Ok(scope.project.target.public["location"].as_str().unwrap_or("US").into())
    }),
    Function("grant_access_to(entity, entity_type, role, grant_target_dict)", |scope, _| {
        scope.warn_once("grant_access_to has no effect: Dabble has no users to grant to").and_then(|()| none())
    }),
];

static POSTGRES: &[Function] = &[Function("verify_database(database)", |scope, args| {
    let database = args.text("database")?;
    let own = &scope.project.target.database;
    if !database.trim_matches('"').eq_ignore_ascii_case(own) {
        return Err(misuse(format!("Postgres cannot reach the database {database} from the database {own}")));
    }
    Ok("".into())
})];

/// Dabble runs as a SQL warehouse, which always has the newest runtime.
static DATABRICKS: &[Function] = &[
    Function("compare_dbr_version(major, minor)", |scope, _| Ok(i64::from(scope.executes()).into())),
    Function("has_dbr_capability(capability_name)", |scope, _| Ok(scope.executes().into())),
    Function("is_cluster()", |_, _| Ok(false.into())),
    Function("get_behavior_flag_no_warn(behavior_flag_name)", |scope, args| {
        let name = args.text("behavior_flag_name")?;
        Ok(scope.behavior_flags().any(|(flag, is_on)| flag == name && is_on).into())
    }),
    Function("clean_sql(sql)", |_, args| Ok(without_semicolon(args)?.into())),
];

/// The methods that this adapter adds to those of all adapters.
pub(super) fn methods(dialect: Dialect) -> &'static [Function] {
    match dialect {
        Dialect::DuckDb | Dialect::Snowflake => &[],
        Dialect::BigQuery => BIGQUERY,
        Dialect::Postgres => POSTGRES,
        Dialect::Databricks => DATABRICKS,
    }
}

fn without_semicolon(args: &Args) -> Result<String> {
    Ok(args.text("sql")?.trim().trim_end_matches(';').into())
}

/// DuckDB's SQL, from FROM on, for the schemas of a database. dbt may pass its name with the quotes.
fn schemas_in(scope: &Scope, database: Option<String>) -> String {
    let database = database.unwrap_or_else(|| scope.project.target.database.to_string());
    let stored = scope.dialect().database_in_duckdb(database.trim_matches(['"', '`']));
    format!("from duckdb_schemas() where {}", is_named("database_name", &stored))
}

fn is_named(column: &str, name: &str) -> String {
    format!("lower({column}) = {}", literal(&name.to_lowercase()))
}

fn from_catalog(scope: &Arc<Scope>, select: &str) -> Result<Value> {
    let result = if scope.executes() { scope.adapter().query_duckdb(select)? } else { QueryResult::default() };
    Ok(statements::table(scope, &result))
}
