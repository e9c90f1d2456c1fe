version: 1
about: The solutions and checks of the lesson sample/sparse-joins. tests/lessons/write-cases.js writes this file.
now: "2024-07-10 12:00:00"
files:
  dbt_project.yml: |
    name: nursery
    profile: nursery
    models:
      +materialized: table
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: orders
            config:
              event_time: ordered_at
          - name: customers
            config:
              event_time: joined_at
  models/deliveries.sql: |
    select o.order_id, o.plant, c.name
    from {{ source('raw', 'orders') }} as o
    join {{ source('raw', 'customers') }} as c
        on c.customer_id = o.customer_id
steps:
  - sql: |
      create schema raw;
      create table raw.customers (customer_id int, name varchar, joined_at timestamp);
      insert into raw.customers values
        (1, 'Ama', '2021-04-03 10:00'), (2, 'Ben', '2023-09-17 14:00'), (3, 'Cho', '2024-07-09 08:00');
      create table raw.orders (order_id int, customer_id int, plant varchar, ordered_at timestamp);
      insert into raw.orders values
        (1, 1, 'fig', '2024-03-02 11:00'), (2, 1, 'fern', '2024-07-08 09:00'),
        (3, 3, 'mint', '2024-07-09 08:10'), (4, 2, 'rose', '2024-07-10 10:00');
  - dbt: run --sample "3 days"
  - query: select * from deliveries
  - write:
      models/deliveries.sql: |
        select o.order_id, o.plant, c.name
        from {{ source('raw', 'orders') }} as o
        join {{ source('raw', 'customers').render() }} as c
            on c.customer_id = o.customer_id
  - dbt: run --sample "3 days"
  - query: select order_id, name from deliveries
  - write:
      models/sources.yml: |
        sources:
          - name: raw
            tables:
              - name: orders
                config:
                  event_time: ordered_at
              - name: customers
                config:
                  event_time: joined_at
      models/stg_customers.sql: |
        select customer_id, name
        from {{ source('raw', 'customers') }}
      models/deliveries.sql: |
        select o.order_id, o.plant, c.name
        from {{ source('raw', 'orders') }} as o
        join {{ ref('stg_customers').render() }} as c
            on c.customer_id = o.customer_id
  - dbt: run --sample "3 days"
  - query: select * from stg_customers
  - query: select * from deliveries
  - write:
      models/stg_customers.sql: |
        select customer_id, name
        from {{ source('raw', 'customers').render() }}
  - dbt: run --sample "3 days"
  - query: select order_id, name from deliveries
