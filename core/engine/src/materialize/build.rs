//! The steps that the built-in materializations share.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::lock::Locked;
use dabble_jinja::{Value, py};

use super::Differences;
use super::constraints::check_foreign_keys;
use super::response::response;
use crate::adapter::Adapter;
use crate::context::Scope;
use crate::context::function::named;
use crate::manifest::config::{IncrementalStrategy, Key, Materialization};
use crate::manifest::{Node, ResourceType};
use crate::relation::{Relation, RelationKind};
use crate::results::Affected;
use crate::sql::Dialect;

/// One run of a built-in materialization.
pub(super) struct Build<'a> {
    pub scope: &'a Arc<Scope>,
    pub node: &'a Node,
    pub adapter: &'a Adapter,
    pub dialect: Dialect,
    pub differences: &'static Differences,
    pub this: Relation,
    /// The relation that had that name when the run began.
    pub existing: Option<Relation>,
    pub sql: Value,
}

impl<'a> Build<'a> {
    pub fn run(
        scope: &'a Arc<Scope>,
        materialization: impl FnOnce(&Self) -> Result<Option<RelationKind>>,
    ) -> Result<Value> {
        let node = scope
            .node
            .as_ref()
            .ok_or_else(|| Diagnostic::error(Code::Jinja, "A materialization can be called only for a node"))?;
        let this = node.relation(scope.project.quoting);
        let existing = match node.kind {
            ResourceType::Model => load_cached(scope, &this)?,
            _ => scope.adapter().find(&this)?,
        };
        let dialect = scope.dialect();
        let mut sql = scope.lookup("sql").unwrap_or_default();
        if dialect == Dialect::Databricks
            && let Some(query) = sql.as_str().and_then(|sql| sql.trim_end().strip_suffix(';'))
        {
            sql = query.into();
        }
        let differences = Differences::of(dialect);
        let build = Self { scope, node, adapter: scope.adapter(), dialect, differences, this, existing, sql };
        build.check_configs()?;
        let built = materialization(&build)?.map(|kind| build.this.of_kind(kind).into());
        Ok(py::dict([("relations", py::list(built))]))
    }

    fn check_configs(&self) -> Result<()> {
        let config = &self.node.config;
        let replaces_partitions = config.materialized() == Materialization::Incremental
            && matches!(
                config.incremental_strategy(),
                Some(IncrementalStrategy::InsertOverwrite | IncrementalStrategy::Microbatch)
            );
        let layouts = if replaces_partitions { "" } else { self.differences.partition_configs };
        for name in self.differences.idle_configs.split_whitespace().chain(layouts.split_whitespace()) {
            if config.by_name(name).is_some_and(|value| !value.is_null()) {
                let unless =
                    if layouts.contains(name) { ", except in a strategy that replaces partitions" } else { "" };
                self.scope.note_once(&format!("The config {name} has no effect in Dabble{unless}."));
            }
        }
        match self.differences.longest_name {
            Some(longest) if self.this.name().chars().count() > longest => {
                let message = format!("The name {} is longer than {longest} characters", self.this.name());
                Err(Diagnostic::error(Code::BadConfig, message).hint("Shorten it, or give the node an alias."))
            }
            _ => Ok(()),
        }
    }

    pub fn hooks(&self, key: Key, in_transaction: bool) -> Result<()> {
        let has_some = self.node.config.hooks(key).any(|hook| hook.in_transaction == in_transaction);
        let is_plain_model = self.node.kind == ResourceType::Model
            && self.node.config.materialized() != Materialization::MaterializedView;
        if !in_transaction && is_plain_model && !self.differences.swaps {
            if has_some {
                let adapter = self.dialect.name();
                self.scope
                    .note_once(&format!("dbt-{adapter} never runs a model's hook that has `transaction: false`."));
            }
            return Ok(());
        }
        if has_some || self.scope.overrides(&["run_hooks"]) {
            let hooks = self.scope.hooks(key);
            self.scope.call("run_hooks", &[hooks, named([("inside_transaction", in_transaction.into())])])?;
        }
        Ok(())
    }

    pub fn pre_hooks(&self) -> Result<()> {
        self.hooks(Key::PreHook, false)?;
        self.hooks(Key::PreHook, true)
    }

    /// Records the statement that target/run shows, and the adapter's response to it.
    pub fn record_main(&self, sql: &str, message: &str, affected: Option<Affected>) -> Result<()> {
        self.scope.notes.locked().main_sql = Some(sql.into());
        let (code, rows) = affected.map(|affected| (affected.code, affected.rows)).unzip();
        let result = ["main".into(), message.into(), code.into(), rows.flatten().into()];
        self.scope.call("store_raw_result", &result).map(drop)
    }

    pub fn main(&self, sql: &str) -> Result<()> {
        self.record_main(sql, "OK", None)?;
        if self.node.config.has(Key::SqlHeader) {
            self.adapter.mark_touched();
        }
        if self.dialect == Dialect::DuckDb {
            return self.adapter.execute(sql);
        }
        let (message, affected) = response(self.dialect, sql, self.adapter.execute_counting(sql)?);
        self.record_main(sql, &message, affected)
    }

    pub fn create_table_sql(&self, temporary: bool, relation: &Relation) -> Result<String> {
        let select = if self.node.is_python() { self.run_python()? } else { self.sql.clone() };
        if self.dialect != Dialect::DuckDb {
            // dbt's own materializations, which Postgres uses, go through one more macro.
            let name = if self.differences.swaps { "get_create_table_as_sql" } else { "create_table_as" };
            return self.scope.call_text(name, &[temporary.into(), relation.clone().into(), select]);
        }
        let layout = named([("partitioned_by", ().into()), ("sorted_by", ().into())]);
        let arguments = [temporary.into(), relation.clone().into(), select, "sql".into(), layout];
        self.scope.call_text("create_table_as", &arguments)
    }

    pub fn full_refresh(&self) -> Result<bool> {
        Ok(self.scope.call("should_full_refresh", &[])?.is_true())
    }

    pub fn persist_docs(&self, relation: &Relation) -> Result<()> {
        if self.is_wanted(Key::PersistDocs, &["persist_docs"]) {
            self.scope
                .call("persist_docs", &[relation.clone().into(), self.scope.lookup("model").unwrap_or_default()])?;
        }
        Ok(())
    }

    /// Whether a step must run: it has a config to apply, or the project overrides its macro.
    fn is_wanted(&self, key: Key, macros: &[&str]) -> bool {
        self.node.config.has(key) || self.scope.overrides(macros)
    }

    /// Indexes for a new table, grants, comments, post-hooks, the commit, and then `clean_up`.
    pub fn finish(
        &self,
        kind: RelationKind,
        is_new: bool,
        clean_up: impl FnOnce() -> Result<()>,
    ) -> Result<Option<RelationKind>> {
        let built = self.this.of_kind(kind);
        // Only dbt's table materialization runs post-hooks before it writes the comments. The others run them
        // afterwards.
        let hooks_first = self.node.config.materialized() == Materialization::Table;
        let is_postgres_table = self.dialect == Dialect::Postgres && kind != RelationKind::View;
        if is_postgres_table && self.node.config.enforces_contract() {
            check_foreign_keys(self.scope, self.node, &built)?;
        }
        // As Postgres, a unique index is a check of the rows, so it is needed again whenever rows are added.
        let takes_indexes = (is_new && kind != RelationKind::View && self.differences.swaps)
            || (is_postgres_table && self.node.config.has(Key::Indexes));
        if takes_indexes && self.is_wanted(Key::Indexes, &["create_indexes"]) {
            self.scope.call("create_indexes", &[built.clone().into()])?;
        }
        if hooks_first {
            self.hooks(Key::PostHook, true)?;
        }
        if self.is_wanted(Key::Grants, &["apply_grants", "should_revoke", "copy_grants"]) {
            let revokes = self.scope.call("should_revoke", &[self.existing.clone().into(), is_new.into()])?;
            let grants = py::from_json(&self.node.config[Key::Grants]);
            self.scope.call("apply_grants", &[built.clone().into(), grants, named([("should_revoke", revokes)])])?;
        }
        self.persist_docs(&built)?;
        if !hooks_first {
            self.hooks(Key::PostHook, true)?;
        }
        self.adapter.commit()?;
        clean_up()?;
        self.hooks(Key::PostHook, false)?;
        Ok(Some(kind))
    }
}

pub(super) fn load_cached(scope: &Arc<Scope>, relation: &Relation) -> Result<Option<Relation>> {
    Ok(scope.call("load_cached_relation", &[relation.clone().into()])?.downcast_object_ref().cloned())
}

/// The name for a table that lasts only while its node is built.
pub(super) fn temporary_relation(scope: &Arc<Scope>, base: Option<Relation>) -> Result<Relation> {
    let base = base.map(|base| base.of_kind(RelationKind::Table));
    let named = relation_from(scope, "make_temp_relation", &[base.into()])?;
    // Without a schema it is a temporary table of DuckDB's, which a failure cannot leave behind.
    Ok(if Differences::of(scope.dialect()).swaps { named } else { Relation { database: None, schema: None, ..named } })
}

/// Calls a macro that must give a relation.
pub(super) fn relation_from(scope: &Arc<Scope>, name: &str, args: &[Value]) -> Result<Relation> {
    let given = scope.call(name, args)?;
    given.downcast_object_ref().cloned().ok_or_else(|| {
        Diagnostic::error(Code::Jinja, format!("The macro {name} must return a Relation, not {}", py::repr(&given)))
    })
}
