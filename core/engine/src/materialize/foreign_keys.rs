//! DuckDB will not drop a table that a foreign key points at, so the tables that point at it must make way.

use dabble_base::diagnostic::{Code, Diagnostic, Result};

use super::Build;
use crate::manifest::config::Materialization;
use crate::relation::{Relation, RelationKind};
use crate::sql::literal;

impl Build<'_> {
    pub(super) fn has_foreign_keys(&self) -> bool {
        let of_columns = self.node.columns.iter().flat_map(|column| &column.constraints);
        let mut declared = self.node.model_constraints().iter().chain(of_columns);
        self.node.config.enforces_contract() && declared.any(|constraint| constraint["type"] == "foreign_key")
    }

    /// Drops what stands under the node's name, and has `put_in_place` supply its successor.
    pub(super) fn replacing_existing(&self, put_in_place: impl FnOnce() -> Result<()>) -> Result<()> {
        let Some(existing) = &self.existing else { return put_in_place() };
        let dependents = if existing.is(RelationKind::Table) { self.dependents(existing)? } else { Vec::new() };
        let copy_of = |table: &Relation| table.suffixed("__dbt_fk_backup");
        for table in &dependents {
            self.check_is_rebuilt(table)?;
            self.adapter
                .execute(&format!("create or replace table {} as from {table}; drop table {table}", copy_of(table)))?;
        }
        self.adapter.drop_relation(existing)?;
        put_in_place()?;
        // Their rows come back at once, and their constraints when the run reaches them.
        dependents.iter().try_for_each(|table| self.adapter.rename_relation(&copy_of(table), table))
    }

    /// The tables that point at `table`, at any remove, the farthest first.
    fn dependents(&self, table: &Relation) -> Result<Vec<Relation>> {
        let [database, schema, name] = table.parts().map(|part| literal(part.as_deref().unwrap_or_default()));
        let walk = format!(
            "from (with recursive links as (from duckdb_constraints() where constraint_type = 'FOREIGN KEY' \
             and database_name = {database} and schema_name = {schema} and table_name <> referenced_table), \
             reached as (select {name} as name, 0 as depth union all \
             select table_name, depth + 1 from links join reached on lower(referenced_table) = lower(name)) \
             from reached) where depth > 0 group by name order by max(depth) desc, name"
        );
        let names = self.adapter.select(&["name"], &walk)?.concat();
        Ok(names.into_iter().map(|name| Relation { identifier: Some(name.into()), ..table.clone() }).collect())
    }

    fn check_is_rebuilt(&self, table: &Relation) -> Result<()> {
        let is_rebuilt = self.scope.execution().is_some_and(|execution| {
            let mut selected = execution.selected.ones().map(|id| &execution.manifest.nodes[id]);
            selected.any(|node| {
                let refreshes = node.config.full_refresh().unwrap_or(self.scope.session.invocation.full_refresh);
                let is_replaced = node.config.materialized() == Materialization::Table
                    || (node.config.materialized() == Materialization::Incremental && refreshes);
                is_replaced && node.schema == self.node.schema && node.alias.eq_ignore_ascii_case(table.name())
            })
        });
        let message = format!(
            "{} cannot be replaced: a foreign key of {table} points at it, and this run does not rebuild that table",
            self.this
        );
        if is_rebuilt {
            Ok(())
        } else {
            Err(Diagnostic::error(Code::ForeignKey, message)
                .hint("Select both, with --full-refresh if one is incremental."))
        }
    }
}
