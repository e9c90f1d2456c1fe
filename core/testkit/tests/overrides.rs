//! A project's override of a macro that dbt calls is honoured or refused, and never passed over.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use dabble_testkit::{TestProject, checkout};
use serde::Deserialize;

const CASE: &str = "tests/overrides/every-macro";
const OVERRIDES: &str = "macros/overrides.sql";
const REFUSAL: &str = "Dabble does not support overriding the built-in macro";

#[derive(Deserialize)]
struct Case {
    files: BTreeMap<String, String>,
    steps: Vec<BTreeMap<String, String>>,
}

/// A command, the SQL that prepares the warehouse for it, and the macros that real dbt called in it.
struct Situation {
    set_up: String,
    command: String,
    macros: Vec<String>,
}

#[test]
fn each_override_that_dbt_calls_is_called_or_refused() {
    let (mut project, situations) = read_case();
    let mut passed_over = Vec::new();
    let mut refused = BTreeSet::new();
    for Situation { set_up, command, macros } in &situations {
        project.change(OVERRIDES, None);
        project.rows(set_up);
        project.run(command);
        for name in macros {
            project.write(OVERRIDES, &failing_macro(name));
            project.rows(set_up);
            let log = project.dbt(command).transcript.text;
            if log.contains(&format!("{REFUSAL} {name}")) {
                refused.insert(name.trim_start_matches("duckdb__").trim_start_matches("default__"));
            } else if !log.contains(&format!("The override of {name} ran")) {
                passed_over.push(format!("{name}, in `dbt {command}` after `{set_up}`"));
            }
        }
    }
    assert_eq!(passed_over, Vec::<String>::new());

    let manual = fs::read_to_string(checkout().join("docs/compatibility.md")).unwrap();
    let unlisted: Vec<_> = refused.into_iter().filter(|name| !manual.contains(&format!("`{name}`"))).collect();
    assert_eq!(unlisted, Vec::<&str>::new(), "The manual must list each macro that cannot be overridden.");
}

/// It takes any arguments, and a body.
fn failing_macro(name: &str) -> String {
    let fail = format!("exceptions.raise_compiler_error('The override of {name} ran') if execute");
    format!("{{% macro {name}() %}}{{% do [varargs, kwargs, caller] %}}{{% do {fail} %}}{{% endmacro %}}")
}

fn read_case() -> (TestProject, Vec<Situation>) {
    let read = |extension| fs::read_to_string(checkout().join(CASE).with_extension(extension)).unwrap();
    let case: Case = serde_yaml::from_str(&read("yml")).unwrap();
    let recording: Vec<serde_json::Value> = serde_json::from_str(&read("json")).unwrap();
    let situation = |(steps, recorded): (&[BTreeMap<String, String>], &[serde_json::Value])| {
        assert_eq!(recorded[1]["ok"], true, "real dbt failed in {:?}", steps[1]);
        let printed: Vec<String> = serde_json::from_value(recorded[1]["printed"].clone()).unwrap();
        // dbt also prints a few sentences of its own.
        let macros: Vec<_> = printed.into_iter().filter(|line| !line.contains(' ')).collect();
        assert!(!macros.is_empty());
        Situation { set_up: steps[0]["sql"].clone(), command: steps[1]["dbt"].clone(), macros }
    };
    let files: Vec<_> = case.files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
    (TestProject::new(&files), case.steps.chunks(2).zip(recording.chunks(2)).map(situation).collect())
}
