about: >
  A sampled run adds the window's rows to an incremental table and keeps the rest, unless it is a full
  refresh; --empty adds nothing.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/sources.yml: |
    sources: [{name: main, tables: [{name: hits, config: {event_time: seen}}]}]
  models/kept.sql: "{{ config(materialized='incremental', unique_key='id', event_time='seen') }} select * from {{ source('main', 'hits') }}"
steps:
  - sql: create table hits as select * from (values (1, timestamp '2024-07-01', 'old'), (2, timestamp '2024-07-10', 'old')) t (id, seen, note)
  - dbt: run
  - sql: update hits set note = 'new'
  - dbt: run --sample "1 day"
  - dbt: run --empty
  - query: select * from kept
  - dbt: run --sample "1 day" --full-refresh
  - query: select * from kept
