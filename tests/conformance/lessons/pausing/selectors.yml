version: 1
about: The solutions and checks of the lesson pausing/selectors. tests/lessons/write-cases.js writes this file.
now: "2024-07-10 12:00:00"
files:
  dbt_project.yml: |
    name: records
    profile: records
  models/sources.yml: |
    sources:
      - name: shop
        schema: raw
        tables:
          - name: albums
          - name: orders
  models/staging/stg_albums.sql: |
    select * from {{ source('shop', 'albums') }}
  models/staging/stg_orders.sql: |
    select * from {{ source('shop', 'orders') }}
  models/marts/catalogue.sql: |
    select title from {{ ref('stg_albums') }}
  models/marts/album_sales.sql: |
    select title, count(*) as sold
    from {{ ref('stg_orders') }}
    join {{ ref('stg_albums') }} using (album_id)
    group by title
  models/marts/order_count.sql: |
    select count(*) as orders from {{ ref('stg_orders') }}
  models/marts/chart.sql: |
    select title from {{ ref('album_sales') }} order by sold desc limit 1
steps:
  - sql: |
      create schema raw;
      create table raw.albums (album_id int, title varchar);
      insert into raw.albums values (1, 'Salt Roads'), (2, 'Paper Moons');
      create table raw.orders (order_id int, album_id int);
      insert into raw.orders values (1, 1), (2, 2), (3, 1);
  - dbt: run
  - dbt: run --select +album_sales
  - dbt: run --select source:shop.orders+
  - dbt: run --select stg_albums+,stg_orders+
  - dbt: run --select models/marts,stg_albums+ --exclude chart
