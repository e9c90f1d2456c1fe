about: A project's diff_column_data_types and get_columns_in_relation decide what an incremental model alters and inserts.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/m.sql: |
    {% macro default__diff_column_data_types(source_columns, target_columns) %}{{ return([]) }}{% endmacro %}
    {% macro duckdb__get_columns_in_relation(relation) %}
      {{ return(dbt.duckdb__get_columns_in_relation(relation) | rejectattr('name', 'eq', 'note') | list) }}
    {% endmacro %}
  models/pots.sql: |
    {{ config(materialized='incremental', on_schema_change='sync_all_columns') }}
    select {{ '2::bigint' if is_incremental() else 1 }} as id, 'new' as note {{ ", 'red' as glaze" if is_incremental() }}
steps:
  - dbt: run
  - dbt: run
  - query: from pots
