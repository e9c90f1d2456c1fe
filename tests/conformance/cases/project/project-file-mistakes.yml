about: >
  A missing name, an unknown key, an unmet require-dbt-version and a wrong config type each stop the project.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    require-dbt-version: [">=0.20.0", "<1.0.0"]
  models/a.sql: select 1 as id
steps:
  - dbt: parse
    mentions: [version]
  - dbt: parse --no-version-check
  - write:
      dbt_project.yml: |
        name: shop
        profile: shop
        model-paths: models
  - dbt: parse
    mentions: [model-paths]
  - write:
      dbt_project.yml: |
        name: shop
        profile: shop
        modles: {}
  - dbt: parse
    mentions: [modles]
  - write:
      dbt_project.yml: |
        name: shop
        profile: shop
        models: {+enabled: maybe}
  - dbt: parse
    mentions: [maybe]
  - write:
      dbt_project.yml: "profile: shop"
  - dbt: parse
    mentions: [name]
