//! Views and tables: built anew on every run.

use super::Build;
use super::ddl::TEMPORARY_SUFFIX;
use crate::context::drop_relation;
use crate::diagnostic::Result;
use crate::json::JsonExt;
use crate::manifest::config::POST_HOOK;
use crate::relation::{Relation, RelationKind};

impl Build<'_> {
    pub(super) fn replace(&self, kind: RelationKind) -> Result<Option<RelationKind>> {
        self.pre_hooks()?;
        self.rebuild(kind)?;
        self.finish(kind, true)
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
        if kind == RelationKind::Table && self.has_foreign_keys()? {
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
            return self.adapter.execute(&format!(
                "create or replace {kind} {} as (\n{}\n)",
                target.render(),
                self.sql
            ));
        }
        self.adapter.begin()?;
        self.main(&create)?;
        self.replacing_existing(|| self.adapter.rename_relation(&aside, &target))
    }

    /// A DuckDB table macro, which takes parameters.
    pub(super) fn table_function(&self) -> Result<Option<RelationKind>> {
        self.pre_hooks()?;
        self.adapter.begin()?;
        let parameters = self.node.config["parameters"].texts().join(", ");
        self.main(&format!(
            "create or replace function {}({parameters}) as table (\n{}\n);",
            self.this.render(),
            self.sql
        ))?;
        self.hooks(POST_HOOK, true)?;
        self.adapter.commit()?;
        self.hooks(POST_HOOK, false).map(|()| None)
    }
}
