about: >
  A rebuilt table or view takes the views on it along, at any depth. An incremental run or a reloaded seed does not.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  seeds/sizes.csv: "id\n1\n"
  models/base.sql: "{{ config(materialized='table') }} select 1 as id"
  models/growing.sql: "{{ config(materialized='incremental') }} select 1 as id"
  models/first.sql: select * from {{ ref('base') }}
  models/second.sql: "{{ config(schema='far') }} select * from {{ ref('first') }}"
  models/copied.sql: "{{ config(materialized='table') }} select * from {{ ref('first') }}"
  models/on_growing.sql: select * from {{ ref('growing') }}
  models/on_seed.sql: select * from {{ ref('sizes') }}
steps:
  - dbt: build
  - sql: create view by_hand as select * from base; create view unrelated as select id as base from copied
  - dbt: build --select base growing sizes
  - query: &listing select table_name from information_schema.tables where table_schema like 'main%'
  - dbt: build
  - query: *listing
  - dbt: build --full-refresh --select first growing sizes
  - query: *listing
