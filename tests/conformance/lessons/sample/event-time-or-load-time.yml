version: 1
about: The solutions and checks of the lesson sample/event-time-or-load-time. tests/lessons/write-cases.js writes this file.
now: "2024-07-10 12:00:00"
files:
  dbt_project.yml: |
    name: weather
    profile: weather
    models:
      +materialized: table
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: rainfall
            config:
              event_time: _fivetran_synced
  models/stg_rainfall.sql: |
    select gauge, mm, measured_at
    from {{ source('raw', 'rainfall') }}
steps:
  - sql: |
      create schema raw;
      create table raw.rainfall (gauge varchar, mm int, measured_at timestamp, _fivetran_synced timestamp);
      insert into raw.rainfall values
        ('Hill', 41, '2023-10-20 09:00', '2024-07-09 02:00'), ('Hill', 28, '2024-01-15 09:00', '2024-07-09 02:00'),
        ('Town', 6, '2024-06-30 09:00', '2024-06-30 10:00'), ('Town', 2, '2024-07-08 09:00', '2024-07-08 10:00'),
        ('Hill', 5, '2024-07-09 09:00', '2024-07-09 10:00');
  - dbt: run --sample "3 days"
  - query: select min(measured_at) as oldest, sum(mm) as mm from stg_rainfall
  - write:
      models/sources.yml: |
        sources:
          - name: raw
            tables:
              - name: rainfall
                config:
                  event_time: measured_at
  - dbt: run --sample "3 days"
  - query: select gauge, mm from stg_rainfall
  - sql: |
      insert into raw.rainfall values
        ('Moor', 19, '2024-07-03 09:00', '2024-07-10 11:00'), ('Moor', 3, null, '2024-07-10 11:00')
  - dbt: run --sample "3 days"
  - query: select gauge, mm from stg_rainfall
