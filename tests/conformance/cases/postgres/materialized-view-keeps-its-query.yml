about: >
  A materialized view holds its rows until a run refreshes it. A refresh runs the old query, and only --full-refresh takes the new one.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/totals.sql: "{{ config(materialized='materialized_view') }} select count(*) as n from stock"
  macros/kind.sql: |
    {% macro kind() %}{{ print(load_relation(ref('totals')).type) }}{% endmacro %}
steps:
  - sql: create table stock as select 1 as id
  - dbt: run
  - dbt: run-operation kind
  - sql: insert into stock values (2)
  - query: select * from totals
  - write:
      models/totals.sql: "{{ config(materialized='materialized_view') }} select count(*) * 100 as n from stock"
  - dbt: run
  - query: select * from totals
  - dbt: run --full-refresh
  - query: select * from totals
  - sql: insert into stock values (3); refresh materialized view totals
  - query: select * from totals
