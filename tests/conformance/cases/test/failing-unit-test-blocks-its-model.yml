about: >
  In build a unit test runs before its model, and a failure skips the model, its data tests and its children;
  run ignores unit tests.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/base.sql: select 1 as id
  models/doubled.sql: select id * 3 as id from {{ ref('base') }}
  models/report.sql: select * from {{ ref('doubled') }}
  models/schema.yml: |
    models: [{name: doubled, columns: [{name: id, data_tests: [unique]}]}]
    unit_tests:
      - {name: doubles, model: doubled, config: {tags: [fast]}, given: [{input: ref('base'), rows: [{id: 2}]}], expect: {rows: [{id: 4}]}}
      - {name: paused, model: doubled, config: {enabled: false}, given: [], expect: {rows: []}}
steps:
  - dbt: build
  - dbt: build --exclude-resource-type unit_test
  - dbt: test -s tag:fast
  - dbt: build -s doubled --exclude test_type:unit
