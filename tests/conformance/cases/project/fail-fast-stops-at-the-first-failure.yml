about: >
  --fail-fast ends the run at the first failure, and retry picks up the rest.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select 1 as id
  models/b.sql: select id from {{ ref('a') }}, missing
  models/c.sql: select * from {{ ref('b') }}
steps:
  - dbt: run --fail-fast
  - sql: create table missing as select 1 as x
  - dbt: retry
