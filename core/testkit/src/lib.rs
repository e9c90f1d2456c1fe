//! For tests: a dbt project on native DuckDB, with no wasm and no Node. Add this crate to `dev-dependencies`, and use
//! it from the `tests` folder.
//!
//! ```
//! use dabble_testkit::TestProject;
//!
//! let mut project = TestProject::new(&[("models/answer.sql", "select {{ 6 * 7 }} as n")]);
//! project.run("build");
//! assert_eq!(project.rows("from answer"), [["42"]]);
//! ```

mod duckdb;
mod project;
mod warehouse;

use std::path::PathBuf;

pub use self::project::TestProject;

/// The top folder of the repository. It is found as the test runs, since clones may share their compiled code.
pub fn checkout() -> PathBuf {
    let here = std::env::current_dir().expect("the working folder exists");
    here.ancestors().find(|folder| folder.join("Cargo.lock").is_file()).expect("tests run inside the repository").into()
}

/// Says what to do if DuckDB's library cannot be loaded. Without this check, each test fails with those words.
pub fn check_duckdb() -> Result<(), String> {
    duckdb::library().map(|_| ())
}
