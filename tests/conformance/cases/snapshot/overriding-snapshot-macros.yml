about: >
  A project's snapshot_get_time and snapshot_hash_arguments replace dbt's.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/overrides.sql: |
    {% macro duckdb__snapshot_get_time() %}timestamp '{{ var("as_of") }}'{% endmacro %}
    {% macro default__snapshot_hash_arguments(args) %}concat_ws('/', {{ args | join(', ') }}){% endmacro %}
  snapshots/h.sql: "{% snapshot h %}{{ config(unique_key='id', strategy='check', check_cols='all', hard_deletes='invalidate') }} select * from items {% endsnapshot %}"
steps:
  - sql: create table items as select unnest([1, 2]) as id, 5 as price
  - dbt: 'snapshot --vars "{as_of: ''2020-01-01''}"'
  - sql: delete from items where id = 2; update items set price = 6
  - dbt: 'snapshot --vars "{as_of: ''2020-02-01''}"'
  - query: from h
