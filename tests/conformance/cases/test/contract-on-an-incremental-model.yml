about: >
  A contracted incremental model keeps its constraints and checks its columns on later runs too.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/stock.sql: select * from arrivals
  models/schema.yml: |
    models:
      - name: stock
        config: {materialized: incremental, on_schema_change: append_new_columns, contract: {enforced: true}}
        columns: [{name: id, data_type: int, constraints: [{type: primary_key}]}, {name: qty, data_type: int}]
steps:
  - sql: create table arrivals as select 5 as qty, 1 as id
  - dbt: run
  - dbt: run
  - sql: update arrivals set id = 2
  - dbt: run
  - sql: update arrivals set id = 3; alter table arrivals add column note varchar
  - dbt: run
    mentions: [note]
  - query: select * from stock
