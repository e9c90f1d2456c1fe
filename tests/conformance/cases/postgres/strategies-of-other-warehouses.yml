about: >
  A strategy that dbt knows and Postgres lacks fails on the first run.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/overwritten.sql: "{{ config(materialized='incremental', incremental_strategy='insert_overwrite') }} select 1 as id"
  models/replaced.sql: "{{ config(materialized='incremental', incremental_strategy='replace_where') }} select 1 as id"
  models/dynamic.sql: "{{ config(materialized='dynamic_table') }} select 1 as id"
  models/partitioned.sql: "{{ config(materialized='table', partition_by={'field': 'id'}, unlogged=true) }} select 1 as id"
steps:
  - dbt: run
    mentions: [insert_overwrite, replace_where, dynamic_table]
