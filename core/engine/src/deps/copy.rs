//! A package that the user has put in the install folder. It stands in for one that cannot be fetched.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::files::{File, Files};
use dabble_base::yaml::Yaml;

use super::declaration::{self, Declaration, Source, is_plain_name, is_repository_name, short_name};
use super::remote::package_files;
use crate::project::installed::installed_folders;
use crate::project::{Package, load_root};
use crate::session::Session;

/// Holds the label of the package that a copy is of, since a repository's name need not be its project's.
pub const MARKER: &str = ".dabble-package";

pub fn find(files: &Files, root: &Package, wanted: &Declaration) -> Option<String> {
    let label = wanted.label();
    let name = plain(wanted.rendered.get("name").as_str().unwrap_or(&label));
    let by_name = || installed_folders(files, root).into_iter().find(|folder| plain(folder) == name);
    marked(files, root, &label).or_else(by_name)
}

/// The folder that the user has said is this package.
pub fn marked(files: &Files, root: &Package, label: &str) -> Option<String> {
    let is_marked = |folder: &String| files.text(&format!("{folder}{MARKER}")).is_some_and(|text| text.trim() == label);
    installed_folders(files, root).into_iter().find(is_marked)
}

/// Many a repository dbt-NAME holds a project NAME.
fn plain(name: &str) -> String {
    short_name(name).trim_start_matches("dbt_").to_owned()
}

/// The name of the project in the folder `zip_folder` of a zip, if it is the package that has this label.
pub fn identify(session: &Arc<Session>, label: &str, project_file: &str, zip_folder: &str) -> Result<String> {
    let (_, root) = load_root(session, &mut Vec::new())?;
    let name = project_name(&File::new("dbt_project.yml", project_file.as_bytes()))?;
    let (path, entries) = declaration::entries(&session.files, &root.folder)?;
    let declared = Declaration::read_all(session, &entries, &path)?.into_iter().find(|entry| entry.label() == label);
    let stated_name = declared.as_ref().and_then(|entry| entry.rendered.get("name").text());
    let subdirectory = declared.as_ref().map(Declaration::subdirectory);
    let is_on_hub = declared.map_or(is_repository_name(label), |entry| entry.source == Source::Hub);
    // The hub knows a package by its project's name. A repository can have any name.
    let is_same = stated_name.as_ref() == Some(&name)
        || if is_on_hub {
            short_name(label) == short_name(&name)
        } else {
            plain(stated_name.as_deref().unwrap_or(label)) == plain(&name)
                || is_download_of(label, subdirectory, zip_folder)
        };
    if is_same {
        return Ok(name);
    }
    let message = format!("This zip holds the package '{name}', and not {label}");
    let hint =
        format!("If it is the right one under another name, add `name: {name}` to the package's entry in {path}.");
    Err(Diagnostic::error(Code::BadPackage, message).hint(hint))
}

/// GitHub wraps a download in a folder REPOSITORY-REVISION. A label ends in the package's subdirectory, which is not
/// known apart from it if only another package names this one.
fn is_download_of(label: &str, subdirectory: Option<String>, zip_folder: &str) -> bool {
    let (wrapper, within) = zip_folder.split_once('/').unwrap_or((zip_folder, ""));
    let is_in_place = subdirectory.is_none_or(|subdirectory| subdirectory.trim_end_matches('/') == within);
    let wrapper = format!("{}_", short_name(wrapper));
    let is_wrapped = |address: &str| wrapper.starts_with(&format!("{}_", short_name(address)));
    is_in_place && label.strip_suffix(within).is_some_and(is_wrapped)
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
