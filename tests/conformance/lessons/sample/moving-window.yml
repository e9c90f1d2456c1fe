version: 1
about: The solutions and checks of the lesson sample/moving-window. tests/lessons/write-cases.js writes this file.
now: "2024-07-10 12:00:00"
files:
  dbt_project.yml: |
    name: ferry
    profile: ferry
    models:
      +materialized: table
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: sailings
            config:
              event_time: leaves_at
  models/stg_sailings.sql: |
    select sailing, leaves_at
    from {{ source('raw', 'sailings') }}
steps:
  - sql: |
      create schema raw;
      create table raw.sailings (sailing varchar, leaves_at timestamp);
      insert into raw.sailings values
        ('Tue morning', '2024-07-09 09:00'), ('Tue evening', '2024-07-09 18:00'),
        ('Wed morning', '2024-07-10 09:00'), ('Wed evening', '2024-07-10 18:00');
  - dbt: run --sample "1 day"
  - query: select sailing from stg_sailings
  - clock: "2024-07-15 09:00:00"
  - dbt: run --sample "1 day"
  - query: select sailing from stg_sailings
  - dbt: "run --sample \"{'start': '2024-07-10', 'end': '2024-07-11'}\""
  - query: select sailing from stg_sailings
  - dbt: run --sample "10%"
    fails: true
