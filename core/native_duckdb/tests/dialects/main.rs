//! Runs the cases in tests/dialects, as one test each. docs/translator.md says how to write one and how to pick some.

mod mistyped;
mod session;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use dabble_native_duckdb::checkout;
use dabble_sql::{Dialect, function_list};
use libtest_mimic::{Arguments, Trial};
use serde::Deserialize;

use self::session::{Failure, Rows, Session};

/// How many times each case is mistyped.
const MISTYPINGS: usize = 10;

#[derive(Deserialize)]
struct Case {
    name: String,
    sql: String,
    rows: Option<Rows>,
    #[serde(default)]
    fails: bool,
    #[serde(default)]
    refused: bool,
}

fn main() -> ExitCode {
    if let [_, flag, dialect, script] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == "--sql"
    {
        let mut session = Session::open(dialect.parse().expect("the first argument is a warehouse"));
        let rows = session.run(script);
        println!("{}\n{rows:?}", session.translations.join(";\n"));
        return ExitCode::SUCCESS;
    }
    if std::env::args().any(|argument| argument == "--write-manual") {
        for dialect in Dialect::TRANSLATED {
            std::fs::write(manual_page(dialect), function_list(dialect)).expect("the manual can be written");
        }
        return ExitCode::SUCCESS;
    }
    let mut arguments = Arguments::from_args();
    let pattern = match arguments.filter.take_if(|filter| filter.ends_with(".yml")) {
        Some(path) => checkout().join(path),
        None => Path::new(&glob::Pattern::escape(&checkout().to_string_lossy())).join("tests/dialects/*/*.yml"),
    };
    let paths = glob::glob(&pattern.to_string_lossy()).expect("the path is a pattern").flatten();
    let mut trials: Vec<Trial> = paths.flat_map(|path| trials_in(&path)).collect();
    trials.extend(Dialect::TRANSLATED.map(|dialect| {
        Trial::test(format!("{}/table", dialect.name()), move || Ok(dabble_sql::check_table(dialect)?))
    }));
    trials.extend(Dialect::TRANSLATED.map(|dialect| {
        Trial::test(format!("{}/manual", dialect.name()), move || {
            let is_current = std::fs::read_to_string(manual_page(dialect))? == function_list(dialect);
            if is_current { Ok(()) } else { Err("Run `cargo dialects --write-manual`.".into()) }
        })
    }));
    libtest_mimic::run(&arguments, trials).exit_code()
}

fn manual_page(dialect: Dialect) -> PathBuf {
    checkout().join(format!("docs/warehouses/{}-functions.md", dialect.name()))
}

/// The warehouse is the name of the file's folder, or of the file.
fn trials_in(path: &Path) -> Vec<Trial> {
    let text = std::fs::read_to_string(path).expect("the file can be read");
    let cases: Vec<Case> = serde_yaml::from_str(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let stem = path.with_extension("");
    let mut names = stem.iter().rev().map(|name| name.to_string_lossy());
    let file = names.clone().next().unwrap_or_default();
    let dialect: Dialect = names.find_map(|name| name.parse().ok()).expect("the path names a warehouse");
    let texts: Vec<String> = cases.iter().map(|case| case.sql.clone()).collect();
    let name = format!("{}/{file}/mistyped", dialect.name());
    let mistyped = (!file.starts_with("random"))
        .then(|| Trial::test(name, move || Ok(mistyped::check(&texts, dialect, MISTYPINGS)?)));
    let trial = |case: Case| {
        Trial::test(format!("{}/{file}/{}", dialect.name(), case.name), move || Ok(check(&case, dialect)?))
    };
    cases.into_iter().map(trial).chain(mistyped).collect()
}

fn check(case: &Case, dialect: Dialect) -> Result<(), String> {
    match (Session::open(dialect).run(&case.sql), &case.rows) {
        (Err(Failure::Refused(_)), _) if case.refused => Ok(()),
        (Err(Failure::Failed(_)), _) if case.fails => Ok(()),
        (Err(Failure::Refused(message) | Failure::Failed(message)), _) => Err(format!("refused: {message}")),
        (Ok(rows), Some(expected)) if canonical(&rows) == canonical(expected) => Ok(()),
        (Ok(rows), Some(expected)) => Err(format!("wrong: {}", difference(&canonical(&rows), &canonical(expected)))),
        (Ok(rows), None) => Err(format!("wrong: got {rows:?}, expected an error")),
    }
}

/// The rows in order, with each fraction to twelve digits, so that 1.50 is 1.5.
fn canonical(rows: &Rows) -> Rows {
    let plain = |text: &String| match text.parse::<f64>() {
        Ok(number) if text.contains('.') && !text.starts_with(['.', '+']) && !text.ends_with('.') => {
            (format!("{number:.11e}").parse::<f64>().unwrap_or(number) + 0.0).to_string()
        }
        _ => text.clone(),
    };
    let mut rows: Rows = rows.iter().map(|row| row.iter().map(|cell| cell.as_ref().map(plain)).collect()).collect();
    rows.sort();
    rows
}

fn difference(got: &Rows, expected: &Rows) -> String {
    let ([got], [expected]) = (&got[..], &expected[..]) else { return format!("got {got:?}, expected {expected:?}") };
    let columns = (0..got.len().max(expected.len())).filter(|index| got.get(*index) != expected.get(*index));
    let cell =
        |row: &[Option<String>], index: usize| row.get(index).map_or("nothing".into(), |cell| format!("{cell:?}"));
    columns
        .map(|index| format!("\n  column {}: got {}, expected {}", index + 1, cell(got, index), cell(expected, index)))
        .collect()
}
