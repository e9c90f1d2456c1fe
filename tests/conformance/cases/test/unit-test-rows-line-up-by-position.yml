about: >
  Expected rows are joined by position, so keys in another order swap their values. A failed unit test skips only its
  model if that has on_error continue.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/pairs.sql: select 1 as a, 2 as b union all select 3, 4
  models/gaps.sql: select 1 as a, null::int as b union all select 3, 4
  models/blank.sql: "{{ config(on_error='continue') }} select '' as t"
  models/below.sql: "select 1 as id -- {{ ref('blank') }}"
  models/listing.sql: "{% if execute %}{% do print(selected_resources | sort | join(' ')) %}{% endif %} select 1 as id"
  models/schema.yml: |
    unit_tests:
      - {name: reordered, model: pairs, given: [], expect: {rows: [{a: 1, b: 2}, {b: 4, a: 3}]}}
      - {name: swapped, model: pairs, given: [], expect: {rows: [{a: 1, b: 2}, {b: 3, a: 4}]}}
      - {name: all_reordered, model: pairs, given: [], expect: {rows: [{b: 2, a: 1}, {b: 4, a: 3}]}}
      - {name: other_keys, model: pairs, given: [], expect: {rows: [{a: 1}, {b: 3}]}}
      - {name: first_full_row_names, model: gaps, given: [], expect: {rows: [{b: 1, a: null}, {a: 3, b: 4}]}}
      - {name: empty_is_not_null, model: blank, given: [], expect: {rows: [{t: null}]}}
steps:
  - dbt: test
  - dbt: build -s blank+ listing
