about: >
  Grants, unknown configs and a query comment change nothing on DuckDB.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    query-comment: {comment: "by {{ target.name }}", append: true}
    models:
      shop:
        +grants: {select: [reader]}
        nowhere: {+materialized: table}
  models/a.sql: "{{ config(materialized='table', partition_by='id', cluster_by=['id'], colour='red') }} select 1 as id, '{{ config.get('colour') }}' as colour"
  models/b.sql: "{{ config(materialized='incremental') }} select * from {{ ref('a') }}"
steps:
  - dbt: run
  - dbt: run
  - query: from b
  - dbt: run --warn-error
