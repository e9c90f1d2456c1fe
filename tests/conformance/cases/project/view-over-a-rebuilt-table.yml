about: >
  Views survive the rebuilding of their tables, and fail when read if the columns went.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/base.sql: "{{ config(materialized='table') }} select 1 as id, 2 as extra"
  models/over.sql: select id, extra from {{ ref('base') }}
  models/star.sql: select * from {{ ref('base') }}
steps:
  - dbt: run
  - write:
      models/base.sql: "{{ config(materialized='view') }} select 'x' as id"
  - dbt: run -s base
  - query: select * from over
  - query: select * from star
  - dbt: run
  - query: select table_name, table_type from information_schema.tables where table_schema not in ('pg_catalog', 'information_schema')
  - query: select * from star
