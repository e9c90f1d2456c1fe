//! The sources named here are dbt-snowflake 1.12's.

use dabble_sql::Dialect::Snowflake;

use crate::{CHANGES, after, assert_fails, assert_logs, columns, feed, incremental, listed, project};

/// From materializations/incremental/merge.sql and insert_overwrite.sql.
#[test]
fn each_strategy() {
    for (config, rows) in [
        ("unique_key='id'", "1 old, 2 new, 3 new, NULL new, NULL old"),
        ("incremental_strategy='merge'", "1 old, 2 new, 2 old, 3 new, NULL new, NULL old"),
        ("incremental_strategy='append', unique_key='id'", "1 old, 2 new, 2 old, 3 new, NULL new, NULL old"),
        ("incremental_strategy='delete+insert', unique_key=['day']", "2 new, 2 old, 3 new, NULL new, NULL old"),
        ("incremental_strategy='insert_overwrite'", "2 new, 3 new, NULL new"),
        ("incremental_strategy='insert_overwrite', overwrite_columns=['id']", "2 NULL, 3 NULL, NULL NULL"),
    ] {
        assert_eq!(after(&mut incremental(Snowflake, config), CHANGES), rows, "{config}");
    }
}

/// From materializations/incremental.sql, which looks for the strategy only when the table exists.
#[test]
fn an_unknown_strategy_fails_on_the_second_run() {
    let mut project = incremental(Snowflake, "incremental_strategy='replace_where'");
    assert_fails(&mut project, "run", "not valid for Snowflake");
}

/// From snowflake__get_incremental_microbatch_sql, which deletes the batch and needs no key.
#[test]
fn a_batch_replaces_its_window() {
    let model = "{{ config(materialized='incremental', incremental_strategy='microbatch', event_time='day', \
        batch_size='day', begin='2024-07-08') }} select * from {{ source('main', 'feed') }}";
    let sources = "sources: [{name: main, tables: [{name: feed, config: {event_time: day}}]}]";
    let sql = "create table feed (id int, day date, note string); \
        insert into feed values (1, '2024-07-08', 'old'), (2, '2024-07-09', 'old')";
    let mut project = project(Snowflake, sql, &[("models/m.sql", model), ("models/s.yml", sources)]);
    project.run("run");
    assert_eq!(after(&mut project, "(1, '2024-07-08', 'new'), (3, '2024-07-10', 'new')"), "1 old, 3 new");
}

/// From snowflake__alter_column_type, and Snowflake's page on ALTER TABLE … ALTER COLUMN.
#[test]
fn a_column_cannot_become_another_type() {
    let mut project = incremental(Snowflake, "on_schema_change='sync_all_columns'");
    project.rows("create or replace table feed as select 'x' as id, day, note from feed");
    assert_fails(&mut project, "run", "cannot change the type of the column ID");
}

/// From `quote_seed_column` in impl.py, and materializations/seed.sql, whose INSERT OVERWRITE is in a transaction.
#[test]
fn a_seed_has_upper_case_names_and_survives_a_failed_load() {
    let mut project =
        project(Snowflake, "select 1", &[("seeds/s.csv", "price,Seen\n\"$1,200.5\",2024-07-01 10:00:00\n")]);
    project.run("seed");
    assert_eq!(columns(&mut project, "s"), "PRICE DOUBLE, SEEN TIMESTAMP");
    project.write("seeds/s.csv", "price,Seen\nfree,\n");
    assert_fails(&mut project, "seed", "free");
    assert_eq!(listed(&mut project, "select price from s"), "1200.5");
    project.write("dbt_project.yml", "name: shop\nprofile: shop\nseeds: {+quote_columns: true}");
    project.write("seeds/s.csv", "Name\nAnn\n");
    project.run("seed --full-refresh");
    assert_eq!(columns(&mut project, "s"), "Name VARCHAR");
}

/// From materializations/dynamic_table.sql, which compares configs and never the query.
#[test]
fn a_dynamic_table_follows_its_source_and_keeps_its_query() {
    let model = "{{ config(materialized='dynamic_table', snowflake_warehouse='wh', target_lag='1 minute') }} \
        {% if execute %}{{ log('Was a ' ~ load_relation(this).type, info=true) }}{% endif %} \
        select id * {{ var('n', 1) }} as id from main.feed";
    let mut project = project(Snowflake, "create table feed as select 1 as id", &[("models/m.sql", model)]);
    project.run("run");
    feed(&mut project, "(2)");
    assert_logs(&mut project, "run", "Was a dynamic_table");
    assert_logs(&mut project, "run --vars 'n: 10'", "keeps its old query");
    assert_eq!(listed(&mut project, "select * from m"), "2");
    project.run("run --full-refresh --vars 'n: 10'");
    assert_eq!(listed(&mut project, "select * from m"), "20");
    project.write("models/m.sql", "{{ config(materialized='materialized_view') }} select 1 as id");
    assert_fails(&mut project, "run", "dynamic_table");
    project.write("models/m.sql", "{{ config(materialized='table') }} select 1 as id union all select 2");
    assert_logs(&mut project, "run", "[SUCCESS 2]");
}
