//! What dbt uses a file for, which decides what in it is private.

use dabble_base::files::{File, file_name, split_extension};
use dabble_base::yaml::Yaml;
use dabble_engine::project::{Listed, Role};

use super::judge::{Hint, hint_of, looks_random};
use super::mentions::Mentions;
use super::profile::{Redaction, public_packages, public_profiles};
use super::scan::{TextKind, credentials, settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Profiles,
    Packages,
    /// dbt_project.yml and vars.yml
    Vars,
    Properties,
    Sql,
    Python,
    Docs,
    Seed,
    Data,
}

/// A settings file is no larger than this. What is larger is data, and is not searched for names of secrets.
const LARGEST_SETTINGS_FILE: usize = 256 * 1024;
const PROPERTY_SECTIONS: &str = "models sources seeds snapshots analyses macros exposures metrics semantic_models \
    saved_queries groups unit_tests data_tests tests functions selectors";

fn yaml_of(file: &File) -> Option<Yaml> {
    Yaml::from_file(file, &mut Vec::new()).ok()
}

fn is_profiles(file: &File) -> bool {
    let has_outputs = |yaml: Yaml| yaml.entries().iter().any(|(_, profile)| profile.get("outputs").is_map());
    file.text().is_ok_and(|text| text.contains("outputs")) && yaml_of(file).is_some_and(has_outputs)
}

impl Purpose {
    pub fn of_setting(path: &str) -> Self {
        match file_name(path) {
            "profiles.yml" => Self::Profiles,
            "packages.yml" | "dependencies.yml" | "package-lock.yml" => Self::Packages,
            "dbt_project.yml" | "vars.yml" => Self::Vars,
            "selectors.yml" => Self::Properties,
            _ => Self::Docs,
        }
    }

    pub fn of_listed(listed: &Listed) -> Self {
        match (listed.role, split_extension(&listed.file.path).1) {
            (Role::Properties, _) if is_profiles(listed.file) => Self::Profiles,
            (Role::Properties, _) => Self::Properties,
            (Role::Docs, _) => Self::Docs,
            (Role::Seed, _) | (_, "csv") => Self::Seed,
            (_, "py") => Self::Python,
            _ => Self::Sql,
        }
    }

    /// For a file that a step or a lesson names. `None` for a hidden file, and for one that holds a secret.
    pub fn of_shown(file: &File) -> Option<Self> {
        if file.path.split('/').any(|name| name.starts_with('.')) || !secrets_in_unread(file).values.is_empty() {
            return None;
        }
        match split_extension(&file.path).1 {
            "sql" => Some(Self::Sql),
            "py" => Some(Self::Python),
            "csv" => Some(Self::Seed),
            "md" => Some(Self::Docs),
            "yml" | "yaml" => match Self::of_setting(&file.path) {
                _ if is_profiles(file) => Some(Self::Profiles),
                Self::Docs => Some(Self::Properties),
                setting => Some(setting),
            },
            "json" | "txt" => Some(Self::Data),
            _ => None,
        }
    }

    /// Only the part of a file that will be shared counts when finding what is read.
    pub fn note_mentions(self, file: &File, mentions: &mut Mentions) {
        let Ok(text) = file.text() else { return };
        let mut add_yaml = |text: &str| match Yaml::from_argument(text) {
            Ok(yaml) => mentions.add_yaml("", &yaml),
            Err(_) => {
                mentions.add_code(text);
            }
        };
        match self {
            Self::Profiles | Self::Packages => {
                let redaction =
                    if self == Self::Profiles { public_profiles(text, |_| true) } else { public_packages(text) };
                add_yaml(redaction.text.as_deref().unwrap_or_default());
                for jinja in &redaction.values {
                    mentions.add_credential(jinja);
                }
            }
            Self::Vars | Self::Properties => add_yaml(text),
            Self::Sql => mentions.add_sql(text),
            Self::Python => {
                mentions.add_code(text);
            }
            Self::Seed => mentions.add_names(text.lines().next().unwrap_or_default()),
            Self::Docs | Self::Data => {}
        }
    }

    pub fn text_kind(self, text: &str) -> TextKind {
        match self {
            Self::Sql | Self::Python => TextKind::Code,
            Self::Seed | Self::Data => TextKind::Data,
            Self::Docs => TextKind::Prose,
            Self::Profiles | Self::Packages | Self::Vars | Self::Properties => match Yaml::from_argument(text) {
                Err(_) => TextKind::Settings,
                Ok(_) if self != Self::Properties => TextKind::Prose,
                // A unit test's rows are data, whatever their columns are called.
                Ok(yaml) if yaml.find("unit_tests").is_some() => TextKind::Data,
                Ok(yaml) if PROPERTY_SECTIONS.split(' ').any(|key| yaml.find(key).is_some()) => TextKind::Prose,
                // Another tool's file, which happens to lie where dbt looks.
                Ok(_) => TextKind::Settings,
            },
        }
    }
}

/// The secrets in a file that is not shared. They may have been pasted into a file that is.
pub fn secrets_in_unread(file: &File) -> Redaction {
    let Some(text) = file.text().ok().filter(|text| text.len() <= LARGEST_SETTINGS_FILE) else {
        return Redaction::default();
    };
    if is_profiles(file) {
        return public_profiles(text, |_| true);
    }
    let kind = match split_extension(&file.path).1 {
        "sql" | "py" => TextKind::Code,
        "md" => TextKind::Prose,
        "csv" | "tsv" | "jsonl" | "ndjson" => TextKind::Data,
        _ => TextKind::Settings,
    };
    let mut ranges = credentials(text, if kind == TextKind::Settings { TextKind::Prose } else { kind });
    if kind == TextKind::Settings {
        let secret = settings(text, kind)
            .filter(|setting| hint_of(setting.name) == Hint::Secret || looks_random(&text[setting.value.clone()]));
        ranges.extend(secret.map(|setting| setting.value));
    }
    Redaction { values: ranges.into_iter().map(|range| text[range].into()).collect(), ..Redaction::default() }
}
