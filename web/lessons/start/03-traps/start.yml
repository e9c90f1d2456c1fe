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
  - note: The till's sales
    sql: |
      create schema raw;
      create table raw.sales (sale_id int, item varchar);
      insert into raw.sales values (1, 'rye'), (2, 'bun'), (null, 'bun'), (null, 'rye');
