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
  - note: The timetable
    sql: |
      create schema raw;
      create table raw.sailings (sailing varchar, leaves_at timestamp);
      insert into raw.sailings values
        ('Tue morning', '2024-07-09 09:00'), ('Tue evening', '2024-07-09 18:00'),
        ('Wed morning', '2024-07-10 09:00'), ('Wed evening', '2024-07-10 18:00');
