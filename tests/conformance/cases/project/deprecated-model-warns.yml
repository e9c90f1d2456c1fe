about: >
  A model past its deprecation_date, and a ref to one that has a date, warn and still build.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/old.sql: select 1 as id
  models/reader.sql: select * from {{ ref('old') }}
  models/schema.yml: |
    models: [{name: old, deprecation_date: 2024-01-01}]
steps:
  - dbt: run
    mentions: [deprecat]
  - dbt: run --warn-error
  - dbt: 'run --warn-error-options "{error: all, silence: [DeprecatedModel, DeprecatedReference]}"'
  - write:
      models/schema.yml: |
        models: [{name: old, deprecation_date: 2030-01-01}]
  - dbt: 'run --warn-error-options "{error: [UpcomingReferenceDeprecation]}"'
