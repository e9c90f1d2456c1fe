version: 1
about: The solutions and checks of the lesson pausing/disable. tests/lessons/write-cases.js writes this file.
now: "2024-07-10 12:00:00"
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
  - sql: |
      create schema raw;
      create table raw.gates (gate varchar, fans int);
      insert into raw.gates values ('north', 900), ('south', 650);
      create table raw.pies (filling varchar, sold int);
      insert into raw.pies values ('steak', 210), ('leek', 90);
  - dbt: run
  - write:
      models/kiosk/stg_pies.sql: |
        {{ config(enabled=false) }}

        select filling, sold from {{ source('raw', 'pies') }}
  - dbt: run
    fails: true
  - write:
      models/kiosk/pie_sales.sql: |
        {{ config(enabled=false) }}

        select sum(sold) as pies from {{ ref('stg_pies') }}
      models/exposures.yml: |
        exposures:
          - name: match_day
            type: dashboard
            owner: {name: Club office}
            depends_on:
              - ref('attendance')
  - dbt: run
  - query: select pies from pie_sales
