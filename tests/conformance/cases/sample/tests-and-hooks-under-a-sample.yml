about: >
  In a sampled build tests and `this` read whole tables, while a source in a hook is filtered.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/sources.yml: |
    sources: [{name: main, tables: [{name: hits, config: {event_time: seen}, columns: [{name: id, data_tests: [{not_null: {config: {severity: warn}}}]}]}]}]
  models/whole.sql: |
    {{ config(materialized='table', event_time='seen',
      post_hook="create table counted as select (select count(*) from {{ source('main', 'hits') }}) as by_source, (select count(*) from {{ this }}) as by_this") }}
    select * from {{ source('main', 'hits').render() }}
  tests/every_row.sql: "{{ config(severity='warn') }} select * from {{ ref('whole') }}"
  models/schema.yml: |
    models: [{name: whole, columns: [{name: id, data_tests: [{not_null: {config: {severity: warn}}}]}]}]
steps:
  - sql: create table hits as select null::int as id, unnest(array[timestamp '2024-07-01', timestamp '2024-07-02', timestamp '2024-07-10']) as seen
  - dbt: build --sample "1 day"
  - query: select * from counted
