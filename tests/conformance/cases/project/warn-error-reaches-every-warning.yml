about: >
  Whatever dbt logs as a warning can be made an error: the summary of a test that warned, the adapter's remarks on
  configs that DuckDB ignores, and remarks on flags.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  profiles.yml: "shop: {target: dev, outputs: {dev: {type: duckdb, path: warehouse.duckdb}}}"
  selectors.yml: "selectors: [{name: plain, definition: a}]"
  models/a.sql: select 1 as id
  models/granted.sql: "{{ config(grants={'select': ['reader']}) }} select 1 as id"
  models/granted_too.sql: "{{ config(grants={'select': ['reader']}) }} select 1 as id"
  models/parted.sql: "{{ config(materialized='table', partition_by='id') }} select 1 as id"
  models/parted_later.sql: "{{ config(materialized='incremental', partition_by=['id']) }} select 1 as id"
  models/parted_by_day.sql: "{{ config(materialized='table', partition_by={'field': 'id'}) }} select 1 as id"
  models/sorted.sql: "{{ config(materialized='table', sort_by='id') }} select 1 as id"
  models/schema.yml: |
    models: [{name: a, columns: [{name: id, data_tests: [{accepted_values: {arguments: {values: [2]}, config: {severity: warn}}}]}]}]
    sources:
      - name: raw
        config: {loaded_at_field: "timestamp '2024-07-01'", freshness: {warn_after: {count: 1, period: day}}}
        schema: main
        tables: [{name: a}]
steps:
  - dbt: run --warn-error
  - dbt: run
  - dbt: "run -s granted parted_later --warn-error-options '{error: all, warn: [AdapterEventWarning]}'"
  - dbt: run -s parted_later --warn-error
  - dbt: "test --warn-error-options '{error: all, silence: [LogTestResult]}'"
  - dbt: "test --warn-error-options '{error: all, warn: [LogTestResult, RunResultWarning]}'"
  - dbt: "test --warn-error-options '{error: all, warn: [LogTestResult, RunResultWarning, RunResultWarningMessage]}'"
  - dbt: "source freshness --warn-error-options '{error: all, silence: [LogFreshnessResult]}'"
  - dbt: source freshness --output fresh.json --warn-error
  - dbt: run --selector plain --exclude a --warn-error
  - dbt: run -s a --state target --warn-error
  - write: {dbt_project.yml: "{name: shop, profile: shop, flags: {require_all_warnings_handled_by_warn_error: false}}"}
  - dbt: run -s granted --warn-error
  - dbt: "test --warn-error-options '{error: all, silence: [LogTestResult]}'"
  - dbt: source freshness --warn-error
