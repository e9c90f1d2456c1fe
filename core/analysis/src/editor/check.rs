//! The faults that only compiling a node shows, such as a missing var, for nodes whose files are not open.

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::files::Files;
use dabble_engine::adapter::Access;
use dabble_engine::compile::Compiler;
use dabble_engine::manifest::{Manifest, Node, NodeId, ResourceType};
use dabble_engine::materialize::find_materialization;
use dabble_engine::session::Moment;
use dabble_engine::workspace::Workspace;
use rustc_hash::FxHashSet;

use super::compiled_file::has_sql;
use crate::compiler::{CompileView, editing_compiler};

pub struct NodeProblem {
    pub unique_id: String,
    pub diagnostic: Diagnostic,
}

/// A caller gives a few nodes at a time, so that no keystroke waits long. What `analyze` reports is left out.
pub fn check_nodes(workspace: &mut Workspace, unique_ids: &[String], moment: Moment) -> Vec<NodeProblem> {
    let mut new_compiler = || editing_compiler(workspace, &CompileView::Full, moment, Access::None);
    let Ok(compiler) = new_compiler() else { return Vec::new() };
    let manifest = &compiler.manifest;
    let wanted: FxHashSet<&str> = unique_ids.iter().map(String::as_str).collect();
    let mut problems = Vec::new();
    for (id, node) in manifest.nodes.iter().enumerate() {
        // A hook's context, such as `results`, exists only in a command.
        if !wanted.contains(&*node.unique_id) || node.kind == ResourceType::Operation || is_reported(manifest, node) {
            continue;
        }
        let Err(error) = check(&compiler, id) else { continue };
        // A compiler of its own tells whether this very node wanted to hear from the warehouse.
        let mut needs_warehouse =
            || new_compiler().is_ok_and(|alone| check(&alone, id).is_err() && alone.session.adapter.was_asked());
        let is_known = manifest.diagnostics().any(|known| known.repeats(&error));
        if !is_known && (is_certain(&error, &compiler.session.files) || !needs_warehouse()) {
            problems.push(NodeProblem { unique_id: node.unique_id.to_string(), diagnostic: error.at(&node.at) });
        }
    }
    problems
}

fn check(compiler: &Compiler, id: NodeId) -> Result<()> {
    let node = &compiler.manifest.nodes[id];
    if node.kind == ResourceType::Model && !node.is_ephemeral() {
        find_materialization(&compiler.scope(Some(id)).into(), node)?;
    }
    if has_sql(node) {
        compiler.compile(id)?;
    }
    Ok(())
}

/// Without its packages, a project would get one more error for each use of them.
fn is_reported(manifest: &Manifest, node: &Node) -> bool {
    manifest.diagnostics().filter(|known| known.is_error()).any(|known| {
        known.code == Code::MissingPackages || known.at.as_ref().is_some_and(|at| at.file == node.file.path)
    })
}

/// Whether the error would stand whatever the warehouse holds.
fn is_certain(error: &Diagnostic, files: &Files) -> bool {
    let is_unknown_name = || {
        let (at, name) = error.at.as_ref().zip(error.missing_name.as_deref())?;
        Some(files.text(&at.file)?.get(at.range.clone())?.starts_with(name))
    };
    match error.code {
        Code::MissingVar | Code::MissingEnvVar | Code::UnknownTest | Code::JinjaLimit => true,
        Code::JinjaUndefined => error.fix.is_some() || is_unknown_name() == Some(true),
        _ => false,
    }
}
