about: >
  A unique_key does not remove duplicates: the first run keeps them all, and so do delete+insert and a merge
  of unmatched rows.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {+materialized: incremental, +unique_key: id}
  models/replaced.sql: select * from stock
  models/merged.sql: "{{ config(incremental_strategy='merge') }} select * from stock"
steps:
  - sql: create table stock as select * from (values (1, 5), (1, 6)) t (id, qty)
  - dbt: run
  - sql: delete from stock; insert into stock values (1, 7), (2, 1), (2, 2)
  - dbt: run
  - query: select * from replaced
  - query: select * from merged
