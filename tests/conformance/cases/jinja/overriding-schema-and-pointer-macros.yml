about: A project's own create_schema, pointer alias and clone materialization are called.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/own.sql: |
    {% macro duckdb__create_schema(relation) %}
      {% do run_query('create schema if not exists ' ~ relation ~ '; create or replace table ' ~ relation ~ '.marker as select 1 as id') %}
    {% endmacro %}
    {% macro generate_latest_version_pointer_alias(custom_alias_name=none, node=none) %}
      {{ custom_alias_name or node.name }}_now
    {% endmacro %}
    {% materialization clone, default %}
      {% do print('cloning ' ~ model.name ~ ' as ' ~ sql) %}
      {% do return({'relations': []}) %}
    {% endmaterialization %}
  models/a.sql: "{{ config(schema='extra') }} select 1 as id"
  models/b_v1.sql: select 1 as id
  models/schema.yml: |
    models:
      - name: b
        description: Kept
        config: {latest_version_pointer: {enabled: true}, persist_docs: {relation: true}, sql_header: "create or replace temp macro one() as 1;"}
        versions: [{v: 1}]
steps:
  - dbt: run --target-path prod
  - dbt: run
  - query: select table_schema, table_name, table_comment as comment from information_schema.tables
  - dbt: clone --state prod
