about: >
  The SQL of the four built-in tests, as target/compiled holds it.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/a.sql: select 1 as id
  models/schema.yml: |
    models:
      - name: a
        columns:
          - name: id
            data_tests:
              - unique
              - not_null: {config: {where: id > 0}}
              - accepted_values: {name: known, arguments: {values: [1, 2]}}
              - relationships: {name: linked, arguments: {to: ref('a'), field: id}}
steps:
  - dbt: compile
  - read: target/compiled/shop/models/schema.yml/unique_a_id.sql
  - read: target/compiled/shop/models/schema.yml/not_null_a_id.sql
  - read: target/compiled/shop/models/schema.yml/known.sql
  - read: target/compiled/shop/models/schema.yml/linked.sql
