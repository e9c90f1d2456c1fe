//! `dbt clean`, which needs dbt_project.yml and nothing else of the project.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::files::folder;

use crate::project::load_root;
use crate::session::Session;

/// Gives the folders to delete, and whether packages are installed in one of them.
pub fn clean(session: &Arc<Session>) -> Result<(Vec<String>, bool)> {
    let (_, root) = load_root(session, &mut Vec::new())?;
    let listed = root.settings.find("clean-targets").filter(|targets| !targets.is_null());
    let folders: Vec<_> = listed.map_or_else(
        || vec![root.target_path(session)],
        |targets| targets.texts().iter().map(|target| folder(&root.folder, target)).collect(),
    );
    for target in &folders {
        let is_outside = !target.starts_with(&root.folder) || target.starts_with("../") || *target == root.folder;
        if is_outside || root.paths.iter().any(|(_, path)| path == target) {
            return Err(Diagnostic::error(
                Code::BadCleanTarget,
                format!("dbt will not clean '{target}': it holds source files, or lies outside the project"),
            )
            .at(&root.file.start()));
        }
    }
    for target in folders.iter() {
        session.log.line(format!("Cleaned {target}*"));
    }
    let uninstalls = folders.contains(&root.install_path());
    Ok((folders, uninstalls))
}
