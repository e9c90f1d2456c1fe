about: Two tests on one line are read as the first alone.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select 1 as id union all select 1
  models/p.yml: |
    models:
    - name: a
      columns:
      - name: id
        data_tests:
        - not_null, unique
steps:
- dbt: build
