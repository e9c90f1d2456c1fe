//! Made-up rows for sources with no data, from what the project declares, tests and selects.

mod clues;
mod lineage;
mod values;

use dabble_base::diagnostic::Result;
use dabble_base::json::JsonExt;
use dabble_base::text::join;
use dabble_base::yaml::Yaml;
use dabble_engine::adapter::Access;
use dabble_engine::compile::Compiler;
use dabble_engine::manifest::config::Key;
use dabble_engine::manifest::{Direction, Manifest, Node, NodeId, Reference, ResourceType, read_reference};
use dabble_engine::materialize::seed_rows;
use dabble_engine::session::Moment;
use dabble_engine::sql::{literal, quote, tokens};
use dabble_engine::workspace::Workspace;
use dabble_sql::{Column, Columns, Origin};

use self::clues::Clues;
use self::lineage::Lineage;
use self::values::{ROWS, Table};
use super::checkup::place;
use super::kind::Kind;
use super::sources::create_sql;
use crate::compiler::{CompileView, editing_compiler};

pub struct StandIns {
    /// One step, which gives the same rows whenever it runs.
    pub sql: String,
    /// The nodes that did not compile or whose SQL could not be read whole, so that the columns they use may be missing.
    pub unread: Vec<String>,
}

pub fn plan_stand_ins(workspace: &mut Workspace, unique_ids: &[String], moment: Moment) -> Result<StandIns> {
    let compiler = editing_compiler(workspace, &CompileView::Full, moment, Access::None)?;
    let manifest = &compiler.manifest;
    let (mut lineage, unread) = trace(&compiler);
    take_seed_values(&mut lineage, manifest);
    let mut statements = vec![format!("-- Stand-in data: {ROWS} made-up rows in each table, over the last 30 days")];
    let mut made = Vec::new();
    for node in manifest.nodes.iter().filter(|node| unique_ids.iter().any(|id| **id == *node.unique_id)) {
        if made.contains(&place(node)) || node.source().is_none() {
            continue;
        }
        made.push(place(node));
        let mut columns: Vec<_> = clues_of(&lineage, node).cloned().collect();
        if columns.is_empty() {
            columns.push(Clues { name: "id".into(), ..Clues::default() });
        }
        let table = Table { name: &node.alias, now: moment.now, seed: moment.seed };
        table.ensure_own_key(&mut columns);
        let list =
            join(columns.iter().map(|clues| format!("  {} as {}", table.value(clues), quote(&clues.name))), ",\n");
        let select = format!("select\n{list}\nfrom (select range as n from range(1, {}))", ROWS + 1);
        statements.push(create_sql(manifest, node, &select));
    }
    Ok(StandIns { sql: statements.join("\n"), unread })
}

/// The columns that the project declares for a source or reads from it.
pub(super) fn columns_read(compiler: &Compiler, source: &Node) -> Vec<String> {
    let (lineage, _) = trace(compiler);
    clues_of(&lineage, source).map(|clues| clues.name.clone()).collect()
}

fn clues_of<'a>(lineage: &'a Lineage, source: &Node) -> impl Iterator<Item = &'a Clues> + use<'a> {
    let id = lineage.relations.get(&key(source)).and_then(|it| it.unlisted.first()?.tables.first());
    id.and_then(|id| lineage.columns.get(id)).into_iter().flat_map(|all| all.values())
}

fn key(node: &Node) -> [String; 2] {
    let [_, schema, name] = place(node);
    [schema, name]
}

/// Reads every node that is downstream of the sources, parents first.
fn trace(compiler: &Compiler) -> (Lineage, Vec<String>) {
    let manifest = &compiler.manifest;
    let mut lineage = Lineage::default();
    let mut unread = Vec::new();
    let of_kind = |kind| (0..manifest.nodes.len()).filter(move |id| manifest.nodes[*id].kind == kind);
    for (id, node) in of_kind(ResourceType::Seed).map(|id| (id, &manifest.nodes[id])) {
        let names = seed_rows(node).next().unwrap_or_default();
        let column = |name: &str| Column {
            name: name.into(),
            named_at: None,
            origins: vec![Origin { table: id, column: name.into() }],
        };
        lineage
            .relations
            .insert(key(node), Columns { listed: names.iter().map(column).collect(), ..Columns::default() });
    }
    for (id, node) in of_kind(ResourceType::Source).map(|id| (id, &manifest.nodes[id])) {
        // Two sources may name one table.
        let columns = lineage.relations.entry(key(node)).or_insert(Columns::unlisted(id)).clone();
        for column in &node.columns {
            let origins = lineage.resolve(&columns, &column.name);
            let declared = column.data_type.as_deref().and_then(Kind::of_type);
            lineage.note(&origins, |clues| {
                clues.declared = declared;
                clues.is_string = declared == Some(Kind::Text);
            });
        }
        read_config(&mut lineage, node, &columns);
    }
    let below = manifest.graph.reach(of_kind(ResourceType::Source), Direction::Children, None);
    let order = manifest.graph.order().unwrap_or_default().into_iter().filter(|id| below.contains(*id));
    let (tests, others): (Vec<_>, Vec<_>) = order.partition(|id| manifest.nodes[*id].generic_test().is_some());
    for (id, node) in others.into_iter().map(|id| (id, &manifest.nodes[id])) {
        if node.code.as_ref().is_none_or(|code| code.template.is_none()) || node.kind == ResourceType::Analysis {
            continue;
        }
        let Ok(compiled) = compiler.compile(id) else {
            unread.push(node.search_name());
            continue;
        };
        let (mut columns, is_whole) = lineage.read(&compiled.sql);
        if !is_whole {
            unread.push(node.search_name());
        }
        // A macro that finds no table for a source yet may select nothing in its place.
        let sources = manifest.graph.parents(id).map(|id| &manifest.nodes[id]).filter(|node| node.source().is_some());
        let is_named = |source: &Node| tokens(&compiled.sql).any(|token| token.text.contains(&*source.alias));
        for unseen in sources.filter(|source| !is_named(source)) {
            columns.unlisted.extend(lineage.relations[&key(unseen)].unlisted.clone());
        }
        read_config(&mut lineage, node, &columns);
        if node.kind == ResourceType::Snapshot {
            let own = ["dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to", "dbt_is_deleted"];
            columns.listed.extend(own.map(|name| Column { name: name.into(), ..Column::default() }));
        }
        lineage.relations.insert(key(node), columns);
    }
    for node in tests.into_iter().map(|id| &manifest.nodes[id]) {
        read_test(&mut lineage, manifest, node);
    }
    (lineage, unread)
}

fn is_plain_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}

fn read_config(lineage: &mut Lineage, node: &Node, columns: &Columns) {
    for key in [Key::EventTime, Key::LoadedAtField, Key::UpdatedAt] {
        let text = node.config[key].text_if_set().unwrap_or_default();
        let name = text.split("::").next().unwrap_or_default();
        if is_plain_name(name) {
            let origins = lineage.resolve(columns, name);
            lineage.note(&origins, |clues| clues.used_as = clues.used_as.or(Some(Kind::Timestamp)));
        }
    }
    let keys = node.config.unique_key();
    for name in keys.iter().chain(&node.config.check_cols()).filter(|name| is_plain_name(name) && *name != "all") {
        let origins = lineage.resolve(columns, name);
        lineage.note(&origins, |clues| clues.is_unique |= keys.first() == Some(name));
    }
}

fn read_test(lineage: &mut Lineage, manifest: &Manifest, node: &Node) -> Option<()> {
    let test = node.generic_test()?;
    let argument = |name: &str| test.arguments.iter().find(|(key, _)| key == name).map(|(_, value)| value);
    let mut origins_of = |reference: &Reference, column: &str| -> Option<Vec<Origin>> {
        let subject = &manifest.nodes[manifest.find(&node.package, reference).ok()??];
        let columns = lineage.relations.get(&key(subject))?.clone();
        is_plain_name(column).then(|| lineage.resolve(&columns, column))
    };
    let column = test.column.clone().or_else(|| argument("column_name")?.text())?;
    let origins = origins_of(&test.subject, column.trim_matches('"'))?;
    match test.name.as_str() {
        "unique" => lineage.note(&origins, |clues| clues.is_unique = true),
        "accepted_values" => {
            let value =
                |item: &Yaml| item.as_str().map_or_else(|| item.to_json().to_string().replace('"', "'"), literal);
            let scalars = argument("values")?.items().iter().filter(|item| !item.is_list() && !item.is_map());
            let values: Vec<_> = scalars.map(value).collect();
            lineage.note(&origins, |clues| clues.accepted = values.clone());
        }
        "relationships" => {
            let parent = origins_of(&read_reference(argument("to")?.as_str()?).ok()?, argument("field")?.as_str()?)?;
            lineage.note(&parent, |clues| clues.is_unique = true);
            lineage.link(&origins, &parent);
        }
        _ => {}
    }
    Some(())
}

/// A column that joins to a seed takes that seed's first values.
fn take_seed_values(lineage: &mut Lineage, manifest: &Manifest) {
    const VALUES_TAKEN: usize = 20;
    let is_seed = |id: NodeId| manifest.nodes[id].kind == ResourceType::Seed;
    for (a, b) in std::mem::take(&mut lineage.links) {
        let (Origin { table: seed, column: name }, own) = if is_seed(a.table) { (a, b) } else { (b, a) };
        if !is_seed(seed) {
            continue;
        }
        let mut rows = seed_rows(&manifest.nodes[seed]);
        let Some(index) = rows.next().and_then(|names| names.iter().position(|other| other == name)) else {
            continue;
        };
        let cells: Vec<_> = rows
            .filter_map(|row| row.get(index).filter(|cell| !cell.is_empty()).map(String::from))
            .take(VALUES_TAKEN)
            .collect();
        let are_numbers = cells.iter().all(|cell| cell.parse::<i64>().is_ok());
        let values: Vec<_> = cells.into_iter().map(|cell| if are_numbers { cell } else { literal(&cell) }).collect();
        // A date column keeps its own values, so that a sample's window still selects some of them.
        let takes_values =
            |clues: &Clues| clues.accepted.is_empty() && !matches!(clues.kind(), Kind::Date | Kind::Timestamp);
        lineage.note(&[own], |clues| {
            if takes_values(clues) {
                clues.accepted = values.clone();
            }
        });
    }
}
