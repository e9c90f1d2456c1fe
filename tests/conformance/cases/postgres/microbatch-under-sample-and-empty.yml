about: >
  A merge deletes nothing, so --sample and --empty lose no rows of an existing table.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/sources.yml: |
    sources: [{name: main, tables: [{name: hits, config: {event_time: seen}}]}]
  models/visits.sql: |
    {{ config(materialized='incremental', incremental_strategy='microbatch', unique_key='id',
              event_time='seen', batch_size='day', begin='2024-07-08') }}
    select * from {{ source('main', 'hits') }}
steps:
  - sql: |
      create table hits (id int, seen timestamptz, page text);
      insert into hits values (1, '2024-07-08 06:00', 'a'), (2, '2024-07-09 06:00', 'b'), (3, '2024-07-09 18:00', 'c');
  - dbt: run
  - sql: update hits set page = 'new'
  - dbt: run --empty
  - query: select * from visits
  - dbt: run --sample "1 day"
  - query: select * from visits
