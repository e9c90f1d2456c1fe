about: >
  A microbatch model without begin, batch_size or event_time, or with an unknown batch size, stops the
  project.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {+materialized: incremental, +incremental_strategy: microbatch}
  models/daily.sql: "{{ config(event_time='seen_at', batch_size='day') }} select 1"
steps:
  - dbt: parse
    mentions: [begin]
  - write:
      models/daily.sql: "{{ config(event_time='seen_at', begin='2024-07-01') }} select 1"
  - dbt: parse
    mentions: [batch_size]
  - write:
      models/daily.sql: "{{ config(batch_size='day', begin='2024-07-01') }} select 1"
  - dbt: parse
    mentions: [event_time]
  - write:
      models/daily.sql: "{{ config(event_time='seen_at', batch_size='week', begin='2024-07-01') }} select 1"
  - dbt: parse
    mentions: [week]
  - write:
      models/daily.sql: "{{ config(event_time='seen_at', batch_size='day', begin=modules.datetime.datetime(2024, 7, 1).isoformat()) }} select 1"
  - dbt: parse
