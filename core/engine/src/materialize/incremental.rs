//! Incremental models: built whole once, and afterwards added to.

use dabble_base::diagnostic::Result;
use dabble_base::json::JsonExt;
use dabble_jinja::{Value, py};

use super::ddl::{TEMPORARY_SUFFIX, temporary};
use super::{Build, strategy_macro};
use crate::context::ColumnObject;
use crate::manifest::config::Key;
use crate::relation::{Relation, RelationKind};

impl Build<'_> {
    pub(super) fn incremental(&self) -> Result<Option<RelationKind>> {
        let strategy = strategy_macro(self.scope, self.node.config[Key::IncrementalStrategy].text_if_set().as_deref())?;
        let target = self.this.of_kind(RelationKind::Table);
        let is_new =
            self.existing.as_ref().is_none_or(|existing| existing.is(RelationKind::View)) || self.full_refresh()?;
        if is_new {
            self.check_layout()?;
        }
        self.pre_hooks()?;
        if self.existing.is_none() {
            if !self.is_plain() {
                self.adapter.begin()?;
            }
            self.main(&self.create_table_sql(false, &target, &self.sql)?)?;
        } else if is_new {
            self.rebuild(RelationKind::Table)?;
        } else {
            self.add_to(&target, &strategy)?;
        }
        self.finish(RelationKind::Table, is_new)
    }

    fn add_to(&self, target: &Relation, strategy: &Value) -> Result<()> {
        let config = &self.node.config;
        let new_rows = temporary(self.scope, &target.suffixed(TEMPORARY_SUFFIX));
        self.adapter.begin()?;
        self.adapter.execute(&self.create_table_sql(true, &new_rows, &self.sql)?)?;
        let on_change =
            self.scope.call("incremental_validate_on_schema_change", &[py::from_json(&config[Key::OnSchemaChange])])?;
        let mut columns =
            self.scope.call("process_schema_changes", &[on_change, new_rows.clone().into(), target.clone().into()])?;
        if !columns.is_true() {
            columns = ColumnObject::list(self.adapter.columns(target)?);
        }
        let predicates =
            if config.has(Key::Predicates) { &config[Key::Predicates] } else { &config[Key::IncrementalPredicates] };
        let arguments = py::dict([
            ("target_relation", target.clone().into()),
            ("temp_relation", new_rows.clone().into()),
            ("unique_key", py::from_json(&config[Key::UniqueKey])),
            ("dest_columns", columns),
            ("incremental_predicates", py::from_json(predicates)),
        ]);
        self.main(&py::str(&self.scope.call_value(strategy, &[arguments])?))?;
        self.adapter.execute(&format!("drop table if exists {new_rows}"))
    }
}
