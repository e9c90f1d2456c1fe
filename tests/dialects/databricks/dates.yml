# Recorded on Apache Spark 4.0.1, in ANSI mode, with the session time zone UTC.

- name: parts-of-dates
  sql: |-
    select
      year('2024-03-10'),
      quarter(date '2024-08-01'),
      month(timestamp '2024-03-10 01:02:03'),
      day('2024-03-10 23:00:00'),
      dayofmonth(date '2024-03-10'),
      dayofyear(date '2024-03-10'),
      weekday(date '2024-03-10'),
      weekofyear(date '2021-01-03'),
      hour('2024-03-10 23:04:05'),
      minute(timestamp '2024-03-10 23:04:05'),
      second(timestamp '2024-03-10 23:04:05.9'),
      hour(date '2024-03-10'),
      dayname(date '2024-03-10'),
      monthname(date '2024-03-10'),
      extract(second from timestamp '2024-03-10 23:04:05.25'),
      extract(yearofweek from date '2021-01-03'),
      extract(dayofweek_iso from date '2024-03-10'),
      extract(week from date '2024-03-10'),
      extract(doy from date '2024-03-10'),
      date_part('YEAR', date '2024-03-10'),
      datepart('mins', timestamp '2024-03-10 23:04:05')
  rows: [["2024", "3", "3", "10", "10", "70", "6", "53", "23", "4", "5", "0", "Sun", "Mar", "5.250000", "2020", "7", "10", "70", "2024", "4"]]
  basis: recorded

- name: parts-of-dates-fails-1
  sql: |-
    select extract(epoch from timestamp '2024-03-10 23:04:05')
  fails: true
  basis: recorded

- name: parts-of-dates-fails-2
  sql: |-
    select year('soon')
  fails: true
  basis: recorded

- name: truncating-dates
  sql: |-
    select
      trunc(date '2024-03-13', 'MM'),
      trunc('2024-03-13', 'year'),
      trunc(date '2024-03-13', 'week'),
      trunc(timestamp '2024-08-13 10:00:00', 'quarter'),
      trunc(date '2024-03-13', 'day'),
      date_trunc('DD', timestamp '2024-03-13 10:11:12'),
      date_trunc('hour', '2024-03-13 10:11:12'),
      date_trunc('millisecond', timestamp '2024-03-13 10:11:12.123456'),
      date_trunc('YYYY', date '2024-03-13'),
      date_trunc('decade', date '2024-03-13'),
      date_trunc('days', date '2024-03-13'),
      last_day('2024-02-03'),
      next_day(date '2024-03-10', 'SUN'),
      next_day('2024-03-10', 'tu')
  rows: [["2024-03-01", "2024-01-01", "2024-03-11", "2024-07-01", null, "2024-03-13 00:00:00", "2024-03-13 10:00:00", "2024-03-13 10:11:12.123", "2024-01-01 00:00:00", null, null, "2024-02-29", "2024-03-17", "2024-03-12"]]
  basis: recorded

- name: truncating-dates-fails-1
  sql: |-
    select next_day(date '2024-03-10', 'xx')
  fails: true
  basis: recorded

- name: adding-to-dates
  sql: |-
    select
      date_add('2024-02-27', -30),
      date_add(timestamp '2024-02-27 10:00:00', 1),
      dateadd(date '2024-02-27', 1),
      date_add(day, 2, date '2024-02-27'),
      dateadd(quarter, -1, timestamp '2024-05-31 10:00:00'),
      dateadd(week, 1, '2024-05-31'),
      timestampadd(millisecond, 1500, timestamp '2024-05-31 10:00:00'),
      timestampadd(dayofyear, 1, timestamp '2024-05-31 10:00:00'),
      timestampadd(year, 1, timestamp '2024-02-29 10:00:00'),
      add_months('2024-03-31', -1),
      add_months(timestamp '2024-03-31 10:00:00', 1),
      date '2024-02-27' + 3,
      3 + date '2024-02-27',
      date '2024-02-27' - 27,
      date '2024-02-27' + interval 36 hours,
      date '2024-02-27' + interval 24 hour,
      date '2024-02-27' + interval 2 weeks,
      date '2024-02-27' + interval '1' year,
      date '2024-02-27' + interval '3 days',
      date '2024-02-27' - interval '1-2' year to month,
      date '2024-02-27' + interval 1 day * 2,
      date '2024-02-27' + interval 1 month * 2,
      date '2024-02-27' + make_interval(0, 1, 0, 2),
      date '2024-02-27' + make_dt_interval(1),
      date '2024-02-27' + make_ym_interval(1, 1),
      date '2024-02-27' + -interval 1 day,
      interval 1 day + date '2024-02-27',
      timestamp '2024-02-27 10:00:00' + interval 1 day 2 hours,
      timestamp '2024-02-27 10:00:00' - interval '1 02:03:04.5' day to second,
      timestamp '2024-02-27 10:00:00' + interval -90 minutes,
      timestamp '2024-02-27 10:00:00' + interval 1.5 seconds,
      timestamp '2024-02-27 10:00:00' + interval '10:30' hour to minute,
      '2024-02-27' + interval 1 day
  rows: [["2024-01-28", "2024-02-28", "2024-02-28", "2024-02-29 00:00:00", "2024-02-29 10:00:00", "2024-06-07 00:00:00", "2024-05-31 10:00:01.5", "2024-06-01 10:00:00", "2025-02-28 10:00:00", "2024-02-29", "2024-04-30", "2024-03-01", "2024-03-01", "2024-01-31", "2024-02-28 12:00:00", "2024-02-28 00:00:00", "2024-03-12", "2025-02-27", "2024-03-01", "2022-12-27", "2024-02-29 00:00:00", "2024-04-27", "2024-03-29", "2024-02-28 00:00:00", "2025-03-27", "2024-02-26", "2024-02-28", "2024-02-28 12:00:00", "2024-02-26 07:56:55.5", "2024-02-27 08:30:00", "2024-02-27 10:00:01.5", "2024-02-27 20:30:00", "2024-02-28 00:00:00"]]
  basis: recorded

- name: adding-to-dates-fails-1
  sql: |-
    select date_add(date '2024-02-27', 1.5)
  fails: true
  basis: recorded

- name: adding-to-dates-fails-2
  sql: |-
    select timestamp '2024-02-27 10:00:00' + interval '1 month 2 days'
  fails: true
  basis: recorded

- name: adding-to-dates-fails-3
  sql: |-
    select timestamp '2024-02-27 10:00:00' + 1
  fails: true
  basis: recorded

- name: differences-of-dates
  sql: |-
    select
      date_diff('2024-01-01', '2024-03-01'),
      datediff(week, date '2024-01-01', date '2024-01-14'),
      datediff(month, date '2024-01-31', date '2024-02-29'),
      datediff(month, date '2024-03-15', date '2024-01-16'),
      datediff(year, date '2020-02-29', date '2024-02-28'),
      datediff(quarter, date '2024-01-01', date '2024-07-01'),
      timestampdiff(month, timestamp '2024-01-15 10:00:00', timestamp '2024-02-15 09:59:59'),
      timestampdiff(hour, timestamp '2024-01-01 10:30:00', timestamp '2024-01-01 08:31:00'),
      timestampdiff(second, '2024-01-01', '2024-01-02'),
      months_between(timestamp '2024-03-20 12:00:00', timestamp '2024-01-10 00:00:00'),
      months_between('2024-01-10', '2024-03-20', false),
      months_between(timestamp '2024-03-10 12:00:00', date '2024-01-10'),
      months_between(timestamp '2023-11-25 23:59:59.5', date '2024-01-31')
  rows: [["-60", "1", "0", "-1", "3", "2", "0", "-1", "86400", "2.33870968", "-2.3225806451612905", "2.0", "-2.1612907"]]
  basis: recorded

- name: intervals
  sql: |-
    select
      cast(date '2024-03-01' - date '2024-02-01' as string),
      cast(date '2024-03-01' - date '2024-02-01' as int),
      cast(timestamp '2024-03-02 10:00:00.5' - timestamp '2024-03-01 08:30:00' as string),
      cast(timestamp '2024-03-01 08:30:00' - timestamp '2024-03-02 10:00:00' as string),
      cast(timestamp '2024-03-02 10:00:00' - timestamp '2024-03-01 08:30:00' as bigint),
      extract(day from timestamp '2024-03-02 10:00:00' - timestamp '2024-03-01 08:30:00'),
      extract(hour from timestamp '2024-03-02 10:00:00' - date '2024-03-01'),
      extract(hour from interval 30 hours),
      extract(month from interval '1-2' year to month),
      date '2024-03-01' - date '2024-02-01' > interval 28 days,
      interval 1 day = interval 24 hours,
      cast(interval 3 days as string),
      cast(interval 90 minutes as string),
      cast(interval 14 months as string),
      cast(interval 2 years as string),
      cast(interval '1-2' year to month as string),
      cast(interval 1 day 2 hours as string),
      cast(interval 1 day + interval 30 minutes as string),
      cast(interval 1 hour / 4 as string),
      cast(interval 1 day * 1.5 as string),
      cast(make_dt_interval(1, 2, 3, 4.5) as string),
      cast(make_ym_interval(1, 14) as string),
      cast(interval 90 minutes as int),
      cast(abs(interval -2 days) as string)
  rows: [["INTERVAL '29' DAY", "29", "INTERVAL '1 01:30:00.5' DAY TO SECOND", "INTERVAL '-1 01:30:00' DAY TO SECOND", "91800", "1", "10", "6", "2", "true", "true", "INTERVAL '3' DAY", "INTERVAL '90' MINUTE", "INTERVAL '14' MONTH", "INTERVAL '2' YEAR", "INTERVAL '1-2' YEAR TO MONTH", "INTERVAL '1 02' DAY TO HOUR", "INTERVAL '1 00:30' DAY TO MINUTE", "INTERVAL '0 00:15:00' DAY TO SECOND", "INTERVAL '1 12:00:00' DAY TO SECOND", "INTERVAL '1 02:03:04.5' DAY TO SECOND", "INTERVAL '2-2' YEAR TO MONTH", "90", "INTERVAL '2' DAY"]]
  basis: recorded

- name: intervals-fails-1
  sql: |-
    select interval 3 hours / interval 90 minutes
  fails: true
  basis: recorded

- name: intervals-fails-2
  sql: |-
    select interval 1 month 2 days
  fails: true
  basis: recorded

- name: making-dates
  sql: |-
    select
      make_date(2024, 2, 29),
      make_timestamp(2024, 2, 29, 10, 30, 5.25),
      make_timestamp(2024, 7, 1, 10, 30, 0, 'Europe/Oslo'),
      make_timestamp(2024, 7, 1, 10, 30, 60),
      try_make_timestamp(2024, 13, 1, 0, 0, 0),
      make_timestamp_ntz(2024, 7, 1, 10, 30, 0),
      date_from_unix_date(19783),
      unix_date(date '2024-03-01'),
      timestamp_seconds(1709287200.5),
      timestamp_micros(-1),
      unix_seconds(timestamp '1969-12-31 23:59:58.5'),
      unix_millis(timestamp '2024-03-01 10:00:00.1239'),
      unix_micros(timestamp '2024-03-01 10:00:00.1239'),
      unix_timestamp('2024-03-01 10:00:00'),
      unix_timestamp(date '2024-03-01'),
      to_unix_timestamp('01/03/2024', 'dd/MM/yyyy'),
      from_unixtime(0),
      from_unixtime(1709287200123 / 1000),
      from_unixtime('1709287200', 'yyyy'),
      current_date() = cast(now() as date),
      current_date = curdate(),
      current_timestamp >= current_date,
      current_timezone()
  rows: [["2024-02-29", "2024-02-29 10:30:05.25", "2024-07-01 08:30:00", "2024-07-01 10:31:00", null, "2024-07-01 10:30:00", "2024-03-01", "19783", "2024-03-01 10:00:00.5", "1969-12-31 23:59:59.999999", "-2", "1709287200123", "1709287200123900", "1709287200", "1709251200", "1709251200", "1970-01-01 00:00:00", "2024-03-01 10:00:00", "2024", "true", "true", "true", "UTC"]]
  basis: recorded

- name: making-dates-fails-1
  sql: |-
    select make_date(2023, 2, 29)
  fails: true
  basis: recorded

- name: making-dates-fails-2
  sql: |-
    select make_timestamp(2024, 7, 1, 24, 0, 0)
  fails: true
  basis: recorded

- name: making-dates-fails-3
  sql: |-
    select unix_timestamp('2024-03-01')
  fails: true
  basis: recorded

- name: time-zones
  sql: |-
    select
      from_utc_timestamp('2024-01-15 03:00:00', 'Asia/Kolkata'),
      from_utc_timestamp(timestamp '2024-01-15 03:00:00', '+02:00'),
      from_utc_timestamp(timestamp '2024-01-15 03:00:00', 'GMT-3'),
      from_utc_timestamp(timestamp '2024-07-15 03:00:00', 'PST'),
      from_utc_timestamp(timestamp '2024-07-15 03:00:00', 'EST'),
      from_utc_timestamp(date '2024-07-15', 'UTC'),
      to_utc_timestamp(timestamp '2024-03-10 02:30:00', 'America/New_York'),
      to_utc_timestamp(timestamp '2024-11-03 01:30:00', 'America/New_York'),
      to_utc_timestamp(timestamp '2024-11-03 01:30:00', '-05:30'),
      convert_timezone('Europe/Oslo', 'America/Chicago', timestamp_ntz '2024-07-15 12:00:00'),
      convert_timezone('Asia/Tokyo', timestamp_ntz '2024-07-15 12:00:00')
  rows: [["2024-01-15 08:30:00", "2024-01-15 05:00:00", "2024-01-15 00:00:00", "2024-07-14 20:00:00", "2024-07-14 22:00:00", "2024-07-15 00:00:00", "2024-03-10 07:30:00", "2024-11-03 05:30:00", "2024-11-03 07:00:00", "2024-07-15 05:00:00", "2024-07-15 21:00:00"]]
  basis: recorded

- name: time-zones-fails-1
  sql: |-
    select from_utc_timestamp(timestamp '2024-07-15 03:00:00', 'Mars/Base')
  fails: true
  basis: recorded

- name: printing-dates
  sql: |-
    select
      date_format(timestamp '2024-03-05 14:07:09.123456', 'yyyy-MM-dd HH:mm:ss.SSS'),
      date_format(timestamp '2024-03-05 14:07:09.123456', 'yy M d H m s S SSSSSS SSSSSSSSS'),
      date_format(timestamp '2024-03-05 00:07:09', 'h:mm a, hh K k'),
      date_format(date '2024-03-05', 'E EEE EEEE MMM MMMM'),
      date_format(date '2024-03-05', 'D DDD Q QQ QQQ QQQQ G y'),
      date_format(date '2024-03-05', "yyyy-MM-dd'T'HH:mm:ssXXX"),
      date_format(date '2024-03-05', "Z X x xxx z VV"),
      date_format(date '2024-03-05', "'Q'Q 'o''clock' %"),
      date_format('2024-03-05', 'yyyyMMdd'),
      date_format(date '2024-03-05', 'L LL F'),
      date_format(null, 'yyyy')
  rows: [["2024-03-05 14:07:09.123", "24 3 5 14 7 9 1 123456 123456000", "12:07 AM, 12 0 24", "Tue Tue Tuesday Mar March", "65 065 1 01 Q1 1st quarter AD 2024", "2024-03-05T00:00:00Z", "+0000 Z +00 +00:00 UTC UTC", "Q1 o'clock %", "20240305", "3 03 5", null]]
  basis: recorded

- name: printing-dates-fails-1
  sql: |-
    select date_format(date '2024-03-05', 'YYYY-MM')
  fails: true
  basis: recorded

- name: printing-dates-fails-2
  sql: |-
    select date_format(date '2024-03-05', 'w')
  fails: true
  basis: recorded

- name: printing-dates-fails-3
  sql: |-
    select date_format(date '2024-03-05', 'u')
  fails: true
  basis: recorded

- name: reading-dates
  sql: |-
    select
      to_date('20240305', 'yyyyMMdd'),
      to_date(20240305, 'yyyyMMdd'),
      to_date('5/3/2024', 'd/M/yyyy'),
      to_date('05-MAR-99', 'dd-MMM-yy'),
      to_date('March 5, 2024', 'MMMM d, yyyy'),
      to_date('2024-03', 'yyyy-MM'),
      to_date('2024-065', 'yyyy-DDD'),
      to_date(timestamp '2024-03-05 10:00:00'),
      to_date(date '2024-03-05', 'yyyy'),
      to_timestamp('2024-03-05'),
      to_timestamp(1709287200),
      to_timestamp('03/05/2024 02:07 pm', 'MM/dd/yyyy hh:mm a'),
      to_timestamp('03/05/2024 12:07 AM', 'MM/dd/yyyy h:mm a'),
      to_timestamp('2024-03-05T10:00:00.12+02:00', "yyyy-MM-dd'T'HH:mm:ss.SSSXXX"),
      to_timestamp('2024-03-05T10:00:00Z', "yyyy-MM-dd'T'HH:mm:ssX"),
      to_timestamp('2024-03-05 10:00:00 -0800', 'yyyy-MM-dd HH:mm:ss Z'),
      to_timestamp('10:30', 'HH:mm'),
      to_timestamp('2024-03-05', 'yyyy-MM-dd[ HH:mm]'),
      to_timestamp_ntz('2024-03-05 10:00:00+02:00'),
      to_timestamp_ltz('2024-03-05 10:00:00+02:00'),
      try_to_timestamp('nope'),
      try_to_timestamp('2024-13-05', 'yyyy-MM-dd'),
      try_to_timestamp('05.03.2024', 'dd.MM.yyyy')
  rows: [["2024-03-05", "2024-03-05", "2024-03-05", "2099-03-05", "2024-03-05", "2024-03-01", "2024-03-05", "2024-03-05", "2024-03-05", "2024-03-05 00:00:00", "2024-03-01 10:00:00", "2024-03-05 14:07:00", "2024-03-05 00:07:00", "2024-03-05 08:00:00.12", "2024-03-05 10:00:00", "2024-03-05 18:00:00", "1970-01-01 10:30:00", "2024-03-05 00:00:00", "2024-03-05 10:00:00", "2024-03-05 08:00:00", null, null, "2024-03-05 00:00:00"]]
  basis: recorded

- name: reading-dates-fails-1
  sql: |-
    select to_date('5/3/2024', 'dd/MM/yyyy')
  fails: true
  basis: recorded

- name: reading-dates-fails-2
  sql: |-
    select to_date('2024-02-30', 'yyyy-MM-dd')
  fails: true
  basis: recorded

- name: reading-dates-fails-3
  sql: |-
    select to_date('2024-03-05 10:00:00', 'yyyy-MM-dd')
  fails: true
  basis: recorded

- name: reading-dates-fails-4
  sql: |-
    select to_date('nope')
  fails: true
  basis: recorded
