//! Views and tables: built anew on every run.

use dabble_base::diagnostic::{Code, DatabaseError, Diagnostic, Result};
use dabble_base::json::{Json, JsonExt};

use super::build::{Build, load_cached, relation_from};
use super::dependent_views::drop_dependent_views;
use crate::adapter::rename_sql;
use crate::context::overrides::refusal;
use crate::context::wrong_type;
use crate::manifest::config::Key;
use crate::relation::{Relation, RelationKind};
use crate::sql::Dialect;

/// If the project overrides one of these macros, a rebuild takes each of dbt's steps.
const SWAP_MACROS: &[&str] = &[
    "apply_grants",
    "create_indexes",
    "create_table_as",
    "create_table_options",
    "create_view_as",
    "drop_indexes_on_relation",
    "drop_relation",
    "drop_relation_if_exists",
    "get_create_table_as_sql",
    "get_create_view_as_sql",
    "persist_docs",
    "rename_relation",
    "run_hooks",
];

/// The macro that reads one of DuckLake's configs, and that config's two names.
type Layout = (&'static str, [Key; 2]);
pub(super) const PARTITIONS: Layout = ("duckdb__get_partitioned_by", [Key::PartitionedBy, Key::PartitionBy]);
pub(super) const LAYOUTS: &[Layout] = &[PARTITIONS, ("duckdb__get_sorted_by", [Key::SortedBy, Key::SortBy])];

/// dbt builds under another name and then swaps, so that the old relation survives a failure.
pub(super) struct Swap {
    /// Where the new relation is built.
    intermediate: Relation,
    /// Where the old relation is kept until the commit.
    backup: Relation,
}

impl Build<'_> {
    pub(super) fn replace(&self, kind: RelationKind) -> Result<Option<RelationKind>> {
        if !self.differences.swaps {
            self.pre_hooks()?;
            self.create_or_replace(kind)?;
            return self.finish(kind, true, || Ok(()));
        }
        let swap = self.prepare_swap(kind)?;
        self.pre_hooks()?;
        if kind == RelationKind::Table {
            self.check_layout(LAYOUTS)?;
        }
        let backup = self.rebuild(kind, swap)?;
        self.finish(kind, true, || self.drop_if_exists(backup))
    }

    /// For the warehouses that replace a relation in one statement. One of another kind is dropped first.
    pub(super) fn create_or_replace(&self, kind: RelationKind) -> Result<()> {
        if let Some(old) = self.existing.as_ref().filter(|old| !old.is(kind)) {
            if self.dialect == Dialect::BigQuery && kind == RelationKind::View && !self.full_refresh()? {
                return Err(wrong_type(old, "view"));
            }
            self.scope.drop_relation(old)?;
        }
        let target = self.this.of_kind(kind);
        let create = self.create_sql(&target)?;
        if !self.node.config.enforces_contract() {
            return self.main(&create);
        }
        self.adapter.atomically(|| self.main(&create)).inspect_err(|_| self.keep_rejected_rows(&target))
    }

    /// dbt-databricks adds the constraints after it has replaced the table, so the rows that break one are there.
    fn keep_rejected_rows(&self, table: &Relation) {
        if self.dialect == Dialect::Databricks && table.is(RelationKind::Table) {
            // If it was the query that failed, it fails again, and the old table stays.
            let _ = self.adapter.execute(&format!("create or replace table {table} as (\n{}\n)", self.sql));
        }
    }

    /// Names the two relations of a swap, and drops what a failed run left under those names.
    pub(super) fn prepare_swap(&self, kind: RelationKind) -> Result<Swap> {
        self.refuse_foreign_key_overrides(kind)?;
        let target = self.this.of_kind(kind);
        let old_kind: &str = self.existing.as_ref().and_then(|existing| existing.kind).unwrap_or(kind).into();
        let intermediate = relation_from(self.scope, "make_intermediate_relation", &[target.clone().into()])?;
        let backup = relation_from(self.scope, "make_backup_relation", &[target.into(), old_kind.into()])?;
        self.drop_if_exists(load_cached(self.scope, &intermediate)?)?;
        self.drop_if_exists(load_cached(self.scope, &backup)?)?;
        Ok(Swap { intermediate, backup })
    }

    pub(super) fn drop_if_exists(&self, relation: Option<Relation>) -> Result<()> {
        self.scope.call("drop_relation_if_exists", &[relation.into()]).map(|_| ())
    }

    /// Only DuckLake partitions and sorts a table. The forms of other warehouses are an error, if this is for DuckDB.
    pub(super) fn check_layout(&self, layouts: &[Layout]) -> Result<()> {
        if self.dialect != Dialect::DuckDb {
            return Ok(());
        }
        let project = &self.scope.project;
        for (checker, keys) in layouts.iter().copied() {
            if let Some(own) = project.macros.visible(&self.scope.package, checker) {
                let layout = self.scope.call_value(&own.value, &[self.this.clone().into(), false.into()])?;
                if layout.is_true() {
                    return Err(refusal(own));
                }
                continue;
            }
            let Some(key) = keys.into_iter().find(|key| self.node.config.has(*key)) else { continue };
            self.scope.refuse_overrides(&["normalize_string_or_list"])?;
            let is_names = self.node.config[key].items().iter().all(Json::is_string);
            let key = key.name();
            if !is_names && project.target.has_profile && project.target.written_for.is_none() {
                let message = format!("On DuckDB, {key} takes a column's name or a list of names");
                return Err(Diagnostic::error(Code::BadConfig, message).in_config(key));
            }
            self.scope.warn_once(&format!("{key} is ignored for {}, which is not in a DuckLake", self.this))?;
        }
        Ok(())
    }

    /// Whether building takes nothing but creating the relation and swapping it in.
    pub(super) fn is_plain(&self) -> bool {
        let config = &self.node.config;
        let has_extras = self.node.is_python()
            || config.has_hooks()
            || config.enforces_contract()
            || [Key::SqlHeader, Key::Indexes, Key::PersistDocs, Key::TableProperties]
                .into_iter()
                .any(|key| config.has(key));
        !has_extras && !self.scope.overrides(SWAP_MACROS)
    }

    fn create_sql(&self, relation: &Relation) -> Result<String> {
        match relation.kind {
            Some(RelationKind::View) => {
                self.scope.call_text("get_create_view_as_sql", &[relation.clone().into(), self.sql.clone()])
            }
            _ => self.create_table_sql(false, relation),
        }
    }

    /// Returns the backup relation, if the old one was swapped out.
    pub(super) fn rebuild(&self, kind: RelationKind, swap: Swap) -> Result<Option<Relation>> {
        let target = self.this.of_kind(kind);
        if self.is_plain() && self.existing.as_ref().is_none_or(|existing| existing.is(kind)) {
            // No hook can fail after this swap, so it goes without dbt's transaction and backup, which are slow.
            self.main(&self.create_sql(&swap.intermediate)?)?;
            self.drop_dependent_views()?;
            let drop =
                self.existing.as_ref().map_or(String::new(), |old| format!("drop {kind} {};\n", old.in_duckdb()));
            self.adapter.execute_duckdb(&(drop + &rename_sql(&swap.intermediate.in_duckdb(), &target.in_duckdb())?))?;
            return Ok(None);
        }
        self.adapter.begin()?;
        if self.dialect == Dialect::DuckDb && kind == RelationKind::Table && self.has_foreign_keys()? {
            // DuckDB cannot rename a table that has a foreign key.
            return self.without_dependents(|| {
                self.existing.as_ref().map_or(Ok(()), |existing| self.scope.drop_relation(existing))?;
                self.main(&self.create_sql(&target)?).map(|()| None)
            });
        }
        self.main(&self.create_sql(&swap.intermediate)?)?;
        self.drop_dependent_views()?;
        let swap_in = |old: Option<Relation>| {
            if let Some(old) = old {
                self.scope.rename_relation(&old, &swap.backup).map_err(|error| self.blame_pre_hook(error))?;
            }
            self.scope.rename_relation(&swap.intermediate, &target).map(|()| Some(swap.backup.clone()))
        };
        match &self.existing {
            None => swap_in(None),
            // dbt asks its cache again, as a hook may have dropped the old one through the adapter. dbt-duckdb does so only
            // for a view.
            Some(old) if kind == RelationKind::View || self.dialect == Dialect::Postgres => {
                swap_in(load_cached(self.scope, old)?)
            }
            Some(old) => {
                self.scope.call("drop_indexes_on_relation", &[old.clone().into()])?;
                self.without_dependents(|| swap_in(Some(old.clone())))
            }
        }
    }

    fn drop_dependent_views(&self) -> Result<()> {
        self.existing.as_ref().map_or(Ok(()), |old| drop_dependent_views(self.scope, old))
    }

    fn blame_pre_hook(&self, error: Diagnostic) -> Diagnostic {
        let is_gone = error.database_error.as_ref().is_some_and(DatabaseError::is_missing_relation);
        if is_gone && self.node.config.has(Key::PreHook) {
            return error.hint("A pre-hook need not drop the old relation: dbt replaces it.");
        }
        error
    }

    /// A DuckDB table macro, which takes parameters.
    pub(super) fn table_function(&self) -> Result<Option<RelationKind>> {
        self.pre_hooks()?;
        self.adapter.begin()?;
        let parameters = self.node.config.parameters().join(", ");
        let name = self.this.render();
        self.main(&format!("create or replace function {name}({parameters}) as table (\n{}\n);", self.sql))?;
        self.hooks(Key::PostHook, true)?;
        self.persist_docs(&self.this.of_kind(RelationKind::View))?;
        self.adapter.commit()?;
        self.hooks(Key::PostHook, false).map(|()| None)
    }
}
