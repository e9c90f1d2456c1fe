//! Views and tables: built anew on every run.

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{Json, JsonExt};

use super::Build;
use super::ddl::TEMPORARY_SUFFIX;
use crate::context::drop_relation;
use crate::manifest::config::Key;
use crate::relation::{Relation, RelationKind};

impl Build<'_> {
    pub(super) fn replace(&self, kind: RelationKind) -> Result<Option<RelationKind>> {
        self.pre_hooks()?;
        if kind == RelationKind::Table {
            self.check_layout()?;
        }
        self.rebuild(kind)?;
        self.finish(kind, true)
    }

    /// Only DuckLake partitions and sorts a table. The forms of other warehouses are an error, if this is for DuckDB.
    pub(super) fn check_layout(&self) -> Result<()> {
        let target = &self.scope.project.target;
        for keys in [[Key::PartitionedBy, Key::PartitionBy], [Key::SortedBy, Key::SortBy]] {
            let Some(key) = keys.into_iter().find(|key| self.node.config.has(*key)) else { continue };
            let is_names = self.node.config[key].items().iter().all(Json::is_string);
            let key = key.name();
            // The check is in a macro of dbt-duckdb's, which a project may override, as an exported one does.
            let checker = format!("duckdb__get_{}", keys[0].name());
            let is_overridden = || self.scope.project.macros.iter().any(|own| *own.name == *checker);
            if !is_names && target.has_profile && target.written_for.is_none() && !is_overridden() {
                let message = format!("On DuckDB, {key} takes a column's name or a list of names");
                return Err(Diagnostic::error(Code::BadConfig, message).at(&self.node.place_of(key)));
            }
            self.scope.warn_once(&format!("{key} is ignored for {}, which is not in a DuckLake", self.this))?;
        }
        Ok(())
    }

    fn create_sql(&self, relation: &Relation) -> Result<String> {
        match relation.kind {
            Some(RelationKind::View) => {
                self.scope.call_text("get_create_view_as_sql", &[relation.clone().into(), self.sql.clone()])
            }
            _ => self.create_table_sql(false, relation, &self.sql),
        }
    }

    /// Builds under another name and then swaps, so the old relation survives a failure and can be read meanwhile.
    pub(super) fn rebuild(&self, kind: RelationKind) -> Result<()> {
        let (target, aside) = (self.this.of_kind(kind), self.this.of_kind(kind).suffixed(TEMPORARY_SUFFIX));
        if kind == RelationKind::Table && self.has_foreign_keys() {
            // DuckDB cannot rename a table that has a foreign key.
            self.adapter.begin()?;
            return self.replacing_existing(|| self.main(&self.create_sql(&target)?));
        }
        if let Some(left_over) = self.adapter.find(&aside)? {
            drop_relation(self.scope, &left_over)?;
        }
        let create = self.create_sql(&aside)?;
        if self.is_plain() && self.existing.as_ref().is_none_or(|existing| existing.is(kind)) {
            // One statement does what dbt's five do, to the same effect.
            self.record_main(&create, "OK")?;
            let (name, sql) = (target.render(), &self.sql);
            return self.adapter.execute(&format!("create or replace {kind} {name} as (\n{sql}\n)"));
        }
        self.adapter.begin()?;
        self.main(&create)?;
        self.check_outlived_hooks(kind)?;
        self.replacing_existing(|| self.adapter.rename_relation(&aside, &target))
    }

    /// dbt renames the old relation, and fails if a pre-hook has dropped it. For a view, it first asks its cache again.
    fn check_outlived_hooks(&self, kind: RelationKind) -> Result<()> {
        let Some(old) = self.existing.as_ref().filter(|_| self.node.config.has(Key::PreHook)) else { return Ok(()) };
        let is_expected = kind == RelationKind::Table || self.adapter.find(old)?.is_some();
        if is_expected && self.adapter.columns(old)?.is_empty() {
            let message = format!("{old} does not exist any more, so it cannot be swapped for the new one");
            return Err(
                Diagnostic::error(Code::Database, message).hint("A pre-hook need not drop it: dbt replaces it.")
            );
        }
        Ok(())
    }

    /// A DuckDB table macro, which takes parameters.
    pub(super) fn table_function(&self) -> Result<Option<RelationKind>> {
        self.pre_hooks()?;
        self.adapter.begin()?;
        let parameters = self.node.config.parameters().join(", ");
        let (name, sql) = (self.this.render(), &self.sql);
        self.main(&format!("create or replace function {name}({parameters}) as table (\n{sql}\n);"))?;
        self.hooks(Key::PostHook, true)?;
        self.adapter.commit()?;
        self.hooks(Key::PostHook, false).map(|()| None)
    }
}
