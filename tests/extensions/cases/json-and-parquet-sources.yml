about: Sources that are JSON and Parquet files are read with their own types.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  events.jsonl: |
    {"id": 1, "day": "2024-07-01", "tags": ["a", "b"], "buyer": {"name": "Ada"}}
    {"id": 2, "day": "2024-07-10", "tags": [], "buyer": {"name": "Bo"}}
  macros/export_orders.sql: |
    {% macro export_orders() %}
      {% call statement() %}
        copy (
          from (values (1, 9.90, timestamptz '2024-07-01 09:00:00+09'), (2, 12.05, null)) as orders(id, total, paid_at)
        ) to 'orders.parquet'
      {% endcall %}
    {% endmacro %}
  models/sources.yml: |
    sources:
      - name: lake
        tables:
          - name: events
            meta: {external_location: events.jsonl}
          - name: orders
            meta: {external_location: orders.parquet}
  models/joined.sql: |
    {{ config(materialized='table') }}
    select id, day, tags, buyer.name, to_json(buyer) ->> 'name' as again, total, paid_at
    from {{ source('lake', 'events') }} join {{ source('lake', 'orders') }} using (id)
steps:
  - dbt: run-operation export_orders
  - dbt: run
  - query: select * from joined
