about: >
  Disabling a package's model from the root project lets a root model of that name take its place, for the
  package's own refs too.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {tools: {rates: {+enabled: false}}}
  packages.yml: |
    packages: [{local: dbt_packages/tools}]
  dbt_packages/tools/dbt_project.yml: "name: tools"
  dbt_packages/tools/models/rates.sql: "{{ config(enabled=true) }} select 'package' as origin"
  dbt_packages/tools/models/report.sql: select * from {{ ref('rates') }}
  models/rates.sql: select 'root' as origin
steps:
  - dbt: run
  - query: from report
  - write:
      dbt_project.yml: |
        name: shop
        profile: shop
  - dbt: run
    mentions: [rates]
