version: 1
about: The solutions and checks of the lesson pausing/traps. tests/lessons/write-cases.js writes this file.
now: "2024-07-10 12:00:00"
files:
  dbt_project.yml: |
    name: orchard
    profile: orchard
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: crates
  models/stg_crates.sql: |
    select variety from {{ source('raw', 'crates') }}
  models/harvest.sql: |
    {{ config(materialized='table') }}

    select count(*) as crates from {{ ref('stg_crates') }}
  models/old/cider.sql: |
    select 'dry' as style
steps:
  - sql: |
      create schema raw;
      create table raw.crates (variety varchar);
      insert into raw.crates values ('russet'), ('pippin');
  - dbt: run
  - dbt: run --exclude stg_crates
  - sql: insert into raw.crates values ('bramley')
  - dbt: run --exclude stg_crates
  - query: select crates from harvest
  - dbt: run --exclude cidre
  - write:
      models/old/cider.yml: |
        models:
          - name: cider
            enabled: false
  - dbt: run --select cider
  - write:
      models/old/cider.yml: |
        models:
          - name: cider
            config:
              enabled: false
      models/harvest.sql: |
        {{ config(materialized='table') }}

        -- once joined to {{ ref('cider') }}
        select count(*) as crates from {{ ref('stg_crates') }}
  - dbt: run
    fails: true
