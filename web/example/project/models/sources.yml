sources:
  - name: shop
    description: The web shop's own database, copied as it is.
    schema: raw
    tables:
      - name: orders
        description: One row for each order since July 2022.
        config:
          # --sample filters this table on this column wherever a model reads it.
          event_time: ordered_at
      - name: customers
        description: Each customer as they are today. Changes overwrite the row.
      - name: albums
        description: The catalogue.

  - name: till
    description: The till from the market stall, switched off when the web shop opened.
    schema: raw
    tables:
      - name: sales
        identifier: till_sales
