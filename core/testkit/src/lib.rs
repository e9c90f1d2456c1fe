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

mod project;
mod warehouse;

pub use dabble_native_duckdb::checkout;

pub use self::project::TestProject;

/// Says what to do if DuckDB's library cannot be loaded. Without this check, each test fails with those words.
pub fn check_duckdb() -> Result<(), String> {
    dabble_native_duckdb::library().map(|_| ())
}
