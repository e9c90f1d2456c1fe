//! The sources named here are dbt-bigquery 1.12's.

use dabble_sql::Dialect::BigQuery;

use crate::{CHANGES, after, assert_fails, assert_logs, columns, feed, incremental, listed, project};

/// From materializations/incremental_strategy/insert_overwrite.sql, and relation_configs/_partition.py.
#[test]
fn insert_overwrite_replaces_partitions() {
    let by_range = "{'field': 'id', 'data_type': 'int64', 'range': {'start': 0, 'end': 9, 'interval': 2}}";
    for (partitioning, rows) in [
        ("{'field': 'day'}", "2 new, 2 old, 3 new, NULL new, NULL old"),
        ("{'field': 'day', 'data_type': 'DATE', 'granularity': 'month'}", "2 new, 3 new, NULL new, NULL old"),
        (by_range, "1 old, 2 new, 3 new, NULL new, NULL old"),
        ("{'field': 'day'}, partitions=[\"'2024-07-02'\"]", "1 old, 2 new, 3 new, NULL new, NULL old"),
        ("{'field': 'day', 'copy_partitions': true}, partitions=[\"'2024-07-01'\"]", "2 old, 3 new, NULL old"),
    ] {
        let config = format!("incremental_strategy='insert_overwrite', partition_by={partitioning}");
        assert_eq!(after(&mut incremental(BigQuery, &config), CHANGES), rows, "{config}");
    }
}

/// From materializations/incremental_strategy/common.sql.
#[test]
fn a_model_reads_its_latest_partition() {
    let config = "incremental_strategy='insert_overwrite', partition_by={'field': 'day'}";
    let mut project = incremental(BigQuery, config);
    let model = format!("{{{{ config(materialized='incremental', {config}) }}}} select * from main.feed");
    project.write("models/m.sql", &(model + " where day >= _dbt_max_partition"));
    assert_eq!(after(&mut project, CHANGES), "1 old, 2 new, 2 old, NULL old");
}

/// From materializations/incremental.sql, incremental_strategy/microbatch.sql and relation_configs/_partition.py.
#[test]
fn mistaken_configs_fail() {
    let microbatch = "incremental_strategy='microbatch', event_time='day', batch_size='day', begin='2024-07-10'";
    for (config, words) in [
        ("incremental_strategy='append'", "not valid for BigQuery"),
        ("partition_by='day'", "a dictionary"),
        ("partition_by={'field': 'day', 'copy_partitions': true}", "copy_partitions needs"),
        (&format!("{microbatch}, partition_by={{'field': 'day'}}"), "granularity is the batch_size"),
    ] {
        let model = format!("{{{{ config(materialized='incremental', {config}) }}}} select current_date() as day");
        assert_fails(&mut project(BigQuery, "select 1", &[("models/m.sql", &model)]), "run", words);
    }
    assert_fails(&mut incremental(BigQuery, "incremental_strategy='insert_overwrite'"), "run", "needs partition_by");
}

/// From incremental_strategy/microbatch.sql: a batch is a dynamic insert_overwrite, so one with no rows deletes none.
#[test]
fn a_batch_replaces_only_a_partition_that_has_new_rows() {
    let model = "{{ config(materialized='incremental', incremental_strategy='microbatch', event_time='day', \
        batch_size='day', begin='2024-07-09', partition_by={'field': 'day', 'granularity': 'day'}) }} \
        select * from {{ source('main', 'feed') }}";
    let sources = "sources: [{name: main, tables: [{name: feed, config: {event_time: day}}]}]";
    let sql = "create table main.feed (id int64, day date, note string); \
        insert into main.feed values (1, '2024-07-09', 'old'), (2, '2024-07-10', 'old')";
    let mut project = project(BigQuery, sql, &[("models/m.sql", model), ("models/s.yml", sources)]);
    project.run("run");
    assert_eq!(after(&mut project, "(3, '2024-07-10', 'new')"), "1 old, 3 new");
}

/// From bigquery__alter_column_type in adapters.sql.
#[test]
fn a_column_changes_its_type_in_place() {
    let mut project = incremental(BigQuery, "on_schema_change='sync_all_columns'");
    project.rows("create or replace table main.feed as select 'x' as id, day, note from main.feed");
    project.run("run");
    assert_eq!(columns(&mut project, "main.m"), "id VARCHAR, day DATE, note VARCHAR");
}

/// From `load_dataframe` and the `convert_*_type` methods in impl.py, and materializations/seed.sql.
#[test]
fn a_seed_is_made_anew_from_the_file_as_it_is() {
    let mut project = project(BigQuery, "select 1", &[("seeds/s.csv", "old\n1\n")]);
    project.run("seed");
    project.write("seeds/s.csv", "id,seen,word\n1,2024-07-01 10:00:00,null\n2,,a\n");
    project.run("seed");
    assert_eq!(columns(&mut project, "main.s"), "id BIGINT, seen TIMESTAMP, word VARCHAR");
    assert_eq!(listed(&mut project, "select id, word from main.s"), "1 null, 2 a");
}

/// From bigquery__handle_existing_table in materializations/view.sql.
#[test]
fn a_view_replaces_a_table_only_in_a_full_refresh() {
    let mut project = incremental(BigQuery, "");
    project.write("models/m.sql", "select 1 as n;");
    assert_fails(&mut project, "run", "view");
    assert_logs(&mut project, "run --full-refresh", "[CREATE VIEW]");
}

/// From BigQuery's introduction to materialized views: a query of one always gives fresh rows.
#[test]
fn a_materialized_view_is_always_fresh() {
    let model = "{{ config(materialized='materialized_view') }} select sum(id) as total from main.feed";
    let mut project = project(BigQuery, "create table main.feed as select 1 as id", &[("models/m.sql", model)]);
    project.run("run");
    feed(&mut project, "(2), (3)");
    assert_eq!(listed(&mut project, "select * from main.m"), "5");
    assert!(!project.run("run").transcript.text.contains("old query"));
}

/// From `nest_column_data_types` in impl.py.
#[test]
fn a_contract_declares_the_fields_of_a_struct() {
    let yaml = "models: [{name: m, config: {materialized: table, contract: {enforced: true}}, columns: [{name: a.n, \
        data_type: int64}, {name: a.s, data_type: string}, {name: b, data_type: array}, {name: b.n, data_type: int64}]}]";
    let model = "select struct(1 as n, {{ var('s', '\"x\"') }} as s) as a, [struct(2 as n)] as b";
    let mut project = project(BigQuery, "select 1", &[("models/m.sql", model), ("models/m.yml", yaml)]);
    project.run("run");
    assert_eq!(listed(&mut project, "select a.s, b[0].n from main.m"), "x 2");
    assert_fails(&mut project, "run --vars 's: 5'", "data type mismatch");
}
