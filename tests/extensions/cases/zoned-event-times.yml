about: A sample and a microbatch compare an event time with a zone as an instant, whatever offset it was written with.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  models/sources.yml: |
    sources:
      - name: web
        schema: main
        tables:
          - name: visits
            config: {event_time: seen_at}
  models/sampled.sql: |
    {{ config(materialized='table') }}
    select id, seen_at, seen_at at time zone 'Asia/Tokyo' as in_tokyo, now() - seen_at as waited
    from {{ source('web', 'visits') }}
  models/daily.sql: |
    {{ config(materialized='incremental', incremental_strategy='microbatch', event_time='seen_at',
              batch_size='day', begin='2024-07-08') }}
    select id, seen_at from {{ source('web', 'visits') }}
steps:
  - sql: |
      create table visits (id int, seen_at timestamptz);
      insert into visits values
        (1, '2024-07-08 08:00:00+09'), (2, '2024-07-09 20:59:59+09'), (3, '2024-07-09 05:00:00-07'),
        (4, '2024-07-10 20:59:59+09'), (5, '2024-07-10 05:00:00-07')
  - dbt: run -s sampled --sample "1 day"
  - query: select * from sampled
  - dbt: run -s daily
  - query: select * from daily
