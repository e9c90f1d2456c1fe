about: >
  A profile's DuckDB settings hold for each node, hooks or no hooks.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  profiles.yml: |
    shop:
      target: dev
      outputs:
        dev: {type: duckdb, path: warehouse.duckdb, threads: 1, settings: {integer_division: true, memory_limit: 1GB}}
  models/a.sql: "{{ config(materialized='table', pre_hook='create temp table scratch as select 1') }} select 7 / 2 as half"
  models/b.sql: "{{ config(materialized='table') }} select half / 2 as quarter from {{ ref('a') }}"
steps:
  - dbt: run
  - query: from a, b
