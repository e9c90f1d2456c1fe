//! What becomes of the tables when a workspace switches to another warehouse.
//!
//! Whatever was computed from the project's SQL holds the old warehouse's answers, so it is dropped: every view, and
//! each table that dbt built. The other tables are the user's data. They stay, and their columns are renamed to the
//! letter case of the new warehouse. Stored scenarios depend on these rules.

use dabble_base::text::is_word;
use dabble_engine::adapter::FIELD;
use dabble_engine::sql::quote;
use dabble_engine::warehouse::Warehouse;
use dabble_engine::workspace::Workspace;
use dabble_sql::Dialect;
use rustc_hash::FxHashSet;

use crate::ledger::Ledger;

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

    let columns = listed(warehouse, &format!("table_name || '{FIELD}' || column_name"), "duckdb_columns()")?;
    let renames = columns.iter().filter_map(|(schema, names)| {
        let (table, column) = names.split_once(FIELD)?;
        let renamed = Some(stored_name(column, from, to)).filter(|renamed| renamed != column)?;
        Some(format!("alter table {schema}.{} rename column {} to {}", quote(table), quote(column), quote(&renamed)))
    });
    run_in_any_order(warehouse, renames.collect());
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
fn stored_name(name: &str, from: Dialect, to: Dialect) -> String {
    if from.fold(name) != name || !name.chars().all(is_word) {
        return name.into();
    }
    to.fold(&if from == Dialect::Snowflake { name.to_lowercase() } else { name.into() })
}
