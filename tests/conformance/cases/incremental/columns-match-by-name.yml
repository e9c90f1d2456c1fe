about: >
  New rows go in by column name whatever their order; a column that the query has lost fails append and is
  left alone by merge. append_new_columns takes a change of letter case for a new column, and fails.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {+materialized: incremental, +unique_key: id}
  models/appended.sql: "{{ config(incremental_strategy='append') }} select * from stock"
  models/merged.sql: "{{ config(incremental_strategy='merge') }} select * from stock"
  models/merged_wider.sql: "{{ config(incremental_strategy='merge', on_schema_change='append_new_columns') }} select * from stock"
  models/misspelt_mode.sql: "{{ config(on_schema_change='sync') }} select * from stock"
steps:
  - sql: create table stock as select 1 as id, 5 as qty, 'x' as note
  - dbt: run
  - sql: drop table if exists stock; create table stock as select 'y' as NOTE, 6 as qty, 2 as id
  - dbt: run
  - query: select * from appended
  - query: select * from merged_wider
  - sql: drop table if exists stock; create table stock as select 1 as id, 7 as qty, true as fresh
  - dbt: run
  - query: select * from merged
  - query: select * from merged_wider
  - query: select * from misspelt_mode
