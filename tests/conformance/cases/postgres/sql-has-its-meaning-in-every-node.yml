about: >
  Whole numbers divide as in Postgres in a model, a hook, a test, a snapshot, a unit test and run_query.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/halves.sql: |
    {{ config(materialized='table', post_hook='insert into {{ this }} values (9 / 2)') }}
    {% if execute %}{{ print(run_query('select 5 / 2')[0][0]) }}{% endif %}
    select 7 / 2 as half
  models/halves.yml: |
    models:
      - name: halves
        columns:
          - name: half
            data_tests:
              - accepted_values: {arguments: {values: [4]}, config: {where: "half / 2 = 1", error_if: "> 3 / 2"}}
    unit_tests:
      - {name: rounds_down, model: halves, given: [], expect: {rows: [{half: 3}]}}
  tests/is_whole.sql: select * from {{ ref('halves') }} where half / 2 * 2 = 3
  snapshots/history.sql: |
    {% snapshot history %}
    {{ config(unique_key='half', strategy='check', check_cols='all') }}
    select half, half / 2 as quarter from {{ ref('halves') }}
    {% endsnapshot %}
steps:
  - dbt: build
  - query: select * from history
