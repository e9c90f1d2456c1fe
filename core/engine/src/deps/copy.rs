//! A package that the user has put in the install folder. It stands in for one that cannot be fetched.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::files::{File, Files};
use dabble_base::yaml::Yaml;

use super::declaration::{Declaration, is_plain_name, short_name};
use super::remote::package_files;
use crate::project::installed::installed_folders;
use crate::project::{Package, load_root};
use crate::session::Session;

/// Holds the label of the package that a copy is of, since a repository's name need not be its project's.
pub const MARKER: &str = ".dabble-package";

pub fn find(files: &Files, root: &Package, wanted: &Declaration) -> Option<String> {
    let (label, folders) = (wanted.label(), installed_folders(files, root));
    let is_marked =
        |folder: &&String| files.text(&format!("{folder}{MARKER}")).is_some_and(|text| text.trim() == label);
    let plain = |name: &str| short_name(name).trim_start_matches("dbt_").to_owned();
    let name = plain(wanted.rendered.get("name").as_str().unwrap_or(&label));
    folders.iter().find(is_marked).or_else(|| folders.iter().find(|folder| plain(folder) == name)).cloned()
}

pub fn project_name(file: &File) -> Result<String> {
    let name = Yaml::from_file(file, &mut Vec::new())?.get("name").text().filter(|name| is_plain_name(name));
    name.ok_or_else(|| Diagnostic::error(Code::BadPackage, "The package's dbt_project.yml has no valid `name`"))
}

/// Where a package's files go, and which of them.
pub struct Placement {
    pub folder: String,
    pub paths: Vec<String>,
    /// One more file to write there, with the package's label as its text.
    pub marker: &'static str,
}

pub fn place(session: &Arc<Session>, project_file: &str, paths: &[String]) -> Result<Placement> {
    let (_, root) = load_root(session, &mut Vec::new())?;
    let name = project_name(&File::new("dbt_project.yml", project_file.as_bytes()))?;
    let paths = package_files(&paths.iter().map(String::as_str).collect::<Vec<_>>());
    let paths = paths.into_iter().map(String::from).collect();
    Ok(Placement { folder: format!("{}{name}/", root.install_path()), paths, marker: MARKER })
}
