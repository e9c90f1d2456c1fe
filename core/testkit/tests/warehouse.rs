//! The native warehouse behaves as the one on DuckDB-Wasm does.

use dabble_analysis::editor::{CompileView, compile_file};
use dabble_testkit::TestProject;

#[test]
fn a_query_gives_the_last_statement_with_duckdbs_own_names_types_and_text() {
    let mut project = TestProject::new(&[]);
    let result = project.query("select 1; select 1.50 as a, [1, null] as a, null::date as \";\" -- ;\n;").unwrap();
    let columns: Vec<_> = result.columns.iter().map(|column| format!("{} {}", column.name, column.data_type)).collect();
    assert_eq!(columns, ["a DECIMAL(3,2)", "a INTEGER[]", "; DATE"]);
    assert_eq!(result.rows, [[Some("1.50".into()), Some("[1, NULL]".into()), None]]);
    assert_eq!(project.rows("create table t (n int); insert into t values (7) returning n"), [["7"]]);
    assert!(project.query("select nope from t").unwrap_err().contains("LINE 1: select nope from t"));
}

#[test]
fn each_step_has_its_own_connection_and_the_projects_clock() {
    let mut project = TestProject::new(&[]);
    project.rows("create view clock as select now(), current_date; create temp table t (n int)");
    project.set_clock("2025-03-01 08:00:00.25");
    assert_eq!(project.rows("from clock"), [["2025-03-01 08:00:00.25+00", "2025-03-01"]]);
    assert_eq!(project.rows("show tables"), [["clock"]]);
}

#[test]
fn sql_reads_the_projects_files_as_they_are_now() {
    let mut project = TestProject::new(&[("data/prices.csv", "price\n3\n")]);
    assert_eq!(project.rows("from 'data/prices.csv'"), [["3"]]);
    project.change("data/prices.csv", None);
    assert!(project.query("from 'data/prices.csv'").is_err());
}

#[test]
fn a_question_of_the_editor_can_read_the_warehouse() {
    let mut project = TestProject::new(&[("models/a.sql", "select {{ run_query('from t')[0][0] if execute }}")]);
    project.rows("create table t as select 7");
    let moment = project.moment();
    let access = project.read_only();
    let compiled = compile_file(&mut project.workspace, "models/a.sql", &CompileView::Full, moment, access);
    assert_eq!(compiled.nodes[0].sql, "select 7");
}

#[test]
#[should_panic(expected = "a trap's own SQL failed")]
fn a_trap_whose_own_sql_fails_makes_the_test_fail() {
    let mut project = TestProject::new(&[
        ("models/raw.yml", "sources: [{name: main, tables: [{name: events, config: {event_time: happened_at}}]}]"),
        ("models/recent.sql", "select * from {{ source('main', 'events') }}"),
    ]);
    // A trap reads this view in a read-only transaction, where DuckDB refuses nextval.
    project.rows("create sequence draws; create view events as select now() as happened_at where nextval('draws') > 0");
    project.dbt("run --sample '3 days'");
}
