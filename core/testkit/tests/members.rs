//! Each member of each object that Jinja can reach has dbt's value, or is an error that names it.

use std::collections::BTreeMap;
use std::fs;

use dabble_testkit::{TestProject, checkout};
use serde::Deserialize;

const CASE: &str = "tests/members/every-member";
const MEMBERS: &str = "macros/members.sql";

/// These must only be there. They hold a path, a measured time, a random id or a flag that the recorder passes,
/// or print as Python's classes do.
const VARYING: [&str; 15] = [
    "partial_parse",
    "config.args",
    "config.dependencies",
    "ref.config",
    "column_types",
    "].timing",
    "log_path",
    "profiles_dir",
    "project_dir",
    "project_root",
    "project_target_path",
    "invocation_command",
    "invocation_id",
    "created_at",
    "execution_time",
];

#[derive(Deserialize)]
struct Case {
    files: BTreeMap<String, String>,
}

#[test]
fn each_member_is_equal_or_refused() {
    let read = |extension| fs::read_to_string(checkout().join(CASE).with_extension(extension)).unwrap();
    let case: Case = serde_yaml::from_str(&read("yml")).unwrap();
    let recording: serde_json::Value = serde_json::from_str(&read("json")).unwrap();
    let printed = recording[0]["printed"].as_array().unwrap();
    let recorded: BTreeMap<_, _> = printed.iter().filter_map(|line| line.as_str()?.split_once(" = ")).collect();
    let files: Vec<_> = case.files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
    let mut project = TestProject::new(&files);

    // An error ends the run, so each refused member is taken out before the next try.
    let mut lines: Vec<_> = case.files[MEMBERS].lines().collect();
    let mut refused = 0;
    let shown = loop {
        project.write(MEMBERS, &lines.join("\n"));
        let outcome = project.dbt("run");
        let Some(error) = outcome.transcript.diagnostics.iter().find(|found| found.is_error()) else {
            break outcome.transcript.printed;
        };
        assert!(error.message.starts_with("Dabble does not support"), "{}", outcome.transcript.text);
        let at = error.at.as_ref().unwrap();
        assert_eq!(&*at.file, MEMBERS);
        let line = lines.remove(lines.join("\n")[..at.range.start].matches('\n').count());
        assert!(line.contains(error.message.rsplit('.').next().unwrap()), "{line} gave: {}", error.message);
        refused += 1;
    };

    assert_eq!(shown.len() + refused, recorded.len());
    let mut differences = Vec::new();
    for (expression, value) in shown.iter().filter_map(|line| line.split_once(" = ")) {
        let varies = VARYING.iter().any(|name| expression.to_lowercase().trim_end_matches("']").ends_with(name));
        let folded = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        // A dictionary stands for a class that only holds fields.
        let stands_for_class = recorded[expression] == "object" && value.starts_with('{');
        let is_equal = stands_for_class || folded(value) == folded(recorded[expression]);
        if value == "undefined" && varies || !(varies || is_equal) {
            differences.push(format!("{expression}\n  Dabble: {value}\n  dbt:    {}", recorded[expression]));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
