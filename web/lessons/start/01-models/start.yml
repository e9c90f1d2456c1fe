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
  - note: The till's orders
    sql: |
      create schema raw;
      create table raw.orders (order_id int, item varchar, quantity int, pence_each int);
      insert into raw.orders values
        (1, 'rye', 2, 320), (2, 'bun', 6, 80), (3, 'rye', 1, 320), (4, 'tart', 2, 250), (5, 'bun', 4, 80);
