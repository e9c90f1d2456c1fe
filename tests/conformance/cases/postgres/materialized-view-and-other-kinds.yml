about: >
  A materialized view replaces a table and is replaced by a view. It is dropped and made anew when its parent table is rebuilt.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/base.sql: "{{ config(materialized='table') }} select {{ var('id', 1) }} as id"
  models/kept.sql: "{{ config(materialized=var('kind')) }} select id, {{ var('id', 1) }} as asked from {{ ref('base') }}"
steps:
  - dbt: "run --vars 'kind: table'"
  - dbt: "run --vars 'kind: materialized_view'"
  - dbt: "run --vars '{kind: materialized_view, id: 2}'"
  - query: select * from kept
  - dbt: "run --select kept --vars '{kind: view, id: 3}'"
  - query: select * from kept
  - dbt: "run --select kept --vars '{kind: materialized_view, id: 4}'"
  - dbt: "run --select base --vars '{kind: materialized_view}'"
  - query: select * from kept
