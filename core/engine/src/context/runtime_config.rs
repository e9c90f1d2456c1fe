//! `adapter.config`, which packages also reach as `builtins.ref.config`: a project's settings, and the command's.

use std::sync::Arc;

use dabble_base::yaml::Yaml;
use dabble_jinja::py::{self, Record};
use dabble_jinja::{Value, md5_hex};

use super::unsupported;
use crate::project::{Package, Project, Role};
use crate::relation::PARTS;
use crate::session::Session;

/// The settings that are the same in dbt_project.yml, and whether each is a list rather than a dictionary.
const PLAIN_SETTINGS: [(&str, bool); 17] = [
    ("analyses", false),
    ("asset-paths", true),
    ("data_tests", false),
    ("dispatch", true),
    ("exposures", false),
    ("flags", false),
    ("functions", false),
    ("metrics", false),
    ("models", false),
    ("on-run-end", true),
    ("on-run-start", true),
    ("saved-queries", false),
    ("seeds", false),
    ("semantic-models", false),
    ("snapshots", false),
    ("sources", false),
    ("unit_tests", false),
];

#[derive(Clone)]
pub(super) struct RuntimeConfig {
    session: Arc<Session>,
    project: Arc<Project>,
    package: usize,
}

impl RuntimeConfig {
    pub fn of_root(session: &Arc<Session>, project: &Arc<Project>) -> Value {
        Self { session: session.clone(), project: project.clone(), package: 0 }.into_value()
    }

    fn into_value(self) -> Value {
        Record::new("RuntimeConfig", move |name| self.attribute(name)).into()
    }

    fn package(&self) -> &Package {
        &self.project.packages[self.package]
    }

    fn attribute(&self, name: &str) -> Option<Value> {
        let package = self.package();
        let settings = &package.settings;
        let target = &self.project.target.public;
        let constant = |value: Value| py::function(move |_, _| Ok(value.clone()));
        Some(match name {
            "project_name" => package.name.clone().into(),
            "hashed_name" => constant(md5_hex(&package.name).into()),
            "version" => settings.get("version").to_value(),
            "config_version" => 2.into(),
            "dbt_cloud" => settings.get("dbt-cloud").to_value(),
            "restrict_access" => (settings.get("restrict-access").as_bool() == Some(true)).into(),
            "target_name" | "profile_name" | "threads" => py::from_json(&target[name]),
            "to_target_dict" => constant(py::from_json(target)),
            "credentials" => self.credentials(),
            "quoting" => py::dict(PARTS.into_iter().zip(self.project.quoting.quoted.map(Value::from))),
            "dependencies" => self.dependencies(),
            "load_dependencies" => constant(self.dependencies()),
            "get_macro_search_order" => self.search_order(),
            "cli_vars" => dictionary(&self.session.invocation.parse_flags.vars),
            "vars" => var_provider(package.vars().clone()),
            "vars_from_file" => dictionary(&package.vars_from_file),
            "args" => self.arguments(),
            "log_cache_events" => self.arguments().get_attr(name).ok()?,
            "project_root" => self.absolute("").into(),
            "log_path" => self.absolute("logs").into(),
            "target_path" => self.target_path().into(),
            "project_target_path" => self.absolute(&self.target_path()).into(),
            "clean_targets" => match settings.find("clean-targets") {
                Some(given) => given.to_value(),
                None => py::list([self.target_path().into()]),
            },
            "packages_install_path" => self.relative(&package.install_path()).into(),
            "packages_specified_path" => {
                let has_dependencies = self.session.files.get(&format!("{}dependencies.yml", package.folder)).is_some();
                if has_dependencies { "dependencies.yml" } else { "packages.yml" }.into()
            }
            "model_paths" => self.paths(Role::Model, ""),
            "seed_paths" => self.paths(Role::Seed, ""),
            "snapshot_paths" => self.paths(Role::Snapshot, ""),
            "analysis_paths" => self.paths(Role::Analysis, ""),
            "macro_paths" => self.paths(Role::Macros, ""),
            "function_paths" => self.paths(Role::Function, ""),
            "test_paths" => self.paths(Role::Test, ""),
            "generic_test_paths" => self.paths(Role::Test, "/generic"),
            "fixture_paths" => self.paths(Role::Test, "/fixtures"),
            _ => match PLAIN_SETTINGS.iter().find(|(key, _)| key.replace('-', "_") == name) {
                Some((key, true)) => py::list(settings.get(key).items().iter().map(Yaml::to_value)),
                Some((key, false)) => dictionary(settings.get(key)),
                None => return unsupported::RUNTIME_CONFIG.member(name),
            },
        })
    }

    fn relative(&self, folder: &str) -> String {
        self.package().own_path(folder).trim_end_matches('/').into()
    }

    /// The workspace stands for the root of a file system.
    fn absolute(&self, path: &str) -> String {
        format!("/{}", format!("{}{path}", self.package().folder).trim_end_matches('/'))
    }

    fn target_path(&self) -> String {
        self.session.note_clock_or_flags_read();
        self.relative(&self.package().target_path(&self.session))
    }

    fn paths(&self, role: Role, suffix: &str) -> Value {
        let folders = self.package().paths.iter().filter(|(own, _)| *own == role);
        py::list(folders.map(|(_, folder)| (self.relative(folder) + suffix).into()))
    }

    fn dependencies(&self) -> Value {
        let entry = |(index, package): (usize, &Package)| {
            (package.name.clone(), Self { package: index, ..self.clone() }.into_value())
        };
        py::dict(self.project.packages.iter().enumerate().map(entry))
    }

    fn search_order(&self) -> Value {
        let project = self.project.clone();
        py::function(move |_, args| {
            let [namespace] = py::bind("get_macro_search_order", args, ["macro_namespace"])?;
            let order = project.macros.search_order(&py::str(&namespace.unwrap_or_default()));
            Ok(order.map(|packages| py::list(packages.iter().cloned().map(Value::from))).into())
        })
    }

    /// It holds what `target` does, and so no secret.
    fn credentials(&self) -> Value {
        let project = self.project.clone();
        let attribute = move |name: &str| match name {
            "is_motherduck" | "is_motherduck_attach" | "is_motherduck_database" => Some(false.into()),
            "name" | "target_name" | "profile_name" | "threads" => None,
            _ => (project.target.public.get(name).map(py::from_json))
                .or_else(|| unsupported::CREDENTIALS.dataclass_member(name)),
        };
        Record::new("DuckDBCredentials", attribute).into()
    }

    /// Each flag, by its name in lower or upper case.
    fn arguments(&self) -> Value {
        self.session.note_clock_or_flags_read();
        let invocation = &self.session.invocation;
        let project_flags = self.project.root().settings.get("flags");
        let set = invocation.args_dict(project_flags);
        let flags = invocation.flags(project_flags);
        let command = invocation.command;
        let attribute = move |name: &str| {
            let lower = name.to_lowercase();
            let found = set.get_item(&lower.as_str().into()).ok().filter(|value| !value.is_undefined());
            found
                .or_else(|| flags.get(name.to_uppercase()).map(py::from_json))
                .or_else(|| command.takes(&lower.replace('_', "-")).then(|| ().into()))
        };
        Record::new("Flags", attribute).into()
    }
}

fn dictionary(yaml: &Yaml) -> Value {
    if yaml.is_map() { yaml.to_value() } else { py::dict::<&str>([]) }
}

fn var_provider(vars: Yaml) -> Value {
    let attribute = move |name: &str| {
        let all = dictionary(&vars);
        match name {
            "vars" => Some(all),
            "to_dict" => Some(py::function(move |_, _| Ok(all.clone()))),
            _ => unsupported::VARS.member(name),
        }
    };
    Record::new("VarProvider", attribute).into()
}
