about: >
  Postgres enforces each kind of constraint, and a failed build leaves the old table.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/levels.sql: "{{ config(materialized='table') }} select qty, code, id from stock"
  models/levels.yml: |
    models:
      - name: levels
        config: {contract: {enforced: true}}
        constraints: [{type: check, name: is_small, expression: "qty / 2 < 5"}]
        columns:
          - {name: id, data_type: int, constraints: [{type: primary_key}]}
          - {name: code, data_type: string, constraints: [{type: unique}]}
          - {name: qty, data_type: integer, constraints: [{type: not_null}]}
steps:
  - sql: create table stock (id int, code text, qty int); insert into stock values (1, 'a', 9), (2, 'b', 1)
  - dbt: run
  - sql: update stock set qty = 10
  - dbt: run
  - sql: update stock set qty = null
  - dbt: run
  - sql: update stock set qty = 1, code = 'a'
  - dbt: run
  - sql: update stock set code = null, id = 1
  - dbt: run
  - query: select * from levels
