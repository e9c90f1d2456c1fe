sources:
  - name: raw
    database: Landing
    tables:
      - name: Plain
      - name: Quoted
        quoting: { identifier: true, schema: false }

seeds:
  - name: orders
    columns:
      - name: id
        data_tests:
          - unique
          - not_null: { config: { where: id > 0 } }
          - accepted_values: { arguments: { values: [1, 2] } }
          - relationships: { arguments: { to: "source('raw', 'Plain')", field: id } }
      - name: Placed At
        quote: true
        data_tests: [not_null]
