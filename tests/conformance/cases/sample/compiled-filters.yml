about: >
  The subqueries that --sample and --empty put in a ref's place, and that a later full run takes away.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/sources.yml: |
    sources: [{name: main, tables: [{name: hits, config: {event_time: seen}}, {name: pages}]}]
  models/a.sql: "{{ config(materialized='table', event_time='seen') }} select seen from {{ source('main', 'hits') }}, {{ source('main', 'pages') }}"
  models/b.sql: "{{ config(materialized='table') }} select * from {{ ref('a') }} union all select * from {{ ref('a').render() }}"
steps:
  - sql: create table hits as select unnest(array[timestamp '2024-07-01', timestamp '2024-07-10']) as seen; create table pages as select 1 as id
  - dbt: run --sample "3 days"
  - read: target/compiled/shop/models/a.sql
  - read: target/compiled/shop/models/b.sql
  - dbt: run --empty
  - read: target/compiled/shop/models/a.sql
  - read: target/compiled/shop/models/b.sql
  - dbt: run
  - query: select * from b
