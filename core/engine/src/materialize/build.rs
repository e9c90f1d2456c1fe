//! The steps that the built-in materializations share.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::lock::Locked;
use dabble_jinja::{Value, py};

use crate::adapter::Adapter;
use crate::context::Scope;
use crate::context::function::named;
use crate::manifest::config::{Key, Materialization};
use crate::manifest::{Node, ResourceType};
use crate::relation::{Relation, RelationKind};

/// One run of a built-in materialization.
pub(super) struct Build<'a> {
    pub scope: &'a Arc<Scope>,
    pub node: &'a Node,
    pub adapter: &'a Adapter,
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
        let sql = scope.lookup("sql").unwrap_or_default();
        let build = Self { scope, node, adapter: scope.adapter(), this, existing, sql };
        let built = materialization(&build)?.map(|kind| build.this.of_kind(kind).into());
        Ok(py::dict([("relations", py::list(built))]))
    }

    pub fn hooks(&self, key: Key, in_transaction: bool) -> Result<()> {
        let has_some = self.node.config.hooks(key).any(|hook| hook.in_transaction == in_transaction);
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
    pub fn record_main(&self, sql: &str, message: &str) -> Result<()> {
        self.scope.notes.locked().main_sql = Some(sql.into());
        // A seed's message holds a code and a count, as in `INSERT 3`.
        let (code, rows) = message.split_once(' ').unzip();
        let rows = rows.and_then(|rows| rows.parse::<u64>().ok());
        self.scope.call("store_raw_result", &["main".into(), message.into(), code.into(), rows.into()]).map(|_| ())
    }

    pub fn main(&self, sql: &str) -> Result<()> {
        self.record_main(sql, "OK")?;
        if self.node.config.has(Key::SqlHeader) {
            self.adapter.mark_touched();
        }
        self.adapter.execute(sql)
    }

    pub fn create_table_sql(&self, temporary: bool, relation: &Relation) -> Result<String> {
        let select = if self.node.is_python() { self.run_python()? } else { self.sql.clone() };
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
        if is_new && kind == RelationKind::Table && self.is_wanted(Key::Indexes, &["create_indexes"]) {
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

/// Calls a macro that must give a relation.
pub(super) fn relation_from(scope: &Arc<Scope>, name: &str, args: &[Value]) -> Result<Relation> {
    let given = scope.call(name, args)?;
    given.downcast_object_ref().cloned().ok_or_else(|| {
        Diagnostic::error(Code::Jinja, format!("The macro {name} must return a Relation, not {}", py::repr(&given)))
    })
}
