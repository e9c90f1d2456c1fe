# Written by a model from the pages that `basis` names, in github:google/googlesql. Not run on BigQuery.

- name: a-month-cannot-be-added-to-a-timestamp
  sql: |-
    select timestamp_add(timestamp '2024-01-01', interval 1 month) as v
  fails: true
  basis: googlesql/docs/date_functions.md#date_add googlesql/docs/timestamp_functions.md#timestamp_add googlesql/docs/time_functions.md#time_add

- name: the-day-after-the-last-fails
  sql: |-
    select date_add(date '9999-12-31', interval 1 day) as v
  fails: true
  basis: googlesql/docs/date_functions.md#date_add googlesql/docs/timestamp_functions.md#timestamp_add googlesql/docs/time_functions.md#time_add

- name: an-hour-cannot-be-added-to-a-date
  sql: |-
    select date_add(date '2024-01-01', interval 1 hour) as v
  fails: true
  basis: googlesql/docs/date_functions.md#date_add googlesql/docs/timestamp_functions.md#timestamp_add googlesql/docs/time_functions.md#time_add

- name: a-timestamp-is-not-compared-with-a-date
  sql: |-
    select timestamp '2024-01-01' > date '2023-01-01' as v
  fails: true
  basis: googlesql/docs/date_functions.md#date_add googlesql/docs/timestamp_functions.md#timestamp_add googlesql/docs/time_functions.md#time_add

- name: adding
  sql: |-
    select date_add(date '2024-01-31', interval 1 quarter),
      date_sub('2024-03-31', interval 1 month),
      date_sub(date '2024-03-01', interval -2 day),
      date '2024-03-01' - 1,
      date '2024-03-01' + interval 1 day,
      date_add(datetime '2024-03-01 10:00:00', interval 1 day),
      datetime_add(date '2024-03-01', interval 90 minute),
      string(timestamp_sub('2024-03-01 00:00:00', interval 1 millisecond)),
      time_add(time '23:30:00', interval 1 hour),
      date_add(date '2024-03-01', interval null day),
      safe.timestamp_add(timestamp '9999-12-31 23:59:59', interval 1 second)
  rows: [["2024-04-30", "2024-02-29", "2024-03-03", "2024-02-29", "2024-03-02 00:00:00", "2024-03-02 10:00:00", "2024-03-01 01:30:00", "2024-02-29 23:59:59.999+00", "00:30:00", null, null]]
  basis: googlesql/docs/date_functions.md#date_add googlesql/docs/timestamp_functions.md#timestamp_add googlesql/docs/time_functions.md#time_add

- name: a-month-is-not-thirty-days
  sql: |-
    select d + interval 1 month,
      d + interval 30 day,
      datetime_sub(datetime(d), interval 1 month),
      datetime_sub(datetime(d), interval 30 day)
    from unnest([date '2024-01-15']) as d
  rows: [["2024-02-15 00:00:00", "2024-02-14 00:00:00", "2023-12-15 00:00:00", "2023-12-16 00:00:00"]]
  basis: googlesql/docs/date_functions.md#date_add

- name: timestamps-have-no-difference-in-months
  sql: |-
    select timestamp_diff(timestamp '2024-03-01', timestamp '2024-01-01', month) as v
  fails: true
  basis: googlesql/docs/date_functions.md#date_diff googlesql/docs/datetime_functions.md#datetime_diff googlesql/docs/timestamp_functions.md#timestamp_diff

- name: differences
  sql: |-
    select date_diff('2024-02-01', '2024-01-31', month),
      date_diff(date '2023-12-31', date '2024-01-01', year),
      date_diff(date '2024-04-01', date '2024-03-31', quarter),
      date_diff(date '2024-03-08', date '2024-03-07', week(friday)),
      date_diff(date '2024-12-30', date '2024-12-29', isoyear),
      datetime_diff('2024-03-02 00:10:00', '2024-03-01 23:50:00', day),
      datetime_diff(datetime '2024-03-02 00:10:00', date '2024-03-01', hour),
      timestamp_diff('2024-03-01 00:00:01', '2024-03-02 00:00:00', hour),
      date_diff(timestamp '2024-03-02 00:10:00', timestamp '2024-03-01 23:50:00', day),
      time_diff(time '10:01:00', time '10:00:59', minute)
  rows: [["1", "-1", "1", "1", "1", "1", "24", "-23", "0", "1"]]
  basis: googlesql/docs/date_functions.md#date_diff googlesql/docs/datetime_functions.md#datetime_diff googlesql/docs/timestamp_functions.md#timestamp_diff

- name: a-part-is-no-column
  sql: |-
    select date_trunc(day, month), date_add(day, interval month day), extract(month from day) from (select date '2024-05-17' as day, 3 as month)
  rows: [["2024-05-01", "2024-05-20", "5"]]
  basis: googlesql/docs/date_functions.md#date_trunc

- name: truncating
  sql: |-
    select string(timestamp_trunc(ts, day)),
      string(timestamp_trunc(ts, day, 'America/New_York')),
      string(timestamp_trunc(ts, hour, 'Asia/Kolkata')),
      string(date_trunc(ts, week(tuesday))),
      datetime_trunc(datetime(ts), month),
      date_trunc(date '2021-01-01', isoyear),
      time_trunc(time(ts), hour),
      last_day(date(ts), quarter),
      last_day(date(ts), isoweek),
      last_day(date '2020-06-01', isoyear)
    from (select timestamp '2024-03-11 02:15:30' as ts)
  rows: [["2024-03-11 00:00:00+00", "2024-03-10 05:00:00+00", "2024-03-11 01:30:00+00", "2024-03-05 00:00:00+00", "2024-03-01 00:00:00", "2019-12-30", "02:00:00", "2024-03-31", "2024-03-17", "2021-01-03"]]
  basis: googlesql/docs/timestamp_functions.md#timestamp_trunc googlesql/docs/datetime_functions.md#datetime_trunc googlesql/docs/date_functions.md#last_day

- name: a-date-has-no-hour
  sql: |-
    select extract(hour from date '2024-01-01') as v
    from (select timestamp '2024-03-11 02:15:30.123456' as ts)
  fails: true
  basis: googlesql/docs/date_functions.md#extract googlesql/docs/timestamp_functions.md#extract

- name: parts
  sql: |-
    select extract(week from date '2024-01-06'),
      extract(week from date '2024-01-07'),
      extract(week(monday) from date '2024-01-01'),
      extract(dayofyear from date '2024-12-31'),
      extract(second from ts),
      extract(millisecond from ts),
      extract(microsecond from ts),
      extract(hour from ts at time zone '-08'),
      extract(dayofweek from ts at time zone 'America/Denver'),
      extract(date from ts)
    from (select timestamp '2024-03-11 02:15:30.123456' as ts)
  rows: [["0", "1", "1", "366", "30", "123", "123456", "18", "1", "2024-03-11"]]
  basis: googlesql/docs/date_functions.md#extract googlesql/docs/timestamp_functions.md#extract

- name: zones
  sql: |-
    select datetime(ts, '+05:30'),
      datetime(ts, 'UTC-3'),
      datetime(ts, named),
      datetime(ts, shifted),
      string(ts, 'Asia/Kolkata'),
      string(ts, named),
      string(timestamp('2024-11-03 01:30:00', 'America/New_York')),
      string(timestamp(datetime '2024-03-10 02:30:00', 'America/New_York')),
      string(timestamp(date '2024-01-01', shifted))
    from (select timestamp '2024-07-01 12:00:00' as ts, 'Europe/Paris' as named, '-3:30' as shifted)
  rows: [["2024-07-01 17:30:00", "2024-07-01 09:00:00", "2024-07-01 14:00:00", "2024-07-01 08:30:00", "2024-07-01 17:30:00+05:30", "2024-07-01 14:00:00+02", "2024-11-03 05:30:00+00", "2024-03-10 07:30:00+00", "2024-01-01 03:30:00+00"]]
  basis: googlesql/docs/data-types.md#time_zones googlesql/docs/conversion_functions.md#cast_as_timestamp googlesql/docs/timestamp_functions.md#string

- name: text-to-timestamp
  sql: |-
    select s, string(safe_cast(s as timestamp)) from unnest(['2024-1-2', '2024-01-02T03:04:05.5Z', '2024-01-02 3:4:5-8', '2024-01-02 03:04:05 UTC',
      '2024-01-02 03:04:05 Asia/Tokyo', '2024-01-02 03:04:05 Mars/Base', '2024/01/02', '2024-02-30', 'epoch', null]) as s
  rows: [["2024-1-2", "2024-01-02 00:00:00+00"], ["2024-01-02T03:04:05.5Z", "2024-01-02 03:04:05.500+00"], ["2024-01-02 3:4:5-8", "2024-01-02 11:04:05+00"], ["2024-01-02 03:04:05 UTC", "2024-01-02 03:04:05+00"], ["2024-01-02 03:04:05 Asia/Tokyo", "2024-01-01 18:04:05+00"], ["2024-01-02 03:04:05 Mars/Base", null], ["2024/01/02", null], ["2024-02-30", null], ["epoch", null], [null, null]]
  basis: googlesql/docs/data-types.md#timestamp_type googlesql/docs/lexical.md#timestamp_literals

- name: text-to-date
  sql: |-
    select safe_cast('2024-01-02 10:00:00' as date),
      safe_cast('2024/01/02' as date),
      cast('2024-1-2' as date),
      date('2024-01-02 23:00:00-05'),
      safe_cast('2024-01-02 10:00:00+00' as datetime),
      safe_cast('25:00:00' as time),
      cast(datetime '2024-01-02T10:00:00.12' as string),
      date '2024-01-02' between '2024-01-01' and '2024-01-31',
      date '2024-01-02' = datetime '2024-01-02 00:00:00',
      safe.date(2023, 2, 29)
  rows: [[null, null, "2024-01-02", "2024-01-03", null, null, "2024-01-02 10:00:00.120", "true", "true", null]]
  basis: googlesql/docs/conversion_functions.md#cast_as_date googlesql/docs/conversion_functions.md#cast_as_datetime

- name: printing
  sql: |-
    select format_date('%A %e %B %Y, Q%Q, day %j', date(ts)),
      format_date('%G-W%V-%u %U %W %w', date '2021-01-03'),
      format_date('%D %x %C %g', date(ts)),
      format_timestamp('%I:%M %p|%l%P|%k|%R|%T', ts),
      format_timestamp('%E3S %E*S %s %%', ts),
      format_timestamp('%c %Z', ts),
      format_timestamp('%H%z %Ez', ts, 'America/St_Johns'),
      format_datetime('%FT%H', '2024-01-05 07:00:00'),
      format_time('%H.%M h', time(ts)),
      format_date('%Y', null),
      cast(date(ts) as string format 'Dy, DD MON YYYY'),
      cast(ts as string format 'HH24:MI TZH' at time zone 'Asia/Tokyo')
    from (select timestamp '2024-01-05 15:04:05.25' as ts)
  rows: [["Friday  5 January 2024, Q1, day 005", "2020-W53-7 01 00 0", "01/05/24 01/05/24 20 24", "03:04 PM| 3pm|15|15:04|15:04:05", "05.250 05.25 1704467045 %", "Fri Jan  5 15:04:05 2024 UTC", "11-0330 -03:30", "2024-01-05T07", "15.04 h", null, "Fri, 05 JAN 2024", "00:04 +09"]]
  basis: googlesql/docs/format-elements.md#format_elements_date_time

- name: text-that-does-not-fit-fails
  sql: |-
    select parse_date('%Y%m%d', '2024-01-02') as v
  fails: true
  basis: googlesql/docs/date_functions.md#parse_date googlesql/docs/timestamp_functions.md#parse_timestamp

- name: parsing
  sql: |-
    select parse_date('%m/%d/%y', '1/2/69'),
      parse_date('%B %e, %Y', ' march  5, 2024 '),
      parse_date('%Y', '2024'),
      parse_date('%Y%j', '2024060'),
      parse_date('%G-%V', '2021-01'),
      parse_date('%F', null),
      safe.parse_date('%F', '2023-02-29'),
      safe.parse_date('%F', '2023-02-01 x'),
      parse_time('%I:%M %p', '12:05 am'),
      string(parse_timestamp('%F %H:%M:%E*S', '2024-01-02 03:04:05.678')),
      string(parse_timestamp('%FT%H:%M:%E3SZ', '2024-01-02T03:04:05.678Z')),
      string(parse_timestamp('%d.%m.%Y %R', '02.01.2024 09:00', 'Europe/Berlin')),
      string(parse_timestamp('%s', '86400')),
      string(parse_timestamp('%a, %d %b %Y %T GMT', 'Tue, 02 Jan 2024 03:04:05 GMT')),
      cast('02/01/2024' as date format 'DD/MM/YYYY')
  rows: [["1969-01-02", "2024-03-05", "2024-01-01", "2024-02-29", "2021-01-04", null, null, null, "00:05:00", "2024-01-02 03:04:05.678+00", "2024-01-02 03:04:05.678+00", "2024-01-02 08:00:00+00", "1970-01-02 00:00:00+00", "2024-01-02 03:04:05+00", "2024-01-02"]]
  basis: googlesql/docs/date_functions.md#parse_date googlesql/docs/timestamp_functions.md#parse_timestamp

- name: unix-time
  sql: |-
    select unix_seconds(timestamp '1969-12-31 23:59:59.5'),
      unix_millis(timestamp '1970-01-01 00:00:00.0019'),
      date_from_unix_date(-1),
      safe.timestamp_seconds(1709287200000)
  rows: [["-1", "1", "1969-12-31", null]]
  basis: googlesql/docs/timestamp_functions.md#unix_seconds

- name: intervals
  sql: |-
    select cast(interval 25 hour as string),
      cast(interval -14 month as string),
      cast(interval '3 -4:05' day to minute as string),
      cast(cast('25:30:15' as interval) as string),
      cast(cast('P1Y2M3DT4M' as interval) as string),
      safe_cast('soon' as interval),
      cast(date '2024-03-01' - date '2024-02-01' as string),
      extract(hour from timestamp '2024-01-03' - timestamp '2024-01-01'),
      cast(justify_hours(interval 49 hour) as string),
      cast(make_interval(day => 1, minute => 90) * 2 as string),
      datetime '2024-01-01' + cast('25:00:00' as interval)
  rows: [["0-0 0 25:0:0", "-1-2 0 0:0:0", "0-0 3 -4:5:0", "0-0 0 25:30:15", "1-2 3 0:4:0", null, "0-0 29 0:0:0", "48", "0-0 2 1:0:0", "0-0 2 3:0:0", "2024-01-02 01:00:00"]]
  basis: googlesql/docs/data-types.md#interval_type googlesql/docs/interval_functions.md googlesql/docs/operators.md#interval_arithmetic_operators

- name: arrays-of-dates
  sql: |-
    select format('%t', generate_date_array('2024-01-01', '2024-03-15', interval 1 month)),
      array_length(generate_date_array('2024-01-02', '2024-01-01')),
      generate_date_array('2024-01-03', '2024-01-01', interval -1 day)[offset(2)],
      array_length(generate_timestamp_array('2024-01-01', '2024-01-02', interval 6 hour)),
      date_bucket(date '1949-12-29', interval 2 day),
      datetime_bucket(datetime '2024-01-01 10:20:00', interval 15 minute)
  rows: [["[2024-01-01, 2024-02-01, 2024-03-01]", "0", "2024-01-01", "5", "1949-12-28", "2024-01-01 10:15:00"]]
  basis: googlesql/docs/array_functions.md#generate_date_array googlesql/docs/time-series-functions.md#date_bucket
