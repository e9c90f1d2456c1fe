about: >
  A unit test runs once for each version of its model, unless it includes or excludes some.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/price_v1.sql: select 1 as amount
  models/price_v2.sql: select 2 as amount
  models/schema.yml: |
    models: [{name: price, versions: [{v: 1}, {v: 2}]}]
    unit_tests:
      - {name: every, model: price, given: [], expect: {rows: [{amount: 2}]}}
      - {name: only_old, model: price, versions: {include: [1]}, given: [], expect: {rows: [{amount: 1}]}}
      - {name: not_old, model: price, versions: {exclude: [1]}, given: [], expect: {rows: [{amount: 2}]}}
steps:
  - dbt: test
  - dbt: ls --resource-type unit_test
