about: >
  Indexes are made when the table is, and again after a full refresh; a SQL header runs ahead of the model's
  query.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/keyed.sql: |
    {{ config(materialized='incremental', indexes=[{'columns': ['id'], 'unique': true}, {'columns': ['id', 'qty']}]) }}
    {% call set_sql_header(config) %} create or replace temp macro twice(x) as 2 * x; {% endcall %}
    select 1 as id, twice(2) as qty
  models/headed.sql: "{{ config(materialized='table', sql_header='set variable rate = 3;') }} select getvariable('rate') as rate"
steps:
  - dbt: run
  - query: select is_unique, expressions from duckdb_indexes()
  - query: from headed
  - dbt: run
  - dbt: run --full-refresh
  - query: select is_unique, expressions from duckdb_indexes()
  - query: from keyed
