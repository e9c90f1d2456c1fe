about: >
  Without a unique_key, the first batch creates the table and each later one fails.
warehouse: postgres
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/visits.sql: |
    {{ config(materialized='incremental', incremental_strategy='microbatch',
              event_time='seen', batch_size='day', begin='2024-07-09') }}
    select '{{ model.batch.id if model.batch }}'::text as batch, now() as seen
steps:
  - dbt: run
    mentions: [unique_key]
  - query: select * from visits
