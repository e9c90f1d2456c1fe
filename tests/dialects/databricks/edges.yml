# Recorded on Apache Spark 4.0.1, in ANSI mode, with the session time zone UTC.

- name: calendar-intervals
  sql: |-
    select
      cast(make_interval(1, 2, 0, 3, 4, 5, 6.5) as string),
      cast(make_interval() as string),
      date_format(timestamp '2024-03-05 14:07:09', 'yyyy-MM-dd') = '2024-03-05',
      date_trunc('MONTH', '2024-03-13') + interval 1 month - interval 1 day,
      cast(cast('2024-03-01 10:00:00' as timestamp) - cast('2024-03-01' as date) as string)
  rows: [["1 years 2 months 3 days 4 hours 5 minutes 6.5 seconds", "0 seconds", "true", "2024-03-31 00:00:00", "INTERVAL '0 10:00:00' DAY TO SECOND"]]
  basis: recorded

- name: nulls
  sql: |-
    select
      date_add(null, 1),
      date_add('2024-01-01', null),
      date_add('2024-01-01', '3'),
      datediff(null, '2024-01-01'),
      null || 'a',
      concat(null, null),
      coalesce(null, null),
      cast(array(null) as string),
      size(null),
      upper(null),
      round(null),
      abs(null),
      -null,
      null = null,
      to_date(null),
      to_timestamp(null, 'yyyy'),
      date_format(date '2024-01-01', null),
      cast(split('a', null) as string),
      regexp_extract('a', null),
      element_at(map('a', 1), null),
      nvl('a', null),
      cast(named_struct('a', null) as string),
      map('a', null)['a'],
      if(true, null, null),
      case when false then 1 end,
      greatest(date '2024-01-01', null),
      cast(null as decimal(10,2)) + 1
  rows: [[null, null, "2024-01-04", null, null, null, null, "[null]", null, null, null, null, null, null, null, null, null, null, null, null, "a", "{null}", null, null, null, "2024-01-01", null]]
  basis: recorded

- name: mixed-numbers
  sql: |-
    select
      cast(1.5 as int) + cast('2' as bigint),
      10 % 3.5,
      5 between '1' and '10',
      '5' between 1 and 10,
      1 in (1.0, 2),
      'a' in ('A', 'b'),
      'a ' = 'a',
      1.0 = 1,
      0.1 + 0.2 = 0.3,
      cast(float(0.1) as string),
      1e0 / 3,
      7 / 2 * 2,
      cast(7 / 2 as int),
      3 * 1.10,
      cast(1e15 as bigint),
      cast(12345678901234567890 as double),
      cast(1 as decimal(38,18)) * cast(1000 as decimal(38,18)),
      cast(123456789012.5 as decimal(38,18)) / cast(0.003 as decimal(38,18)),
      cast(1234567 as decimal(10,2)) / 7 / 3 * 100,
      cast(1234567 as decimal(18,4)) / cast(7 as decimal(18,4)) * (cast(1234567 as decimal(18,4)) / cast(7 as decimal(18,4))),
      round(100.0 * 2 / 3, 2),
      round(2 / 3 * 100, 1),
      cast(round(10 / 4) as string)
  rows: [["3", "3.0", "true", "true", "true", "false", "false", "true", "true", "0.1", "0.3333333333333333", "7.0", "3", "3.30", "1000000000000000", "1.2345678901234567e+19", "1000.000000", "41152263004166.666667", "5878890.47620000", "31105217907.938776", "66.67", "66.7", "3.0"]]
  basis: recorded

- name: mixed-numbers-fails-1
  sql: |-
    select 100000000000000000000.0 * 100000000000000000000.0
  fails: true
  basis: recorded

- name: number-formats
  sql: |-
    select
      to_char(1234.5, '99,999.00'),
      to_char(0, '999'),
      to_char(0.05, '0.00'),
      to_char(-1234.5, 'S9,999.99'),
      to_char(12.5, '$999.99'),
      to_char(12, '990'),
      to_char(1234, '000,000'),
      to_char(12, '99.00'),
      to_char(5, '99PR'),
      to_char(-5, 'MI99'),
      to_char(5, '99MI'),
      to_char(5, 'S99'),
      format_number(12332.123456, '##################.###'),
      format_number(0.4, '#.00'),
      format_number(1234.5, '$#,##0.00'),
      format_number(0.256, '0.0%')
  rows: [[" 1,234.50", "   ", "0.05", "-1,234.50", "$ 12.50", " 12", "001,234", "12.00", " 5  ", " -5", " 5 ", " +5", "12332.123", ".40", "$1,234.50", "25.6%"]]
  basis: recorded

- name: number-formats-fails-1
  sql: |-
    select format_string('%.2f', 1.5)
  fails: true
  basis: recorded

- name: patterns
  sql: |-
    select
      lower('ÀÉ İ'),
      regexp_extract('id=42&x', '(?<=id=)\\d+', 0),
      regexp_extract('price 12 USD', '(\\d+)(?= USD)', 1),
      'abc1' rlike '^(?=.*\\d)(?!.*z).+$',
      regexp_replace('camelCase', '([a-z])([A-Z])', '$1_$2'),
      regexp_replace('a b ', '\\s*$', ''),
      regexp_replace('007', '^0*', ''),
      regexp_replace('a@b.io', '(.*)@.*', '$1'),
      cast(split('a, b ,c', '\\s*,\\s*') as string),
      cast(split('abc', '', 2) as string),
      cast(regexp_extract_all('a=1,b=2', '(\\w)=(\\d)', 2) as string),
      cast(str_to_map('') as string),
      md5(concat_ws('|', 1, null, 'a')),
      md5(cast(coalesce(cast(1 as string), '_null_') || '-' || 'x' as string))
  rows: [["àé i̇", "42", "12", "true", "camel_Case", "a b", "7", "a", "[a, b, c]", "[a, b]", "[1, 2]", "{ -> null}", "866e5fe4e0f716ecfa62bf6ce14410dc", "951ebf3d84016150c6241fb72a055f79"]]
  basis: recorded

- name: patterns-refused-1
  sql: |-
    select regexp_replace('aaa', '(a)\\1', 'x')
  refused: true
  basis: recorded

- name: patterns-refused-2
  sql: |-
    select regexp_replace('1234567', '.(?=.{4})', '*')
  refused: true
  basis: recorded

- name: patterns-refused-3
  sql: |-
    select regexp_replace('abc', '(.*)', '[$1]')
  refused: true
  basis: recorded

- name: patterns-refused-4
  sql: |-
    select cast(split('camelCase', '(?=[A-Z])') as string)
  refused: true
  basis: recorded

- name: patterns-refused-5
  sql: |-
    select cast(split('a b', '\\s*') as string)
  refused: true
  basis: recorded

- name: patterns-refused-6
  sql: |-
    select 'a' collate utf8_lcase = 'A'
  refused: true
  basis: recorded

- name: patterns-refused-7
  sql: |-
    select sha2('a', 512)
  refused: true
  basis: recorded

- name: patterns-refused-8
  sql: |-
    select from_csv('1,a', 'n int, s string').s
  refused: true
  basis: recorded

- name: json
  sql: |-
    select
      from_json('{"a": {"b": 1}}', 'a string').a,
      cast(from_json('{"a b": 1}', '`a b` int') as string),
      cast(from_json('[{"a": 1}]', 'a int') as string),
      cast(from_json('{"a": [1, "x"], "b": 2}', 'a array<int>, b int') as string),
      get_json_object("{'a': 1}", '$.a'),
      get_json_object('{"a": 1,}', '$.a'),
      get_json_object('{"a": 1.50}', '$.a'),
      get_json_object('{"a": 1e3}', '$.a'),
      get_json_object('{"a": 12345678.5}', '$.a'),
      get_json_object('{"a": [null]}', '$.a[0]'),
      get_json_object('{"a": "é\\n"}', '$'),
      from_json('{"a": 1.50}', 'a string').a,
      from_json('{"a": 12345678901234567.89}', 'a decimal(20,2)').a,
      to_json(named_struct('a', 'é\n\u0001/')),
      to_json(array(1, 2)),
      cast(parse_json('1.0') as string),
      parse_json('{"a": 1}')::string,
      variant_get(parse_json('{"a": 1.50}'), '$.a', 'decimal(5,2)'),
      variant_get(parse_json('{"a": 1.50}'), '$.a', 'string'),
      variant_get(parse_json('{"a": true}'), '$.a', 'boolean')
  rows: [["{\"b\":1}", "{1}", "{null}", "{null, 2}", "1", null, "1.5", "1000.0", "1.23456785E7", "null", "{\"a\":\"é\\n\"}", "1.5", "12345678901234567.89", "{\"a\":\"é\\n\\u0001/\"}", "[1,2]", "1", "{\"a\":1}", "1.50", "1.5", "true"]]
  basis: recorded

- name: json-refused-1
  sql: |-
    select cast(from_json('{"a": 1}', 'a int', map('mode', 'PERMISSIVE')) as string)
  refused: true
  basis: recorded

- name: json-refused-2
  sql: |-
    select to_json(named_struct('t', timestamp_ntz '2024-01-01 00:00:00'))
  refused: true
  basis: recorded

- name: json-refused-3
  sql: |-
    select schema_of_variant(parse_json('1'))
  refused: true
  basis: recorded

- name: collections
  sql: |-
    select
      cast(array_max(array(struct(1, 'a'), struct(2, 'b'))) as string),
      cast(array_sort(array('b', 'A', 'a')) as string),
      cast(array_distinct(array(array(1), array(1))) as string),
      array_join(array(null), ','),
      cast(array_union(array(), array(1)) as string),
      cast(coalesce(cast(null as array<string>), array()) as string),
      size(split('', ',')),
      element_at(split('a/b', '/'), -1),
      cast(sequence(1, 0) as string),
      cast(sequence(to_date('2024-01-01'), to_date('2024-01-15'), interval 1 week) as string),
      map_from_entries(array(named_struct('k', 1, 'v', 2)))[1],
      cast(map_keys(map()) as string),
      aggregate(array(1.5, 2), 0d, (a, x) -> a + x),
      cast(aggregate(array(1, 2), cast(array() as array<int>), (a, x) -> array_append(a, x)) as string),
      cast(transform(sequence(0, 2), i -> date_add(date '2024-01-01', i)) as string)
  rows: [["{2, b}", "[A, a, b]", "[[1]]", "", "[1]", "[]", "1", "b", "[1, 0]", "[2024-01-01, 2024-01-08, 2024-01-15]", "2", "[]", "3.5", "[1, 2]", "[2024-01-01, 2024-01-02, 2024-01-03]"]]
  basis: recorded

- name: collections-fails-1
  sql: |-
    select cast(sequence(date '2024-01-01', date '2024-01-02', interval 12 hours) as string)
  fails: true
  basis: recorded

- name: collections-fails-2
  sql: |-
    select aggregate(array(1, 2), array(), (a, x) -> array_append(a, x))
  fails: true
  basis: recorded

- name: collections-fails-3
  sql: |-
    select aggregate(array(1.5), 0, (a, x) -> a + x)
  fails: true
  basis: recorded

- name: dates
  sql: |-
    select
      timestamp_ntz '2024-01-01 10:00:00+02:00',
      timestamp_ltz '2024-01-01 10:00:00+02:00',
      to_date('Jan 2024', 'MMM yyyy'),
      to_timestamp('2024-01-05 3:04 PM', 'yyyy-MM-dd h:mm a'),
      to_timestamp('2024-01-05 15:04:05.123456', 'yyyy-MM-dd HH:mm:ss.SSSSSS'),
      to_timestamp('20240105150405', 'yyyyMMddHHmmss'),
      to_timestamp('2024-01-05 15:04:05 PST', 'yyyy-MM-dd HH:mm:ss z'),
      unix_timestamp('2024-01-05T15:04:05Z', "yyyy-MM-dd'T'HH:mm:ss'Z'"),
      date_part('dayofweek', date '2024-01-07'),
      extract(days from date '2024-01-07' - date '2024-01-01'),
      extract(year from '2024-01-07'),
      cast(date '2024-01-07' - '2024-01-01' as string),
      date '2024-01-07' - interval '1' day,
      date '2024-01-07' - interval '1 week',
      date '2024-01-07' + interval '-1' month,
      date '2024-01-07' + interval - 1 year,
      date '2024-01-07' + 1 * interval '1' day,
      date '2024-01-07' + cast(3 as interval day),
      date '2024-01-07' + cast('3' as interval day),
      date '2024-01-07' + cast('3 days' as interval),
      datediff(date '2024-01-07', '2024-01-01') / 7,
      dateadd(DAY, 1.5, date '2024-01-01'),
      date_trunc('week', null),
      make_date('2024', '1', '2'),
      weekofyear('2024-12-30'),
      cast('2024-01-01 10:00:00.' as timestamp),
      cast('2024-01-01 10:00:00 +0100' as timestamp)
  rows: [["2024-01-01 10:00:00", "2024-01-01 08:00:00", "2024-01-01", "2024-01-05 15:04:00", "2024-01-05 15:04:05.123456", "2024-01-05 15:04:05", "2024-01-05 23:04:05", "1704467045", "1", "6", "2024", "INTERVAL '6' DAY", "2024-01-06", "2023-12-31", "2023-12-07", "2023-01-07", "2024-01-08 00:00:00", "2024-01-10", "2024-01-10", "2024-01-10", "0.8571428571428571", "2024-01-02 00:00:00", null, "2024-01-02", "1", "2024-01-01 10:00:00", "2024-01-01 09:00:00"]]
  basis: recorded

- name: dates-fails-1
  sql: |-
    select to_date('2024-1-5', 'yyyy-MM-dd')
  fails: true
  basis: recorded

- name: dates-fails-2
  sql: |-
    select to_timestamp('2024-01-05 13', 'yyyy-MM-dd hh')
  fails: true
  basis: recorded

- name: dates-fails-3
  sql: |-
    select (timestamp '2024-01-07 00:00:00' - timestamp '2024-01-01 12:00:00') / interval 1 hour
  fails: true
  basis: recorded

- name: dates-fails-4
  sql: |-
    select dateadd(days, 1, date '2024-01-01')
  fails: true
  basis: recorded

- name: dates-fails-5
  sql: |-
    select dateadd('day', 1, date '2024-01-01')
  fails: true
  basis: recorded

- name: dates-fails-6
  sql: |-
    select cast('2024-01-01T' as timestamp)
  fails: true
  basis: recorded

- name: dates-fails-7
  sql: |-
    select cast('2024-01-01  10:00:00' as timestamp)
  fails: true
  basis: recorded

- name: dates-fails-8
  sql: |-
    select cast('2024-01-01T10:00Z' as timestamp)
  fails: true
  basis: recorded

- name: dates-fails-9
  sql: |-
    select cast('2024-01-01 10:00:60' as timestamp)
  fails: true
  basis: recorded

- name: conversions
  sql: |-
    select
      1 < 2 = true,
      not null,
      true and null,
      'true' and true,
      cast('1' as boolean) or false,
      5 not between 1 and 3,
      left('abc', '2'),
      lpad(1.5, 5, '0'),
      concat_ws(',', array(1, 2)),
      substr(null, 1),
      ascii(12),
      hex(1.5),
      bin('5'),
      reverse(123),
      trim(1),
      repeat(1, 2),
      'a' < 'B',
      'é' > 'z',
      cast(true as string) || cast(false as int),
      cast(array(timestamp '2024-01-01 00:00:00') as string),
      cast(1.0 as decimal(10,2))::string,
      -1::string,
      1 - -1,
      1-1,
      2e1f
  rows: [["true", null, null, "true", "true", "true", "ab", "001.5", "1,2", null, "49", "1", "101", "321", "1", "11", "false", "true", "true0", "[2024-01-01 00:00:00]", "1.00", "-1", "2", "0", "20.0"]]
  basis: recorded

- name: conversions-refused-1
  sql: |-
    select current_user() is not null
  refused: true
  basis: recorded

- name: queries-1
  sql: |-
    select * from (select 1 as a) tablesample (1 rows)
  rows: [["1"]]
  basis: recorded

- name: queries-2
  sql: |-
    select * from values (1, 'a') t(id, s) where s is not null order by all desc
  rows: [["1", "a"]]
  basis: recorded

- name: queries-3
  sql: |-
    select * from (values (1), (2)) t(n) where exists (select 1 from values (1) u(m) where m = n)
  rows: [["1"]]
  basis: recorded

- name: queries-4
  sql: |-
    select n, (select max(m) from values (1), (5) u(m) where m > n) from values (1), (9) t(n)
  rows: [["1", "5"], ["9", null]]
  basis: recorded

- name: queries-5
  sql: |-
    with t(a, b) as (select 1, 2) select a + b from t
  rows: [["3"]]
  basis: recorded

- name: queries-6
  sql: |-
    with t as (select 1 a), u as (select a + 1 b from t) select * from t, u
  rows: [["1", "2"]]
  basis: recorded

- name: queries-7
  sql: |-
    select a, sum(b) s from values (1, 2), (1, 3) t(a, b) group by all having s > 1 order by s
  rows: [["1", "5"]]
  basis: recorded

- name: queries-8
  sql: |-
    select a, max(b) as b from values (1, 2), (1, 3), (2, 1) t(a, b) group by a having b > 2
  rows: [["1", "3"]]
  basis: recorded

- name: queries-9
  sql: |-
    select a, max(b) as b from values (1, 2), (1, 3), (2, 1) t(a, b) group by a having max(b) > 2
  rows: [["1", "3"]]
  basis: recorded

- name: queries-10
  sql: |-
    select a + 1 as a, count(*) from values (1), (2) t(a) group by a having a > 2
  rows: []
  basis: recorded

- name: queries-11
  sql: |-
    select a % 2 as a, count(*) from values (1), (3) t(a) group by a
  rows: [["1", "1"], ["1", "1"]]
  basis: recorded

- name: queries-12
  sql: |-
    select a, sum(b) / sum(sum(b)) over () from values (1, 2), (2, 6) t(a, b) group by a
  rows: [["1", "0.25"], ["2", "0.75"]]
  basis: recorded

- name: queries-13
  sql: |-
    select a, round(100.0 * sum(b) / sum(sum(b)) over (), 1), round(avg(b), 1), cast(sum(b) / count(*) as string) from values (1, 2), (2, 6) t(a, b) group by a
  rows: [["1", "25.0", "2.0", "2.0"], ["2", "75.0", "6.0", "6.0"]]
  basis: recorded

- name: queries-14
  sql: |-
    select concat_ws(',', sort_array(collect_set(s))), count(*), cast(round(a / 2, 1) as string) from values (1, 'x'), (1, 'y') t(a, s) group by all
  rows: [["x,y", "2", "0.5"]]
  basis: recorded

- name: queries-15
  sql: |-
    select date_format(d, 'MMM d'), count(*) from values ('2024-01-01') t(d) group by date_format(d, 'MMM d') order by 1
  rows: [["Jan 1", "1"]]
  basis: recorded

- name: queries-16
  sql: |-
    select initcap(trim(s)), count(*) from values (' a'), ('A ') t(s) group by 1
  rows: [["A", "2"]]
  basis: recorded

- name: queries-17
  sql: |-
    select cast(map_from_entries(collect_list(struct(k, v))) as string) from values ('a', 1) t(k, v)
  rows: [["{a -> 1}"]]
  basis: recorded

- name: queries-18
  sql: |-
    select max(struct(a, b)).b, min_by(b, struct(a, b)) from values (1, 'x'), (2, null), (2, 'y') t(a, b)
  rows: [["y", "x"]]
  basis: recorded

- name: queries-19
  sql: |-
    select s.a from (select explode(array(struct(1 as a))) s)
  rows: [["1"]]
  basis: recorded

- name: queries-20
  sql: |-
    select distinct explode(array(1, 1))
  rows: [["1"]]
  basis: recorded

- name: queries-21
  sql: |-
    select explode(split('a,b', ',')) as s order by s desc limit 1
  rows: [["b"]]
  basis: recorded

- name: queries-22
  sql: |-
    select id, t.* from values (1, array(struct(1 as a, 2 as b))) v(id, l) lateral view inline(l) t
  rows: [["1", "1", "2"]]
  basis: recorded

- name: queries-23
  sql: |-
    select id, e.item.a from values (1, array(struct(1 as a))) v(id, l) lateral view explode(l) e as item
  rows: [["1", "1"]]
  basis: recorded

- name: queries-24
  sql: |-
    select cast(collect_list(n) as string) from values (1, array(3, 1, 2)) v(id, l) lateral view explode(l) e as n group by id
  rows: [["[3, 1, 2]"]]
  basis: recorded

- name: queries-25
  sql: |-
    select id, cast(collect_list(n) as string) from values (1, array(3, 1, 2)), (2, array(9, 8)), (1, array(5, 4)) v(id, l) lateral view explode(l) e as n group by id
  rows: [["1", "[3, 1, 2, 5, 4]"], ["2", "[9, 8]"]]
  basis: recorded

- name: queries-26
  sql: |-
    select * from values (1, 2) t(a, b) natural join values (1, 3) u(a, c)
  rows: [["1", "2", "3"]]
  basis: recorded

- name: queries-27
  sql: |-
    select * from values (1, 2) t(a, b) full join values (2, 3) u(a, c) using (a)
  rows: [["1", "2", null], ["2", null, "3"]]
  basis: recorded

- name: queries-28
  sql: |-
    select * from values (1) t(a), lateral (select a + 1 as b)
  rows: [["1", "2"]]
  basis: recorded

- name: queries-29
  sql: |-
    select * from values (1) t(a) join lateral (select a + 1 as b) on true
  rows: [["1", "2"]]
  basis: recorded

- name: queries-30
  sql: |-
    select 1 as a union all select null union all select 2.5d
  rows: [["1.0"], [null], ["2.5"]]
  basis: recorded

- name: queries-31
  sql: |-
    select * from (select 'a' as k, 1 as x, 2.5 as y) unpivot (v for n in (x, y))
  rows: [["a", "x", "1.0"], ["a", "y", "2.5"]]
  basis: recorded

- name: queries-32
  sql: |-
    select * from values ('a', 2023, 1), ('a', 2024, 2) t(k, y, v) pivot (sum(v) for y in (2023, 2024))
  rows: [["a", "1", "2"]]
  basis: recorded

- name: queries-33
  sql: |-
    select `2023` from values ('a', 2023, 1) t(k, y, v) pivot (sum(v) for y in (2023))
  rows: [["1"]]
  basis: recorded

- name: queries-34
  sql: |-
    select * from values ('a', 'x', 1, 1) t(k, p, q, v) pivot (sum(v) for (p, q) in (('x', 1) as x1))
  rows: [["a", "1"]]
  basis: recorded

- name: queries-35
  sql: |-
    select count(*) from range(10) where id % 2 = 0
  rows: [["5"]]
  basis: recorded

- name: queries-36
  sql: |-
    select * from values (1) t(a) |> where a > 0 |> select a + 1
  rows: [["2"]]
  basis: recorded

- name: queries-37
  sql: |-
    select first(a), last(a) from (select * from values (2), (1), (3) t(a) order by a)
  rows: [["1", "3"]]
  basis: recorded

- name: queries-38
  sql: |-
    select a from values (1), (2) t(a) order by a desc nulls first offset 1
  rows: [["1"]]
  basis: recorded

- name: queries-39
  sql: |-
    select a from values (1), (null) t(a) where a not in (select 2)
  rows: [["1"]]
  basis: recorded

- name: queries-40
  sql: |-
    select nth_value(a, 2) ignore nulls over (order by i rows between unbounded preceding and unbounded following), percent_rank() over (order by i), cume_dist() over (order by i) from values (1, null), (2, 5), (3, 6) t(i, a)
  rows: [["6", "0.0", "0.3333333333333333"], ["6", "0.5", "0.6666666666666666"], ["6", "1.0", "1.0"]]
  basis: recorded

- name: queries-41
  sql: |-
    select sum(a) over (partition by 1 order by a range between 1 preceding and 1 following), median(a) over (), any_value(a) over (order by a) from values (1), (2), (4) t(a)
  rows: [["3", "2.0", "1"], ["3", "2.0", "1"], ["4", "2.0", "1"]]
  basis: recorded

- name: queries-42
  sql: |-
    select count(*) filter (where a > 1), count(t.a), count(1) from values (1), (2) t(a)
  rows: [["1", "2", "2"]]
  basis: recorded

- name: queries-43
  sql: |-
    select a as `select`, date, year, value, key, user from (select 1 a, 2 date, 3 year, 4 value, 5 key, 6 user)
  rows: [["1", "2", "3", "4", "5", "6"]]
  basis: recorded

- name: queries-44
  sql: |-
    select 1 one, 'x' `two`
  rows: [["1", "x"]]
  basis: recorded

- name: queries-45
  sql: |-
    select s['a'], m.k, l[0].a from (select named_struct('a', 1) s, map('k', 2) m, array(named_struct('a', 3)) l)
  rows: [["1", "2", "3"]]
  basis: recorded

- name: queries-46
  sql: |-
    select string(a) || 'x', int(a), date(d) from values (1.9, '2024-01-01') t(a, d)
  rows: [["1.9x", "1", "2024-01-01"]]
  basis: recorded

- name: queries-47
  sql: |-
    select * from ((select 1) union (select 2) order by 1 limit 1)
  rows: [["1"]]
  basis: recorded

- name: queries-refused-1
  sql: |-
    select explode(array(1, 2)) as n, row_number() over (order by 1) from values (1) t(a)
  refused: true
  basis: recorded

- name: more-number-formats
  sql: |-
    select
      to_char(0, '990'),
      to_char(0.5, '.9'),
      to_char(-5, 'S$99'),
      to_char(123456, '$9,999.99'),
      to_char(-123, 'S99'),
      to_char(5, '9,099'),
      to_char(-5, 'S000'),
      format_number(-1234.5, '$#,##0.00')
  rows: [["   ", ".5", "-$ 5", "$# ###.##", "-##", "  005", "-005", "-$1,234.50"]]
  basis: recorded

- name: wide-products
  sql: |-
    select
      cast(-1.5 as decimal(38,18)) * cast(1000.123456789012345678 as decimal(38,18)),
      cast(0.1234567890123456789012345 as decimal(38,30)) * cast(99.5 as decimal(38,30)),
      cast(1.0000005 as decimal(38,18)) * cast(1 as decimal(38,18))
  rows: [["-1500.185185", "12.283950506728395050673", "1.000001"]]
  basis: recorded

- name: text-as-other-types
  sql: |-
    select
      schema_of_json('{"z": null, "a b": [], "n": -1, "o": {"t": true}}'),
      get_json_object('{"a": "x,]", \'b\': \'y\'}', '$.b'),
      date '2024-01-07' + cast(concat(3, ' months') as interval),
      cast(cast('soon' as interval) as string)
  rows: [["STRUCT<`a b`: ARRAY<STRING>, n: BIGINT, o: STRUCT<t: BOOLEAN>, z: STRING>", "y", "2024-04-07", null]]
  basis: recorded

- name: text-as-other-types-1
  sql: |-
    select n, count(*) over () from (select explode(array(1, 2)) as n)
  rows: [["1", "2"], ["2", "2"]]
  basis: recorded
