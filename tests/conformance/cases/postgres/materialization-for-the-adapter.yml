about: >
  A materialization for postgres comes before the default one, and one for another adapter is passed over.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/kinds.sql: |
    {% materialization table, adapter='duckdb' %}{{ exceptions.raise_compiler_error('not here') }}{% endmaterialization %}
    {% materialization noted, default %}{{ exceptions.raise_compiler_error('not here') }}{% endmaterialization %}
    {% materialization noted, adapter='postgres' %}
      {{ print('for postgres') }}
      {{ return(materialization_table_default()) }}
    {% endmaterialization %}
    {% materialization view, default %}
      {{ print('own view') }}
      {% call statement('main') %}{{ create_view_as(this, sql) }}{% endcall %}
      {% do adapter.commit() %}
      {{ return({'relations': [this.incorporate(type='view')]}) }}
    {% endmaterialization %}
  models/a.sql: "{{ config(materialized='noted') }} select 1 as id"
  models/b.sql: "{{ config(materialized='table') }} select * from {{ ref('a') }}"
  models/c.sql: select * from {{ ref('b') }}
steps:
  - dbt: run
  - query: select * from c
