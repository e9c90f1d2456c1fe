about: >
  retry repeats a sampled run with the window that it had, although the clock has moved.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/sources.yml: |
    sources: [{name: main, tables: [{name: hits, config: {event_time: seen}}]}]
  models/a.sql: "{{ config(materialized='table') }} select seen from {{ source('main', 'hits') }}, missing"
steps:
  - sql: create table hits as select unnest(array[timestamp '2024-07-01', timestamp '2024-07-10']) as seen
  - dbt: run --sample "1 day"
  - sql: create table missing as select 1 as x
  - clock: '2024-07-20 12:00:00'
  - dbt: retry
  - query: select * from a
