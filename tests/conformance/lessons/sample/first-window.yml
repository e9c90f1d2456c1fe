version: 1
about: The solutions and checks of the lesson sample/first-window. tests/lessons/write-cases.js writes this file.
now: "2024-07-10 12:00:00"
files:
  dbt_project.yml: |
    name: cinema
    profile: cinema
    models:
      +materialized: table
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: tickets
  models/stg_tickets.sql: |
    select ticket_id, film, sold_at
    from {{ source('raw', 'tickets') }}
  models/coverage.sql: |
    select count(*) as tickets
    from {{ ref('stg_tickets') }}
steps:
  - sql: |
      create schema raw;
      create table raw.tickets (ticket_id int, film varchar, sold_at timestamp);
      insert into raw.tickets values
        (1, 'Low Tide', '2024-06-28 19:00'), (2, 'Festival opener', '2024-07-01 18:30'),
        (3, 'Festival shorts', '2024-07-02 20:15'), (4, 'Festival finale', '2024-07-03 21:00'),
        (5, 'Low Tide', '2024-07-04 17:45'), (6, 'Night Bus', '2024-07-08 19:30'),
        (7, 'Low Tide', '2024-07-09 20:00'), (8, 'Night Bus', '2024-07-10 10:30');
  - write:
      models/sources.yml: |
        sources:
          - name: raw
            tables:
              - name: tickets
                config:
                  event_time: sold_at
  - dbt: run --sample "3 days"
  - query: select ticket_id from stg_tickets
  - write:
      models/coverage.sql: |
        select
            count(*) as tickets,
            min(sold_at) as earliest,
            max(sold_at) as latest
        from {{ ref('stg_tickets') }}
  - dbt: run --sample "3 days"
  - query: select earliest, latest from coverage
  - dbt: "run --sample \"{'start': '2024-07-01', 'end': '2024-07-03'}\""
  - query: select ticket_id, sold_at from stg_tickets
  - dbt: "run --sample \"{'start': '2024-07-01', 'end': '2024-07-04'}\""
  - query: select ticket_id from stg_tickets
