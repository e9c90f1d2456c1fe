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
  - note: A swimming pool's records
    sql: |
      create schema raw;
      create table raw.swims (swimmer varchar, swam_at timestamp);
      insert into raw.swims values ('Ida', '2024-01-08 07:00'), ('Jo', '2024-07-09 07:00'), ('Kit', '2024-07-10 07:00');
      create table raw.lessons (pupil varchar, taught_at timestamp);
      insert into raw.lessons values ('Lu', '2024-01-09 16:00'), ('Mo', '2024-07-09 16:00');
