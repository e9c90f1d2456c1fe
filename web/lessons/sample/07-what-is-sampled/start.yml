files:
  dbt_project.yml: |
    name: museum
    profile: museum
    models:
      +materialized: table
    seeds:
      museum:
        talks:
          +event_time: starts_at
  seeds/talks.csv: |
    talk,starts_at
    Roman coins,2024-02-10 14:00:00
    Whale bones,2024-05-18 14:00:00
    Old maps,2024-07-09 14:00:00
  models/programme.sql: |
    select talk, starts_at from {{ ref('talks') }}
  models/stg_visits.sql: |
    select ticket, entered_at from {{ source('raw', 'visits') }}
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: visits
            config:
              event_time: entered_at
            columns:
              - name: ticket
                data_tests: [unique]
steps:
  - note: Visits, with one ticket used twice
    sql: |
      create schema raw;
      create table raw.visits (ticket varchar, entered_at timestamp);
      insert into raw.visits values
        ('A1', '2024-03-02 10:00'), ('A1', '2024-03-02 10:05'), ('B7', '2024-07-08 11:00'), ('B8', '2024-07-09 15:30');
