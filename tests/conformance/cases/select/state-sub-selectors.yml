about: >
  Each state:modified sub-selector sees its own kind of change, and new, old and unmodified split the rest.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/one.sql: "{% macro one() %}1{% endmacro %}"
  models/body.sql: select 1 as id
  models/configured.sql: select 1 as id
  models/renamed.sql: select 1 as id
  models/described.sql: "{{ config(persist_docs={'relation': true}) }} select 1 as id"
  models/calls.sql: select {{ one() }} as id
  models/same.sql: select 1 as id
steps:
  - dbt: parse --target-path before
  - write:
      macros/one.sql: "{% macro one() %}2{% endmacro %}"
      models/body.sql: select 2 as id
      models/added.sql: select 1 as id
      models/schema.yml: |
        models:
          - {name: configured, config: {materialized: table}}
          - {name: renamed, config: {alias: other}}
          - {name: described, description: Now documented}
  - dbt: ls --state before -s state:modified.body
  - dbt: ls --state before -s state:modified.configs,state:old
  - dbt: ls --state before -s state:modified.relation state:modified.macros --exclude state:new
  - dbt: ls --state before -s state:modified.persisted_descriptions state:unmodified
  - dbt: ls -s state:new
    mentions: [state]
