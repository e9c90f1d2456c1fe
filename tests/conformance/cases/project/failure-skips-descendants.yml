about: >
  A failing model keeps its old table and skips what lies below it, through ephemeral models too; retry runs
  only what failed or was skipped.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {+materialized: table}
  models/a.sql: select {{ var('n', 1) }} as id
  models/b.sql: select id from {{ ref('a') }}, missing
  models/c.sql: "{{ config(materialized='ephemeral') }} select * from {{ ref('b') }}"
  models/d.sql: select id, {{ var('n', 1) }} as n from {{ ref('c') }}
  models/unselected.sql: select 1 as id
  tests/d_is_small.sql: select * from {{ ref('d') }} where id > 9
steps:
  - dbt: retry
  - dbt: 'build -s a+ --vars "{n: 7}"'
    mentions: [missing]
  - dbt: retry
  - sql: create table missing as select 1 as x
  - dbt: retry
  - query: select * from d
  - dbt: retry
