about: >
  --event-time-start and --event-time-end rebuild just the batches that the range touches, and with
  --full-refresh the table keeps only those.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/sources.yml: |
    sources: [{name: main, tables: [{name: hits, config: {event_time: seen_at}}]}]
  models/daily.sql: |
    {{ config(materialized='incremental', incremental_strategy='microbatch', event_time='seen_at', batch_size='day', begin='2024-07-05') }}
    select * from {{ source('main', 'hits') }}
steps:
  - sql: create table hits as select timestamp '2024-07-05 06:00:00' + to_days(range::int) as seen_at, 1 as version from range(6)
  - dbt: run
  - sql: update hits set version = 2
  - dbt: run --event-time-start "2024-07-06 12:00:00" --event-time-end 2024-07-08
  - query: from daily
  - dbt: run --full-refresh --event-time-start 2024-07-07 --event-time-end "2024-07-08 01:00:00"
  - query: from daily
