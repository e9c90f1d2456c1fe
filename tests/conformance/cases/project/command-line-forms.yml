about: >
  Global flags go before or after the command, list is ls, repeated --select adds up, and unknown or
  conflicting flags are refused.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select 1 as id
  models/b.sql: select 1 as id
steps:
  - dbt: --no-use-colors --no-partial-parse run -m a --threads 4 --log-level info
  - dbt: list --select=a --select b --quiet
  - dbt: run -s a --selector nightly
  - dbt: run --selekt a
    mentions: [selekt]
  - dbt: run --vars "[1]"
  - dbt: 'run --warn-error --warn-error-options "{error: all}"'
  - dbt: launch
    mentions: [launch]
