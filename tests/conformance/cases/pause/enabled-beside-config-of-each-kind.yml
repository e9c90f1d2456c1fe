about: An `enabled` that stands beside `config:` disables no source, table, seed or exposure.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/orders.sql: select 1 as id
  seeds/genres.csv: |
    id
    1
steps:
  - write:
      models/properties.yml: |
        sources:
          - {name: raw, enabled: false, tables: [{name: a}]}
  - dbt: ls
  - write:
      models/properties.yml: |
        sources:
          - {name: raw, tables: [{name: a, enabled: false}]}
  - dbt: ls
  - write:
      models/properties.yml: |
        seeds:
          - {name: genres, enabled: false}
  - dbt: ls
  - write:
      models/properties.yml: |
        exposures:
          - {name: report, type: dashboard, owner: {name: Finance}, enabled: false}
  - dbt: ls
