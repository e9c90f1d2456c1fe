//! DuckDB will not drop a table that a foreign key points at. So the tables with those foreign keys are moved out of
//! the way first.

use dabble_base::diagnostic::{Code, Diagnostic, Result};

use super::Build;
use super::ddl::is_about;
use crate::manifest::config::Materialization;
use crate::relation::{Relation, RelationKind};
use crate::sql::literal;

impl Build<'_> {
    pub(super) fn refuse_foreign_key_overrides(&self, kind: RelationKind) -> Result<()> {
        const MACROS: &[&str] = &[
            "drop_foreign_key_dependents",
            "drop_relation_for_rebuild",
            "enforced_constraint_types",
            "existing_constraint_types",
            "has_foreign_key_constraints",
            "may_be_foreign_key_target",
            "restore_foreign_key_dependents",
        ];
        if kind == RelationKind::Table { self.scope.refuse_overrides(MACROS) } else { Ok(()) }
    }

    /// Whether the old table has a foreign key, or the new table will have one.
    pub(super) fn has_foreign_keys(&self) -> Result<bool> {
        let of_columns = self.node.columns.iter().flat_map(|column| &column.constraints);
        let mut declared = self.node.model_constraints().iter().chain(of_columns);
        if self.node.config.enforces_contract() && declared.any(|constraint| constraint["type"] == "foreign_key") {
            return Ok(true);
        }
        let Some(old) = self.existing.as_ref().filter(|old| old.is(RelationKind::Table)) else { return Ok(false) };
        let rest = format!("from duckdb_constraints() where constraint_type = 'FOREIGN KEY' and {}", is_about(old));
        Ok(self.adapter.counts(["count(*)"], &rest)? != [0])
    }

    /// Calls `replace` while no foreign key points at the existing table.
    pub(super) fn without_dependents<T>(&self, replace: impl FnOnce() -> Result<T>) -> Result<T> {
        let old = self.existing.as_ref().filter(|old| old.is(RelationKind::Table));
        let dependents = old.map_or(Ok(Vec::new()), |old| self.dependents(old))?;
        let copy_of = |table: &Relation| table.suffixed("__dbt_fk_backup");
        for table in &dependents {
            self.check_is_rebuilt(table)?;
            self.adapter.execute_duckdb(&format!("create or replace table {} as from {table}", copy_of(table)))?;
            self.scope.drop_relation(table)?;
        }
        let replaced = replace()?;
        // Their rows are restored at once. Their constraints are restored when the run rebuilds them.
        for table in &dependents {
            self.scope.rename_relation(&copy_of(table), table)?;
        }
        Ok(replaced)
    }

    /// The tables that point at `table`, directly or indirectly. The farthest comes first.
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
                .hint("Select both models. Add --full-refresh if one of them is incremental."))
        }
    }
}
