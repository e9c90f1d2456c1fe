//! `--warn-error` and `--warn-error-options`: which warnings fail a command, and which go unsaid.

use crate::diagnostic::{Diagnostic, Result};
use crate::json::{Json, JsonExt};

#[derive(Clone, Debug, Default)]
pub struct WarnPolicy {
    error: Vec<String>,
    warn: Vec<String>,
    silence: Vec<String>,
}

fn covers_all(names: &[String]) -> bool {
    names.iter().any(|name| name == "all" || name == "*")
}

fn names(list: &[String], code: &str) -> bool {
    list.iter().any(|name| name == code)
}

fn names_its_group(list: &[String], code: &str) -> bool {
    code.ends_with("Deprecation") && names(list, "Deprecations")
}

impl WarnPolicy {
    pub fn new(warn_error: bool, options: &Json) -> Result<Self> {
        let list = |name: &str, older_name: &str| [options[name].texts(), options[older_name].texts()].concat();
        let mut policy = Self {
            error: list("error", "include"),
            warn: list("warn", "exclude"),
            silence: options["silence"].texts(),
        };
        if warn_error {
            policy.error = vec!["all".into()];
        }
        let is_broad =
            covers_all(&policy.error) || names(&policy.error, "Deprecations") || names(&policy.silence, "Deprecations");
        if !policy.warn.is_empty() && !is_broad {
            return Err(Diagnostic::error(
                "Usage",
                "In warn-error-options, `warn` needs `error` to be all, or to list Deprecations",
            ));
        }
        Ok(policy)
    }

    pub fn promotes(&self, code: &str) -> bool {
        let spared_by = |test: fn(&[String], &str) -> bool| test(&self.warn, code) || test(&self.silence, code);
        let in_bulk = covers_all(&self.error) || names_its_group(&self.error, code);
        !spared_by(names) && (names(&self.error, code) || (in_bulk && !spared_by(names_its_group)))
    }

    pub fn silences(&self, code: &str) -> bool {
        names(&self.silence, code) || (names_its_group(&self.silence, code) && !names(&self.warn, code))
    }
}
