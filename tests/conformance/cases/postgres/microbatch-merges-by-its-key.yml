about: >
  A batch is a merge, so a row that has left the source stays, and a late row counts only within the lookback.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/sources.yml: |
    sources: [{name: main, tables: [{name: hits, config: {event_time: seen}}]}]
  models/visits.sql: |
    {{ config(materialized='incremental', incremental_strategy='microbatch', unique_key='id',
              event_time='seen', batch_size='day', begin='2024-07-07') }}
    select * from {{ source('main', 'hits') }}
steps:
  - sql: |
      create table hits (id int, seen timestamp, page text);
      insert into hits values (1, '2024-07-06', 'a'), (2, '2024-07-07', 'b'), (3, '2024-07-09', 'c'), (4, '2024-07-10', 'd');
  - dbt: run
  - query: select * from visits
  - sql: |
      update hits set page = 'new'; delete from hits where id = 4;
      insert into hits values (5, '2024-07-08 10:00', 'late'), (6, '2024-07-09 10:00', 'late');
  - dbt: run
  - query: select * from visits
  - dbt: run --event-time-start 2024-07-06 --event-time-end 2024-07-09
  - query: select * from visits
