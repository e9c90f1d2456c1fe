about: >
  A macro named get_incremental_NAME_sql is a strategy; an unknown name, or one that DuckDB lacks, fails from
  the first run.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {+materialized: incremental}
  macros/strategies.sql: |
    {% macro get_incremental_new_only_sql(arg_dict) %}
      {% do print(arg_dict.keys() | sort | join(',')) %}
      {% set names = get_quoted_csv(arg_dict.dest_columns | map(attribute='name')) %}
      insert into {{ arg_dict.target_relation }} ({{ names }}) select {{ names }} from {{ arg_dict.temp_relation }}
      where {{ arg_dict.unique_key }} not in (select {{ arg_dict.unique_key }} from {{ arg_dict.target_relation }})
    {% endmacro %}
    {% macro get_incremental_wrapped_sql(args) %}
      {{ get_merge_sql(args.target_relation, args.temp_relation, args.unique_key, args.dest_columns) }}
    {% endmacro %}
  models/first_seen.sql: "{{ config(incremental_strategy='new_only', unique_key='id') }} select * from stock"
  models/wrapped.sql: "{{ config(incremental_strategy='wrapped', unique_key='id') }} select * from stock"
  models/unknown.sql: "{{ config(incremental_strategy='upsert') }} select * from stock"
  models/overwrite.sql: "{{ config(incremental_strategy='insert_overwrite') }} select * from stock"
steps:
  - sql: create table stock as select 1 as id, 5 as qty
  - dbt: run
    mentions: [upsert, insert_overwrite]
  - sql: update stock set qty = 6; insert into stock values (2, 1)
  - dbt: run -s first_seen wrapped
  - query: select * from first_seen
  - query: select * from wrapped
