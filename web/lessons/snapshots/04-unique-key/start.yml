now: "2024-07-01 06:00:00"
files:
  dbt_project.yml: |
    name: hotels
    profile: hotels
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: rates
  models/hotels.sql: |
    select distinct hotel from {{ source('raw', 'rates') }}
  snapshots/rates.yml: |
    snapshots:
      - name: rates_history
        relation: source('raw', 'rates')
        config:
          strategy: check
          check_cols: [price]
steps:
  - note: Nightly rates at two hotels
    sql: |
      create schema raw;
      create table raw.rates (hotel varchar, room varchar, price int);
      insert into raw.rates values ('Alba', 'single', 80), ('Alba', 'double', 120), ('Brae', 'double', 95);
