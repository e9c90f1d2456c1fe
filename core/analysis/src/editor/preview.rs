//! One SELECT that gives the rows of a node, or of the CTE under the cursor.

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::files::file_stem;
use dabble_engine::adapter::Access;
use dabble_engine::compile::{Compiled, Compiler};
use dabble_engine::manifest::{Node, NodeId, ResourceType};
use dabble_engine::session::Moment;
use dabble_engine::workspace::Workspace;
use dabble_sql::{Dialect, Unknown, parse, statements};

use super::compiled_file::{has_sql, needs_warehouse};
use crate::compiler::{CompileView, editing_compiler};
use crate::intake::with_cause;

pub struct Preview {
    pub label: String,
    pub sql: Result<String>,
}

pub fn preview_sql(
    workspace: &mut Workspace,
    (path, offset): (&str, Option<usize>),
    view: &CompileView,
    moment: Moment,
    access: Access,
) -> Preview {
    let mut label = file_stem(path).to_owned();
    let sql = editing_compiler(workspace, view, moment, access).map(Compiler::mapping_sources).and_then(|compiler| {
        let id = node_at(&compiler, path, offset.unwrap_or(0))?;
        label = compiler.manifest.nodes[id].search_name();
        select(&compiler, id, offset, &mut label)
    });
    Preview { label, sql }
}

/// Why the warehouse refuses that SELECT, at the place in the user's files. `None` if it does not.
pub fn preview_error(
    workspace: &mut Workspace,
    (path, offset): (&str, Option<usize>),
    view: &CompileView,
    moment: Moment,
    access: Access,
) -> Option<Diagnostic> {
    let compiler = editing_compiler(workspace, view, moment, access).ok()?.mapping_sources();
    let id = node_at(&compiler, path, offset.unwrap_or(0)).ok()?;
    let node = Some(&compiler.manifest.nodes[id]).filter(|node| has_sql(node))?;
    let traced = compiler.trace(id, &compiler.scope(Some(id)).into()).ok()?;
    let sql =
        select_from(&traced.compiled, compiler.session.adapter.dialect(), node, offset, &mut String::new()).ok()?;
    let error = compiler.session.adapter.failure_of(&sql)?;
    // The SELECT starts as the node's SQL does, so their offsets agree.
    let error = match error.failed_sql.as_ref().map(|failed| failed.offset) {
        Some(offset) => traced.locate(error, offset),
        None => error,
    };
    Some(with_cause(error, Some(&sql), &compiler.manifest, id).at(&node.at))
}

/// A file may hold several nodes, such as snapshots, or sources and tests.
fn node_at(compiler: &Compiler, path: &str, offset: usize) -> Result<NodeId> {
    let manifest = &compiler.manifest;
    let is_here = |diagnostic: &&Diagnostic| diagnostic.at.as_ref().is_some_and(|at| *at.file == *path);
    if let Some(error) = manifest.diagnostics().filter(is_here).find(|diagnostic| diagnostic.is_error()) {
        return Err(error.clone());
    }
    let has_rows = |id: &NodeId| {
        let node = &manifest.nodes[*id];
        let kind = node.kind;
        *node.file.path == *path
            && (kind.is_refable() || matches!(kind, ResourceType::Source | ResourceType::Test | ResourceType::Analysis))
    };
    let distance = |id: &NodeId| {
        let start = manifest.nodes[*id].at.range.start;
        (start > offset, start.abs_diff(offset))
    };
    (0..manifest.nodes.len()).filter(has_rows).min_by_key(distance).ok_or_else(|| {
        match manifest.disabled.iter().find(|node| *node.file.path == *path) {
            Some(node) => Diagnostic::error(Code::NothingToPreview, format!("{} is disabled", node.name))
                .hint("dbt does not compile a disabled node. Enable it to see its rows."),
            None => Diagnostic::error(Code::NothingToPreview, "This file has no rows to show")
                .hint("Open a model, seed, snapshot, analysis, test or source."),
        }
    })
}

fn select(compiler: &Compiler, id: NodeId, offset: Option<usize>, label: &mut String) -> Result<String> {
    let node = &compiler.manifest.nodes[id];
    if !has_sql(node) {
        return Ok(format!("select * from {}", compiler.manifest.relation(node).in_duckdb()));
    }
    let compiled = compiler.compile(id);
    // Without the result of its query, such a macro may write SQL that runs but gives the wrong rows.
    if compiler.session.adapter.missed_a_query() {
        return Err(needs_warehouse(node, &node.at));
    }
    let compiled = compiled.map_err(|error| error.at(&node.at))?;
    let adapter = &compiler.session.adapter;
    adapter.translate(&select_from(&compiled, adapter.dialect(), node, offset, label)?)
}

fn select_from(
    compiled: &Compiled,
    dialect: Dialect,
    node: &Node,
    offset: Option<usize>,
    label: &mut String,
) -> Result<String> {
    let is_at_cursor = |range: &std::ops::Range<usize>| {
        let first = compiled.source_of(range.start)?.range;
        let last = compiled.source_of(range.end - 1)?.range;
        Some((first.start..=last.start + 1).contains(&offset?))
    };
    let sql = &*compiled.sql;
    let ctes = offset.map(|_| parse(sql, dialect).resolve(&mut Unknown).ctes).unwrap_or_default();
    if let Some(cte) = ctes.iter().find(|cte| cte.is_outermost && is_at_cursor(&cte.range) == Some(true)) {
        label.clone_from(&cte.name);
        return Ok(format!("{}\nselect * from {}", &sql[..cte.range.end], &sql[cte.name_range.clone()]));
    }
    match statements(sql, dialect).last() {
        Some(last) => Ok(sql[..last.code.end].into()),
        None => Err(Diagnostic::error(Code::NothingToPreview, format!("{} has no SQL yet", node.name))),
    }
}
