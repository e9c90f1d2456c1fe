//! `--warn-error` and `--warn-error-options`: which warnings fail a command, and which are silenced.

use dabble_base::diagnostic::{Code, Result};
use dabble_base::json::{Json, JsonExt};
use dabble_base::yaml::Yaml;

use super::{Invocation, usage};

/// The names that the options may list: dbt's events, and the codes of dbt 2, which dbt accepts and ignores.
const EVENT_NAMES: &str = include_str!("event_names.txt");

/// The warnings that never become errors if a project turns off `require_all_warnings_handled_by_warn_error`.
const ONLY_LOGGED: [Code; 7] = [
    Code::AdapterEventWarning,
    Code::GetMetaKeyWarning,
    Code::LogFreshnessResult,
    Code::RunResultWarning,
    Code::RunResultWarningMessage,
    Code::SelectExcludeIgnoredWithSelectorWarning,
    Code::WarnStateTargetEqual,
];

#[derive(Clone, Debug, Default)]
pub struct WarnPolicy {
    promotes_all: bool,
    error: Vec<String>,
    warn: Vec<String>,
    silence: Vec<String>,
    spares_only_logged: bool,
    /// Whether the options used the older names `include` and `exclude` for `error` and `warn`.
    pub has_older_keys: bool,
}

/// Whether the name `Deprecations` covers this warning.
pub fn is_deprecation(code: Code) -> bool {
    code == Code::GetMetaKeyWarning
        || (code.name().ends_with("Deprecation") && code != Code::UpcomingReferenceDeprecation)
}

fn names(list: &[String], code: Code) -> bool {
    list.iter().any(|name| name == code.name())
}

fn names_deprecations(list: &[String]) -> bool {
    list.iter().any(|name| name == "Deprecations")
}

fn names_its_group(list: &[String], code: Code) -> bool {
    is_deprecation(code) && names_deprecations(list)
}

fn event_names(key: &str, list: &Json) -> Result<Vec<String>> {
    let hint = "Write it like {error: [NoNodesSelected]}, or {error: all}.";
    if !list.is_null() && !list.is_array() {
        return Err(usage(format!("In warn-error-options, `{key}` takes a list of names")).hint(hint));
    }
    let listed = list.texts();
    let known = || EVENT_NAMES.split_whitespace();
    match listed.iter().find(|name| known().all(|known| known != *name)) {
        Some(name) => {
            let message = format!("In warn-error-options, '{name}' is not the name of one of dbt's warnings");
            Err(usage(message).hint(hint).suggest(name, known()))
        }
        None => Ok(listed),
    }
}

impl WarnPolicy {
    /// `flags` are those of dbt_project.yml.
    pub fn new(invocation: &Invocation, flags: &Yaml) -> Result<Self> {
        let warn_error = invocation.warn_error.or(flags.get("warn_error").as_bool());
        let options =
            (invocation.warn_error_options.clone()).unwrap_or_else(|| flags.get("warn_error_options").to_json());
        if warn_error.is_some() && !options.is_null() {
            return Err(usage("warn-error and warn-error-options cannot be used together")
                .hint("This also applies if one of them is set under `flags:` in dbt_project.yml."));
        }
        let either = |key: &str, older: &str| match options.get(older) {
            Some(list) if list.truthy() && options[key].truthy() => {
                Err(usage(format!("In warn-error-options, `{older}` is an older name for `{key}`: give only one")))
            }
            list => Ok(list.unwrap_or(&options[key])),
        };
        let error = either("error", "include")?;
        let is_all = error == "all" || error == "*";
        let policy = Self {
            promotes_all: is_all || warn_error == Some(true),
            error: if is_all { Vec::new() } else { event_names("error", error)? },
            warn: event_names("warn", either("warn", "exclude")?)?,
            silence: event_names("silence", &options["silence"])?,
            spares_only_logged: flags.get("require_all_warnings_handled_by_warn_error").as_bool() == Some(false),
            has_older_keys: options.get("include").or(options.get("exclude")).is_some(),
        };
        let is_broad = is_all || names_deprecations(&policy.error) || names_deprecations(&policy.silence);
        if !policy.warn.is_empty() && !is_broad {
            return Err(usage("In warn-error-options, `warn` needs `error` to be all, or to list Deprecations"));
        }
        Ok(policy)
    }

    pub fn promotes(&self, code: Code) -> bool {
        let spared_by = |test: fn(&[String], Code) -> bool| test(&self.warn, code) || test(&self.silence, code);
        let in_bulk = self.promotes_all || names_its_group(&self.error, code);
        let is_spared = spared_by(names) || (self.spares_only_logged && ONLY_LOGGED.contains(&code));
        !is_spared && (names(&self.error, code) || (in_bulk && !spared_by(names_its_group)))
    }

    pub fn silences(&self, code: Code) -> bool {
        names(&self.silence, code) || (names_its_group(&self.silence, code) && !names(&self.warn, code))
    }
}
