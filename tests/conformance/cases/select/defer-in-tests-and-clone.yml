about: >
  Tests and compile defer to the saved state's seeds and models, through ephemeral ones; clone points at them.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  profiles.yml: |
    shop:
      target: dev
      outputs:
        dev: {type: duckdb, path: warehouse.duckdb, schema: dev, threads: 1}
        prod: {type: duckdb, path: warehouse.duckdb, schema: prod, threads: 1}
  seeds/codes.csv: |
    id
    1
  models/inlined.sql: "{{ config(materialized='ephemeral') }} select * from {{ ref('codes') }}"
  models/parent.sql: "{{ config(materialized='table') }} select * from {{ ref('codes') }}"
  models/child.sql: select * from {{ ref('inlined') }}
  tests/agree.sql: select * from {{ ref('child') }} except select * from {{ ref('parent') }}
steps:
  - dbt: build --target prod --target-path prod
  - dbt: build -s child --defer --defer-state prod
  - read: target/compiled/shop/models/child.sql
  - read: target/compiled/shop/tests/agree.sql
  - dbt: clone -s codes parent --state prod
  - query: select table_schema, table_name, table_type from information_schema.tables
