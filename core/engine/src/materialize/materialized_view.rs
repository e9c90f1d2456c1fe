//! Materialized views and dynamic tables. Once one exists, dbt leaves its query alone until a full refresh.

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::JsonExt;
use dabble_sql::{Dialect, StoredQuery, tokens};

use super::Build;
use super::ddl::is_about;
use crate::manifest::config::Key;
use crate::relation::RelationKind;

/// The macros with which dbt makes and refreshes one.
const MACROS: &[&str] = &[
    "dynamic_table_get_build_sql",
    "get_create_dynamic_table_as_sql",
    "get_create_materialized_view_as_sql",
    "get_replace_sql",
    "materialized_view_get_build_sql",
    "refresh_materialized_view",
];

impl Build<'_> {
    pub(super) fn materialized_view(&self, kind: RelationKind) -> Result<Option<RelationKind>> {
        self.scope.refuse_overrides(MACROS)?;
        if kind == RelationKind::DynamicTable && !self.node.config.has(Key::SnowflakeWarehouse) {
            return Err(Diagnostic::error(Code::BadConfig, "A dynamic table needs the config snowflake_warehouse")
                .in_config(Key::Materialized.name()));
        }
        let target = self.this.of_kind(kind);
        let is_kept = self.existing.as_ref().is_some_and(|old| old.is(kind)) && !self.full_refresh()?;
        self.pre_hooks()?;
        self.adapter.begin()?;
        let has_new_query = is_kept && self.has_new_query()?;
        // Only Databricks counts a new query as a change of configuration.
        let on_change = self.node.config[Key::OnConfigurationChange].text();
        let on_change = (has_new_query && self.dialect == Dialect::Databricks).then_some(on_change.as_str());
        if on_change == Some("fail") {
            let message = format!("The query of {target} has changed, and on_configuration_change is fail");
            return Err(Diagnostic::error(Code::BadConfig, message).in_config(Key::OnConfigurationChange.name()));
        }
        let is_new = !is_kept || on_change == Some("apply");
        if is_new {
            self.replace_materialized(kind)?;
            return self.finish(kind, true, || Ok(()));
        }
        if has_new_query {
            let note = format!("{target} keeps its old query. To use the new one, run with --full-refresh.");
            self.scope.session.log.line(note);
        }
        if StoredQuery::is_view(self.dialect) || on_change.is_some() {
            self.record_main("", &format!("skip {target}"), None)?;
        } else {
            self.main(&format!("refresh materialized view {target}"))?;
        }
        self.finish(kind, false, || Ok(()))
    }

    fn has_new_query(&self) -> Result<bool> {
        let catalog = "from (select database_name, schema_name, table_name, comment from duckdb_tables() \
            union all select database_name, schema_name, view_name, comment from duckdb_views())";
        let old = self.existing.as_ref().unwrap_or(&self.this).in_duckdb();
        let comment =
            self.adapter.select(&["comment"], &format!("{catalog} where {}", is_about(&old)))?.concat().concat();
        let words = |sql| tokens(sql, self.dialect).map(|token| token.text);
        let sql = self.sql.to_string();
        Ok(StoredQuery::read(&comment).is_none_or(|stored| words(stored.written).ne(words(&sql))))
    }

    fn replace_materialized(&self, kind: RelationKind) -> Result<()> {
        let options = match kind {
            RelationKind::DynamicTable => {
                let config = &self.node.config;
                let lag = config.target_lag().map_or(String::new(), |lag| format!(" target_lag = '{lag}'"));
                format!("{lag} warehouse = {}", config[Key::SnowflakeWarehouse].text())
            }
            _ => String::new(),
        };
        // If the new query fails, the old relation stays.
        self.adapter.atomically(|| {
            self.drop_if_exists(self.existing.clone())?;
            self.main(&format!("create {} {}{options} as\n{}", kind.keywords(), self.this, self.sql))
        })
    }
}
