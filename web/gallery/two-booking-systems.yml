title: Two booking systems
about: A hotel halfway through a migration, with versions, tags, tests and a dashboard. Try retiring `source:desk+`.
now: "2025-06-30 12:00:00"
view: { file: models/marts/marts.yml }
files:
  dbt_project.yml: |
    name: hotel
    profile: hotel
    models:
      hotel:
        +materialized: table
        desk: {+tags: [legacy]}
  models/sources.yml: |
    sources:
      - name: desk
        description: The front desk's old system, which took its last booking in March.
        tables: [{name: stays}, {name: minibar}]
      - name: online
        tables:
          - name: bookings
            config: {event_time: booked_at}
  models/desk/stg_stays.sql: |
    select stay_id, room, nights, arrived_on from {{ source('desk', 'stays') }}
  models/desk/stg_minibar.sql: |
    select stay_id, pounds from {{ source('desk', 'minibar') }}
  models/desk/minibar_by_room.sql: |
    select room, sum(pounds) as pounds
    from {{ ref('stg_minibar') }}
    join {{ ref('stg_stays') }} using (stay_id)
    group by room
  models/online/stg_bookings.sql: |
    select booking_id, room, nights, booked_at from {{ source('online', 'bookings') }}
  models/marts/room_nights_v1.sql: |
    select room, sum(nights) as nights from {{ ref('stg_stays') }} group by room
  models/marts/room_nights_v2.sql: |
    select room, sum(nights) as nights from {{ ref('stg_bookings') }} group by room
  models/marts/busiest_rooms.sql: |
    select room, nights from {{ ref('room_nights') }} order by nights desc, room limit 3
  models/marts/carpet_wear.sql: |
    select room, nights > 150 as needs_carpet from {{ ref('room_nights', v=1) }}
  models/marts/marts.yml: |
    models:
      - name: room_nights
        latest_version: 2
        versions:
          - v: 1
          - v: 2
        columns:
          - name: room
            data_tests: [unique, not_null]

    exposures:
      - name: managers_dashboard
        type: dashboard
        owner: {name: Front office}
        depends_on:
          - ref('busiest_rooms')
          - ref('minibar_by_room')
  analyses/longest_stays.sql: |
    select * from {{ ref('stg_stays') }} order by nights desc limit 10
steps:
  - note: The old system's stays, and the new one's bookings
    sql: |
      create schema desk;
      create table desk.stays as
        select n as stay_id, 101 + (n * n) % 23 % 12 as room, 1 + n % 4 as nights, date '2025-03-31' - n::int as arrived_on
        from range(1, 701) as numbers(n);
      create table desk.minibar as select stay_id, 3 + stay_id % 11 as pounds from desk.stays where stay_id % 3 = 0;
      create schema online;
      create table online.bookings as
        select n as booking_id, 101 + (n * 5) % 17 % 12 as room, 1 + n % 5 as nights,
          timestamp '2025-06-30 10:00' - to_hours(9 * n) as booked_at
        from range(240) as numbers(n);
  - dbt: build
