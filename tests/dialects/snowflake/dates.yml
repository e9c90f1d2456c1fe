# Worked out by a model, and not run on Snowflake. `basis` names the main pages for each case.

- name: automatic-formats
  sql: |-
    select
      '2024-3-5'::date,
      '2024-03-05T23:30:00-08:00'::date,
      '05-March-2024'::date,
      try_to_date('2024/03/05'),
      try_to_date('2024-02-30'),
      try_to_date(''),
      try_to_date('20240305'),
      '2024-03-05 10'::timestamp,
      '2024-03-05T10:15'::timestamp,
      '2024-03-05 10:15:00.123456789 +0200'::timestamp_ntz,
      '2024-03-05T10:15:00Z'::timestamp,
      'Tue, 05 Mar 2024 10:15:00 +0200'::timestamp,
      '3/5/2024 10:15:00'::timestamp,
      '2024-03-05 10:15:00.987'::timestamp(0),
      to_time('1:05 PM'),
      '13:05'::time,
      to_timestamp(1.5),
      '2024-03-05 10:15 +02:00'::timestamp with local time zone = '2024-03-05T08:15Z',
      date '2024-03-05'
  rows: [["2024-03-05", "2024-03-05", "2024-03-05", null, null, null, "1970-08-23", "2024-03-05 10:00:00", "2024-03-05 10:15:00", "2024-03-05 10:15:00.123456", "2024-03-05 10:15:00", "2024-03-05 10:15:00", "2024-03-05 10:15:00", "2024-03-05 10:15:00", "13:05:00", "13:05:00", "1970-01-01 00:00:01.5", "true", "2024-03-05"]]
  basis: "https://docs.snowflake.com/en/sql-reference/date-time-input-output https://docs.snowflake.com/en/sql-reference/functions/to_timestamp"

- name: a-bad-date-fails
  sql: |-
    select to_date(s) from (select 'soon' as s)
  fails: true
  basis: "https://docs.snowflake.com/en/sql-reference/functions/to_date"

- name: formats
  sql: |-
    select
      to_char(t, 'DY, DD MON YY HH12:MI AM'),
      to_char(t, 'YYYY-MM-DD"T"HH24:MI:SS.FF3'),
      to_char(t, 'ss.ff') || '!',
      to_char(t, 'MO/D hh24 "days"'),
      to_char(t::time, 'HH24MI'),
      t::time::varchar,
      to_date('5 march 69', 'DD MON YY'),
      to_date('2024-03', 'YYYY-MM'),
      try_to_date('2024-03-05', 'DD/MM/YYYY'),
      to_timestamp('03/05/2024 2:07 pm', 'MM/DD/YYYY HH12:MI AM'),
      try_to_timestamp('2024-03-0514', 'YYYY-MM-DD HH24'),
      to_time('14.07', 'HH24.MI')
    from (select '2024-03-05 14:07:09.12'::timestamp as t)
  rows: [["Tue, 05 Mar 24 02:07 PM", "2024-03-05T14:07:09.120", "09.120000000!", "3/5 14 days", "1407", "14:07:09", "2069-03-05", "2024-03-01", null, "2024-03-05 14:07:00", null, "14:07:00"]]
  basis: "https://docs.snowflake.com/en/sql-reference/date-time-input-output https://docs.snowflake.com/en/sql-reference/functions/to_char https://docs.snowflake.com/en/sql-reference/functions/to_date"

- name: parts
  sql: |-
    select
      dayofweek(d),
      dayofweekiso(d),
      week(d),
      yearofweek(d),
      dayofyear(d),
      extract(dow from d),
      extract(quarter from d),
      date_part(yy, d),
      date_part('m', t),
      date_part(second, t),
      date_part(nanosecond, t),
      extract(epoch_second from d),
      hour(d),
      minute(t::time)
    from (select '2023-01-01'::date as d, '2024-03-05 14:07:09.12'::timestamp as t)
  rows: [["0", "7", "52", "2022", "1", "0", "1", "2023", "7", "9", "120000000", "1672531200", "0", "7"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions-date-time"

- name: adding
  sql: |-
    select
      dateadd(day, 1, '2024-02-28'),
      dateadd(quarter, -1, d),
      dateadd(year, 1.5, d),
      timeadd(minute, 90, '23:00'::time),
      dateadd(ms, 5, d),
      dateadd(day, null, d),
      d + 1,
      d - '2024-01-01'::date,
      d + interval '1 month',
      d - interval '1 day, 2 hours',
      d + interval '2 weeks',
      d + interval '1' day,
      add_months('2024-02-29 10:00'::timestamp, -1)
    from (select '2024-01-31'::date as d)
  rows: [["2024-02-29 00:00:00", "2023-10-31", "2026-01-31", "00:30:00", "2024-01-31 00:00:00.005", null, "2024-02-01", "30", "2024-02-29", "2024-01-29 22:00:00", "2024-02-14", "2024-02-01", "2024-01-31 10:00:00"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/dateadd"

- name: a-month-is-not-thirty-days
  sql: |-
    select
      dateadd(month, 1, d),
      dateadd(day, 30, d),
      d - interval '1 year',
      d - interval '360 days',
      dateadd(hour, datediff(day, d, '2024-02-01'::date) + length(to_char(d, 'YYYY')) + year(dateadd(day, 1, d)) - year(dateadd(month, 1, d)), d),
      dateadd(day, hour(dateadd(hour, 2, d)), d)
    from (values ('2024-01-31'::date)) as t(d)
  rows: [["2024-02-29", "2024-03-01", "2023-01-31", "2023-02-05", "2024-01-31 05:00:00", "2024-02-02"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/dateadd"

- name: a-timestamp-takes-no-number
  sql: |-
    select '2024-01-01 10:00'::timestamp + 1
  refused: true
  basis: "https://docs.snowflake.com/en/sql-reference/operators-arithmetic"

- name: differences
  sql: |-
    select
      datediff(week, '2024-01-07'::date, '2024-01-08'::date),
      datediff(week, '2024-01-08'::date, '2024-01-14'::date),
      datediff(year, '2023-12-31', '2024-01-01'),
      datediff(hour, '2024-01-01 10:59'::timestamp, '2024-01-01 11:00'::timestamp),
      datediff(day, '2024-01-02'::date, '2024-01-01 23:00'::timestamp),
      timediff(minute, '10:00:59'::time, '10:01:00'::time),
      timediff(minute, '10:00'::time, '11:00'),
      datediff(day, null, '2024-01-01'::date),
      months_between('2024-03-31'::date, '2024-02-29'::date),
      months_between('2024-03-10'::date, '2024-01-20'::date)
  rows: [["1", "0", "1", "1", "-1", "1", "60", null, "1.0", "1.677419"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/datediff https://docs.snowflake.com/en/sql-reference/functions/months_between"

- name: starts-and-ends
  sql: |-
    select
      date_trunc(week, d),
      date_trunc('quarter', d),
      date_trunc('HOUR', t),
      trunc(t, 'month'),
      last_day(t),
      last_day(d, week),
      next_day(d, 'Sunday'),
      previous_day(d, 'fr'),
      time_slice(t, 15, 'minute'),
      time_slice(d, 2, 'month', 'END')
    from (select '2024-03-10'::date as d, '2024-03-05 14:07:09'::timestamp as t)
  rows: [["2024-03-04", "2024-01-01", "2024-03-05 14:00:00", "2024-03-01 00:00:00", "2024-03-31", "2024-03-10", "2024-03-17", "2024-03-08", "2024-03-05 14:00:00", "2024-05-01"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/time_slice"

- name: from-parts
  sql: |-
    select
      time_from_parts(0, 100, 0),
      timestamp_from_parts(2024, 1, 31, 25, 0, 0),
      timestamp_ntz_from_parts('2024-01-31'::date, '10:00'::time),
      timestamp_tz_from_parts(2024, 7, 1, 12, 0, 0, 0, 'Europe/Paris')::varchar
  rows: [["01:40:00", "2024-02-01 01:00:00", "2024-01-31 10:00:00", "2024-07-01 12:00:00.000 +0200"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/timestamp_from_parts"

- name: an-offset-stays-with-its-value
  sql: |-
    select
      convert_timezone('UTC', 'Asia/Tokyo', '2024-01-01 20:00'::timestamp),
      z::date,
      hour(z),
      date_part(tzh, z),
      date_part(epoch, z),
      z::varchar,
      tokyo::timestamp_ntz,
      date_trunc(day, tokyo)::varchar,
      to_char(dateadd(hour, 9, tokyo), 'DD HH24 TZH:TZM'),
      z = tokyo,
      z > '2024-01-02 06:00:00 +00:00',
      datediff(hour, z, tokyo),
      convert_timezone('UTC', z)::timestamp_ntz,
      coalesce(null::timestamp_tz, z)::date
    from (select s::timestamp_tz as z, convert_timezone('Asia/Tokyo', z) as tokyo from (select '2024-01-01 23:00:00 -08:00' as s))
  rows: [["2024-01-02 05:00:00", "2024-01-01", "23", "-8", "1704178800", "2024-01-01 23:00:00.000 -0800", "2024-01-02 16:00:00", "2024-01-02 00:00:00.000 +0900", "03 01 +09:00", "true", "true", "0", "2024-01-02 07:00:00", "2024-01-01"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/convert_timezone https://docs.snowflake.com/en/sql-reference/functions/to_timestamp"

- name: another-session-zone
  sql: |-
    alter session set timezone = 'America/Los_Angeles';
    select l::varchar, date_part(epoch_second, l), convert_timezone('UTC', l)::timestamp_ntz, dateadd(hour, 24, l)::timestamp_ntz,
      dateadd(day, 1, l)::timestamp_ntz, to_timestamp_ltz(0)::timestamp_ntz, '2024-07-01T00:00:00Z'::timestamp_ltz::date,
      '2024-07-01T00:00:00Z'::timestamp_tz::date, s::timestamp_tz::varchar, datediff(hour, current_timestamp()::timestamp_ntz, sysdate()) in (7, 8)
    from (select '2024-03-09 12:00' as s, s::timestamp_ltz as l)
  rows: [["2024-03-09 12:00:00.000 -0800", "1710014400", "2024-03-09 20:00:00", "2024-03-10 13:00:00", "2024-03-10 12:00:00", "1969-12-31 16:00:00", "2024-06-30", "2024-07-01", "2024-03-09 12:00:00.000 -0800", "true"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/convert_timezone https://docs.snowflake.com/en/sql-reference/functions/to_timestamp"

- name: the-current-time-names-its-column
  sql: |-
    select count(*) from (select current_timestamp, current_date, sysdate())
  rows: [["1"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/sysdate"

- name: the-current-time
  sql: |-
    select
      current_date = current_date(),
      current_timestamp::date = current_date,
      sysdate() > '2020-01-01',
      dateadd(day, -1, current_timestamp()) < getdate()
  rows: [["true", "true", "true", "true"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/sysdate"
