about: dbt describes a snapshot's query before it runs the sql_header, so a first run cannot use what the header defines.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  snapshots/s.sql: |
    {% snapshot uses %}{{ config(unique_key='id', strategy='check', check_cols='all', sql_header='create or replace temp macro one() as 1;') }}
    select one() as id
    {% endsnapshot %}
    {% snapshot ignores %}{{ config(unique_key='id', strategy='check', check_cols='all', sql_header='create or replace temp macro two() as 2;') }}
    select 1 as id
    {% endsnapshot %}
steps:
- dbt: snapshot
- query: from uses
- query: from ignores
