//! The compiler keeps the crates in order. This keeps the modules of the engine in order.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may use those on its own line and on earlier ones. dbt itself ties the manifest to the context, since it
/// parses a model by rendering it.
const LAYERS: &[&[&str]] = &[
    &["sql"],
    &["warehouse"],
    &["duckdb_error"],
    &["resource_type"],
    &["relation"],
    &["need"],
    &["results"],
    &["command"],
    &["log"],
    &["adapter"],
    &["session"],
    &["connection"],
    &["project"],
    &["deps"],
    &["manifest", "context"],
    &["compile"],
    &["artifacts"],
    &["select"],
    &["materialize"],
    &["observer"],
    &["run"],
    &["workspace"],
    &["lib"],
];

#[test]
fn no_module_uses_a_later_one() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut faults = Vec::new();
    for path in rust_files(&source) {
        let inside = path.strip_prefix(&source).unwrap();
        let module = inside.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        let text = fs::read_to_string(&path).unwrap();
        for rest in text.split("crate::").skip(1) {
            let first_name = |text: &'_ str| text.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
            let used: Vec<String> = match rest.strip_prefix('{') {
                Some(list) => list.split_once('}').unwrap().0.split(',').map(|name| first_name(name.trim())).collect(),
                None => vec![first_name(rest)],
            };
            let later = used.into_iter().filter(|used| !used.is_empty() && layer_of(used) > layer_of(module));
            faults.extend(later.map(|used| format!("{} uses {used}", inside.display())));
        }
    }
    assert_eq!(faults, Vec::<String>::new());
}

fn layer_of(module: &str) -> usize {
    let layer = LAYERS.iter().position(|layer| layer.contains(&module));
    layer.unwrap_or_else(|| panic!("The module {module} needs a place in LAYERS."))
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}
