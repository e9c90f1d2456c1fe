version: 1
title: A price changes
now: "2024-07-10 12:00:00"
clockType: timestamp
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  snapshots/price_history.sql: |
    {% snapshot price_history %}
    {{ config(unique_key='item', strategy='check', check_cols='all') }}
    select * from prices
    {% endsnapshot %}
steps:
  - sql: create table prices as select 'tea' as item, 3 as price
    digest: zjsq
  - dbt: snapshot
    digest: hj0s
  - sql: update prices set price = 4
    digest: zjsq
  - clock: "2024-07-11 08:00:00"
  - dbt: snapshot
    note: The first row is closed at this step's clock.
    digest: hj0s
  - query: select price, dbt_valid_to from price_history
    digest: ji7u
digest: lklf
