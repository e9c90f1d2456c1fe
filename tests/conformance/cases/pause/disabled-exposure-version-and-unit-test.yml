about: >
  A disabled exposure may name a disabled model, one version can be disabled alone, and a disabled model's
  unit tests go with it.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/old.sql: select 1 as id
  models/people_v1.sql: select 1 as id
  models/people_v2.sql: select 2 as id
  models/schema.yml: |
    models:
      - {name: old, config: {enabled: false}}
      - {name: people, columns: [{name: id, data_tests: [unique]}], versions: [{v: 1, config: {enabled: false}}, {v: 2}]}
    exposures: [{name: board, type: dashboard, owner: {name: Finance}, config: {enabled: false}, depends_on: ["ref('old')"]}]
    unit_tests: [{name: is_one, model: old, given: [], expect: {rows: [{id: 1}]}}]
steps:
  - dbt: build
  - write:
      models/reader.sql: select * from {{ ref('people', v=1) }}
  - dbt: parse
    mentions: [disabled]
