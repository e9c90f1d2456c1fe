files:
  dbt_project.yml: |
    name: stadium
    profile: stadium
    models:
      +materialized: table
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: gates
          - name: pies
  models/attendance.sql: |
    select sum(fans) as fans from {{ source('raw', 'gates') }}
  models/kiosk/stg_pies.sql: |
    select filling, sold from {{ source('raw', 'pies') }}
  models/kiosk/pie_sales.sql: |
    select sum(sold) as pies from {{ ref('stg_pies') }}
  models/exposures.yml: |
    exposures:
      - name: match_day
        type: dashboard
        owner: {name: Club office}
        depends_on:
          - ref('attendance')
          - ref('pie_sales')
steps:
  - note: A match day's gates and pies
    sql: |
      create schema raw;
      create table raw.gates (gate varchar, fans int);
      insert into raw.gates values ('north', 900), ('south', 650);
      create table raw.pies (filling varchar, sold int);
      insert into raw.pies values ('steak', 210), ('leek', 90);
  - dbt: run
