about: >
  A test's name joins its kind, model and sorted arguments; a long one keeps its name but is stored under a
  shortened alias, and two tests that differ only in config clash.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/orders.sql: select 'x y' as "Order Status", 1 as id, 1.5 as rate
  models/schema.yml: |
    models:
      - name: orders
        columns:
          - name: Order Status
            quote: true
            data_tests:
              - not_null
              - accepted_values: {arguments: {values: [placed and paid, shipped-out, "returned (partly)", awaiting_collection]}}
          - name: id
            data_tests:
              - accepted_values: {arguments: {values: [1, 2], quote: false}}
              - unique: {config: {where: id > 0}}
          - name: rate
            data_tests: [{accepted_values: {arguments: {values: [1.5, true, null], quote: false}, config: {enabled: false}}}]
steps:
  - dbt: build --store-failures
  - query: select table_name from information_schema.tables
  - dbt: ls --resource-type test --output json --output-keys name alias unique_id
  - write:
      models/schema.yml: |
        models: [{name: orders, columns: [{name: id, data_tests: [unique, {unique: {config: {where: id > 1}}}]}]}]
  - dbt: parse
    mentions: [unique_orders_id]
