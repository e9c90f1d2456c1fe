shop:
  target: snowflake
  outputs:
    snowflake:
      {
        type: snowflake,
        account: acme,
        user: ann,
        password: unused,
        database: Shop,
        schema: Dev,
        role: builder,
        warehouse: small,
      }
    bigquery: { type: bigquery, method: oauth-secrets, token: unused, project: acme-shop, dataset: Dev, location: EU }
    postgres: { type: postgres, host: db.invalid, port: 5433, user: ann, password: unused, dbname: shop, schema: Dev }
    databricks:
      {
        type: databricks,
        host: db.invalid,
        http_path: /sql/1.0/warehouses/a,
        token: unused,
        catalog: Shop,
        schema: Dev,
      }
