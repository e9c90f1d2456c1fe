version: 1
about: The solutions and checks of the lesson sample/three-ways. tests/lessons/write-cases.js writes this file.
now: "2024-07-10 12:00:00"
files:
  dbt_project.yml: |
    name: bikes
    profile: bikes
    models:
      +materialized: table
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: rides
            config:
              event_time: started_at
  models/stg_rides.sql: |
    select ride_id, dock, minutes, started_at
    from {{ source('raw', 'rides') }}
  models/dock_totals.sql: |
    select dock, count(*) as rides
    from {{ ref('stg_rides') }}
    group by dock
steps:
  - sql: |
      create schema raw;
      create table raw.rides (ride_id int, dock varchar, minutes int, started_at timestamp);
      insert into raw.rides values
        (1, 'Harbour', 12, '2023-05-02 08:10'), (2, 'Park', 31, '2023-11-19 14:00'),
        (3, 'Station', 9, '2024-03-08 17:45'), (4, 'Harbour', 22, '2024-06-21 09:30'),
        (5, 'Park', 45, '2024-07-06 16:00'), (6, 'Harbour', 14, '2024-07-08 08:05'),
        (7, 'Station', 7, '2024-07-09 18:20'), (8, 'Harbour', 18, '2024-07-10 07:50');
  - dbt: run
  - query: select dock, rides from dock_totals
  - dbt: run --empty
  - query: select dock, rides from dock_totals
  - dbt: run --sample "3 days"
  - query: select ride_id, started_at from stg_rides
  - query: select dock, rides from dock_totals
