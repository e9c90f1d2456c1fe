about: >
  deps installs a local package, whose seeds, sources, tests and hooks then join the project.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  packages.yml: |
    packages: [{local: vendor/tools}]
  vendor/tools/dbt_project.yml: |
    name: tools
    on-run-start: ["create or replace table started as select '{{ project_name }}' as project"]
    seeds: {tools: {+schema: tools}}
  vendor/tools/seeds/units.csv: |
    id
    1
  vendor/tools/macros/positive.sql: "{% test positive(model, column_name) %} select * from {{ model }} where {{ column_name }} <= 0 {% endtest %}"
  vendor/tools/models/sources.yml: |
    sources: [{name: main, tables: [{name: started}]}]
  models/a.sql: select id, project from {{ ref('units') }}, {{ source('main', 'started') }}
  models/schema.yml: |
    models: [{name: a, columns: [{name: id, data_tests: [tools.positive]}]}]
steps:
  - dbt: deps
  - dbt: build
  - query: from a
  - query: from main_tools.units
