about: A project's post_snapshot can read the staged changes, and its collect_freshness gives both times.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/m.sql: |
    {% macro duckdb__post_snapshot(staging_relation) %}
      {% do run_query('create table changes as select dbt_change_type, name from ' ~ staging_relation) %}
    {% endmacro %}
    {% macro default__collect_freshness(source, loaded_at_field, filter) %}
      {% call statement('times', fetch_result=true) %}select max({{ loaded_at_field }}), timestamp '2024-01-01 06:00:00' from {{ source }}{% endcall %}
      {{ return(load_result('times')) }}
    {% endmacro %}
  models/sources.yml: |
    sources:
      - name: main
        tables: [{name: trees, config: {loaded_at_field: seen_at, freshness: {error_after: {count: 1, period: day}}}}]
  snapshots/s.sql: |
    {% snapshot history %}
    {{ config(strategy='check', unique_key='id', check_cols=['name']) }} from {{ source('main', 'trees') }}
    {% endsnapshot %}
steps:
  - sql: create table trees as select 1 as id, 'oak' as name, timestamp '2024-01-01' as seen_at
  - dbt: snapshot
  - sql: update trees set name = 'elm'
  - clock: "2024-07-11 00:00:00"
  - dbt: snapshot
  - query: from changes
  - dbt: source freshness
