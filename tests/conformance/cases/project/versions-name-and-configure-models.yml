about: >
  Versions get suffixed relations, their own files, configs and columns; ref takes v or version, and tests
  follow each version's columns.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/people.sql: select 2 as id, 'b' as name
  models/people_old.sql: select 1 as id, 'a' as name, null as fax
  models/people_v3.sql: select 3 as id, '{{ model.version }} {{ model.latest_version }} {{ this.name }}' as name
  models/reader.sql: |
    select id, name from {{ ref('people') }} union all select id, name from {{ ref('people', v=1) }}
    union all select id, name from {{ ref('shop', 'people', version='3') }}
  models/schema.yml: |
    models:
      - name: people
        latest_version: 2
        config: {materialized: table}
        columns: [{name: id, data_tests: [unique]}, {name: fax, data_tests: [{not_null: {config: {severity: warn}}}]}]
        versions:
          - {v: 1, defined_in: people_old, config: {alias: people_legacy, materialized: view}}
          - {v: 2, columns: [{include: all, exclude: [fax]}]}
          - {v: 3, columns: [{include: [id]}, {name: name, data_tests: [not_null]}]}
steps:
  - dbt: build
  - query: select table_name, table_type from information_schema.tables
  - query: from reader
  - write:
      models/reader.sql: select * from {{ ref('people', v=4) }}
  - dbt: parse
    mentions: [people]
