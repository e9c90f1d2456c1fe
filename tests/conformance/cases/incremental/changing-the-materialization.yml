about: >
  is_incremental() is false over a view, which is replaced, and true over a table left by a table model; going
  back to a view drops the table.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/was_view.sql: select 0 as run
  models/was_table.sql: "{{ config(materialized='table') }} select 0 as run"
steps:
  - dbt: run
  - write:
      models/was_view.sql: "{{ config(materialized='incremental') }} select {{ 2 if is_incremental() else 1 }} as run"
      models/was_table.sql: "{{ config(materialized='incremental') }} select {{ 2 if is_incremental() else 1 }} as run"
  - dbt: run
  - query: select * from was_view
  - query: select * from was_table
  - dbt: compile --full-refresh
  - read: target/compiled/shop/models/was_view.sql
  - write:
      models/was_table.sql: select {{ is_incremental() }} as flag
  - dbt: run
  - query: select table_name, table_type from information_schema.tables where table_schema not in ('pg_catalog', 'information_schema')
  - query: select * from was_table
  - query: select * from was_view
