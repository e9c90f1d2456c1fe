version: 1
title: Every field
about: Uses each part of version 1.
now: "2024-07-10 12:00:00"
clockType: timestamp
seed: 7
env:
  REGION: eu
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  profiles.yml: |
    shop:
      target: dev
      outputs:
        dev: {type: duckdb, path: warehouse.duckdb, schema: main}
        prod: {type: duckdb, path: warehouse.duckdb, schema: prod}
  assets/dot.bin:
    base64: AP/+AQ==
  models/sources.yml: |
    sources:
      - name: main
        tables:
          - name: events
            config: {event_time: seen}
  models/recent.sql: "{{ config(materialized='table') }}\r

    select seen::date as day, '{{ env_var('REGION') }}' as région from {{ source('main', 'events') }}\r\n"
  models/old.sql: select 1
steps:
  - sql: create table events as select timestamp '2024-07-10 06:00:00' - interval (day) day as seen, random() as drawn from range(6) r(day)
    note: Six days 📅
    digest: vi7r
  - write:
      models/old.sql: null
  - dbt: run --sample "3 days"
    mentions:
      - recent
    digest: 80do
  - dbt: run -s nope:x
    digest: 4swo
    fails: true
  - sql: select count(*) from range(1000000000000000)
    stopped: true
  - clock: "2024-07-11 12:00:00"
  - target: prod
  - env:
      REGION: us
  - dbt: run --sample "3 days"
    at: "2024-07-12 00:00:00.250000"
    digest: 80do
  - read: models/recent.sql
  - query: select * from prod.recent
    digest: zzqv
view:
  file: models/recent.sql
  panel: data
  relation: main.recent
  step: 9
digest: m0lu
meta:
  lesson:
    part: 1
