about: >
  A config of none, in the model or in YAML, leaves what dbt_project.yml set; a null lower in that file undoes it.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {shop: {+event_time: seen, +schema: x, freed: {+event_time: null}}}
  models/inline.sql: "{{ config(event_time=none, schema=none) }} select date '2020-01-01' as seen"
  models/described.sql: select date '2020-01-01' as seen
  models/freed.sql: select date '2020-01-01' as seen
  models/schema.yml: |
    models: [{name: described, config: {event_time: null}}]
  models/reader.sql: select (select count(*) from {{ ref('inline') }}) as a, (select count(*) from {{ ref('described') }}) as b, (select count(*) from {{ ref('freed') }}) as c
steps:
  - dbt: run --sample "3 days"
  - query: from main_x.reader
  - query: select table_schema, table_name from information_schema.tables
