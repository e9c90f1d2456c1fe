//! `dbt deps` and `dbt clean`, which need dbt_project.yml and nothing else of the project.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Result};
use crate::files::folder;
use crate::project::installed::{DECLARATIONS, dependencies, installed_folders, local_folders};
use crate::project::load_root;
use crate::session::Session;

/// Checks that each package can be had: a `local:` one where it lies, any other in the install folder.
pub fn deps(session: &Arc<Session>) -> Result<()> {
    let (files, (_, root)) = (&session.files, load_root(session, &mut Vec::new())?);
    let installed = installed_folders(files, &root).len();
    let mut remote = 0;
    for folder in std::iter::once(root.folder.clone()).chain(local_folders(files, &root.folder)?) {
        for dependency in dependencies(files, &folder, &DECLARATIONS)? {
            remote += usize::from(dependency.local.is_none());
            let problem = match &dependency.local {
                Some(local) if files.get(&format!("{local}dbt_project.yml")).is_none() => Some(Diagnostic::error(
                    "MissingPackages",
                    format!("There is no dbt project in {}", dependency.label),
                )),
                None if remote > installed => Some(
                    Diagnostic::unsupported(format_args!("fetching the package {}", dependency.label))
                        .hint(format!("Put its files in {}.", root.install_path())),
                ),
                _ => None,
            };
            problem.map_or(Ok(()), |problem| Err(problem.at(&dependency.at)))?;
            session.log.line(format!("Installed {}", dependency.label));
        }
    }
    Ok(())
}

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
                "BadCleanTarget",
                format!("dbt will not clean '{target}': it holds source files, or lies outside the project"),
            )
            .at(&root.file.start()));
        }
    }
    folders.iter().for_each(|target| session.log.line(format!("Cleaned {target}*")));
    let uninstalls = folders.contains(&root.install_path());
    Ok((folders, uninstalls))
}
