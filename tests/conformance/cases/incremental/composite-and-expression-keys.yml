about: >
  A list of columns works as the key under delete+insert and merge; an expression works under delete+insert
  only.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {+materialized: incremental}
  models/pair_delete.sql: "{{ config(unique_key=['shop', 'sku']) }} select * from stock"
  models/pair_merge.sql: "{{ config(unique_key=['shop', 'sku'], incremental_strategy='merge') }} select * from stock"
  models/joined_delete.sql: '{{ config(unique_key="concat(shop, sku)") }} select * from stock'
  models/joined_merge.sql: '{{ config(unique_key="concat(shop, sku)", incremental_strategy=''merge'') }} select * from stock'
  models/empty_list.sql: "{{ config(unique_key=[]) }} select * from stock"
steps:
  - sql: create table stock as select * from (values ('a', 1, 5), ('b', 1, 5)) t (shop, sku, qty)
  - dbt: run
  - sql: delete from stock; insert into stock values ('a', 1, 6), ('a', 2, 7)
  - dbt: run
  - query: select * from pair_delete
  - query: select * from pair_merge
  - query: select * from joined_delete
  - query: select * from joined_merge
  - query: select * from empty_list
