about: >
  A DBT_ENV_SECRET_ variable may not be read in a model, and a default keeps its type and serves only an unset
  variable.
env:
  DBT_ENV_SECRET_KEY: hunter2
  EMPTY: ""
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select '{{ env_var("EMPTY", "unused") }}|{{ env_var("UNSET", 3) + 1 }}' as v
steps:
  - dbt: run
  - query: from a
  - write:
      models/a.sql: select '{{ env_var("DBT_ENV_SECRET_KEY") }}' as v
  - dbt: run
    mentions: [secret]
