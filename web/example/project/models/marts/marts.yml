models:
  - name: orders
    description: One row for each order, with its album and VAT.
    columns:
      - name: order_id
        description: The order's key.
        data_tests: [unique]
      - name: customer_id
        data_tests:
          - relationships:
              arguments:
                to: ref('stg_customers')
                field: customer_id

  - name: daily_sales
    description: Revenue for each day, without returns.

  - name: customers
    description: One row for each customer, with what they have spent.

exposures:
  - name: dashboard
    description: The screen above the counter.
    type: dashboard
    owner:
      name: Shop floor
    depends_on:
      - ref('daily_sales')
      - ref('customers')
