about: >
  With is_incremental overridden a unit test takes `this` as an input and expects the new rows alone; without
  the override the command stops.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/events.sql: select 1 as id
  models/kept.sql: |
    {{ config(materialized='incremental') }}
    select id from {{ ref('events') }} {% if is_incremental() %} where id > (select max(id) from {{ this }}) {% endif %}
steps:
  - dbt: run
  - write:
      models/unit.yml: |
        unit_tests:
          - name: first_run
            model: kept
            overrides: {macros: {is_incremental: false}}
            given: [{input: ref('events'), rows: [{id: 1}, {id: 2}]}]
            expect: {rows: [{id: 1}, {id: 2}]}
          - name: later_run
            model: kept
            overrides: {macros: {is_incremental: true}}
            given: [{input: ref('events'), rows: [{id: 4}, {id: 6}]}, {input: this, rows: [{id: 5}]}]
            expect: {rows: [{id: 6}]}
  - dbt: test
  - write:
      models/unit.yml: |
        unit_tests:
          - name: undecided
            model: kept
            given: [{input: ref('events'), rows: [{id: 1}]}]
            expect: {rows: [{id: 1}]}
  - dbt: test
    mentions: [is_incremental]
