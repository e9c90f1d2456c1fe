//! What the three have in common.

use dabble_sql::Dialect::{self, BigQuery, Databricks, Snowflake};

use crate::{CHANGES, after, assert_fails, assert_logs, feed, incremental, listed, project};

const THREE: [Dialect; 3] = [Snowflake, BigQuery, Databricks];

/// From each adapter's materializations/incremental.sql, and dbt's get_merge_update_columns.
#[test]
fn the_default_strategy_is_a_merge_of_the_chosen_columns() {
    for dialect in THREE {
        for config in ["merge_update_columns=['note']", "merge_exclude_columns=['DAY']"] {
            let mut project = incremental(dialect, &format!("unique_key='id', {config}"));
            after(&mut project, CHANGES);
            assert_eq!(listed(&mut project, "select * from main.m where id > 1"), "2 2024-07-02 new, 3 2024-07-01 new");
        }
    }
}

/// From each vendor's page on MERGE.
#[test]
fn a_merge_fails_if_two_new_rows_match_one_old_row() {
    for (dialect, words) in THREE.into_iter().zip(["Duplicate row", "at most one source row", "MULTIPLE_SOURCE_ROW"]) {
        let mut project = incremental(dialect, "unique_key='id'");
        feed(&mut project, "(1, null, 'a'), (1, null, 'b'), (9, null, 'c')");
        assert_fails(&mut project, "run", words);
        assert_eq!(listed(&mut project, "select id, note from main.m"), "1 old, 2 old, NULL old");
    }
}

/// From each adapter's connections.py, where `begin` and `commit` do nothing, and its table.sql, which runs only the
/// hooks that have `transaction: true`.
#[test]
fn a_failure_undoes_neither_the_hooks_nor_the_table() {
    let model = "{{ config(materialized='table', post_hook='select * from main.missing', pre_hook=[\
        before_begin('insert into main.notes values (1)'), 'insert into main.notes values (2)']) }} select 7 as n";
    for dialect in THREE {
        let mut project = project(dialect, "create table main.notes (n int)", &[("models/m.sql", model)]);
        assert_fails(&mut project, "run", "never runs a model's hook");
        assert_eq!(listed(&mut project, "select n from main.notes union all select n from main.m"), "2, 7");
    }
}

/// From each adapter's table.sql, which uses CREATE OR REPLACE and drops nothing else.
#[test]
fn a_table_is_replaced_under_its_views_and_survives_a_failed_query() {
    let files = [
        ("models/m.sql", "{{ config(materialized='table') }} select {{ var('n', 1) }} as n"),
        ("models/v.sql", "select * from {{ ref('m') }}"),
    ];
    for dialect in THREE {
        let mut project = project(dialect, "select 1", &files);
        project.run("run");
        project.run("run --select m --vars 'n: 2'");
        assert_fails(&mut project, "run --select m --vars 'n: 1 / 0'", "zero");
        assert_eq!(listed(&mut project, "select * from main.v"), "2");
    }
}

/// From dbt's on_schema_change.sql, and each adapter's alter_relation_add_remove_columns.
#[test]
fn sync_all_columns_adds_and_drops() {
    for dialect in THREE {
        let mut project = incremental(dialect, "unique_key='id', on_schema_change='sync_all_columns'");
        project.rows("create or replace table main.feed as select 2 as id, 'new' as note, true as paid");
        project.run("run");
        assert_eq!(listed(&mut project, "select * from main.m"), "1 old NULL, 2 new true, NULL old NULL");
    }
}

/// From dbt's snapshot helpers and snapshot_merge.sql. The id is the MD5 of the key, `|` and the time as the warehouse
/// casts it to text, by each vendor's page on casts.
#[test]
fn a_snapshot_keeps_history_and_marks_a_delete() {
    let snapshot = "{% snapshot s %} {{ config(unique_key='id', strategy='check', check_cols='all', \
        hard_deletes='new_record') }} select * from main.feed {% endsnapshot %}";
    let sql = "create table main.feed (id int, note string); insert into main.feed values (1, 'a'), (2, 'b')";
    for (dialect, fraction) in THREE.into_iter().zip([".000", "+00", ""]) {
        let mut project = project(dialect, sql, &[("snapshots/s.sql", snapshot)]);
        project.run("snapshot");
        let hash = project.query_duckdb(&format!("select md5('1|2024-07-10 12:00:00{fraction}')")).unwrap().rows;
        assert_eq!(project.query("select dbt_scd_id from main.s where id = 1").unwrap().rows, hash);
        project.rows("create or replace table main.feed as select 1 as id, 'c' as note, 5 as size");
        project.set_clock("2024-07-11 12:00:00");
        project.run("snapshot");
        assert_eq!(
            listed(&mut project, "select id, note, size, cast(dbt_valid_to as date), dbt_is_deleted from main.s"),
            "1 a NULL 2024-07-11 False, 1 c 5 NULL False, 2 b NULL 2024-07-11 False, 2 b NULL NULL True"
        );
    }
}

/// From CONSTRAINT_SUPPORT in each adapter. dbt-databricks's table.sql adds constraints after it replaces the table.
#[test]
fn a_contract_enforces_only_what_the_warehouse_does() {
    let yaml = "models: [{name: m, config: {materialized: table, contract: {enforced: true}}, columns: [{name: id, \
        data_type: bigint, constraints: [{type: not_null}, {type: primary_key}, {type: check, expression: id > 0}]}]}]";
    let files = [("models/m.sql", "select * from main.feed"), ("models/m.yml", yaml)];
    for dialect in THREE {
        let mut project = project(dialect, "create table main.feed (id bigint)", &files);
        feed(&mut project, "(1), (1)");
        assert_logs(&mut project, "run", "does not enforce primary_key");
        feed(&mut project, "(null)");
        assert_fails(&mut project, "run", "NOT NULL");
        assert_eq!(listed(&mut project, "select * from main.m"), if dialect == Databricks { "NULL" } else { "1, 1" });
        feed(&mut project, "(-1)");
        assert_eq!(project.dbt("run").report.ok, dialect != Databricks);
        project.rows("create or replace table main.feed as select 'a' as id");
        assert_fails(&mut project, "run", "data type mismatch");
    }
}

/// From each adapter's create_table_as, which is one CREATE OR REPLACE after the header, and dbt's merge.sql, which
/// repeats the header.
#[test]
fn a_model_with_a_contract_may_have_a_header_and_read_itself() {
    let functions = ["returns int as 'x * 2'", "as (x * 2)", "returns int return x * 2"];
    for (dialect, body) in THREE.into_iter().zip(functions) {
        let replace = if dialect == BigQuery { "" } else { "or replace" };
        let model = format!(
            "{{{{ config(sql_header=\"create {replace} temporary function twice(x int) {body};\") }}}} \
             select cast(twice(1) as bigint) as id \
             {{% if execute and load_relation(this) %}} union all select id + 1 from {{{{ this }}}} {{% endif %}}"
        );
        let yaml = "models: [{name: m, config: {materialized: incremental, unique_key: id, on_schema_change: fail, \
            contract: {enforced: true}}, columns: [{name: id, data_type: bigint}]}]";
        let mut project = project(dialect, "select 1", &[("models/m.sql", &model), ("models/m.yml", yaml)]);
        for command in ["run", "run", "run --full-refresh"] {
            project.run(command);
        }
        assert_eq!(listed(&mut project, "select * from main.m"), "2, 3, 4");
    }
}

/// From dbt's unit.sql and test.sql, which the three use as they are.
#[test]
fn unit_tests_and_stored_failures() {
    let yaml = "models: [{name: m, columns: [{name: half, data_tests: [{not_null: {config: {store_failures: true, \
        severity: warn, alias: bad}}}]}]}]\nunit_tests: [{name: u, model: m, given: [{input: ref('s'), rows: \
        [{id: 3, day: 2024-01-02, name: \"it's\"}]}], expect: {rows: [{half: 1.5, day: 2024-01-02, name: \"it's\"}]}}]";
    let files = [
        ("seeds/s.csv", "id,day,name\n,2024-07-01,a\n1,,b\n"),
        ("models/m.sql", "select id / 2 as half, day, name from {{ ref('s') }}"),
        ("models/m.yml", yaml),
    ];
    for dialect in THREE {
        let mut project = project(dialect, "select 1", &files);
        assert_logs(&mut project, "build", "PASS=3 WARN=1");
        assert_eq!(listed(&mut project, "select name from main_dbt_test__audit.bad"), "a");
        project.write("models/m.yml", &yaml.replace("1.5", "1"));
        assert_fails(&mut project, "test", "differs from expected");
    }
}

/// These are Dabble's own choices.
#[test]
fn configs_without_effect_are_logged_and_python_is_refused() {
    let configs = ["cluster_by=['n']", "labels={'a': 'b'}", "tblproperties={'a': 'b'}"];
    for ((dialect, config), runtime) in THREE.into_iter().zip(configs).zip(["Snowpark", "BigFrames", "PySpark"]) {
        let model = format!(
            "{{{{ config(materialized='table', grants={{'select': ['x']}}, persist_docs={{'relation': true, \
             'columns': true}}, {config}) }}}} select 1 as n"
        );
        let yaml = "models: [{name: m, description: \"It's m\", columns: [{name: n, description: One}]}]";
        let python = "def model(dbt, session):\n    return dbt.ref('m')\n";
        let files = [("models/m.sql", &*model), ("models/m.yml", yaml), ("models/p.py", python)];
        let mut project = project(dialect, "select 1", &files);
        let name = config.split('=').next().unwrap();
        assert_logs(&mut project, "--warn-error run --select m", &format!("The config {name} has no effect"));
        let comments = "select t.comment, c.comment from duckdb_tables() t join duckdb_columns() c using (table_oid)";
        assert_eq!(project.query_duckdb(comments).unwrap().rows, [[Some("It's m".into()), Some("One".into())]]);
        assert_fails(&mut project, "run --select p", runtime);
    }
}

/// From dbt's find_materialization_macro_by_name: the adapter's variant comes first, even a built-in one.
#[test]
fn a_materialization_for_the_adapter_is_found() {
    for dialect in THREE {
        let name = dialect.name();
        let macros = format!(
            "{{% materialization view, default %}}{{{{ 1 / 0 }}}}{{% endmaterialization %}}\
             {{% materialization kept, adapter='{name}' %}}{{{{ return(materialization_table_{name}()) }}}}\
             {{% endmaterialization %}}"
        );
        let files = [
            ("macros/kinds.sql", &*macros),
            ("models/m.sql", "{{ config(materialized='kept') }} select 1 as n"),
            ("models/v.sql", "select * from {{ ref('m') }}"),
        ];
        let mut project = project(dialect, "select 1", &files);
        project.run("run");
        assert_eq!(listed(&mut project, "select * from main.v"), "1");
    }
}

/// From `can_clone_table` in each adapter.
#[test]
fn a_clone_of_a_table_is_a_table() {
    for dialect in THREE {
        let model = "{{ config(materialized='table', schema=var('schema', none)) }} select 1 as n";
        let mut project = project(dialect, "select 1", &[("models/m.sql", model)]);
        project.run("run --target-path old");
        project.run("clone --state old --vars 'schema: copy'");
        project.rows("truncate table main.m");
        assert_eq!(listed(&mut project, "select * from main_copy.m"), "1");
    }
}
