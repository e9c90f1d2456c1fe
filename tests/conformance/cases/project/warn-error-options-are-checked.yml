about: >
  --warn-error-options takes only the names of dbt's events and of its successor's codes, and `all` only on its own.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select 1 as id
steps:
  - dbt: "run --warn-error-options '{error: [NoNodesSelcted]}'"
    mentions: [NoNodesSelcted]
  - dbt: "run --warn-error-options '{silence: [Nonsense]}'"
  - dbt: "run --warn-error-options '{error: [all]}'"
  - dbt: "run --warn-error-options '{error: NothingToDo}'"
  - dbt: "run --warn-error-options '{error: [NothingToDo], include: [NothingToDo]}'"
  - dbt: "run --warn-error-options '{error: [SeedIncreased, UnusedConfigKey], silence: null, other: [Nonsense]}'"
  - dbt: "run --warn-error-options '{include: all}'"
  - dbt: "run --warn-error-options '{include: all, exclude: [Deprecations]}'"
  - dbt: "run -s nothing --warn-error-options '{error: all, silence: NothingToDo}'"
  - write: {dbt_project.yml: "{name: shop, profile: shop, flags: {warn_error_options: {error: [Nonsense]}}}"}
  - dbt: run
  - dbt: "run --warn-error-options '{error: all}'"
  - write: {dbt_project.yml: "{name: shop, profile: shop, flags: {warn_error: true}}"}
  - dbt: "run -s nothing --warn-error-options '{silence: [NothingToDo]}'"
  - write: {dbt_project.yml: "{name: shop, profile: shop, flags: {warn_error_options: {silence: [NothingToDo]}}}"}
  - dbt: run --warn-error
