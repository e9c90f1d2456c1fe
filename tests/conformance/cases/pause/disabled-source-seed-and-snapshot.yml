about: >
  A disabled source, seed or snapshot leaves the graph with its tests, and a model that reads one stops the
  project.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    sources: {shop: {old: {+enabled: false}}}
    seeds: {+enabled: false}
  seeds/codes.csv: |
    id
    1
  snapshots/h.sql: "{% snapshot h %}{{ config(enabled=false, unique_key='id', strategy='check', check_cols='all') }} select * from {{ ref('codes') }}{% endsnapshot %}"
  models/sources.yml: |
    sources:
      - {name: old, tables: [{name: a, columns: [{name: id, data_tests: [unique]}]}, {name: revived, config: {enabled: true}}]}
      - {name: live, tables: [{name: a}, {name: b, config: {enabled: false}}]}
steps:
  - dbt: ls
  - write:
      models/reader.sql: select * from {{ source('live', 'b') }}
  - dbt: parse
    mentions: [disabled]
  - write:
      models/reader.sql: select * from {{ ref('codes') }}
  - dbt: parse
    mentions: [disabled]
  - write:
      models/reader.sql: select * from {{ ref('h') }}
  - dbt: parse
    mentions: [disabled]
