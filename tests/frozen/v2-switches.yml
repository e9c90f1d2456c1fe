version: 2
warehouse: duckdb
title: v2-switches
about: Uses each part that version 2 adds.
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
  - sql: create schema raw; create table raw.fruit as from (values (1, 'fig')) t(id, name)
    digest: zjsq
  - dbt: run
    digest: lla0
  - query: select id, label from ada.labels
    digest: hqpc
  - warehouse: bigquery
  - sql: insert into raw.fruit from (values (2, 'plum'))
    dialect: duckdb
    digest: zjsq
  - dbt: run
    digest: lla0
  - query: select id, label from ada.labels
    digest: 95s4
  - warehouse: null
  - dbt: run
    digest: lla0
  - query: select id, label from ada.labels
    digest: 95s4
digest: orcb
