//! The SQL of a snapshot: its first table, the staging query that sorts rows into changes, and the merge.

use std::sync::Arc;

use dabble_base::diagnostic::Result;
use dabble_base::json::JsonExt;
use dabble_base::text::join;
use dabble_jinja::{Value, py};

use super::HardDeletes;
use super::snapshot_strategy::{HISTORY, SOURCE, Strategy};
use super::standard_strategies::insert_action;
use crate::context::Scope;
use crate::context::function::{Args, Function};
use crate::manifest::MetaColumns;
use crate::manifest::config::Key;
use crate::relation::Relation;

pub static MACROS: &[Function] = &[
    Function("default__build_snapshot_table(strategy, sql)", |scope, args| {
        Ok(Plan::new(scope, &args.value("strategy"))?.first_table(&args.text("sql")?).into())
    }),
    Function("default__snapshot_staging_table(strategy, source_sql, target_relation)", |scope, args| {
        Plan::new(scope, &args.value("strategy"))?
            .staging(scope, &args.text("source_sql")?, &args.relation("target_relation")?)
            .map(Value::from)
    }),
    Function("duckdb__snapshot_merge_sql(target, source, insert_cols)", update_and_insert),
    Function("postgres__snapshot_merge_sql(target, source, insert_cols)", update_and_insert),
    Function("default__snapshot_merge_sql(target, source, insert_cols)", merge),
    Function("duckdb__post_snapshot(staging_relation)", |scope, args| {
        scope.call("drop_relation", &[args.value("staging_relation")])
    }),
];

pub const CHANGE: &str = "dbt_change_type";

/// How a snapshot tells its keys apart, and which of its versions are current.
#[derive(Clone)]
pub struct Plan {
    pub strategy: Strategy,
    pub meta: MetaColumns,
    /// What `dbt_valid_to` holds in a current row, if not null.
    pub current: Option<String>,
    /// Each part of the key, with the name that it goes by in the staging query.
    pub keys: Vec<(String, String)>,
    /// A condition on a row of the snapshot's table.
    pub is_current: String,
    /// The condition that joins [`HISTORY`] to [`SOURCE`].
    pub same_key: String,
}

impl Plan {
    pub fn new(scope: &Arc<Scope>, strategy: &Value) -> Result<Self> {
        scope.refuse_overrides(&["get_dbt_valid_to_current"])?;
        let strategy = Strategy::read(strategy);
        let meta = MetaColumns::new(&scope.config()[Key::SnapshotMetaColumnNames]);
        let is_list = strategy.unique_key.is_array();
        let name = |number: usize| if is_list { format!("dbt_unique_key_{number}") } else { "dbt_unique_key".into() };
        let keys: Vec<_> = strategy.unique_key.texts().into_iter().zip((1..).map(name)).collect();
        let equals = |left: &str, right: &str| -> Result<String> {
            Ok(scope.call_text("equals", &[left.into(), right.into()])?.trim().into())
        };
        let current = scope.config().dbt_valid_to_current();
        let is_current = match &current {
            Some(current) => format!("({} or {} is null)", equals(&meta.valid_to, current.trim())?, meta.valid_to),
            None => format!("{} is null", meta.valid_to),
        };
        // A single key is always matched with `=`; the parts of a list follow the project's `equals`.
        let sides = keys.iter().map(|(_, name)| (format!("{HISTORY}.{name}"), format!("{SOURCE}.{name}")));
        let matches = sides.map(|(old, new)| if is_list { equals(&old, &new) } else { Ok(format!("{old} = {new}")) });
        let same_key = matches.collect::<Result<Vec<_>>>()?.join(" and ");
        Ok(Self { strategy, meta, current, keys, is_current, same_key })
    }

    pub fn marks_deletes(&self) -> bool {
        self.strategy.hard_deletes == HardDeletes::NewRecord
    }

    /// The key's parts under their names, for a select list.
    pub fn key_columns(&self) -> String {
        join(self.keys.iter().map(|(expression, name)| format!("{expression} as {name}")), ", ")
    }

    /// The `dbt_valid_to` of a new version. `nullif` is used only to give it the type of `updated_at`.
    fn open_end(&self) -> String {
        format!("coalesce(nullif({0}, {0}), {1})", self.strategy.updated_at, self.current.as_deref().unwrap_or("null"))
    }

    fn first_table(&self, sql: &str) -> String {
        let Strategy { scd_id, updated_at, .. } = &self.strategy;
        let meta = &self.meta;
        let marker = if self.marks_deletes() { format!(",\n  'False' as {}", meta.is_deleted) } else { String::new() };
        format!(
            "select *,\n  {scd_id} as {},\n  {updated_at} as {},\n  {updated_at} as {},\n  {} as {}{marker}\nfrom (\n\
             {sql}\n) sbq",
            meta.scd_id,
            meta.updated_at,
            meta.valid_from,
            self.open_end(),
            meta.valid_to
        )
    }

    /// One row for each version to open (`insert`) and each to close (`update`, `delete`).
    fn staging(&self, scope: &Arc<Scope>, sql: &str, table: &Relation) -> Result<String> {
        let Strategy { scd_id, updated_at, row_changed, .. } = &self.strategy;
        let meta = &self.meta;
        scope.refuse_overrides(&[
            "unique_key_fields",
            "unique_key_join_on",
            "unique_key_is_null",
            "unique_key_is_not_null",
        ])?;
        let keys = self.key_columns();
        let source_with = |more: &str| format!("(select *, {keys}{more} from snapshot_query) as {SOURCE}");
        let dated = format!(", {updated_at} as {}, {updated_at} as {}", meta.updated_at, meta.valid_from);
        let Self { is_current, same_key, .. } = self;
        let first_key = self.keys.first().map_or("", |(_, name)| name);
        let if_marking = |text: String| if self.marks_deletes() { text } else { String::new() };
        // A row that returns after a recorded delete counts as changed, whatever its values.
        let changed = format!("({row_changed}{})", if_marking(format!(" or {HISTORY}.{} = 'True'", meta.is_deleted)));
        let closed_version =
            format!("{HISTORY}.{}{}", meta.scd_id, if_marking(format!(", {HISTORY}.{}", meta.is_deleted)));

        let opening = source_with(&format!("{dated}, {} as {}", self.open_end(), meta.valid_to));
        let closing = source_with(&format!("{dated}, {updated_at} as {}", meta.valid_to));
        let mut branches = vec![
            format!(
                "-- A version for each key that is new or has changed\n\
                 select 'insert' as {CHANGE}, *, {scd_id} as {}{}\nfrom (\n  select {SOURCE}.*\n  from \
                 {opening}\n  left join {HISTORY} on {same_key}\n  where {HISTORY}.{first_key} is null or {changed}\n) as changed_rows",
                meta.scd_id,
                if_marking(format!(", 'False' as {}", meta.is_deleted))
            ),
            format!(
                "-- The end of each version that has changed\nselect 'update', {SOURCE}.*, {closed_version}\n\
                 from {closing}\njoin {HISTORY} on {same_key}\nwhere {changed}"
            ),
        ];
        if self.strategy.hard_deletes != HardDeletes::Ignore {
            let now = scope.call_text("snapshot_get_time", &[])?;
            let is_open = self.current.as_ref().map_or("is null".into(), |current| format!("= {current}"));
            let not_yet_marked = if_marking(format!(
                "\n  and not ({HISTORY}.{} = 'True' and {HISTORY}.{} {is_open})",
                meta.is_deleted, meta.valid_to
            ));
            let gone = format!(
                "from {HISTORY}\nleft join {} on {same_key}\nwhere {SOURCE}.{first_key} is null{not_yet_marked}",
                source_with("")
            );
            branches.push(format!(
                "-- The end of each version whose key is gone\n\
                 select 'delete', {SOURCE}.*, {now}, {now}, {now}, {closed_version}\n{gone}"
            ));
            if self.marks_deletes() {
                branches.push(format!(
                    "-- A version that records each of those deletes\nselect 'insert', {}\n{gone}",
                    self.delete_marker(scope, sql, table, &now)?
                ));
            }
        }
        Ok(format!(
            "with snapshot_query as (\n{sql}\n),\n{HISTORY} as (\n  select *, {keys} from {table} where {is_current}\n\
             )\n{}",
            branches.join("\nunion all\n")
        ))
    }

    /// The columns of a version that repeats the last known values, marked as deleted.
    fn delete_marker(&self, scope: &Arc<Scope>, sql: &str, table: &Relation, now: &str) -> Result<String> {
        let columns = scope.call("get_columns_in_relation", &[table.clone().into()])?;
        let kept = py::to_json(&scope.call("get_list_of_column_names", &[columns])?).texts();
        let offered = py::to_json(&scope.call("get_columns_in_query", &[sql.into()])?).texts();
        let values = offered.iter().map(|name| {
            format!("{}.{}", if kept.contains(name) { HISTORY } else { SOURCE }, scope.dialect().quote(name))
        });
        // For a list, dbt reads the key's parts again by name, which fails if one is an expression.
        let keys = self.keys.iter().map(|(expression, name)| {
            format!("{HISTORY}.{}", if self.strategy.unique_key.is_array() { expression } else { name })
        });
        let id =
            scope.call_text("snapshot_hash_arguments", &[py::list([self.meta.scd_id.as_str().into(), now.into()])])?;
        Ok(format!("{}, {now}, {now}, {HISTORY}.{}, {id}, 'True'", join(values.chain(keys), ", "), self.meta.valid_to))
    }
}

/// The condition on which the merge ends a version of `history` by a row of `staged`.
pub fn closes(meta: &MetaColumns, current: Option<&str>) -> String {
    let MetaColumns { valid_to, scd_id, .. } = meta;
    let or_marked_current = current.map_or(String::new(), |current| format!(" or history.{valid_to} = {current}"));
    format!(
        "staged.{scd_id}::text = history.{scd_id}::text\n  and staged.{CHANGE} in ('update', 'delete')\n  \
         and (history.{valid_to} is null{or_marked_current})"
    )
}

/// The rows that the merge inserts.
pub fn openings(columns: &str, staged: &str) -> String {
    format!("select {columns}\nfrom {staged}\nwhere {CHANGE} = 'insert'")
}

/// Closes first and inserts second, since a new version may have the id of the one that it replaces.
fn update_and_insert(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let table = args.text("target")?;
    let staged = args.text("source")?;
    let columns = args.texts("insert_cols").join(", ");
    let meta = MetaColumns::new(&scope.config()[Key::SnapshotMetaColumnNames]);
    let valid_to = &meta.valid_to;
    let closes = closes(&meta, scope.config().dbt_valid_to_current().as_deref());
    let sql = format!(
        "update {table} as history\nset {valid_to} = staged.{valid_to}\nfrom {staged} as staged\nwhere {closes};\n\n\
         insert into {table} ({columns})\n{};\n",
        openings(&columns, &staged)
    );
    Ok(sql.into())
}

/// One statement, which inserts no version whose id the table already has, and fails if it would end a version twice.
fn merge(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    let MetaColumns { valid_to, scd_id, .. } = MetaColumns::new(&scope.config()[Key::SnapshotMetaColumnNames]);
    let current = scope.config().dbt_valid_to_current();
    let or_marked_current = current.map_or(String::new(), |current| format!(" or history.{valid_to} = {current}"));
    let sql = format!(
        "merge into {} as history\nusing {} as staged\non staged.{scd_id} = history.{scd_id}\n\
         when matched and staged.{CHANGE} in ('update', 'delete') and (history.{valid_to} is null{or_marked_current})\n  \
         then update set {valid_to} = staged.{valid_to}\nwhen not matched and staged.{CHANGE} = 'insert'\n  then {}",
        args.text("target")?,
        args.text("source")?,
        insert_action(&args.texts("insert_cols"), "staged")
    );
    Ok(sql.into())
}
