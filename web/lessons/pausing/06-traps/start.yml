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
  - note: An orchard's crates
    sql: |
      create schema raw;
      create table raw.crates (variety varchar);
      insert into raw.crates values ('russet'), ('pippin');
  - dbt: run
