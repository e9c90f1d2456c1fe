about: >
  The delete names its table DBT_INTERNAL_DEST, takes an expression as a key, and puts no brackets around a predicate.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {+materialized: incremental}
  models/aliased.sql: |
    {{ config(unique_key='id', incremental_predicates=['DBT_INTERNAL_DEST.qty > 5']) }}
    select * from stock
  models/computed.sql: |
    {{ config(unique_key=['id + 1', 'lower(shop)']) }}
    select * from stock
  models/two_in_one.sql: |
    {{ config(unique_key='id, shop') }}
    select * from stock
  models/either.sql: |
    {{ config(unique_key='id', incremental_predicates=['qty = 5 or qty = 7']) }}
    select * from stock
steps:
  - sql: create table stock (id int, shop text, qty int); insert into stock values (1, 'a', 5), (2, null, 6), (3, 'c', 7)
  - dbt: run
  - sql: delete from stock where id = 3; update stock set qty = qty + 10
  - dbt: run
  - query: select * from aliased
  - query: select * from computed
  - query: select * from two_in_one
  - query: select * from either
