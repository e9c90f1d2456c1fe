title: Bike hire
about: Half a million rides, a microbatch model and a join that a sample thins out. Try `dbt build --sample "2 days"`.
now: "2025-06-30 12:00:00"
view: { file: models/marts/rider_trips.sql }
files:
  dbt_project.yml: |
    name: bikes
    profile: bikes
    models:
      bikes:
        staging: {+materialized: view}
        marts: {+materialized: table}
  seeds/docks.csv: |
    dock_id,dock,district
    1,Harbour,South
    2,Ferry Steps,South
    3,Station,Centre
    4,Market,Centre
    5,Park Gate,North
    6,Observatory,North
  models/sources.yml: |
    sources:
      - name: raw
        tables:
          - name: rides
            config: {event_time: started_at}
            columns:
              - name: ride_id
                data_tests: [unique, not_null]
          - name: riders
            config: {event_time: joined_at}
  models/staging/stg_rides.sql: |
    {{ config(event_time='started_at') }}

    select ride_id, rider_id, dock_id, started_at, seconds // 60 as minutes
    from {{ source('raw', 'rides') }}
  models/staging/stg_riders.sql: |
    -- Under --sample this holds only the newest riders. Where would .render() help?
    select rider_id, plan, joined_at
    from {{ source('raw', 'riders') }}
  models/marts/rider_trips.sql: |
    select riders.plan, count(*) as rides, round(avg(rides.minutes), 1) as mean_minutes
    from {{ ref('stg_rides') }} as rides
    join {{ ref('stg_riders') }} as riders on riders.rider_id = rides.rider_id
    group by riders.plan
  models/marts/dock_days.sql: |
    {{ config(
        materialized='incremental',
        incremental_strategy='microbatch',
        event_time='day',
        batch_size='day',
        begin='2025-06-23'
    ) }}

    select date_trunc('day', started_at)::timestamp as day, dock_id, count(*) as rides
    from {{ ref('stg_rides') }}
    group by all
  models/marts/district_week.sql: |
    select docks.district, sum(days.rides) as rides
    from {{ ref('dock_days') }} as days
    join {{ ref('docks') }} as docks on docks.dock_id = days.dock_id
    group by docks.district
steps:
  - note: A rider joins every two hours, and a ride starts every two minutes
    sql: |
      create schema raw;
      create table raw.riders as
        select n as rider_id, ['day pass', 'monthly', 'yearly'][1 + n % 3] as plan,
          timestamp '2025-06-30 11:00' - to_hours(2 * (9000 - n)) as joined_at
        from range(1, 9001) as numbers(n);
      create table raw.rides as
        select n as ride_id, 1 + (n * 7919) % (666 + n // 60) as rider_id, 1 + (n * n) % 97 % 6 as dock_id,
          timestamp '2025-06-30 11:58' - to_minutes(2 * (500000 - n)) as started_at, 180 + (n * 613) % 2400 as seconds
        from range(1, 500001) as numbers(n);
