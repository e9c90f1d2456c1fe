about: A key is left unrendered for its place in the file, not for its name alone.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models:
      +meta: {vars: '{{ 0 }}'}
  models/a.sql: select 1 as id
  tests/t.sql: select 1
  models/p.yml: |
    models:
    - name: a
      config:
        meta: {where: '{{ 1 }}', filter: '{{ 2 }}', description: '{{ 3 }}', tests: '{{ 4 }}'}
    data_tests:
    - name: t
      config: {where: 'id > {{ 5 }}'}
steps:
- dbt: ls --output json --output-keys "name config.meta config.where"
