about: >
  A snapshot with an event_time is filtered for the models that read it, and a unit test's fixtures are not.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  snapshots/h.yml: |
    snapshots: [{name: h, relation: "source('main', 'hits')", config: {unique_key: id, strategy: timestamp, updated_at: seen, event_time: dbt_valid_from}}]
  models/reader.sql: select id from {{ ref('h') }}
  models/schema.yml: |
    sources: [{name: main, tables: [{name: hits}]}]
    unit_tests: [{name: keeps_old_rows, model: reader, given: [{input: ref('h'), rows: [{id: 5, dbt_valid_from: "2020-01-01"}]}], expect: {rows: [{id: 5}]}}]
steps:
  - sql: create table hits as select * from (values (1, timestamp '2024-07-01'), (2, timestamp '2024-07-10')) t (id, seen)
  - dbt: build --sample "1 day"
  - query: select id from h
  - query: select * from reader
