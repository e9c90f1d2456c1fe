about: >
  enabled takes a boolean from Jinja, a var or the target, and text that only looks like one is refused.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models:
      shop:
        by_target: {+enabled: "{{ target.name == 'prod' }}"}
        by_env: {+enabled: "{{ env_var('ON', 'False') | as_bool }}"}
  models/by_target.sql: select 1 as id
  models/by_env.sql: select 1 as id
  models/by_var.sql: "{{ config(enabled=var('on', false)) }} select 1 as id"
  models/kept.sql: select 1 as id
steps:
  - dbt: ls
  - dbt: "ls --vars '{on: true}'"
  - dbt: "ls --vars '{\"on\": true}'"
  - dbt: run -s by_var
  - write:
      models/by_var.sql: "{{ config(enabled='false') }} select 1 as id"
  - dbt: ls
  - write:
      models/by_var.sql: "{{ config(enabled=0) }} select 1 as id"
  - dbt: ls
  - write:
      models/by_var.sql: "{{ config(enabled=none) }} select 1 as id"
  - dbt: ls
  - write:
      models/by_var.sql: "{{ config(enabled=false) }} select * from {{ ref('nowhere') }} {{ var('unset') }}"
  - dbt: ls
