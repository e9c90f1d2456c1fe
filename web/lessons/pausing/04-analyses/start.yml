files:
  dbt_project.yml: |
    name: skihill
    profile: skihill
    models:
      +materialized: table
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: passes
  models/stg_passes.sql: |
    select kind, euros from {{ source('raw', 'passes') }}
  models/night_study.sql: |
    -- Did night skiing pay? Asked once, in March.
    select sum(euros) as euros
    from {{ ref('stg_passes') }}
    where kind = 'night'
steps:
  - note: Lift passes
    sql: |
      create schema raw;
      create table raw.passes (kind varchar, euros int);
      insert into raw.passes values ('day', 45), ('night', 20), ('day', 45), ('night', 20);
  - dbt: run
