about: >
  Fixtures are cast to the real columns' types, missing columns are null, and only expected columns are compared.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/base.sql: "{{ config(materialized='table') }} select 1 as id, 1.50::decimal(6, 2) as price, date '2024-01-01' as day, true as paid, 'x' as note, [1] as items, timestamp '2024-01-01' as at"
  models/sums.sql: select id, price * 2 as doubled, day + 1 as next, not paid as open, note, len(items) as n, "at" from {{ ref('base') }}
  models/schema.yml: |
    unit_tests:
      - name: casts
        model: sums
        given: [{input: "ref('base')", rows: [{id: 1, price: 2.5, day: 2024-02-28, paid: false, note: "it's"}]}]
        expect: {rows: [{doubled: 5, next: "2024-02-29", open: true, note: "it's", n: null}]}
      - name: upper_case_columns
        model: sums
        given: [{input: "ref('base')", rows: [{ID: 7}]}]
        expect: {rows: [{Id: 7}]}
      - name: no_rows
        model: sums
        given: [{input: "ref('base')", rows: []}]
        expect: {rows: []}
      - name: unknown_column
        model: sums
        given: [{input: "ref('base')", rows: [{nope: 1}]}]
        expect: {rows: [{id: 1}]}
      - name: list_as_text
        model: sums
        given: [{input: "ref('base')", rows: [{items: "[1, 2]"}]}]
        expect: {rows: [{n: 2}]}
      - name: uneven_expectation
        model: sums
        given: [{input: "ref('base')", rows: [{id: 1}, {id: 2, note: b}]}]
        expect: {rows: [{id: 1}, {id: 2, note: b}]}
      - name: blank_csv_cell
        model: sums
        given: [{input: "ref('base')", format: csv, rows: "id,note\n1,\n"}]
        expect: {format: csv, rows: "id,note\n1,\n"}
steps:
  - dbt: test
  - dbt: run -s base
  - dbt: test
  - dbt: ls -s test_type:unit --exclude casts
  - dbt: build --exclude-resource-type unit_test
