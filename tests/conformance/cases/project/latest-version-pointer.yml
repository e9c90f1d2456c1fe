about: >
  With the pointer enabled the latest version also gets a view under the model's plain name.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    flags: {latest_version_pointer_enabled_by_default: true}
  models/people_v1.sql: select 1 as id
  models/people_v2.sql: select 2 as id
  models/schema.yml: |
    models: [{name: people, latest_version: 1, versions: [{v: 1}, {v: 2}]}]
steps:
  - dbt: run
  - query: select table_name, table_type from information_schema.tables
  - query: from people
