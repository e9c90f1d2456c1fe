version: 1
title: A Snowflake profile
about: Version 1 ran as DuckDB, whatever its profile said.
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
        dev: {type: snowflake, database: ANALYTICS, schema: ada}
  models/labels.sql: |
    {{ config(materialized='table') }}
    select id, concat(name, null) as label, regexp_replace(name, 'a', 'o') as swapped, '{{ target.type }}' as adapter
    from raw.fruit
  models/latest.sql: |
    {{ config(materialized='incremental', unique_key='id', merge_update_columns=['id']) }}
    from raw.fruit
  models/foreign.sql: |
    select iff(true, 1, 0) as n
steps:
  - sql: create schema raw; create table raw.fruit as from (values (1, 'banana'), (2, 'papaya')) t(id, name)
    digest: 5xib
  - dbt: run
    fails: true
    digest: 99i7
  - sql: update raw.fruit set name = 'guava' where id = 2
    digest: zjsq
  - dbt: run -s latest
    digest: vdac
  - query: from ada.labels join ada.latest using (id)
    digest: zng5
digest: s3zm
