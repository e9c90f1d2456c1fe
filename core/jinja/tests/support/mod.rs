use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use dabble_jinja::{Macro, Value, agate, blocks, py};
use serde_json::Value as Json;

pub fn case_files() -> Vec<PathBuf> {
    let entries = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "jinja"));
    paths.sort();
    assert!(!paths.is_empty());
    paths
}

/// The names that `record.py` gives dbt.
pub fn globals() -> Value {
    static GLOBALS: LazyLock<Value> = LazyLock::new(|| {
        let file: Arc<str> = "macros.sql".into();
        let text: Arc<str> = include_str!("../macros.sql").into();
        let blocks = blocks(&file, &text).unwrap();
        let macros = blocks.iter().map(|block| (block.name.as_str(), Macro::new(&file, &text, block).value()));
        Value::from_pairs(
            macros.chain([("modules", py::modules(&py::Clock::new(Default::default()))), ("table", table())]),
        )
    });
    GLOBALS.clone()
}

fn table() -> Value {
    let recorded: Json = serde_json::from_str(include_str!("../table.json")).unwrap();
    let text = |value: &Json| value.as_str().map(str::to_owned);
    let columns =
        recorded["columns"].as_object().unwrap().iter().map(|(name, kind)| (name.clone(), text(kind).unwrap()));
    let rows =
        recorded["rows"].as_array().unwrap().iter().map(|row| row.as_object().unwrap().values().map(text).collect());
    agate::table(&columns.collect::<Vec<_>>(), &rows.collect::<Vec<_>>())
}
