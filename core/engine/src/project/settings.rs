//! What dbt refuses in a dbt_project.yml.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::yaml::Yaml;
use dabble_base::yaml::shape::Shape::{self, *};
use dabble_base::yaml::shape::{DICTIONARY, QUOTING, TEXTS};

use super::version::{Condition, Version};
use crate::command::DBT_VERSION;

pub const KEYS: &str = "name version config-version profile project-root require-dbt-version restrict-access \
    model-paths source-paths seed-paths data-paths snapshot-paths analysis-paths test-paths macro-paths docs-paths \
    asset-paths function-paths osi-paths target-path log-path packages-install-path clean-targets \
    models seeds snapshots analyses sources tests data_tests unit_tests metrics semantic-models saved-queries \
    exposures functions vars flags quoting dispatch on-run-start on-run-end query-comment packages dbt-cloud";

/// Those of dbt 2, which dbt 1.12 passes over.
const IGNORED_KEYS: [&str; 3] = ["info_schema", "check-paths", "checks"];

static SHAPE: Shape = Open(&[&[
    ("models", OrNull(&DICTIONARY)),
    ("seeds", OrNull(&DICTIONARY)),
    ("snapshots", OrNull(&DICTIONARY)),
    ("vars", OrNull(&DICTIONARY)),
    ("flags", DICTIONARY),
    ("analyses", DICTIONARY),
    ("sources", DICTIONARY),
    ("tests", DICTIONARY),
    ("data_tests", DICTIONARY),
    ("unit_tests", DICTIONARY),
    ("exposures", DICTIONARY),
    ("metrics", DICTIONARY),
    ("semantic-models", DICTIONARY),
    ("saved-queries", DICTIONARY),
    ("quoting", OrNull(&QUOTING)),
    ("dispatch", List(&DICTIONARY)),
    ("clean-targets", OrNull(&TEXTS)),
    ("docs-paths", OrNull(&TEXTS)),
    ("asset-paths", OrNull(&TEXTS)),
    ("config-version", OrNull(&Whole)),
    ("restrict-access", Flag),
]]);

pub fn check(file: &Arc<str>, settings: &Yaml, checks_version: bool) -> Result<()> {
    let invalid =
        |yaml: &Yaml, message: String| Diagnostic::error(Code::BadProjectFile, message).at(&yaml.location(file));
    for (key, _) in settings.entries() {
        let name = key.text().unwrap_or_default();
        if !KEYS.split(' ').chain(IGNORED_KEYS).any(|known| known == name) {
            let hint = "A setting for models goes under `models:`, and a variable under `vars:`.";
            let error = invalid(key, format!("dbt_project.yml has no setting named '{name}'")).hint(hint);
            return Err(error.suggest_at(&key.location(file), &name, KEYS.split(' ')));
        }
    }
    if settings.find("tests").is_some() && settings.find("data_tests").is_some() {
        return Err(invalid(settings.get("tests"), "dbt_project.yml cannot have both `tests` and `data_tests`".into()));
    }
    SHAPE.check(Code::BadProjectFile, file, settings, settings)?;
    let required = settings.get("require-dbt-version");
    // Only here, and only outside a list, do commas separate conditions.
    let written: Vec<String> = match required.as_str() {
        Some(text) => text.split(',').map(String::from).collect(),
        None => required.items().iter().map(|item| item.text().unwrap_or_default()).collect(),
    };
    let conditions = Condition::parse_all(&written).map_err(|error| error.at(&required.location(file)))?;
    if checks_version && !Version::of_dbt().meets_all(&conditions) {
        let name = settings.get("name").text().unwrap_or_default();
        let message = format!("{name} needs a dbt version {}, and Dabble is dbt {DBT_VERSION}", written.join(","));
        return Err(invalid(required, message).hint("Widen require-dbt-version, or pass --no-version-check."));
    }
    Ok(())
}
