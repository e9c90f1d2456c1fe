//! Which files dbt reads, and as what.

use dabble_base::files::{File, Files, file_name, split_extension};
use rustc_hash::FxHashSet;

use super::Package;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Model,
    Seed,
    Snapshot,
    Analysis,
    Test,
    Macros,
    Function,
    Docs,
    Fixture,
    Properties,
}

pub struct Listed<'a> {
    pub role: Role,
    /// An index into the project's packages.
    pub package: usize,
    pub file: &'a File,
    /// Its path below the folder that dbt found it in.
    pub relative: &'a str,
}

pub struct Listing<'a> {
    files: &'a Files,
    listed: Vec<Listed<'a>>,
}

pub const PROJECT_FILES: [&str; 8] = [
    "dbt_project.yml",
    "profiles.yml",
    "packages.yml",
    "dependencies.yml",
    "package-lock.yml",
    "selectors.yml",
    "vars.yml",
    ".dbtignore",
];

impl<'a> Listing<'a> {
    pub fn new(files: &'a Files, packages: &[Package]) -> Self {
        let mut listed = Vec::new();
        let mut seen = FxHashSet::default();
        for (index, package) in packages.iter().enumerate() {
            let has_docs_paths = package.paths.iter().any(|(role, _)| *role == Role::Docs);
            for (folder_role, folder) in &package.paths {
                for file in files.under(folder) {
                    let relative = &file.path[folder.len()..];
                    let Some(role) = role_of(*folder_role, relative) else { continue };
                    let is_misplaced_doc = role == Role::Docs && has_docs_paths && *folder_role != Role::Docs;
                    // Folders may overlap, as when snapshots are kept among the models.
                    if !is_misplaced_doc && !package.ignores(&file.path) && seen.insert((role, file.path.as_ptr())) {
                        listed.push(Listed { role, package: index, file, relative });
                    }
                }
            }
        }
        Self { files, listed }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Listed<'a>> {
        self.listed.iter()
    }

    pub fn of(&self, role: Role) -> impl Iterator<Item = &Listed<'a>> {
        self.iter().filter(move |listed| listed.role == role)
    }

    /// The files on which every node may depend.
    pub(super) fn project_inputs(&self) -> impl Iterator<Item = &'a File> {
        let settings = self.files.iter().filter(|file| PROJECT_FILES.iter().any(|name| file.path.ends_with(name)));
        settings.chain(
            self.iter().filter(|listed| matches!(listed.role, Role::Macros | Role::Docs)).map(|listed| listed.file),
        )
    }
}

fn role_of(folder: Role, relative: &str) -> Option<Role> {
    if file_name(relative).starts_with(['.', '#', '~']) {
        return None;
    }
    let is = |wanted: &str| split_extension(relative).1.eq_ignore_ascii_case(wanted);
    match folder {
        _ if is("md") => Some(Role::Docs),
        Role::Docs => None,
        _ if is("yml") || is("yaml") => Some(Role::Properties),
        Role::Test if relative.starts_with("fixtures/") => (is("csv") || is("sql")).then_some(Role::Fixture),
        Role::Test if relative.starts_with("generic/") => is("sql").then_some(Role::Macros),
        Role::Seed => is("csv").then_some(Role::Seed),
        Role::Model | Role::Function => (is("sql") || is("py")).then_some(folder),
        _ => is("sql").then_some(folder),
    }
}
