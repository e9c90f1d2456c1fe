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
  - note: The box office's tickets
    sql: |
      create schema raw;
      create table raw.tickets (ticket_id int, film varchar, sold_at timestamp);
      insert into raw.tickets values
        (1, 'Low Tide', '2024-06-28 19:00'), (2, 'Festival opener', '2024-07-01 18:30'),
        (3, 'Festival shorts', '2024-07-02 20:15'), (4, 'Festival finale', '2024-07-03 21:00'),
        (5, 'Low Tide', '2024-07-04 17:45'), (6, 'Night Bus', '2024-07-08 19:30'),
        (7, 'Low Tide', '2024-07-09 20:00'), (8, 'Night Bus', '2024-07-10 10:30');
