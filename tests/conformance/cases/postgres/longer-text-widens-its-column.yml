about: >
  An incremental run and a snapshot widen a varchar column for longer text.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/names.sql: "{{ config(materialized='incremental') }} select id, name from people"
  snapshots/history.sql: |
    {% snapshot history %}
    {{ config(unique_key='id', strategy='check', check_cols='all') }}
    select id, name from people
    {% endsnapshot %}
steps:
  - sql: create table people (id int, name varchar(3)); insert into people values (1, 'Ann')
  - dbt: build
  - sql: alter table people alter column name type varchar(20); update people set name = 'Annabelle'
  - clock: "2024-07-11 12:00:00"
  - dbt: build
  - query: select id, name from names
  - query: select id, name, dbt_valid_from, dbt_valid_to from history
