about: >
  A unique index fails a build with repeated keys, and a later append of a key that is there.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models:
      +indexes: [{columns: [id], unique: true}, {columns: [qty], type: hash}]
  models/rebuilt.sql: "{{ config(materialized='table') }} select * from stock"
  models/appended.sql: "{{ config(materialized='incremental') }} select * from stock"
  models/replaced.sql: "{{ config(materialized='incremental', unique_key='id') }} select distinct on (id) * from stock order by id, qty desc"
steps:
  - sql: create table stock as select 1 as id, 5 as qty
  - dbt: run
  - dbt: run
  - sql: insert into stock values (1, 6)
  - dbt: run
  - query: select * from rebuilt
  - query: select * from appended
  - query: select * from replaced
