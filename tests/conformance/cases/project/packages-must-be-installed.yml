about: >
  A package that is listed and not installed stops every command and points to dbt deps.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  packages.yml: |
    packages: [{package: acme/tools, version: 1.0.0}]
  models/a.sql: select 1 as id
steps:
  - dbt: run
    mentions: [deps]
  - write:
      dbt_packages/tools/dbt_project.yml: "name: tools"
  - dbt: run
