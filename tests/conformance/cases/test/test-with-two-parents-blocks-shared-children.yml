about: >
  In build a failing test with two parents skips only what lies below both; seeds' tests block too.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  seeds/codes.csv: |
    id
    1
    1
  models/coded.sql: select * from {{ ref('codes') }}
  models/a.sql: select 1 as id
  models/b.sql: select 2 as id
  models/below_a.sql: select * from {{ ref('a') }}
  models/below_both.sql: select * from {{ ref('below_a') }} union all select * from {{ ref('b') }}
  models/schema.yml: |
    seeds: [{name: codes, columns: [{name: id, data_tests: [unique]}]}]
    models: [{name: a, columns: [{name: id, data_tests: [{relationships: {arguments: {to: ref('b'), field: id}}}]}]}]
steps:
  - dbt: build
  - dbt: build --exclude resource_type:test
