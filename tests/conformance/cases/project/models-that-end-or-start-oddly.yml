about: >
  What DuckDB makes of a model that is not one plain select.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/semi.sql: select 1 as id;
  models/semi_table.sql: "{{ config(materialized='table') }} select 1 as id;"
  models/two.sql: "{{ config(materialized='table') }} select 1 as id); create table main.sneaked as (select 2 as id"
  models/commented.sql: select 1 as id -- the end
  models/twice.sql: "{{ config(materialized='table') }} select 1 as id, 2 as id"
  models/pivoted.sql: "{{ config(materialized='table') }} pivot (select 'a' as k, 1 as v) on k using sum(v)"
  models/pivoted_view.sql: pivot (select 'a' as k, 1 as v) on k using sum(v)
  models/only_config.sql: "{{ config(materialized='table') }}"
  models/selfish.sql: "{{ config(materialized='table') }} select count(*) as n from {{ this }}"
steps:
  - sql: create table selfish as select 5 as n
  - dbt: run
  - query: select table_name, table_type from information_schema.tables
  - query: from twice
  - query: from selfish
