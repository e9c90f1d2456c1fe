about: >
  Second runs that fail: delete+insert takes a lone predicate apart letter by letter, and a pre-hook that drops the
  old relation leaves nothing to rename. table_properties goes into CREATE TABLE as written.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/lone_predicate.sql: |
    {{ config(materialized='incremental', unique_key='id', incremental_predicates='id > 0') }} select 1 as id
  models/dropped_table.sql: |
    {{ config(materialized='table', pre_hook='drop table if exists {{ this }}') }} select 1 as id
  models/dropped_view.sql: |
    {{ config(pre_hook='drop view if exists {{ this }}') }} select 1 as id
  models/dropped_by_adapter.sql: |
    {{ config(pre_hook='{% do drop_relation_if_exists(load_relation(this)) %}') }} select 1 as id
  models/with_properties.sql: |
    {{ config(materialized='table', table_properties='(renamed)') }} select 1 as id
steps:
  - dbt: run
  - dbt: run
  - query: from dropped_table
  - query: from with_properties
