about: >
  A package's entry for a model that the project has disabled and replaced describes the replacement,
  so the project cannot describe it again.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {till: {sales: {+enabled: false}}}
  packages.yml: |
    packages: [{local: dbt_packages/till}]
  dbt_packages/till/dbt_project.yml: |
    name: till
  dbt_packages/till/models/sales.sql: select 1 as id
  dbt_packages/till/models/schema.yml: |
    models: [{name: sales, config: {materialized: table, tags: [till]}, columns: [{name: id, data_tests: [not_null]}]}]
  models/sales.sql: select 2 as id
steps:
  - dbt: ls -s tag:till
  - dbt: build
  - query: select table_name, table_type from information_schema.tables
  - write:
      models/schema.yml: |
        models: [{name: sales, description: Ours}]
  - dbt: parse
    mentions: [sales]
