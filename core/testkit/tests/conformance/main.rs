//! Runs the recorded cases on native DuckDB, as one test each. tests/conformance/README.md says how to pick some.

mod case;
mod compare;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use dabble_testkit::{check_duckdb, checkout};
use libtest_mimic::{Arguments, Trial};

use self::case::{Case, ON_POSTGRES};

/// Case files, by the names of their tests.
type CaseFiles = BTreeMap<String, PathBuf>;

fn main() -> ExitCode {
    if let Err(message) = check_duckdb() {
        eprintln!("{message}");
        return ExitCode::FAILURE;
    }
    let mut arguments = Arguments::from_args();
    let files = match arguments.filter.take_if(|filter| is_path(filter)) {
        Some(path) => cases_at(&path),
        None => usual_cases(),
    };
    let recordings = files.into_iter().flat_map(|(name, path)| {
        let has_second = path.with_extension(ON_POSTGRES).exists();
        let second = has_second.then(|| (format!("{name}.postgres"), Case::read(&path, ON_POSTGRES)));
        [(name, Case::read(&path, "json"))].into_iter().chain(second)
    });
    let trial = |(name, case): (String, Result<Case, String>)| {
        // Python runs on Pyodide, so the wasm run has those cases.
        let is_native = !case.as_ref().is_ok_and(Case::has_python);
        is_native.then(|| Trial::test(name, move || Ok(compare::check(&case?)?)))
    };
    let trials: Vec<_> = recordings.filter_map(trial).collect();
    if trials.is_empty() {
        eprintln!("There is no case to run there. Cases with Python models run only in `npx vitest run conformance`.");
        return ExitCode::FAILURE;
    }
    libtest_mimic::run(&arguments, trials).exit_code()
}

fn is_path(filter: &str) -> bool {
    filter.ends_with(".yml") || (filter.contains('/') && checkout().join(filter).is_dir())
}

/// One file, or all below a folder.
fn cases_at(path: &str) -> CaseFiles {
    let place = checkout().join(path);
    if place.is_dir() { cases_below(&place) } else { CaseFiles::from([(path.into(), place)]) }
}

fn usual_cases() -> CaseFiles {
    cases_below(&checkout().join("tests/conformance"))
}

fn cases_below(folder: &Path) -> CaseFiles {
    let Ok(folder) = folder.canonicalize() else { return CaseFiles::new() };
    let pattern = format!("{}/**/*.yml", glob::Pattern::escape(&folder.to_string_lossy()));
    let named = |path: PathBuf| {
        let name = path.strip_prefix(&folder).unwrap_or(&path).with_extension("");
        (name.to_string_lossy().into_owned(), path)
    };
    let paths = glob::glob(&pattern).expect("the pattern is escaped");
    paths.map(|path| named(path.expect("the folder of cases can be read"))).collect()
}
