shop:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: warehouse.duckdb
      schema: dev
    prod:
      type: duckdb
      path: warehouse.duckdb
      schema: prod
