//! On Postgres a view belongs to the very table that it was made on, and dbt's `drop ... cascade` takes it along. In
//! DuckDB a view holds only a name, so those views are found and dropped here.

use dabble_base::diagnostic::Result;
use dabble_base::lock::Locked;
use dabble_base::text::join;
use dabble_sql::{Dialect, StoredQuery, Unknown, parse};

use crate::context::{Scope, ViewLink};
use crate::relation::{Quoting, Relation, RelationKind};
use crate::sql::tokens;

/// Drops the views and materialized views that read this relation, at any depth.
pub(super) fn drop_dependent_views(scope: &Scope, relation: &Relation) -> Result<()> {
    let Some(execution) = scope.execution().filter(|_| scope.dialect() == Dialect::Postgres) else { return Ok(()) };
    // As in dbt, the links are read once for a command.
    let mut known = execution.view_links.locked();
    let links = match &mut *known {
        Some(links) => links,
        None => known.insert(read_links(scope)?),
    };
    let mut gone = vec![relation.in_duckdb()];
    let mut index = 0;
    while let Some(parent) = gone.get(index).cloned() {
        let is_parent = |other: &Relation| other.schema == parent.schema && other.identifier == parent.identifier;
        links.retain(|link| !is_parent(&link.view));
        gone.extend(links.extract_if(.., |link| link.reads.iter().any(is_parent)).map(|link| link.view));
        index += 1;
    }
    let views = &gone[1..];
    for view in views {
        scope.adapter().forget(view);
        scope.adapter().drop_relation(view)?;
    }
    let is_rebuilt = |view: &Relation| {
        let mut selected = execution.selected.ones().map(|id| &execution.manifest.nodes[id]);
        selected.any(|node| *node.alias == *view.name() && node.schema == view.schema)
    };
    let lost = views.iter().filter(|view| !is_rebuilt(view));
    let lost = join(lost.map(|view| format!("{}.{}", view.schema.as_deref().unwrap_or_default(), view.name())), ", ");
    if !lost.is_empty() {
        let name = relation.name();
        scope.session.log.line(format!(
            "Postgres drops the views that read the old {name}, and this run does not build these again: {lost}"
        ));
    }
    Ok(())
}

fn read_links(scope: &Scope) -> Result<Vec<ViewLink>> {
    let catalog = "from (select 'view' as kind, schema_name, view_name as name, sql from duckdb_views() \
        where not internal and database_name = current_database() \
        union all select 'materialized_view', schema_name, table_name, comment from duckdb_tables() \
        where comment is not null and database_name = current_database())";
    let target = &scope.project.target;
    let named = |schema: &str, name: &str| {
        Relation::new([Some(target.catalog()), Some(schema.into()), Some(name.into())], Quoting::all(Dialect::Postgres))
    };
    let link = |row: Vec<String>| {
        let [kind, schema, name, text] = &row[..] else { return None };
        let kind = kind.parse().ok()?;
        let query = match kind {
            RelationKind::View => &text[tokens(text).find(|token| token.is("as"))?.range.end..],
            _ => StoredQuery::read(text)?.sql,
        };
        let tables = parse(query, Dialect::DuckDb).resolve(&mut Unknown).tables;
        let reads = tables.iter().filter(|table| table.cte.is_none()).filter_map(|table| match &table.path[..] {
            [.., schema, name] => Some(named(schema, name)),
            [name] => Some(named(&target.schema, name)),
            [] => None,
        });
        Some(ViewLink { view: named(schema, name).of_kind(kind), reads: reads.collect() })
    };
    Ok(scope.adapter().select(&["kind", "schema_name", "name", "sql"], catalog)?.into_iter().filter_map(link).collect())
}
