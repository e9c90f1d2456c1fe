//! What becomes of the tables when a workspace switches to another warehouse.
//!
//! Whatever was computed from the project's SQL holds the old warehouse's answers, so it is dropped: every view, and
//! each table that dbt built. The other tables are the user's data. They stay, and their columns get the names and
//! types that the new warehouse would give them. Stored scenarios depend on these rules.

use dabble_engine::adapter::FIELD;
use dabble_engine::sql::quote;
use dabble_engine::warehouse::Warehouse;
use dabble_engine::workspace::Workspace;
use dabble_sql::Dialect;
use rustc_hash::FxHashSet;

use crate::ledger::Ledger;
use crate::stored::{stored_name, stored_type};

const QUALIFIED: &str =
    r#"'"' || replace(database_name, '"', '""') || '"."' || replace(schema_name, '"', '""') || '"'"#;

/// `None` returns to the profile's type. An error is DuckDB's message.
pub fn switch_warehouse(
    workspace: &mut Workspace,
    ledger: &mut Ledger,
    choice: Option<Dialect>,
    warehouse: &dyn Warehouse,
) -> Result<(), String> {
    let from = workspace.warehouse();
    workspace.set_warehouse(choice);
    let to = workspace.warehouse();
    if from == to {
        return Ok(());
    }
    warehouse.connect(&workspace.database())?;
    let built: Vec<_> = std::mem::take(ledger).iter().map(|built| built.relation.in_duckdb()).collect();
    let views = listed(warehouse, "view_name", "duckdb_views()")?;
    let drop_views = views.iter().map(|(schema, name)| format!("drop view {schema}.{}", quote(name)));
    let drop_tables = built.iter().map(|table| format!("drop table if exists {}", table.render()));
    run_in_any_order(warehouse, drop_views.chain(drop_tables).collect());
    // dbt refuses a schema whose name differs only in letter case. One that still holds a table refuses to be dropped.
    let schemas: FxHashSet<_> = built.iter().map(|table| table.without_identifier().render()).collect();
    run_in_any_order(warehouse, schemas.iter().map(|schema| format!("drop schema if exists {schema}")).collect());

    let fields = format!("concat_ws('{FIELD}', table_name, column_name, data_type)");
    let mut changes = Vec::new();
    for (schema, fields) in listed(warehouse, &fields, "duckdb_columns()")? {
        let [table, column, data_type] = fields.split(FIELD).collect::<Vec<_>>()[..] else { continue };
        let alter = format!("alter table {schema}.{}", quote(table));
        // Under these two, a time with no zone was the user's own choice.
        let is_chosen = data_type == "TIMESTAMP" && matches!(from, Dialect::BigQuery | Dialect::Databricks);
        if let Some(stored) = stored_type(data_type, to).filter(|_| !is_chosen) {
            changes.push(format!("{alter} alter column {} type {stored}", quote(column)));
        }
        let renamed = name_after_switch(column, from, to);
        if renamed != column {
            changes.push(format!("{alter} rename column {} to {}", quote(column), quote(&renamed)));
        }
    }
    run_in_any_order(warehouse, changes);
    Ok(())
}

/// The quoted schema and `name` of each row of one of DuckDB's lists.
fn listed(warehouse: &dyn Warehouse, name: &str, list: &str) -> Result<Vec<(String, String)>, String> {
    let select = format!("select {QUALIFIED} || '{FIELD}' || {name} from {list} where not internal");
    let rows = warehouse.scalars(&select)?;
    let pairs = rows.iter().flatten().filter_map(|row| row.split_once(FIELD));
    Ok(pairs.map(|(schema, name)| (schema.into(), name.into())).collect())
}

/// A foreign key makes one drop wait for another. What DuckDB still refuses in the end is left as it is.
fn run_in_any_order(warehouse: &dyn Warehouse, mut statements: Vec<String>) {
    loop {
        let before = statements.len();
        statements.retain(|statement| warehouse.execute(statement).is_err());
        if statements.len() == before {
            return;
        }
    }
}

/// A name that had to be written in quotes under `from` keeps its spelling.
fn name_after_switch(name: &str, from: Dialect, to: Dialect) -> String {
    let lower = name.to_lowercase();
    match from {
        Dialect::Snowflake if stored_name(&lower, from) == name => stored_name(&lower, to),
        _ if from.fold(name) == name => stored_name(name, to),
        _ => name.into(),
    }
}
