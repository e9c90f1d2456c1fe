about: >
  The response of each kind of build is Postgres's own tag for its last statement.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    on-run-end: "{{ report(results) }}"
  macros/report.sql: |
    {% macro report(results) %}
      {% for result in results %}
        {{ print(result.node.name ~ ': ' ~ result.message ~ ', ' ~ result.adapter_response.code ~ ', ' ~ result.adapter_response.rows_affected) }}
      {% endfor %}
    {% endmacro %}
  seeds/stock.csv: "id\n1\n2\n3\n"
  models/a_view.sql: select * from {{ ref('stock') }}
  models/a_table.sql: "{{ config(materialized='table') }} select * from {{ ref('stock') }}"
  models/kept.sql: "{{ config(materialized='materialized_view') }} select * from {{ ref('stock') }}"
  models/appended.sql: "{{ config(materialized='incremental') }} select * from {{ ref('stock') }}"
  models/replaced.sql: "{{ config(materialized='incremental', unique_key='id') }} select * from {{ ref('stock') }} limit 2"
  models/merged.sql: |
    {{ config(materialized='incremental', unique_key='id', incremental_strategy='merge') }}
    select * from {{ ref('stock') }}
  snapshots/history.sql: |
    {% snapshot history %}
    {{ config(unique_key='id', strategy='check', check_cols='all') }}
    select * from {{ ref('stock') }}
    {% endsnapshot %}
steps:
  - dbt: build
  - write: {seeds/stock.csv: "id\n1\n2\n3\n4\n"}
  - dbt: build
