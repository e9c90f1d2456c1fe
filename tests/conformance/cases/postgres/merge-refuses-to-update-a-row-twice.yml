about: >
  Two new rows with a new key are both inserted. Two that match one old row fail the merge, and change nothing.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/levels.sql: |
    {{ config(materialized='incremental', incremental_strategy='merge', unique_key='id') }}
    select * from stock
steps:
  - sql: create table stock as select 1 as id, 5 as qty
  - dbt: run
  - sql: insert into stock values (2, 1), (2, 2), (null, 3)
  - dbt: run
  - query: select * from levels
  - sql: update stock set qty = qty + 10
  - dbt: run
    mentions: [row]
  - query: select * from levels
  - sql: delete from stock where qty = 12
  - dbt: run
  - query: select * from levels
