about: >
  A merge without a key appends. Predicates must be a list, and limit which old rows match.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {+materialized: incremental, +incremental_strategy: merge}
  models/keyless.sql: select * from stock
  models/limited.sql: |
    {{ config(unique_key=['id', 'shop'], incremental_predicates=['DBT_INTERNAL_DEST.qty > 5']) }}
    select * from stock
  models/as_text.sql: |
    {{ config(unique_key='id', incremental_predicates='DBT_INTERNAL_DEST.qty > 5') }}
    select * from stock
  models/duckdb_configs.sql: |
    {{ config(unique_key='id', merge_update_condition='false') }}
    select * from stock
steps:
  - sql: create table stock (id int, shop text, qty int); insert into stock values (1, 'a', 5), (2, 'a', 6)
  - dbt: run
  - sql: update stock set qty = qty + 10
  - dbt: run
  - query: select * from keyless
  - query: select * from limited
  - query: select * from as_text
  - query: select * from duckdb_configs
