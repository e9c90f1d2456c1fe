version: 1
about: The solutions and checks of the lesson sample/traps. tests/lessons/write-cases.js writes this file.
now: "2024-07-10 12:00:00"
files:
  dbt_project.yml: |
    name: pool
    profile: pool
    models:
      +materialized: table
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: swims
            config:
              event_time: swam_at
          - name: lessons
  models/stg_swims.sql: |
    select * from {{ source('raw', 'swims') }}
  models/stg_lessons.sql: |
    select * from {{ source('raw', 'lessons') }}
  seeds/lanes.csv: |
    lane,pace
    1,slow
    2,fast
steps:
  - sql: |
      create schema raw;
      create table raw.swims (swimmer varchar, swam_at timestamp);
      insert into raw.swims values ('Ida', '2024-01-08 07:00'), ('Jo', '2024-07-09 07:00'), ('Kit', '2024-07-10 07:00');
      create table raw.lessons (pupil varchar, taught_at timestamp);
      insert into raw.lessons values ('Lu', '2024-01-09 16:00'), ('Mo', '2024-07-09 16:00');
  - dbt: run --sample 1000
    fails: true
  - dbt: run --sample "3 days"
  - query: select pupil, taught_at from stg_lessons
  - dbt: "run --sample \"{'start': '2024-07-09', 'end': '2024-07-10'}\""
  - query: select swimmer from stg_swims
  - dbt: "run --sample \"{'start': '2024-07-11', 'end': '2024-07-01'}\""
  - query: select count(*) as swims from stg_swims
  - dbt: build --empty
  - query: select count(*) as lanes from lanes
