about: On a first build, a post-hook finds its own view, but not its own seed, snapshot or incremental table.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: &hooks
      +post-hook: ["{{ tell('inside') }}", {sql: "{{ tell('after') }}", transaction: false}]
    seeds: *hooks
    snapshots: *hooks
  macros/m.sql: "{% macro tell(when) %}{% if execute %}{{ print(this.name ~ ' ' ~ when ~ ' ' ~ (load_relation(this) is not none)) }}{% endif %}{% endmacro %}"
  models/a_view.sql: select 1 as id
  models/added_to.sql: "{{ config(materialized='incremental') }} select 1 as id"
  seeds/towns.csv: "id\n1\n"
  snapshots/s.sql: "{% snapshot history %}{{ config(strategy='check', unique_key='id', check_cols='all') }} select 1 as id{% endsnapshot %}"
steps:
  - dbt: build
  - dbt: build --full-refresh
