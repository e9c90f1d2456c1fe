about: >
  run, seed, snapshot and test each act on their own kind of node in a selection, and compile on all.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  seeds/codes.csv: |
    id
    1
  models/a.sql: select * from {{ ref('codes') }}
  snapshots/h.yml: |
    snapshots: [{name: h, relation: ref('a'), config: {unique_key: id, strategy: check, check_cols: all}}]
  tests/none_lost.sql: select * from {{ ref('h') }} where id is null
steps:
  - dbt: seed -s +h
  - dbt: run -s +h
  - dbt: snapshot -s +h
  - dbt: test -s +h
  - dbt: compile -s +h
  - dbt: build -s +h --resource-type seed --resource-type snapshot
