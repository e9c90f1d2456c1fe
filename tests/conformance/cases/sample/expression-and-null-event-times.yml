about: >
  event_time may be an expression or a quoted name, and rows whose event time is null are left out.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/sources.yml: |
    sources:
      - name: main
        tables:
          - {name: by_expression, identifier: hits, config: {event_time: "coalesce(seen, \"Loaded At\")"}}
          - {name: by_quoted, identifier: hits, config: {event_time: '"Loaded At"'}}
          - {name: by_nullable, identifier: hits, config: {event_time: SEEN}}
          - {name: by_number, identifier: hits, config: {event_time: id}}
  models/a.sql: select id from {{ source('main', 'by_expression') }}
  models/b.sql: select id from {{ source('main', 'by_quoted') }}
  models/c.sql: select id from {{ source('main', 'by_nullable') }}
  models/d.sql: "{{ config(materialized='table') }} select id from {{ source('main', 'by_number') }}"
steps:
  - sql: create table hits (id int, seen timestamp, "Loaded At" timestamp); insert into hits values (1, null, '2024-07-10'), (2, '2024-07-01', '2024-07-10'), (3, '2024-07-10', null)
  - dbt: run --sample "1 day"
  - query: select * from a
  - query: select * from b
  - query: select * from c
