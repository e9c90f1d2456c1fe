about: >
  A unit test can replace macros, a package's macros, vars and environment variables, for that test alone.
env:
  REGION: eu
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    vars: {rate: 2}
  macros/fee.sql: "{% macro fee(kind) %}1{% endmacro %}"
  models/priced.sql: |
    select {{ fee('card') }} as fee, {{ var('rate') }} as rate, '{{ env_var("REGION") }}' as region,
      {{ dbt.current_timestamp() }}::timestamp as priced_at, '{{ invocation_id }}' as run
  models/unit.yml: |
    unit_tests:
      - name: overridden
        model: priced
        overrides:
          macros: {fee: 9, dbt.current_timestamp: "'2020-01-01'", invocation_id: fixed}
          vars: {rate: 5}
          env_vars: {REGION: us}
        given: []
        expect: {rows: [{fee: 9, rate: 5, region: us, priced_at: "2020-01-01 00:00:00"}]}
      - name: plain
        model: priced
        given: []
        expect: {rows: [{fee: 1, rate: 2, region: eu}]}
steps:
  - dbt: build
