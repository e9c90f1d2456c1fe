//! Incremental models. The first run builds the whole table, and later runs add to it.

use dabble_base::diagnostic::Result;
use dabble_base::json::JsonExt;
use dabble_jinja::{Value, py};

use super::build::relation_from;
use super::table::LAYOUTS;
use super::{Build, strategy_macro};
use crate::context::function::named;
use crate::manifest::config::Key;
use crate::relation::{Relation, RelationKind};

impl Build<'_> {
    pub(super) fn incremental(&self) -> Result<Option<RelationKind>> {
        self.scope.refuse_overrides(&["duckdb__dispatch_temporary_relation"])?;
        let config = &self.node.config;
        let strategy = strategy_macro(self.scope, config[Key::IncrementalStrategy].text_if_set().as_deref())?;
        let mode = [py::from_json(&config[Key::OnSchemaChange]), named([("default", "ignore".into())])];
        let on_schema_change = self.scope.call("incremental_validate_on_schema_change", &mode)?;
        let target = self.this.of_kind(RelationKind::Table);
        let is_new = self.full_refresh()? || self.existing.as_ref().is_none_or(|old| old.is(RelationKind::View));
        if is_new {
            self.check_layout(LAYOUTS)?;
        }
        let swap = self.prepare_swap(RelationKind::Table)?;
        let new_rows = relation_from(self.scope, "make_temp_relation", &[target.clone().into()])?;
        self.pre_hooks()?;
        if self.existing.is_none() {
            if !self.is_plain() {
                self.adapter.begin()?;
            }
            self.main(&self.create_table_sql(false, &target)?)?;
            self.finish(RelationKind::Table, true, || Ok(()))
        } else if is_new {
            let backup = self.rebuild(RelationKind::Table, swap)?;
            self.finish(RelationKind::Table, true, || backup.map_or(Ok(()), |old| self.scope.drop_relation(&old)))
        } else {
            self.add_to(&target, &new_rows, &strategy, on_schema_change)?;
            self.finish(RelationKind::Table, false, || {
                self.adapter.execute(&format!("drop table if exists {new_rows}"))
            })
        }
    }

    fn add_to(&self, target: &Relation, new_rows: &Relation, strategy: &Value, on_schema_change: Value) -> Result<()> {
        let config = &self.node.config;
        self.adapter.begin()?;
        self.adapter.execute(&self.create_table_sql(true, new_rows)?)?;
        let arguments = [on_schema_change, new_rows.clone().into(), target.clone().into()];
        let mut columns = self.scope.call("process_schema_changes", &arguments)?;
        if !columns.is_true() {
            columns = self.scope.column_objects(target.clone())?;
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
        self.main(&py::str(&self.scope.call_value(strategy, &[arguments])?))
    }
}
