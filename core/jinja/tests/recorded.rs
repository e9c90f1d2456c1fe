//! Each line of `cases/*.jinja` must give what real dbt gave (`record.py`): the same text, or an error for a null.

mod support;

use std::fs;

use dabble_jinja::{Engine, Failure, Mode, Template, py};
use serde_json::{Map, Value as Json};

fn outcome(source: &str, area: &str) -> Result<String, Failure> {
    let template = Template::parse(&"model.sql".into(), &source.replace('␊', "\n").replace('␍', "\r"), 0)?;
    match area {
        "native" => Engine::new().render_native(&template, support::globals(), Mode::Run).map(|value| py::repr(&value)),
        "parse" => Engine::new().render(&template, support::globals(), Mode::Parse),
        _ => Engine::new().render(&template, support::globals(), Mode::Run),
    }
}

#[test]
fn templates_give_what_dbt_gave() {
    let mut differences = Vec::new();
    for path in support::case_files() {
        let recording = fs::read_to_string(path.with_extension("json")).unwrap();
        let recording: Map<String, Json> = serde_json::from_str(&recording).unwrap();
        for source in fs::read_to_string(&path).unwrap().lines() {
            let expected = recording.get(source).unwrap_or_else(|| panic!("not recorded: {source}")).as_str();
            let found = outcome(source, path.file_stem().unwrap().to_str().unwrap()).map_err(|failure| failure.message);
            if found.as_deref().ok() != expected {
                differences.push(format!("{source}\n  dbt:  {expected:?}\n  ours: {found:?}"));
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
