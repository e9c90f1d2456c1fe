about: dbt_project.yml may hold three settings that only dbt 2 reads.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    check-paths: [checks]
    checks: {+enabled: true}
    info_schema: {version: 1}
  models/a.sql: select 1 as id
steps:
- dbt: run --warn-error
