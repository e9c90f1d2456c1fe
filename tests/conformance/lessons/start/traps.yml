version: 1
about: The solutions and checks of the lesson start/traps. tests/lessons/write-cases.js writes this file.
now: "2024-07-10 12:00:00"
files:
  dbt_project.yml: |
    name: bakery
    profile: bakery
  models/sources.yml: |
    sources:
      - name: till
        schema: raw
        tables:
          - name: sales
  models/stg_sales.sql: |
    select * from {{ source('till', 'sales') }}
  models/tests.yml: |
    models:
      - name: stg_sales
        columns:
          - name: sale_id
            data_tests: [unique]
  seeds/prices.csv: |
    item,pence
    rye,320
    bun,80
steps:
  - sql: |
      create schema raw;
      create table raw.sales (sale_id int, item varchar);
      insert into raw.sales values (1, 'rye'), (2, 'bun'), (null, 'bun'), (null, 'rye');
  - dbt: run
  - query: select table_name, table_type from information_schema.tables where table_name = 'stg_sales'
  - dbt: test
  - write:
      models/stg_sales.sql: null
      models/tests.yml: null
  - dbt: build
  - query: select count(*) as rows_in_stg_sales from stg_sales
