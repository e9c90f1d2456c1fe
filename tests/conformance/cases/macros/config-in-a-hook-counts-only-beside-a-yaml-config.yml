about: A config() call inside a hook takes effect only for a model that also has a config in YAML, as dbt then settles it again.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/plain.sql: |
    {{ config(post_hook="{{ config(alias='plain_renamed') }}") }} select 1 as id
  models/described.sql: |
    {{ config(post_hook="{{ config(alias='described_renamed') }}") }} select 1 as id
  models/p.yml: |
    models: [{name: described, config: {materialized: table}}]
steps:
  - dbt: run
  - query: select table_name from information_schema.tables
