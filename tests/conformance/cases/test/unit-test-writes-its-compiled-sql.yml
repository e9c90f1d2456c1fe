about: A unit test writes the model's SQL, with its fixtures, below target/compiled, even when that SQL fails.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/orders.sql: select 1 as id, 'a' as note
  models/doubled.sql: select id * 2 as id from {{ ref('orders') }}
  models/tests.yml: |
    unit_tests:
      - name: doubles
        model: doubled
        given:
          - input: ref('orders')
            rows: [{id: 2}, {id: 3, note: b}]
        expect:
          rows: [{id: 4}, {id: 6}]
      - name: lacks_a_column
        model: doubled
        given:
          - input: ref('orders')
            format: sql
            rows: select 1 as other
        expect:
          rows: []
steps:
  - dbt: run
  - dbt: test
  - read: target/compiled/shop/models/tests.yml/models/doubles.sql
  - read: target/compiled/shop/models/tests.yml/models/lacks_a_column.sql
