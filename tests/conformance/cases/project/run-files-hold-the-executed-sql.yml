about: >
  target/run holds the statement that built a view or a table.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/v.sql: select 1 as id
  models/t.sql: "{{ config(materialized='table') }} select * from {{ ref('v') }}"
steps:
  - dbt: run
  - read: target/run/shop/models/v.sql
  - read: target/run/shop/models/t.sql
