about: Flags that cannot go together are refused, and so is one given both before and after the command.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select 1 as id
  models/b.sql: select 1 as id
steps:
  - dbt: ls --models a --select b
  - dbt: ls --models a --resource-type model
  - dbt: run --models a --select b
  - dbt: compile --inline "select 1" --select a
  - dbt: --fail-fast run --fail-fast
  - dbt: build --resource-type source
  - dbt: build --resource-type model --exclude-resource-type all
  - dbt: run --threads 0
