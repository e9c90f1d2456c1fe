models:
  - name: stg_orders
    description: Orders with tidy names and exact money.
    columns:
      - name: order_id
        data_tests: [unique, not_null]
      - name: status
        data_tests:
          - accepted_values:
              arguments:
                values: [placed, shipped, delivered, returned]

  - name: stg_customers
    description: Customers as they are today.
    columns:
      - name: customer_id
        data_tests: [unique]

  - name: stg_albums
    description: The catalogue, with each album's genre.

  - name: first_orders
    description: Each customer's first order ever.
