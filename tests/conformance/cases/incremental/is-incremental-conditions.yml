about: >
  is_incremental() needs an existing table, the incremental materialization and no full refresh, in compile too.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/events.sql: |
    {{ config(materialized='incremental', unique_key='ID', pre_hook="select {{ 1 if is_incremental() else 0 }}") }}
    select 1 as id, '{{ is_incremental() }} {{ should_full_refresh() }} {{ flags.FULL_REFRESH }}' as seen
  models/plain.sql: select '{{ is_incremental() }}' as seen
steps:
  - sql: create view events as select 9 as id
  - dbt: compile
  - read: target/compiled/shop/models/events.sql
  - dbt: run
  - query: select * from events
  - dbt: compile
  - read: target/compiled/shop/models/events.sql
  - dbt: compile --full-refresh
  - read: target/compiled/shop/models/events.sql
  - dbt: run
  - query: select * from events
  - query: select * from plain
  - dbt: run --empty
  - query: select * from events
