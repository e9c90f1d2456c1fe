version: 2
title: v2-by-profile
about: With no warehouse, version 2 runs as its profile says.
now: "2024-07-10 12:00:00"
clockType: timestamp
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  profiles.yml: |
    shop:
      target: dev
      outputs:
        dev: {type: snowflake, database: analytics, schema: ada}
  models/sources.yml: |
    sources:
      - name: raw
        tables: [{name: fruit}]
  models/labels.sql: |
    {{ config(materialized='table') }}
    select id, coalesce(concat(name, nullif(name, name)), 'none') as label
    from {{ source('raw', 'fruit') }}
steps:
  - sql: create schema raw; create table raw.fruit (id int, name varchar); insert into raw.fruit values (1, 'fig')
    digest: zjsq
  - dbt: run
    digest: lla0
  - query: select id, label from ada.labels
    digest: yqwq
digest: adn5
