about: >
  A changed type fails under fail, is altered under sync_all_columns and is left under append_new_columns.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {+materialized: incremental}
  models/failing.sql: "{{ config(on_schema_change='fail') }} select * from stock"
  models/synced.sql: "{{ config(on_schema_change='sync_all_columns') }} select * from stock"
  models/appended.sql: "{{ config(on_schema_change='append_new_columns') }} select * from stock"
steps:
  - sql: create table stock as select 1 as id, 5 as qty, 'x' as note
  - dbt: run
  - sql: drop table if exists stock; create table stock as select 2 as id, 6.75 as qty, 'y' as note
  - dbt: run
    mentions: [qty]
  - query: select * from failing
  - query: select * from synced
  - query: select * from appended
