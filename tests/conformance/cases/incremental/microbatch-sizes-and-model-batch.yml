about: >
  Hour, month and year batches start at the start of their period, and model.batch tells a model its own
  bounds.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    models: {+materialized: incremental, +incremental_strategy: microbatch, +event_time: seen_at}
  models/sources.yml: |
    sources: [{name: main, tables: [{name: hits, config: {event_time: seen_at}}]}]
  macros/batch.sql: |
    {% macro batch_rows() %}
      {% if model.batch %}{% do print(this.name ~ ' ' ~ model.batch.id ~ ' ' ~ model.batch.event_time_start ~ ' ' ~ model.batch.event_time_end) %}{% endif %}
      select * from {{ source('main', 'hits') }}
    {% endmacro %}
  models/hourly.sql: "{{ config(batch_size='hour', begin='2024-07-10 09:30:00') }} {{ batch_rows() }}"
  models/monthly.sql: "{{ config(batch_size='month', begin='2024-05-20') }} {{ batch_rows() }}"
  models/yearly.sql: "{{ config(batch_size='year', begin='2023-06-01') }} {{ batch_rows() }}"
steps:
  - sql: create table hits as select unnest(['2023-01-05', '2024-05-02', '2024-07-10 09:10:00', '2024-07-10 12:00:00', '2024-07-20'])::timestamp as seen_at
  - dbt: run
  - query: from hourly
  - query: from monthly
  - query: from yearly
  - read: target/compiled/shop/models/monthly/monthly_2024-06.sql
