about: >
  merge_update_columns and merge_exclude_columns limit what a match updates, set expressions compute a column,
  and giving both lists fails on the second run.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {+materialized: incremental, +incremental_strategy: merge, +unique_key: id}
  models/listed.sql: "{{ config(merge_update_columns=['qty']) }} select * from stock"
  models/excluded.sql: "{{ config(merge_exclude_columns=['QTY']) }} select * from stock"
  models/summed.sql: "{{ config(merge_update_set_expressions={'qty': 'DBT_INTERNAL_DEST.qty + DBT_INTERNAL_SOURCE.qty'}) }} select * from stock"
  models/both_lists.sql: "{{ config(merge_update_columns=['qty'], merge_exclude_columns=['note']) }} select * from stock"
steps:
  - sql: create table stock as select 1 as id, 5 as qty, 'old' as note
  - dbt: run
  - sql: update stock set qty = 7, note = 'new'; insert into stock values (2, 1, 'first')
  - dbt: run
    mentions: [merge_exclude_columns]
  - query: select * from listed
  - query: select * from excluded
  - query: select * from summed
