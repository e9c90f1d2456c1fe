//! Where a command looks for a project's files.

use std::collections::BTreeSet;
use std::sync::Arc;

use dabble_base::files::{Files, file_name};
use dabble_base::json::Map;
use dabble_base::yaml::{self, Yaml};
use dabble_engine::command::{Invocation, ParseFlags};
use dabble_engine::deps::{MARKER, package_entries};
use dabble_engine::project::{PROJECT_FILES, Package, installed, load_root, profiles_file};
use dabble_engine::session::{Moment, Session};
use dabble_engine::workspace::Workspace;
use serde_json::json;

/// What is read of a package, beside the folders that it names.
const PACKAGE_SETTINGS: [&str; 6] =
    ["dbt_project.yml", "packages.yml", "dependencies.yml", "vars.yml", ".dbtignore", MARKER];

#[derive(Default)]
pub struct Layout {
    /// dbt_project.yml and the files beside it, the profile, and the same of each package.
    pub settings: BTreeSet<String>,
    /// Empty if the project does not load, since dbt then reads nothing more.
    pub packages: Vec<Package>,
    /// The folders of the packages that are installed.
    pub installed: Vec<String>,
    pub profile_name: Option<String>,
}

/// Whether a change to this file can change a layout.
pub fn is_setting(path: &str) -> bool {
    PROJECT_FILES.contains(&file_name(path))
}

impl Layout {
    pub fn of(workspace: &Workspace, invocation: &Invocation, moment: Moment) -> Self {
        let mut layout = Self::default();
        // An installed copy of a local package is read before `dbt deps`, and its own folder afterwards.
        for is_linked in [false, true] {
            if !is_linked || installed::may_have_local(workspace.files(), &invocation.parse_flags.project_dir) {
                let mut invocation = invocation.clone();
                invocation.parse_flags.links_local_packages = is_linked;
                layout.add(&workspace.idle_session(invocation, moment));
            }
        }
        layout
    }

    fn add(&mut self, session: &Arc<Session>) {
        let root_folder = &session.invocation.parse_flags.project_dir;
        let beside_project = PROJECT_FILES.iter().filter(|name| **name != "profiles.yml");
        self.settings.extend(beside_project.map(|name| format!("{root_folder}{name}")));
        self.settings.extend(profiles_file(session).map(|file| file.path.to_string()));
        let Ok((target, root)) = load_root(session, &mut Vec::new()) else { return };
        self.profile_name = target.public["profile_name"].as_str().map(String::from);
        self.installed = installed::installed_folders(&session.files, &root);
        let local = installed::local_folders(&session.files, root_folder).unwrap_or_default();
        for folder in self.installed.iter().chain(&local) {
            self.settings.extend(PACKAGE_SETTINGS.map(|name| format!("{folder}{name}")));
        }
        self.packages.extend(installed::load(session, &target, root, &mut Vec::new()));
    }

    /// Whether `dbt deps` has code to fetch.
    pub fn lacks_packages(&self, files: &Files) -> bool {
        let declarations = self.settings.iter().filter(|path| installed::DECLARATIONS.contains(&file_name(path)));
        let mut declared = declarations.filter_map(|path| Yaml::from_argument(files.text(path)?).ok());
        self.installed.is_empty()
            && declared.any(|file| file.get("packages").items().iter().any(|entry| entry.find("local").is_none()))
    }

    /// Like `of`, but a project that does not load gets the folders that it will have once it is fixed.
    pub fn once_mended(workspace: &Workspace, invocation: &Invocation, moment: Moment) -> Self {
        let layout = Self::of(workspace, invocation, moment);
        if !layout.packages.is_empty() {
            return layout;
        }
        let project_dir = invocation.parse_flags.project_dir.clone();
        let path = format!("{project_dir}dbt_project.yml");
        let text = workspace.files().get(&path).map(|file| String::from_utf8_lossy(file.bytes()).into_owned());
        let mut mended = workspace.fork();
        mended.set_target(None);
        for broken in [format!("{project_dir}vars.yml"), format!("{project_dir}profiles.yml"), "profiles.yml".into()] {
            mended.write(&broken, None);
        }
        let mut invocation = invocation.clone();
        invocation.parse_flags = ParseFlags { project_dir, vars: invocation.parse_flags.vars, ..ParseFlags::default() };
        // If the paths are what is broken, the usual ones are all that is left.
        for mut settings in [path_settings(&text.unwrap_or_default()), Map::new()] {
            settings.insert("name".into(), "mended".into());
            mended.write(&path, Some(yaml::write(&settings.into()).as_bytes()));
            let guess = Self::of(&mended, &invocation, moment);
            if !guess.packages.is_empty() {
                return Self { settings: &layout.settings | &guess.settings, profile_name: None, ..guess };
            }
        }
        layout
    }
}

/// Does to packages.yml what `dbt deps --add-package FOLDER --source local` will, since a link does not hold what a
/// command wrote. Tells whether this is such a command.
pub fn declare_added_package(workspace: &mut Workspace, invocation: &Invocation) -> bool {
    let (Some(added), Some("local")) = (&invocation.deps.add_package, invocation.deps.source.as_deref()) else {
        return false;
    };
    let Ok((path, entries)) = package_entries(workspace.files(), &invocation.parse_flags.project_dir) else {
        return false;
    };
    let entries: Vec<_> = entries.iter().map(Yaml::to_json).chain([json!({"local": added})]).collect();
    workspace.write(&path, Some(yaml::write(&json!({"packages": entries})).as_bytes()));
    true
}

/// Each top-level entry is parsed alone, so that a mistake in one leaves the others.
fn path_settings(project_file: &str) -> Map {
    let mut entries: Vec<String> = Vec::new();
    for line in project_file.trim_start_matches('\u{feff}').split_inclusive('\n') {
        match entries.last_mut() {
            Some(entry) if !line.starts_with(char::is_alphabetic) => entry.push_str(line),
            _ => entries.push(line.into()),
        }
    }
    let mut settings = Map::new();
    for entry in &entries {
        let first_line = entry.lines().next().unwrap_or_default();
        let parsed = Yaml::from_argument(entry).or_else(|_| Yaml::from_argument(first_line)).unwrap_or_default();
        for (key, value) in super::profile::named(&parsed).filter(|(_, value)| !value.is_null()) {
            if key.ends_with("-paths") {
                settings.insert(key, json!(value.texts()));
            } else if key == "packages-install-path" {
                settings.insert(key, value.to_json());
            }
        }
    }
    settings
}
