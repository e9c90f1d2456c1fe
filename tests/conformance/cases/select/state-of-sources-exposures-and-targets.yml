about: >
  Sources, exposures and tests can be modified too, while a config that differs only by target is not.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {shop: {by_target: {+materialized: "{{ 'table' if target.name == 'prod' else 'view' }}"}}}
  profiles.yml: |
    shop:
      target: dev
      outputs:
        dev: {type: duckdb, path: warehouse.duckdb, schema: dev, threads: 1}
        prod: {type: duckdb, path: warehouse.duckdb, schema: prod, threads: 1}
  models/by_target.sql: select 1 as id
  models/reader.sql: select * from {{ source('raw', 'a') }}
  models/schema.yml: |
    sources: [{name: raw, tables: [{name: a}, {name: b}]}]
    exposures: [{name: board, type: dashboard, owner: {name: Finance}, depends_on: ["ref('reader')"]}]
    models: [{name: by_target, columns: [{name: id, data_tests: [unique, not_null]}]}]
steps:
  - dbt: parse --target prod --target-path before
  - dbt: ls --state before -s state:modified
  - write:
      models/schema.yml: |
        sources: [{name: raw, tables: [{name: a, identifier: a2}, {name: b, description: Only words}]}]
        exposures: [{name: board, type: notebook, owner: {name: Finance}, depends_on: ["ref('reader')"]}]
        models: [{name: by_target, columns: [{name: id, data_tests: [{unique: {config: {severity: warn}}}, not_null]}]}]
  - dbt: ls --state before -s state:modified
