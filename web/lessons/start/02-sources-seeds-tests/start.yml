files:
  dbt_project.yml: |
    name: bakery
    profile: bakery
    models:
      +materialized: table
  models/sources.yml: |
    sources:
      - name: till
        schema: raw
        tables:
          - name: sales
  models/stg_sales.sql: |
    select sale_id, item, quantity
    from raw.sales
  models/takings.sql: |
    select s.item, sum(s.quantity * p.pence) as pence
    from {{ ref('stg_sales') }} as s
    join {{ ref('prices') }} as p on p.item = s.item
    group by s.item
  models/tests.yml: |
    models:
      - name: stg_sales
        columns:
          - name: sale_id
            data_tests:
              - not_null
  seeds/prices.csv: |
    item,pence
    rye,320
    bun,80
steps:
  - note: The till's sales
    sql: |
      create schema raw;
      create table raw.sales (sale_id int, item varchar, quantity int);
      insert into raw.sales values (1, 'rye', 2), (2, 'bun', 6), (3, 'rye', 1), (4, 'tart', 2);
