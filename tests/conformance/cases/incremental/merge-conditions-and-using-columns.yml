about: >
  A merge can be told which matches to update and which new rows to insert, and can join by
  merge_on_using_columns; with no key it appends.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {+materialized: incremental, +incremental_strategy: merge}
  models/only_up.sql: "{{ config(unique_key='id', merge_update_condition='DBT_INTERNAL_SOURCE.qty > DBT_INTERNAL_DEST.qty', merge_insert_condition='DBT_INTERNAL_SOURCE.qty > 0') }} select * from stock"
  models/by_using.sql: "{{ config(merge_on_using_columns=['id']) }} select * from stock"
  models/using_filtered.sql: "{{ config(merge_on_using_columns=['id'], incremental_predicates=['DBT_INTERNAL_DEST.id > 1']) }} select * from stock"
  models/keyless.sql: select * from stock
steps:
  - sql: create table stock as from (values (1, 5), (2, 5)) t (id, qty)
  - dbt: run
  - sql: delete from stock; insert into stock values (1, 4), (2, 6), (3, 0), (4, 1)
  - dbt: run
  - query: from only_up
  - query: from by_using
  - query: from using_filtered
  - query: from keyless
