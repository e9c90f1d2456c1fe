//! Snapshots. All of a run is one transaction, so a failure leaves the history as it was.

use dabble_jinja::{Value, py};

use super::Build;
use super::ddl::{TEMPORARY_SUFFIX, temporary};
use super::snapshot_sql::{CHANGE, key_names};
use super::snapshot_strategy::{HardDeletes, MetaColumns, Strategy};
use crate::context::{ColumnObject, wrong_type};
use crate::diagnostic::{Diagnostic, Result};
use crate::relation::{Relation, RelationKind};
use crate::sql::quote;
use crate::warehouse::QueryColumn;

impl Build<'_> {
    pub(super) fn snapshot(&self) -> Result<Option<RelationKind>> {
        if let Some(view) = self.existing.as_ref().filter(|existing| !existing.is(RelationKind::Table)) {
            return Err(wrong_type(view, "table"));
        }
        self.pre_hooks()?;
        let strategy = Strategy::call(self.scope, self.existing.is_some())?;
        self.adapter.begin()?;
        match &self.existing {
            Some(table) => self.add_versions(table, &strategy)?,
            None => {
                let select = self.scope.call("build_snapshot_table", &[strategy, self.sql.clone()])?;
                self.check_time_type(|| self.adapter.describe(&py::str(&select)))?;
                self.main(&self.create_table_sql(false, &self.this, &select)?)?;
            }
        }
        self.finish(RelationKind::Table, self.existing.is_none())
    }

    fn add_versions(&self, table: &Relation, strategy: &Value) -> Result<()> {
        let (kept, parts) = (self.adapter.columns(table)?, Strategy::read(strategy));
        self.check_meta_columns(&kept, parts.hard_deletes)?;
        let staging = temporary(self.scope, &table.suffixed(TEMPORARY_SUFFIX));
        let select =
            self.scope.call("snapshot_staging_table", &[strategy.clone(), self.sql.clone(), table.clone().into()])?;
        self.adapter.execute(&self.create_table_sql(true, &staging, &select)?)?;

        let scaffolding = key_names(&parts);
        let mut columns = self.adapter.columns(&staging)?;
        columns.retain(|column| column.name != CHANGE && !scaffolding.contains(&column.name));
        let missing = columns.iter().filter(|column| kept.iter().all(|other| other.name != column.name)).cloned();
        self.scope.call("create_columns", &[table.clone().into(), ColumnObject::list(missing)])?;
        let names = py::list(columns.iter().map(|column| quote(&column.name).into()));
        self.check_time_type(|| Ok(columns))?;
        self.main(
            &self.scope.call_text("snapshot_merge_sql", &[table.clone().into(), staging.clone().into(), names])?,
        )?;
        self.adapter.execute(&format!("drop table {staging}"))
    }

    fn check_meta_columns(&self, kept: &[QueryColumn], hard_deletes: HardDeletes) -> Result<()> {
        let meta = MetaColumns::of(self.scope);
        let needed = [meta.scd_id, meta.valid_from, meta.valid_to]
            .into_iter()
            .chain((hard_deletes == HardDeletes::NewRecord).then_some(meta.is_deleted));
        let missing: Vec<_> =
            needed.filter(|name| !kept.iter().any(|column| column.name.eq_ignore_ascii_case(name))).collect();
        if missing.is_empty() {
            return Ok(());
        }
        let message =
            format!("The snapshot's table {} exists, but lacks the column(s) {}", self.this, missing.join(", "));
        Err(Diagnostic::error("NotASnapshotTable", message).hint("dbt does not migrate a snapshot. Add or rename the columns with SQL, or drop the table if it holds no history."))
    }

    /// Deletes are dated by the clock, so under `hard_deletes` dbt warns where `updated_at` is of another type.
    fn check_time_type(&self, columns: impl FnOnce() -> Result<Vec<QueryColumn>>) -> Result<()> {
        if HardDeletes::of(self.scope)? == HardDeletes::Ignore {
            return Ok(());
        }
        let Some(column) =
            columns()?.into_iter().find(|column| column.name == "dbt_updated_at" && column.data_type != "TIMESTAMP")
        else {
            return Ok(());
        };
        let message = format!(
            "The updated_at of the snapshot {} is a {}, while its deletes are dated with a TIMESTAMP",
            self.node.name, column.data_type
        );
        self.scope.warn(Diagnostic::warning("SnapshotTimestampWarning", message))
    }
}
