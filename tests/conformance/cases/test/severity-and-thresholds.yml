about: >
  error_if is tried before warn_if, severity warn never consults error_if, and a count under both passes.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/gaps.sql: select null::int as id from range(3)
  models/schema.yml: |
    models:
      - name: gaps
        columns:
          - name: id
            data_tests:
              - not_null: {name: under_both, config: {warn_if: ">3", error_if: ">5"}}
              - not_null: {name: between, config: {warn_if: ">1", error_if: ">5"}}
              - not_null: {name: over_error_only, config: {warn_if: ">9", error_if: ">=3"}}
              - not_null: {name: only_error_if, config: {error_if: ">5"}}
              - not_null: {name: warn_ignores_error_if, config: {severity: WARN, warn_if: ">5", error_if: ">1"}}
              - not_null: {name: ranged, config: {error_if: between 2 and 4}}
              - not_null: {name: by_var, config: {severity: "{{ var('level', 'warn') }}"}}
              - unique: {name: fails_on_zero, config: {error_if: "=0"}}
steps:
  - dbt: build
  - write:
      tests/odd.sql: "{{ config(severity='fatal') }} select 1"
  - dbt: test
    mentions: [fatal]
