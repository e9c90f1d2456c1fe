//! The sources named here are dbt-databricks 1.12's, on a SQL warehouse and with its default flags.

use dabble_sql::Dialect::Databricks;

use crate::{CHANGES, after, assert_fails, columns, feed, incremental, listed, project};

/// From materializations/incremental/strategies.sql, where keys are compared with `<=>`.
#[test]
fn each_strategy() {
    let aliases = "unique_key='id', source_alias='s', target_alias='t'";
    let delete_insert = "incremental_strategy='delete+insert', unique_key='id'";
    for (config, rows) in [
        ("unique_key='id'", "1 old, 2 new, 3 new, NULL new"),
        ("unique_key='id', skip_matched_step=true", "1 old, 2 old, 3 new, NULL old"),
        ("unique_key='id', skip_not_matched_step='True', not_matched_by_source_action='delete'", "2 new, NULL new"),
        (
            &format!("{aliases}, matched_condition='s.day > t.day', not_matched_condition='s.id > 3'"),
            "1 old, 2 new, NULL old",
        ),
        ("incremental_strategy='append'", "1 old, 2 new, 2 old, 3 new, NULL new, NULL old"),
        ("incremental_strategy='insert_overwrite'", "2 new, 3 new, NULL new"),
        ("incremental_strategy='insert_overwrite', partition_by='day'", "2 new, 2 old, 3 new, NULL new"),
        (delete_insert, "1 old, 2 new, 3 new, NULL new"),
        (&format!("{delete_insert}, incremental_predicates='id > 2'"), "1 old, 2 old, 3 new, NULL old"),
    ] {
        assert_eq!(after(&mut incremental(Databricks, config), CHANGES), rows, "{config}");
    }
}

/// From get_replace_where_sql, and Databricks's page on selectively overwriting data.
#[test]
fn replace_where_refuses_a_row_outside_its_predicate() {
    let mut project = incremental(Databricks, "incremental_strategy='replace_where', incremental_predicates='id >= 2'");
    assert_eq!(after(&mut project, "(3, null, 'new')"), "1 old, 3 new, NULL old");
    feed(&mut project, "(1, null, 'stray')");
    assert_fails(&mut project, "run", "REPLACE WHERE");
    assert_eq!(listed(&mut project, "select id from m"), "1, 3, NULL");
}

/// From databricks__get_incremental_microbatch_sql, which is a replace_where.
#[test]
fn a_batch_replaces_its_window() {
    let model = "{{ config(materialized='incremental', incremental_strategy='microbatch', event_time='day', \
        batch_size='day', begin='2024-07-08') }} select * from {{ source('main', 'feed') }}";
    let sources = "sources: [{name: main, tables: [{name: feed, config: {event_time: day}}]}]";
    let sql = "create table feed (id int, day date, note string); \
        insert into feed values (1, '2024-07-08', 'old'), (2, '2024-07-09', 'old')";
    let mut project = project(Databricks, sql, &[("models/m.sql", model), ("models/s.yml", sources)]);
    project.run("run");
    assert_eq!(after(&mut project, "(1, '2024-07-08', 'new'), (3, '2024-07-10', 'new')"), "1 old, 3 new");
}

/// From get_insert_into_sql and databricks__get_merge_sql.
#[test]
fn new_rows_with_other_columns() {
    for (config, rows) in [
        ("incremental_strategy='append'", "2 2024-07-02 old, 2 NULL new"),
        ("unique_key='id', merge_with_schema_evolution=true", "2 2024-07-02 new true"),
    ] {
        let mut project = incremental(Databricks, config);
        project.rows("create or replace table feed as select 2 as id, 'new' as note, true as paid");
        project.run("run");
        assert_eq!(listed(&mut project, "select * from m where id = 2"), rows);
    }
}

/// From materializations/incremental/validate.sql.
#[test]
fn mistaken_configs_fail() {
    for (config, words) in
        [("file_format='parquet'", "delta"), ("incremental_strategy='delete+insert'", "a unique_key")]
    {
        let model = format!("{{{{ config(materialized='incremental', {config}) }}}} select 1 as id");
        assert_fails(&mut project(Databricks, "select 1", &[("models/m.sql", &model)]), "run", words);
    }
}

/// From materializations/seeds/helpers.sql, and dbt-spark's `convert_*_type` methods.
#[test]
fn a_seed_is_made_anew() {
    let mut project = project(Databricks, "select 1", &[("seeds/s.csv", "old\n1\n")]);
    project.run("seed");
    project.write("seeds/s.csv", "id,share\n9000000000,5.5%\n");
    project.run("seed");
    assert_eq!(columns(&mut project, "s"), "id BIGINT, share DOUBLE");
    assert_eq!(listed(&mut project, "select * from s"), "9000000000 5.5");
}

/// From materializations/materialized_view.sql, where a new query is a change of configuration.
#[test]
fn a_materialized_view_is_refreshed_or_replaced_by_a_run() {
    let model = "{{ config(materialized='materialized_view', on_configuration_change=var('mode', 'apply')) }}\n\
        -- Each id\nselect id * {{ var('n', 1) }} as id from feed;";
    let mut project = project(Databricks, "create table feed as select 1 as id", &[("models/m.sql", model)]);
    project.run("run");
    feed(&mut project, "(2)");
    project.run("run --vars '{n: 10, mode: continue}'");
    assert_eq!(listed(&mut project, "select * from m"), "1");
    project.run("run --vars 'mode: fail'");
    assert_eq!(listed(&mut project, "select * from m"), "2");
    assert_fails(&mut project, "run --vars '{n: 10, mode: fail}'", "has changed");
    project.run("run --vars 'n: 10'");
    assert_eq!(listed(&mut project, "select * from m"), "20");
}
