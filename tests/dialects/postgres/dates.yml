# Recorded on PostgreSQL 15, with the locale C.UTF-8 and the time zone UTC.

- name: date-arithmetic-1
  sql: |-
    select
      d + 1,
      n + d,
      d - n,
      d - date '2023-12-25',
      d - '2024-01-01',
      d + interval '1 month',
      d - interval '1 day',
      d + time '10:30',
      ts + '1 day',
      ts + n * interval '1 hour',
      ts + (n || ' days')::interval,
      ts - make_interval(days => n, mins => 5)
    from (values (date '2024-01-31', timestamp '2024-03-10 09:30:15.5', 3)) as t(d, ts, n)
  rows: [["2024-02-01", "2024-02-03", "2024-01-28", "37", "30", "2024-02-29 00:00:00", "2024-01-30 00:00:00", "2024-01-31 10:30:00", "2024-03-11 09:30:15.5", "2024-03-10 12:30:15.5", "2024-03-13 09:30:15.5", "2024-03-07 09:25:15.5"]]
  basis: recorded

- name: date-arithmetic-2
  sql: |-
    select
      (ts - d)::text,
      (d - ts)::text,
      (time '10:00' - time '12:30')::text,
      time '23:00' + interval '2 hours',
      age(ts, d)::text,
      age(d, date '1990-03-31')::text,
      age(date '2023-01-31', date '2024-03-01')::text,
      ts > '2024-03-10',
      d between '2024-01-01' and '2024-01-31',
      d in ('2024-01-31', '2024-02-01'),
      d = '2024-01-31 10:00',
      date_bin('15 minutes', ts, timestamp '2001-01-01')
    from (values (date '2024-01-31', timestamp '2024-03-10 09:30:15.5', 3)) as t(d, ts, n)
  rows: [["39 days 09:30:15.5", "-39 days -09:30:15.5", "-02:30:00", "01:00:00", "1 mon 10 days 09:30:15.5", "33 years 10 mons", "-1 years -1 mons -1 days", "true", "true", "true", "true", "2024-03-10 09:30:00"]]
  basis: recorded

- name: date-arithmetic-3
  sql: |-
    select
      date_bin('7 days', d::timestamp, '2024-03-04'),
      ts::timestamp(0),
      ts::time,
      date(ts),
      make_date(2024, 2, 29),
      make_time(8, 15, 23.5),
      make_timestamp(2024, 2, 29, 8, 15, 23.5),
      make_timestamptz(2024, 7, 1, 8, 0, 0, 'America/New_York'),
      to_timestamp(1700000000.5),
      isfinite(date 'infinity'),
      (d, interval '1 day') overlaps (d, d),
      (d, null) overlaps (d - 1, d + 1)
    from (values (date '2024-01-31', timestamp '2024-03-10 09:30:15.5', 3)) as t(d, ts, n)
  rows: [["2024-01-29 00:00:00", "2024-03-10 09:30:16", "09:30:15.5", "2024-03-10", "2024-02-29", "08:15:23.5", "2024-02-29 08:15:23.5", "2024-07-01 12:00:00+00", "2023-11-14 22:13:20.5+00", "false", "true", "true"]]
  basis: recorded

- name: date-arithmetic-4
  sql: |-
    select
      (d + 5, d) overlaps (d + 1, d + 2),
      current_date - current_date,
      date 'tomorrow' - current_date,
      now() > timestamp '2020-01-01'
    from (values (date '2024-01-31', timestamp '2024-03-10 09:30:15.5', 3)) as t(d, ts, n)
  rows: [["true", "0", "1", "true"]]
  basis: recorded

- name: date-arithmetic-5-fails
  sql: |-
    select ts + 1 from (values (date '2024-01-31', timestamp '2024-03-10 09:30:15.5', 3)) as t(d, ts, n)
  fails: true
  basis: recorded

- name: date-arithmetic-6-fails
  sql: |-
    select make_date(2023, 2, 29) from (values (date '2024-01-31', timestamp '2024-03-10 09:30:15.5', 3)) as t(d, ts, n)
  fails: true
  basis: recorded

- name: parts-of-dates-1
  sql: |-
    select
      extract(year from d) / 2,
      extract(year from d)::text,
      extract(month from d) || '/' || extract(day from d),
      date_part('year', d)::text,
      extract(week from d),
      extract(isoyear from d),
      extract(dow from d),
      extract(isodow from d),
      extract(doy from ts),
      extract(quarter from ts),
      extract(century from date '2000-12-31'),
      extract(decade from d)
    from (values (date '2021-01-03', timestamp '2024-03-10 09:30:15.5', interval '1 year 14 months 3 days 100:05:06.5')) as t(d, ts, i)
  rows: [["1010.5000000000000000", "2021", "1/3", "2021", "53", "2020", "0", "7", "70", "1", "20", "202"]]
  basis: recorded

- name: parts-of-dates-2
  sql: |-
    select
      extract(millennium from d),
      extract(julian from d),
      extract(epoch from d)::text,
      extract(epoch from ts)::text,
      extract(second from ts)::text,
      extract(milliseconds from ts)::text,
      extract(microseconds from ts),
      extract('days' from i),
      date_part('second', ts),
      date_part('Hour', d),
      date_part('epoch', i),
      extract(epoch from i)::text
    from (values (date '2021-01-03', timestamp '2024-03-10 09:30:15.5', interval '1 year 14 months 3 days 100:05:06.5')) as t(d, ts, i)
  rows: [["3", "2459218", "1609632000", "1710063015.500000", "15.500000", "15500.000", "15500000", "3", "15.5", "0.0", "68918706.5", "68918706.500000"]]
  basis: recorded

- name: parts-of-dates-3
  sql: |-
    select
      extract(year from i),
      extract(month from i),
      extract(hour from i),
      extract(quarter from i),
      extract(second from i),
      extract(day from ts - d),
      extract(epoch from time '01:00'),
      extract(minute from ts::time),
      round(extract(epoch from ts - d) / 3600, 2)::text
    from (values (date '2021-01-03', timestamp '2024-03-10 09:30:15.5', interval '1 year 14 months 3 days 100:05:06.5')) as t(d, ts, i)
  rows: [["2", "2", "100", "1", "6.500000", "1162", "3600.000000", "30", "27897.50"]]
  basis: recorded

- name: parts-of-dates-4-fails
  sql: |-
    select extract(hour from d) from (values (date '2021-01-03', timestamp '2024-03-10 09:30:15.5', interval '1 year 14 months 3 days 100:05:06.5')) as t(d, ts, i)
  fails: true
  basis: recorded

- name: parts-of-dates-5-fails
  sql: |-
    select extract(day from d - d) from (values (date '2021-01-03', timestamp '2024-03-10 09:30:15.5', interval '1 year 14 months 3 days 100:05:06.5')) as t(d, ts, i)
  fails: true
  basis: recorded

- name: truncating-1
  sql: |-
    select
      date_trunc('month', d),
      date_trunc('month', d)::date,
      date_trunc('WEEK', ts),
      date_trunc('quarter', ts),
      date_trunc('decade', ts),
      date_trunc('century', ts),
      date_trunc('millennium', ts),
      date_trunc('milliseconds', ts),
      date_trunc('hours', ts),
      date_trunc(unit, ts),
      date_trunc('day', ts::timestamptz, 'America/Los_Angeles'),
      date_trunc('hour', interval '2 days 3 hours 40 minutes')::text
    from (values (date '2024-03-13', timestamp '2024-03-10 09:30:15.5678', 'month')) as t(d, ts, unit)
  rows: [["2024-03-01 00:00:00+00", "2024-03-01", "2024-03-04 00:00:00", "2024-01-01 00:00:00", "2020-01-01 00:00:00", "2001-01-01 00:00:00", "2001-01-01 00:00:00", "2024-03-10 09:30:15.567", "2024-03-10 09:00:00", "2024-03-01 00:00:00", "2024-03-10 08:00:00+00", "2 days 03:00:00"]]
  basis: recorded

- name: truncating-2
  sql: |-
    select
      date_trunc('month', d) + interval '1 month' - interval '1 day'
    from (values (date '2024-03-13', timestamp '2024-03-10 09:30:15.5678', 'month')) as t(d, ts, unit)
  rows: [["2024-03-31 00:00:00+00"]]
  basis: recorded

- name: truncating-3-fails
  sql: |-
    select date_trunc('fortnight', ts) from (values (date '2024-03-13', timestamp '2024-03-10 09:30:15.5678', 'month')) as t(d, ts, unit)
  fails: true
  basis: recorded

- name: time-zones-1
  sql: |-
    select
      ts at time zone 'America/New_York',
      tz at time zone 'America/New_York',
      ts at time zone 'UTC' at time zone 'Asia/Tokyo',
      tz at time zone 'PST',
      tz at time zone 'cet',
      tz at time zone '+02',
      tz at time zone 'UTC-3',
      tz at time zone '-05:30',
      tz at time zone interval '-08:00',
      tz at time zone zone,
      tz at time zone short,
      tz at time zone 'EST5EDT'
    from (values (timestamp '2024-07-01 12:00:00', timestamptz '2024-07-01 12:00:00+00', 'Europe/Oslo', 'EST')) as t(ts, tz, zone, short)
  rows: [["2024-07-01 16:00:00+00", "2024-07-01 08:00:00", "2024-07-01 21:00:00", "2024-07-01 04:00:00", "2024-07-01 13:00:00", "2024-07-01 10:00:00", "2024-07-01 15:00:00", "2024-07-01 17:30:00", "2024-07-01 04:00:00", "2024-07-01 14:00:00", "2024-07-01 07:00:00", "2024-07-01 08:00:00"]]
  basis: recorded

- name: time-zones-2
  sql: |-
    select
      tz at time zone 'Japan',
      tz at time zone 'Etc/GMT+5',
      timezone('utc', tz),
      date '2024-07-01' at time zone 'Asia/Tokyo',
      timestamp '2024-11-03 01:30' at time zone 'America/New_York',
      timestamp '2024-03-10 02:30' at time zone 'America/New_York',
      extract(timezone from tz)
    from (values (timestamp '2024-07-01 12:00:00', timestamptz '2024-07-01 12:00:00+00', 'Europe/Oslo', 'EST')) as t(ts, tz, zone, short)
  rows: [["2024-07-01 21:00:00", "2024-07-01 07:00:00", "2024-07-01 12:00:00", "2024-07-01 09:00:00", "2024-11-03 06:30:00+00", "2024-03-10 07:30:00+00", "0"]]
  basis: recorded

- name: time-zones-3-fails
  sql: |-
    select tz at time zone 'Mars/Olympus' from (values (timestamp '2024-07-01 12:00:00', timestamptz '2024-07-01 12:00:00+00', 'Europe/Oslo', 'EST')) as t(ts, tz, zone, short)
  fails: true
  basis: recorded

- name: dates-in-text-1
  sql: |-
    select
      '3:04 PM'::time,
      '15:04:05.5'::time,
      'epoch'::timestamp,
      timestamp with time zone '2024-01-05 10:00+01',
      timestamp '2024-01-05 10:00:00.500'::text
  rows: [["15:04:00", "15:04:05.5", "1970-01-01 00:00:00", "2024-01-05 09:00:00+00", "2024-01-05 10:00:00.5"]]
  basis: recorded

- name: dates-in-text-2
  sql: |-
    select s::date from (values ('2024-1-5'), ('01/02/2024'), ('1/2/24'), ('20240105'), ('Jan 5, 2024'), ('5 January 2024'), ('05-Jan-2024'), ('2024/01/05'), ('2024-01-05T23:00:00-05:00'), (' 2024-01-05 '), (null)) as t(s)
  rows: [["2024-01-05"], ["2024-01-02"], ["2024-01-02"], ["2024-01-05"], ["2024-01-05"], ["2024-01-05"], ["2024-01-05"], ["2024-01-05"], ["2024-01-05"], ["2024-01-05"], [null]]
  basis: recorded

- name: dates-in-text-3
  sql: |-
    select s::timestamp, s::timestamptz from (values ('2024-01-05'), ('2024-01-05T10:11:12Z'), ('2024-01-05 10:11'), ('2024-01-05 10:11:12+03'), ('2024-01-05 10:11:12.1234567 -0330'), ('1/5/2024 12:11 AM'), ('1/5/2024 3:11:12 pm'), ('2024-07-05 10:00 PST'), ('2024-07-05 10:00 Europe/Oslo'), ('2024-01-05 10:11:12 UTC'), ('2024-01-05 24:00:00'), (null)) as t(s)
  rows: [["2024-01-05 00:00:00", "2024-01-05 00:00:00+00"], ["2024-01-05 10:11:12", "2024-01-05 10:11:12+00"], ["2024-01-05 10:11:00", "2024-01-05 10:11:00+00"], ["2024-01-05 10:11:12", "2024-01-05 07:11:12+00"], ["2024-01-05 10:11:12.123457", "2024-01-05 13:41:12.123457+00"], ["2024-01-05 00:11:00", "2024-01-05 00:11:00+00"], ["2024-01-05 15:11:12", "2024-01-05 15:11:12+00"], ["2024-07-05 10:00:00", "2024-07-05 18:00:00+00"], ["2024-07-05 10:00:00", "2024-07-05 08:00:00+00"], ["2024-01-05 10:11:12", "2024-01-05 10:11:12+00"], ["2024-01-06 00:00:00", "2024-01-06 00:00:00+00"], [null, null]]
  basis: recorded

- name: dates-in-text-4-fails
  sql: |-
    select '13/01/2024'::date
  fails: true
  basis: recorded

- name: dates-in-text-5-fails
  sql: |-
    select '2024-02-30'::date
  fails: true
  basis: recorded

- name: dates-in-text-6-fails
  sql: |-
    select ''::date
  fails: true
  basis: recorded

- name: dates-in-text-7-fails
  sql: |-
    select '24-01-05'::date
  fails: true
  basis: recorded

- name: dates-in-text-8-fails
  sql: |-
    select '2024-01-05 junk'::date
  fails: true
  basis: recorded

- name: dates-in-text-9-fails
  sql: |-
    select '2024-01'::date
  fails: true
  basis: recorded

- name: dates-in-text-10-fails
  sql: |-
    select '2024'::date
  fails: true
  basis: recorded

- name: intervals-1
  sql: |-
    select
      interval '1 year 2 months 3 days 04:05:06.5'::text,
      interval '1 mon'::text,
      interval '-1 day'::text,
      interval '-1 day 2 hours'::text,
      interval '1 day -2 hours'::text,
      interval '-1 year 2 days 3 hours'::text,
      interval '0'::text,
      interval '90'::text,
      interval '36 hours'::text,
      interval '1.5 weeks'::text,
      interval '1.3 years'::text,
      interval '1.5 months'::text
  rows: [["1 year 2 mons 3 days 04:05:06.5", "1 mon", "-1 days", "-1 days +02:00:00", "1 day -02:00:00", "-1 years +2 days 03:00:00", "00:00:00", "00:01:30", "36:00:00", "10 days 12:00:00", "1 year 4 mons", "1 mon 15 days"]]
  basis: recorded

- name: intervals-2
  sql: |-
    select
      interval '2 days ago'::text,
      interval '1d 2h 3m 4s'::text,
      interval '3 4:05:06'::text,
      interval '1-2'::text,
      interval 'PT1H30M'::text,
      interval '5' day::text,
      (interval '90' minute)::text,
      (interval '1 day 2:03:04' hour to minute)::text,
      (interval '1-6' year to month)::text,
      (interval '1 month' / 7)::text,
      (interval '1 day' * 0.5)::text,
      (-interval '1 mon 1 sec')::text
  rows: [["-2 days", "1 day 02:03:04", "3 days 04:05:06", "1 year 2 mons", "01:30:00", "5 days", "01:30:00", "1 day 02:03:00", "1 year 6 mons", "4 days 06:51:25.6896", "12:00:00", "-1 mons -00:00:01"]]
  basis: recorded

- name: intervals-3
  sql: |-
    select
      justify_hours(interval '50 hours')::text,
      justify_days(interval '65 days')::text,
      justify_interval(interval '1 mon -1 hour')::text,
      make_interval(1, 2, 3, 4, 5, 6, 7.5)::text,
      interval '1 month -1 day' = interval '29 days',
      interval '25 hours' > '1 day'
  rows: [["2 days 02:00:00", "2 mons 5 days", "29 days 23:00:00", "1 year 2 mons 25 days 05:06:07.5", "true", "true"]]
  basis: recorded

- name: intervals-4
  sql: |-
    select s::interval::text from (values ('5'), ('1.5 hours'), ('01:30'), ('1 mon -2 days +03:00:00'), ('2 weeks ago'), (null)) as t(s)
  rows: [["00:00:05"], ["01:30:00"], ["01:30:00"], ["1 mon -2 days +03:00:00"], ["-14 days"], [null]]
  basis: recorded

- name: intervals-5-fails
  sql: |-
    select interval '1 quarter'
  fails: true
  basis: recorded

- name: intervals-6-fails
  sql: |-
    select interval 5 day
  fails: true
  basis: recorded

- name: date-formats-1
  sql: |-
    select
      to_char(ts, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'),
      to_char(ts, 'yyyymmdd'),
      to_char(ts, 'FMMM/FMDD/YY FMHH12:MI am'),
      to_char(ts, 'Month|MONTH|month|FMMonth|TMMonth'),
      to_char(ts, 'DAY|Dy|dy|D|ID|DDD|IDDD'),
      to_char(ts, 'FMDDth|DDTH|W|WW|IW|IYY|Q|CC|J|RM'),
      to_char(ts, 'HH:MI:SS P.M. US FF2 SSSS BC'),
      to_char(ts, 'HH:mm:ss'),
      to_char(ts, 'Week WW of YYYY'),
      to_char(ts, 'TZ|OF|TZH:TZM'),
      to_char(ts::timestamptz, 'HH24 TZ'),
      to_char(ts::date, 'YYYY-MM HH24 TZ')
    from (values (timestamp '2024-03-02 15:04:05.678912')) as t(ts)
  rows: [["2024-03-02T15:04:05.678Z", "20240302", "3/2/24 3:04 pm", "March    |MARCH    |march    |March|March", "SATURDAY |Sat|sat|7|6|062|062", "2nd|02ND|1|09|09|024|1|21|2460372|III ", "03:04:05 P.M. 678912 67 54245 AD", "03:03:05", "1eek 09 +00 2024", "|+00|+00:00", "15 UTC", "2024-03 00 UTC"]]
  basis: recorded

- name: date-formats-2
  sql: |-
    select
      to_char(ts::time, 'HH12:MI AM'),
      to_char(ts, ''),
      to_char(null::date, '"x"'),
      to_char(interval '1 day 100:05:06', 'DD HH24:MI:SS'),
      to_char(interval '-90 minutes', 'HH24:MI'),
      to_char(interval '330 seconds', 'MI:SS.MS')
    from (values (timestamp '2024-03-02 15:04:05.678912')) as t(ts)
  rows: [["03:04 PM", null, null, "01 100:05:06", "-01:-30", "05:30.000"]]
  basis: recorded

- name: reading-dates-by-format-1
  sql: |-
    select
      to_date('2024', 'YYYY-MM-DD'),
      to_date('2024/1/5 abc', 'YYYY-MM-DD'),
      to_date('20240105', 'YYYYMMDD'),
      to_date('202403', 'YYYYMM'),
      to_date('5 march 24', 'DD Month YY'),
      to_date('Jan 5, 2024', 'Mon DD YYYY'),
      to_date('01-70', 'MM-YY'),
      to_date('2024-10', 'IYYY-IW'),
      to_date('2024 060', 'YYYY DDD'),
      to_date('2024-Q3', 'YYYY-"Q"Q'),
      to_date('March 3rd 2024', 'Month DDth YYYY'),
      to_date(null, 'YYYY')
  rows: [["2024-01-01", "2024-01-05", "2024-01-05", "2024-03-01", "2024-03-05", "2024-01-05", "1970-01-01", "2024-03-04", "2024-02-29", "2024-01-01", "2024-03-03", null]]
  basis: recorded

- name: reading-dates-by-format-2
  sql: |-
    select
      to_timestamp('2024-01-05 12:11:12.3', 'YYYY-MM-DD HH:MI:SS.MS'),
      to_timestamp('01/05/2024 03:04 pm', 'MM/DD/YYYY HH12:MI AM'),
      to_timestamp('2024-01-05T10:11:12Z', 'YYYY-MM-DD"T"HH24:MI:SS"Z"'),
      to_timestamp('2024-01-05 12:11 -03:30', 'YYYY-MM-DD HH24:MI TZH:TZM'),
      to_timestamp('2024-01-05', 'YYYY-MM-DD HH24:MI:SS'),
      to_timestamp('10:30', 'HH24:MI')::time
  rows: [["2024-01-05 00:11:12.3+00", "2024-01-05 15:04:00+00", "2024-01-05 10:11:12+00", "2024-01-05 15:41:00+00", "2024-01-05 00:00:00+00", "10:30:00"]]
  basis: recorded

- name: reading-dates-by-format-3-refused
  sql: |-
    select to_date('2024-10', 'YYYY-WW')
  refused: true
  basis: recorded

- name: reading-dates-by-format-4-fails
  sql: |-
    select to_date('2024-02-30', 'YYYY-MM-DD')
  fails: true
  basis: recorded

- name: reading-dates-by-format-5-fails
  sql: |-
    select to_date('2024-13-01', 'YYYY-MM-DD')
  fails: true
  basis: recorded

- name: reading-dates-by-format-6-fails
  sql: |-
    select to_date('20240105', 'YYYY-MM-DD')
  fails: true
  basis: recorded

- name: reading-dates-by-format-7-fails
  sql: |-
    select to_date('January 5 2024', 'Mon DD YYYY')
  fails: true
  basis: recorded

- name: reading-dates-by-format-8-fails
  sql: |-
    select to_timestamp('2024-01-05 13:11', 'YYYY-MM-DD HH:MI')
  fails: true
  basis: recorded

- name: equal-intervals-stay-apart-1
  sql: |-
    select d + interval '1 month', d + interval '30 days', d - interval '1 year', d - interval '360 days', d + n * interval '1 month', d + n * interval '30 days', d + interval '1 month' * 2, d + interval '60 days', d + make_interval(months => 3), d + make_interval(days => 90) from (values (date '2024-01-15', 1), ('2024-02-15', 2)) as t(d, n)
  rows: [["2024-02-15 00:00:00", "2024-02-14 00:00:00", "2023-01-15 00:00:00", "2023-01-20 00:00:00", "2024-02-15 00:00:00", "2024-02-14 00:00:00", "2024-03-15 00:00:00", "2024-03-15 00:00:00", "2024-04-15 00:00:00", "2024-04-14 00:00:00"], ["2024-03-15 00:00:00", "2024-03-16 00:00:00", "2023-02-15 00:00:00", "2023-02-20 00:00:00", "2024-04-15 00:00:00", "2024-04-15 00:00:00", "2024-04-15 00:00:00", "2024-04-15 00:00:00", "2024-05-15 00:00:00", "2024-05-15 00:00:00"]]
  basis: recorded

- name: equal-intervals-stay-apart-2
  sql: |-
    select d + '1 month'::interval, d + (30 || ' days')::interval, d + (1 || ' month')::interval from (values (date '2024-01-15'), ('2024-02-15')) as t(d)
  rows: [["2024-02-15 00:00:00", "2024-02-14 00:00:00", "2024-02-15 00:00:00"], ["2024-03-15 00:00:00", "2024-03-16 00:00:00", "2024-03-15 00:00:00"]]
  basis: recorded
