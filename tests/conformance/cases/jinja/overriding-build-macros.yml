about: >
  A project can replace the macros that build tables and views, and the view materialization itself.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/overrides.sql: |
    {% macro duckdb__create_table_as(temporary, relation, compiled_code, language='sql') %}
      {% do kwargs.clear() %}
      create table {{ relation }} as select *, 'stamped' as mark from ({{ compiled_code }})
    {% endmacro %}
    {% macro create_view_as(relation, sql) %} create view {{ relation }} as select *, 'viewed' as mark from ({{ sql }}) {% endmacro %}
  models/t.sql: "{{ config(materialized='table') }} select 1 as id"
  models/v.sql: select 1 as id
steps:
  - dbt: run
  - query: from t
  - query: from v
  - write:
      macros/overrides.sql: |
        {% materialization view, adapter='duckdb' %}
          {% call statement('main') %} create or replace view {{ this }} as select 'replaced' as mark {% endcall %}
          {% do adapter.commit() %}
          {{ return({'relations': [this.incorporate(type='view')]}) }}
        {% endmaterialization %}
  - dbt: run
  - query: from v
