version: 1
about: The solutions and checks of the lesson start/models. tests/lessons/write-cases.js writes this file.
now: "2024-07-10 12:00:00"
files:
  dbt_project.yml: |
    name: bakery
    profile: bakery
    models:
      +materialized: table
  models/orders.sql: |
    select
        order_id,
        item,
        quantity * pence_each as pence
    from raw.orders
  models/item_sales.sql: |
    select 'nothing yet' as item, 0 as pence
steps:
  - sql: |
      create schema raw;
      create table raw.orders (order_id int, item varchar, quantity int, pence_each int);
      insert into raw.orders values
        (1, 'rye', 2, 320), (2, 'bun', 6, 80), (3, 'rye', 1, 320), (4, 'tart', 2, 250), (5, 'bun', 4, 80);
  - dbt: build
  - query: select order_id, pence from orders
  - write:
      models/item_sales.sql: |
        select item, sum(pence) as pence
        from {{ ref('orders') }}
        group by item
  - dbt: build
  - query: select item, pence from item_sales
  - sql: insert into raw.orders values (6, 'tart', 1, 250)
  - dbt: build --select item_sales
  - query: select item, pence from item_sales where item = 'tart'
  - dbt: build --select +item_sales
  - query: select item, pence from item_sales where item = 'tart'
