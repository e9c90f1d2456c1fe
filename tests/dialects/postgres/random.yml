# Random expressions, recorded with --seed 1 --count 100.

- name: random-1-0
  sql: |-
    select id, (mod(bigint_1, int_1) + int_1) as v
    from (values (0, cast((-9::bigint) as bigint), cast(3 as integer)), (2, cast(null as bigint), cast(0 as integer)), (3, cast(0 as bigint), cast(100 as integer)), (4, cast(9223372036854775807 as bigint), cast((-1) as integer))) as t(id, bigint_1, int_1)
  rows: [["0", "3"], ["2", null], ["3", "100"], ["4", "-1"]]
  basis: recorded

- name: random-1-0-fails
  sql: |-
    select id, (mod(bigint_1, int_1) + int_1) as v
    from (values (1, cast(5::bigint as bigint), cast(0 as integer))) as t(id, bigint_1, int_1)
  fails: true
  basis: recorded

- name: random-1-1
  sql: |-
    select id, (regexp_match(text_1, '[[:upper:]]'))::text as v
    from (values (0, cast(''::text as text)), (1, cast('Émile ñ' as text)), (2, cast('a'::text as text)), (3, cast('a\b' as text)), (4, cast('a'::text as text))) as t(id, text_1)
  rows: [["0", null], ["1", "{É}"], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-1-2
  sql: |-
    select id, (date_2 + '2024-01-31 12:00:00'::timestamp::time)::text::timestamp as v
    from (values (0, cast('2024-02-29'::date as date)), (1, cast('2000-01-01' as date)), (2, cast('2024-01-31'::date as date)), (3, cast('2021-01-03'::date as date)), (4, cast('2000-01-01' as date))) as t(id, date_2)
  rows: [["0", "2024-02-29 12:00:00"], ["1", "2000-01-01 12:00:00"], ["2", "2024-01-31 12:00:00"], ["3", "2021-01-03 12:00:00"], ["4", "2000-01-01 12:00:00"]]
  basis: recorded

- name: random-1-3
  sql: |-
    select id, date_bin('15 minutes', timestamp_1, '2024-01-31 12:00:00'::timestamp) as v
    from (values (0, cast('2024-01-31 12:00:00'::timestamp as timestamp)), (1, cast('2024-03-10 02:30:00'::timestamp as timestamp)), (2, cast('2024-01-31 12:00:00'::timestamp as timestamp)), (3, cast('2024-11-03 01:30:00' as timestamp)), (4, cast('1969-12-31 23:59:59.123456' as timestamp))) as t(id, timestamp_1)
  rows: [["0", "2024-01-31 12:00:00"], ["1", "2024-03-10 02:30:00"], ["2", "2024-01-31 12:00:00"], ["3", "2024-11-03 01:30:00"], ["4", "1969-12-31 23:45:00"]]
  basis: recorded

- name: random-1-4
  sql: |-
    select id, right(','::text, small_2) as v
    from (values (0, cast(5 as integer)), (1, cast(2 as integer)), (2, cast(5 as integer)), (3, cast(0 as integer)), (4, cast((-2) as integer))) as t(id, small_2)
  rows: [["0", ","], ["1", ","], ["2", ","], ["3", ""], ["4", ""]]
  basis: recorded

- name: random-1-5
  sql: |-
    select id, ((interval_1 * 1.5))::text as v
    from (values (0, cast('0'::interval as interval)), (1, cast('-3 days 4 hours'::interval as interval)), (2, cast('P1M2DT3H'::interval as interval)), (3, cast('0'::interval as interval)), (4, cast('1 day'::interval as interval))) as t(id, interval_1)
  rows: [["0", "00:00:00"], ["1", "-4 days -06:00:00"], ["2", "1 mon 18 days 04:30:00"], ["3", "00:00:00"], ["4", "1 day 12:00:00"]]
  basis: recorded

- name: random-1-6
  sql: |-
    select id, (nullif(jsonb_1, '7'::jsonb) #>> '{}') as v
    from (values (0, cast('7'::jsonb as jsonb)), (1, cast('{"b":1,"a":{"b":[1,2.50]}}'::jsonb as jsonb)), (2, cast('"a"'::jsonb as jsonb)), (3, cast(null as jsonb)), (4, cast('{"b":1}'::jsonb as jsonb))) as t(id, jsonb_1)
  rows: [["0", null], ["1", "{\"a\": {\"b\": [1, 2.50]}, \"b\": 1}"], ["2", "a"], ["3", null], ["4", "{\"b\": 1}"]]
  basis: recorded

- name: random-1-7
  sql: |-
    select id, (numeric_1::int << (int_2 % 5)) as v
    from (values (0, cast(0.0 as numeric(12, 3)), cast(1 as integer)), (1, cast(null as numeric(12, 3)), cast(100 as integer)), (2, cast((-2.5) as numeric(12, 3)), cast(null as integer)), (3, cast((-0.001) as numeric(12, 3)), cast(2147483647 as integer)), (4, cast(0.5 as numeric(12, 3)), cast(100 as integer))) as t(id, numeric_1, int_2)
  rows: [["0", "0"], ["1", null], ["2", null], ["3", "0"], ["4", "1"]]
  basis: recorded

- name: random-1-8
  sql: |-
    select id, (int_1 * bigint_2) as v
    from (values (0, cast((-2147483647) as integer), cast(null as bigint)), (1, cast(12 as integer), cast(0 as bigint)), (2, cast(null as integer), cast(3000000000 as bigint)), (3, cast(7 as integer), cast(null as bigint)), (4, cast(null as integer), cast((-9::bigint) as bigint))) as t(id, int_1, bigint_2)
  rows: [["0", null], ["1", "0"], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-1-9
  sql: |-
    select id, (coalesce(to_timestamp(int_1), (timestamp_2 at time zone 'CET')) at time zone 'America/New_York') as v
    from (values (0, cast((-2147483647) as integer), cast('2024-11-03 01:30:00' as timestamp)), (1, cast(12 as integer), cast('1969-12-31 23:59:59.123456' as timestamp)), (2, cast(0 as integer), cast('2024-01-31 12:00:00'::timestamp as timestamp)), (3, cast(2147483647 as integer), cast('2024-01-31 12:00:00'::timestamp as timestamp)), (4, cast(7 as integer), cast('1969-12-31 23:59:59.123456' as timestamp))) as t(id, int_1, timestamp_2)
  rows: [["0", "1901-12-13 15:45:53"], ["1", "1969-12-31 19:00:12"], ["2", "1969-12-31 19:00:00"], ["3", "2038-01-18 22:14:07"], ["4", "1969-12-31 19:00:07"]]
  basis: recorded

- name: random-1-10
  sql: |-
    select id, (string_to_array(to_char((int_1 * 3), 'S0000'), text_2))::text as v
    from (values (0, cast(12 as integer), cast(null as text)), (2, cast(2 as integer), cast('A"q' as text)), (3, cast(null as integer), cast(null as text)), (4, cast(null as integer), cast('A"q' as text))) as t(id, int_1, text_2)
  rows: [["0", "{+,0,0,3,6}"], ["2", "{+0006}"], ["3", null], ["4", null]]
  basis: recorded

- name: random-1-10-fails
  sql: |-
    select id, (string_to_array(to_char((int_1 * 3), 'S0000'), text_2))::text as v
    from (values (1, cast(2147483647 as integer), cast('a\b' as text))) as t(id, int_1, text_2)
  fails: true
  basis: recorded

- name: random-1-11
  sql: |-
    select id, (((3000000000 + (-7)) + int_2) + (case when (not bool_1) then ascii(text_1) else (1 & int_2) end)) as v
    from (values (0, cast((-7) as integer), cast(false as boolean), cast('a\b' as text)), (1, cast(1 as integer), cast(false as boolean), cast(null as text)), (2, cast(null as integer), cast(false as boolean), cast('a,b,,c'::text as text)), (3, cast(12 as integer), cast(true as boolean), cast('o''neil-x' as text)), (4, cast(1 as integer), cast(false as boolean), cast('Hello World'::text as text))) as t(id, int_2, bool_1, text_1)
  rows: [["0", "3000000083"], ["1", null], ["2", null], ["3", "3000000005"], ["4", "3000000066"]]
  basis: recorded

- name: random-1-12
  sql: |-
    select id, (numeric_2 % numeric_2) as v
    from (values (0, cast(null as numeric(12, 3))), (2, cast(19.99 as numeric(12, 3))), (3, cast(0.5 as numeric(12, 3)))) as t(id, numeric_2)
  rows: [["0", null], ["2", "0.000"], ["3", "0.000"]]
  basis: recorded

- name: random-1-12-fails
  sql: |-
    select id, (numeric_2 % numeric_2) as v
    from (values (1, cast(0.0 as numeric(12, 3)))) as t(id, numeric_2)
  fails: true
  basis: recorded

- name: random-1-13
  sql: |-
    select id, to_timestamp(coalesce(int_1, 100)) as v
    from (values (0, cast(null as integer)), (1, cast(1 as integer)), (2, cast(0 as integer)), (3, cast(7 as integer)), (4, cast(12 as integer))) as t(id, int_1)
  rows: [["0", "1970-01-01 00:01:40+00"], ["1", "1970-01-01 00:00:01+00"], ["2", "1970-01-01 00:00:00+00"], ["3", "1970-01-01 00:00:07+00"], ["4", "1970-01-01 00:00:12+00"]]
  basis: recorded

- name: random-1-14
  sql: |-
    select id, (int_2 = numeric_1) as v
    from (values (0, cast(2 as integer), cast(0.0 as numeric(12, 3))), (1, cast(45000 as integer), cast((-2.5) as numeric(12, 3))), (2, cast(null as integer), cast((-0.001) as numeric(12, 3))), (3, cast(0 as integer), cast((-0.001) as numeric(12, 3))), (4, cast(45000 as integer), cast(100.0 as numeric(12, 3)))) as t(id, int_2, numeric_1)
  rows: [["0", "false"], ["1", "false"], ["2", null], ["3", "false"], ["4", "false"]]
  basis: recorded

- name: random-1-15
  sql: |-
    select id, (0.0 / int_1) as v
    from (values (0, cast((-1) as integer)), (1, cast((-7) as integer)), (2, cast((-1) as integer)), (3, cast((-1) as integer)), (4, cast(null as integer))) as t(id, int_1)
  rows: [["0", "0.00000000000000000000"], ["1", "0.00000000000000000000"], ["2", "0.00000000000000000000"], ["3", "0.00000000000000000000"], ["4", null]]
  basis: recorded

- name: random-1-16
  sql: |-
    select id, ('-3 days 4 hours'::interval::text::interval)::text as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "-3 days +04:00:00"], ["1", "-3 days +04:00:00"], ["2", "-3 days +04:00:00"], ["3", "-3 days +04:00:00"], ["4", "-3 days +04:00:00"]]
  basis: recorded

- name: random-1-17
  sql: |-
    select jsonb_agg(substring(text_2 from (case small_2 when 1 then small_2 when 2 then (-1) end) for small_2) order by id) as v
    from (values (0, cast(','::text as text), cast(2 as integer)), (1, cast('a\b' as text), cast(2 as integer)), (2, cast(','::text as text), cast(null as integer)), (3, cast(null as text), cast(2 as integer)), (4, cast('A"q' as text), cast(1 as integer))) as t(id, text_2, small_2)
  rows: [["[\"\", \"\", null, null, \"A\"]"]]
  basis: recorded

- name: random-1-18
  sql: |-
    select id, date_part('month', '2024-01-31 12:00:00'::timestamp) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "1.0"], ["1", "1.0"], ["2", "1.0"], ["3", "1.0"], ["4", "1.0"]]
  basis: recorded

- name: random-1-19
  sql: |-
    select id, strpos(substring(true::text from (int_1 % 5) for (1 % 5)), reverse(text_1)) as v
    from (values (0, cast(3 as integer), cast('ab12 cd345'::text as text)), (1, cast(100 as integer), cast('a,b,,c'::text as text)), (2, cast(2147483647 as integer), cast(','::text as text)), (3, cast(null as integer), cast('ab12 cd345'::text as text)), (4, cast((-2147483647) as integer), cast(','::text as text))) as t(id, int_1, text_1)
  rows: [["0", "0"], ["1", "0"], ["2", "0"], ["3", null], ["4", "0"]]
  basis: recorded

- name: random-1-20
  sql: |-
    select id, (nullif(text_2, lpad(text_2, 3, 'b'::text)) < left(overlay(''::text placing text_1 from small_1 for small_2), (12 % 5))) as v
    from (values (0, cast(null as text), cast('  pad  '::text as text), cast(5 as integer), cast((-2) as integer)), (1, cast('o''neil-x' as text), cast('50%_off' as text), cast(3 as integer), cast(0 as integer)), (2, cast('50%_off' as text), cast('a\b' as text), cast(5 as integer), cast(3 as integer)), (3, cast('Émile ñ' as text), cast('a\b' as text), cast(2 as integer), cast(3 as integer)), (4, cast('Émile ñ' as text), cast('Émile ñ' as text), cast(null as integer), cast(3 as integer))) as t(id, text_2, text_1, small_1, small_2)
  rows: [["0", null], ["1", "false"], ["2", "true"], ["3", "false"], ["4", null]]
  basis: recorded

- name: random-1-21
  sql: |-
    select id, to_jsonb(texts_1) as v
    from (values (0, cast('{a,NULL,"x y",""}'::text[] as text[])), (1, cast('{a,NULL,"x y",""}'::text[] as text[])), (2, cast(array['a', 'b'] as text[])), (3, cast('{a,NULL,"x y",""}'::text[] as text[])), (4, cast('{}'::text[] as text[]))) as t(id, texts_1)
  rows: [["0", "[\"a\", null, \"x y\", \"\"]"], ["1", "[\"a\", null, \"x y\", \"\"]"], ["2", "[\"a\", \"b\"]"], ["3", "[\"a\", null, \"x y\", \"\"]"], ["4", "[]"]]
  basis: recorded

- name: random-1-22
  sql: |-
    select id, ('2024-01-31 12:00:00'::timestamp at time zone 'UTC') as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "2024-01-31 12:00:00+00"], ["1", "2024-01-31 12:00:00+00"], ["2", "2024-01-31 12:00:00+00"], ["3", "2024-01-31 12:00:00+00"], ["4", "2024-01-31 12:00:00+00"]]
  basis: recorded

- name: random-1-23
  sql: |-
    select id, power(floor((int_1 - 100)), (case (int_2 % 5) when 1 then sign(float_1) when 2 then (float_2 * int_1) end)) as v
    from (values (2, cast(45000 as integer), cast((-2147483647) as integer), cast(null as float8), cast('-3.5'::float8 as float8)), (3, cast(100 as integer), cast(3 as integer), cast('-1.5'::float8 as float8), cast(null as float8)), (4, cast(2147483647 as integer), cast(45000 as integer), cast(null as float8), cast('1e15'::float8 as float8))) as t(id, int_1, int_2, float_1, float_2)
  rows: [["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-1-23-fails
  sql: |-
    select id, power(floor((int_1 - 100)), (case (int_2 % 5) when 1 then sign(float_1) when 2 then (float_2 * int_1) end)) as v
    from (values (0, cast((-2147483647) as integer), cast((-7) as integer), cast('-3.5'::float8 as float8), cast('1234.5678'::float8 as float8))) as t(id, int_1, int_2, float_1, float_2)
  fails: true
  basis: recorded

- name: random-1-24
  sql: |-
    select id, reverse(regexp_replace(float_1::text, '^a', '-')) as v
    from (values (0, cast('1e15'::float8 as float8)), (1, cast('2.5'::float8 as float8)), (2, cast(null as float8)), (3, cast('0'::float8 as float8)), (4, cast('-1.5'::float8 as float8))) as t(id, float_1)
  rows: [["0", "51+e1"], ["1", "5.2"], ["2", null], ["3", "0"], ["4", "5.1-"]]
  basis: recorded

- name: random-1-25
  sql: |-
    select id, to_char(numeric_2, 'S0000') as v
    from (values (0, cast(null as numeric(12, 3))), (1, cast(2.5 as numeric(12, 3))), (2, cast(100.0 as numeric(12, 3))), (3, cast(19.99 as numeric(12, 3))), (4, cast(100.0 as numeric(12, 3)))) as t(id, numeric_2)
  rows: [["0", null], ["1", "+0003"], ["2", "+0100"], ["3", "+0020"], ["4", "+0100"]]
  basis: recorded

- name: random-1-26
  sql: |-
    select id, power(round((0.5 % numeric_1)), 2) as v
    from (values (1, cast((-2.5) as numeric(12, 3))), (2, cast(19.99 as numeric(12, 3))), (3, cast(1.005 as numeric(12, 3))), (4, cast(0.5 as numeric(12, 3)))) as t(id, numeric_1)
  rows: [["1", "1.0000000000000000"], ["2", "1.0000000000000000"], ["3", "1.0000000000000000"], ["4", "0.0000000000000000"]]
  basis: recorded

- name: random-1-26-fails
  sql: |-
    select id, power(round((0.5 % numeric_1)), 2) as v
    from (values (0, cast(0.0 as numeric(12, 3)))) as t(id, numeric_1)
  fails: true
  basis: recorded

- name: random-1-27
  sql: |-
    select id, regexp_count(reverse(lpad(''::text, small_1, text_2)), '^a') as v
    from (values (0, cast(1 as integer), cast(null as text)), (1, cast((-1) as integer), cast(','::text as text)), (2, cast(3 as integer), cast('Hello World'::text as text)), (3, cast((-1) as integer), cast(','::text as text)), (4, cast(null as integer), cast('o''neil-x' as text))) as t(id, small_1, text_2)
  rows: [["0", null], ["1", "0"], ["2", "0"], ["3", "0"], ["4", null]]
  basis: recorded

- name: random-1-28
  sql: |-
    select id, cbrt(date_part('isodow', '2024-03-10 02:30:00'::timestamp))::numeric(14, 1) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "1.9"], ["1", "1.9"], ["2", "1.9"], ["3", "1.9"], ["4", "1.9"]]
  basis: recorded

- name: random-1-29
  sql: |-
    select id, to_date(to_char(date_1, 'DD Mon YYYY'), 'DD Mon YYYY') as v
    from (values (0, cast('2023-12-31'::date as date)), (1, cast('2024-02-29'::date as date)), (2, cast(null as date)), (3, cast(null as date)), (4, cast('2024-01-31'::date as date))) as t(id, date_1)
  rows: [["0", "2023-12-31"], ["1", "2024-02-29"], ["2", null], ["3", null], ["4", "2024-01-31"]]
  basis: recorded

- name: random-1-30
  sql: |-
    select string_agg(text_1, ',' order by int_1 desc, id) as v
    from (values (0, cast('A"q' as text), cast((-1) as integer)), (1, cast(null as text), cast(1 as integer)), (2, cast('a,b,,c'::text as text), cast(null as integer)), (3, cast(null as text), cast(45000 as integer)), (4, cast('a\b' as text), cast(null as integer))) as t(id, text_1, int_1)
  rows: [["a,b,,c,a\\b,A\"q"]]
  basis: recorded

- name: random-1-31
  sql: |-
    select id, ((date_bin('15 minutes', timestamp_2, '2024-01-31 12:00:00'::timestamp) at time zone 'PST') + ((7 % 5) || ' days')::interval) as v
    from (values (0, cast('2023-12-31 23:59:59.5'::timestamp as timestamp)), (1, cast('2024-11-03 01:30:00' as timestamp)), (2, cast('1969-12-31 23:59:59.123456' as timestamp)), (3, cast('2024-11-03 01:30:00' as timestamp)), (4, cast(null as timestamp))) as t(id, timestamp_2)
  rows: [["0", "2024-01-03 07:45:00+00"], ["1", "2024-11-05 09:30:00+00"], ["2", "1970-01-03 07:45:00+00"], ["3", "2024-11-05 09:30:00+00"], ["4", null]]
  basis: recorded

- name: random-1-32
  sql: |-
    select id, date_part('isodow', date_bin('15 minutes', '2024-01-31 12:00:00'::timestamp, timestamp_1)) as v
    from (values (0, cast(null as timestamp)), (1, cast('2024-01-31 12:00:00'::timestamp as timestamp)), (2, cast('2024-11-03 01:30:00' as timestamp)), (3, cast(null as timestamp)), (4, cast('1969-12-31 23:59:59.123456' as timestamp))) as t(id, timestamp_1)
  rows: [["0", null], ["1", "3.0"], ["2", "3.0"], ["3", null], ["4", "3.0"]]
  basis: recorded

- name: random-1-33-fails
  sql: |-
    select id, (('2024-02-29'::date, make_date(2023, 2, 30)) overlaps ('2021-01-03'::date, to_date(to_char(date_2, 'DD Mon YYYY'), 'DD Mon YYYY'))) as v
    from (values (0, cast('2021-01-03'::date as date))) as t(id, date_2)
  fails: true
  basis: recorded

- name: random-1-34
  sql: |-
    select id, extract(year from '2021-01-03'::date) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "2021"], ["1", "2021"], ["2", "2021"], ["3", "2021"], ["4", "2021"]]
  basis: recorded

- name: random-1-35
  sql: |-
    select id, (to_date(to_date(to_char('2024-01-31'::date, 'DD Mon YYYY'), 'DD Mon YYYY')::text, 'YYYY/MM') + (int_1 % 5)) as v
    from (values (0, cast(3 as integer)), (1, cast((-2147483647) as integer)), (2, cast(3 as integer)), (3, cast(45000 as integer)), (4, cast(null as integer))) as t(id, int_1)
  rows: [["0", "2024-01-04"], ["1", "2023-12-30"], ["2", "2024-01-04"], ["3", "2024-01-01"], ["4", null]]
  basis: recorded

- name: random-1-36
  sql: |-
    select id, (make_interval(days => small_2, secs => small_2))::text as v
    from (values (0, cast(null as integer)), (1, cast(5 as integer)), (2, cast(5 as integer)), (3, cast(2 as integer)), (4, cast(3 as integer))) as t(id, small_2)
  rows: [["0", null], ["1", "5 days 00:00:05"], ["2", "5 days 00:00:05"], ["3", "2 days 00:00:02"], ["4", "3 days 00:00:03"]]
  basis: recorded

- name: random-1-37
  sql: |-
    select id, (to_date(to_date(to_char(date_2, 'DD Mon YYYY'), 'DD Mon YYYY')::text, 'YYYY/MM') - to_date(date_2::text, 'YYYY/MM')) as v
    from (values (0, cast('2023-12-31'::date as date)), (1, cast('1969-07-20' as date)), (2, cast(null as date)), (3, cast('2023-12-31'::date as date)), (4, cast('2024-02-29'::date as date))) as t(id, date_2)
  rows: [["0", "0"], ["1", "0"], ["2", null], ["3", "0"], ["4", "0"]]
  basis: recorded

- name: random-1-38
  sql: |-
    select id, (regexp_count(''::text, '^a') % 5) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "0"], ["1", "0"], ["2", "0"], ["3", "0"], ["4", "0"]]
  basis: recorded

- name: random-1-39
  sql: |-
    select id, (texts_2::text::text[])::text as v
    from (values (0, cast('{}'::text[] as text[])), (1, cast('{}'::text[] as text[])), (2, cast('{}'::text[] as text[])), (3, cast(array['a', 'b'] as text[])), (4, cast(array['a', 'b'] as text[]))) as t(id, texts_2)
  rows: [["0", "{}"], ["1", "{}"], ["2", "{}"], ["3", "{a,b}"], ["4", "{a,b}"]]
  basis: recorded

- name: random-1-40
  sql: |-
    select bool_and((texts_2 && texts_2)) as v
    from (values (0, cast('{a,NULL,"x y",""}'::text[] as text[])), (1, cast('{}'::text[] as text[])), (2, cast('{}'::text[] as text[])), (3, cast('{}'::text[] as text[])), (4, cast('{}'::text[] as text[]))) as t(id, texts_2)
  rows: [["false"]]
  basis: recorded

- name: random-1-41
  sql: |-
    select max('2023-12-31'::date) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["2023-12-31"]]
  basis: recorded

- name: random-1-42
  sql: |-
    select max(date_1) as v
    from (values (0, cast('2024-02-29'::date as date)), (1, cast('2024-02-29'::date as date)), (2, cast('1969-07-20' as date)), (3, cast('2024-02-29'::date as date)), (4, cast('2024-02-29'::date as date))) as t(id, date_1)
  rows: [["2024-02-29"]]
  basis: recorded

- name: random-1-43
  sql: |-
    select id, to_date('2021-01-03'::date::text, 'YYYY/MM') as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "2021-01-01"], ["1", "2021-01-01"], ["2", "2021-01-01"], ["3", "2021-01-01"], ["4", "2021-01-01"]]
  basis: recorded

- name: random-1-44
  sql: |-
    select id, '3'::float8::numeric(14, 1) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "3.0"], ["1", "3.0"], ["2", "3.0"], ["3", "3.0"], ["4", "3.0"]]
  basis: recorded

- name: random-1-45
  sql: |-
    select id, initcap(to_char(timestamp_2, 'YYYY-MM-DD HH24:MI:SS.US')) as v
    from (values (0, cast(null as timestamp)), (1, cast('2000-01-01' as timestamp)), (2, cast('2024-11-03 01:30:00' as timestamp)), (3, cast('2000-01-01' as timestamp)), (4, cast('2024-11-03 01:30:00' as timestamp))) as t(id, timestamp_2)
  rows: [["0", null], ["1", "2000-01-01 00:00:00.000000"], ["2", "2024-11-03 01:30:00.000000"], ["3", "2000-01-01 00:00:00.000000"], ["4", "2024-11-03 01:30:00.000000"]]
  basis: recorded

- name: random-1-46
  sql: |-
    select id, date_part('decade', timestamp_2) as v
    from (values (0, cast(null as timestamp)), (1, cast('2000-01-01' as timestamp)), (2, cast('2000-01-01' as timestamp)), (3, cast('2024-11-03 01:30:00' as timestamp)), (4, cast('2024-01-31 12:00:00'::timestamp as timestamp))) as t(id, timestamp_2)
  rows: [["0", null], ["1", "200.0"], ["2", "200.0"], ["3", "202.0"], ["4", "202.0"]]
  basis: recorded

- name: random-1-47
  sql: |-
    select id, (timestamp_2 - '-3 days 4 hours'::interval) as v
    from (values (0, cast(null as timestamp)), (1, cast('1969-12-31 23:59:59.123456' as timestamp)), (2, cast('2024-11-03 01:30:00' as timestamp)), (3, cast('2024-03-10 02:30:00'::timestamp as timestamp)), (4, cast('2024-11-03 01:30:00' as timestamp))) as t(id, timestamp_2)
  rows: [["0", null], ["1", "1970-01-03 19:59:59.123456"], ["2", "2024-11-05 21:30:00"], ["3", "2024-03-12 22:30:00"], ["4", "2024-11-05 21:30:00"]]
  basis: recorded

- name: random-1-48
  sql: |-
    select id, substring(to_char(timestamp_2, 'Q W WW D DDD CC J') from '[[:upper:]]') as v
    from (values (0, cast('2023-12-31 23:59:59.5'::timestamp as timestamp)), (1, cast('2023-12-31 23:59:59.5'::timestamp as timestamp)), (2, cast('2024-11-03 01:30:00' as timestamp)), (3, cast('2024-11-03 01:30:00' as timestamp)), (4, cast(null as timestamp))) as t(id, timestamp_2)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-1-49
  sql: |-
    select id, reverse(','::text) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", ","], ["1", ","], ["2", ","], ["3", ","], ["4", ","]]
  basis: recorded

- name: random-1-50
  sql: |-
    select id, sqrt(float_1) as v
    from (values (1, cast(null as float8)), (2, cast('0'::float8 as float8)), (3, cast('0.5'::float8 as float8))) as t(id, float_1)
  rows: [["1", null], ["2", "0.0"], ["3", "0.7071067811865476"]]
  basis: recorded

- name: random-1-50-fails
  sql: |-
    select id, sqrt(float_1) as v
    from (values (0, cast('-1.5'::float8 as float8))) as t(id, float_1)
  fails: true
  basis: recorded

- name: random-1-51
  sql: |-
    select id, lpad(lpad(','::text, small_1, text_2), (int_2 % 5), nullif(text_1, text_1)) as v
    from (values (0, cast(0 as integer), cast(','::text as text), cast(0 as integer), cast('a'::text as text)), (1, cast(null as integer), cast('a\b' as text), cast(3 as integer), cast(null as text)), (2, cast(0 as integer), cast('a,b,,c'::text as text), cast(1 as integer), cast('A"q' as text)), (3, cast((-1) as integer), cast('o''neil-x' as text), cast(7 as integer), cast('50%_off' as text)), (4, cast((-1) as integer), cast('o''neil-x' as text), cast(100 as integer), cast(','::text as text))) as t(id, small_1, text_2, int_2, text_1)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-1-52
  sql: |-
    select id, concat_ws(left(text_1, (int_2 % 5)), 'a'::text, octet_length(to_char(date_1, 'Q W WW D DDD CC J')), (regexp_count(','::text, '[[:upper:]]') ^ 2)) as v
    from (values (0, cast('Hello World'::text as text), cast(100 as integer), cast('2024-01-31'::date as date)), (1, cast(null as text), cast(7 as integer), cast('2000-01-01' as date)), (2, cast('o''neil-x' as text), cast((-7) as integer), cast('2000-01-01' as date)), (3, cast(null as text), cast(1 as integer), cast('2024-01-31'::date as date)), (4, cast('ab12 cd345'::text as text), cast(12 as integer), cast('1969-07-20' as date))) as t(id, text_1, int_2, date_1)
  rows: [["0", "a230"], ["1", null], ["2", "ao'neil23o'neil0"], ["3", null], ["4", "aab23ab0"]]
  basis: recorded

- name: random-1-53
  sql: |-
    select bool_and(bool_1) as v
    from (values (0, cast(true as boolean)), (1, cast(false as boolean)), (2, cast(false as boolean)), (3, cast(true as boolean)), (4, cast(true as boolean))) as t(id, bool_1)
  rows: [["false"]]
  basis: recorded

- name: random-1-54
  sql: |-
    select id, width_bucket(numeric_1, 0, 100, 7) as v
    from (values (0, cast(0.0 as numeric(12, 3))), (1, cast(0.0 as numeric(12, 3))), (2, cast(0.5 as numeric(12, 3))), (3, cast(19.99 as numeric(12, 3))), (4, cast((-2.5) as numeric(12, 3)))) as t(id, numeric_1)
  rows: [["0", "1"], ["1", "1"], ["2", "1"], ["3", "2"], ["4", "0"]]
  basis: recorded

- name: random-1-55
  sql: |-
    select id, date_bin('15 minutes', timestamp_1, timestamp_2::text::timestamp) as v
    from (values (0, cast('2000-01-01' as timestamp), cast(null as timestamp)), (1, cast('1969-12-31 23:59:59.123456' as timestamp), cast('1969-12-31 23:59:59.123456' as timestamp)), (2, cast('2023-12-31 23:59:59.5'::timestamp as timestamp), cast('2023-12-31 23:59:59.5'::timestamp as timestamp)), (3, cast(null as timestamp), cast('2024-01-31 12:00:00'::timestamp as timestamp)), (4, cast('2000-01-01' as timestamp), cast('1969-12-31 23:59:59.123456' as timestamp))) as t(id, timestamp_1, timestamp_2)
  rows: [["0", null], ["1", "1969-12-31 23:59:59.123456"], ["2", "2023-12-31 23:59:59.5"], ["3", null], ["4", "1999-12-31 23:59:59.123456"]]
  basis: recorded

- name: random-1-56
  sql: |-
    select id, (text_2 !~* '(\d{2})') as v
    from (values (0, cast(null as text)), (1, cast('Hello World'::text as text)), (2, cast('b'::text as text)), (3, cast(null as text)), (4, cast('A"q' as text))) as t(id, text_2)
  rows: [["0", null], ["1", "true"], ["2", "true"], ["3", null], ["4", "true"]]
  basis: recorded

- name: random-1-57
  sql: |-
    select bit_or(int_2) as v
    from (values (0, cast(2 as integer)), (1, cast(1 as integer)), (2, cast(0 as integer)), (3, cast((-2147483647) as integer)), (4, cast(3 as integer))) as t(id, int_2)
  rows: [["-2147483645"]]
  basis: recorded

- name: random-1-58
  sql: |-
    select id, ('b'::text || substr(array_to_string(array[7], text_1), (3 % 5))) as v
    from (values (0, cast('a\b' as text)), (1, cast('Émile ñ' as text)), (2, cast(null as text)), (3, cast('  pad  '::text as text)), (4, cast(null as text))) as t(id, text_1)
  rows: [["0", "b"], ["1", "b"], ["2", null], ["3", "b"], ["4", null]]
  basis: recorded

- name: random-1-59
  sql: |-
    select id, array_to_string(ints_2, text_1) as v
    from (values (0, cast(array[1, 2, 3] as int[]), cast('Hello World'::text as text)), (1, cast(array[2, null, 2] as int[]), cast('b'::text as text)), (2, cast('{}'::int[] as int[]), cast('50%_off' as text)), (3, cast(array[2, null, 2] as int[]), cast('a\b' as text)), (4, cast(array[2, null, 2] as int[]), cast('  pad  '::text as text))) as t(id, ints_2, text_1)
  rows: [["0", "1Hello World2Hello World3"], ["1", "2b2"], ["2", ""], ["3", "2a\\b2"], ["4", "2  pad  2"]]
  basis: recorded

- name: random-1-60
  sql: |-
    select id, (((- '90 minutes'::interval) * 1.5))::text as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "-02:15:00"], ["1", "-02:15:00"], ["2", "-02:15:00"], ["3", "-02:15:00"], ["4", "-02:15:00"]]
  basis: recorded

- name: random-1-61
  sql: |-
    select id, (string_to_array(array_to_string(texts_1, ',', '*'), ','::text))::text as v
    from (values (0, cast('{a,NULL,"x y",""}'::text[] as text[])), (1, cast(array['a', 'b'] as text[])), (2, cast('{a,NULL,"x y",""}'::text[] as text[])), (3, cast('{a,NULL,"x y",""}'::text[] as text[])), (4, cast(null as text[]))) as t(id, texts_1)
  rows: [["0", "{a,*,\"x y\",\"\"}"], ["1", "{a,b}"], ["2", "{a,*,\"x y\",\"\"}"], ["3", "{a,*,\"x y\",\"\"}"], ["4", null]]
  basis: recorded

- name: random-1-62
  sql: |-
    select id, (not bool_1) as v
    from (values (0, cast(null as boolean)), (1, cast(false as boolean)), (2, cast(true as boolean)), (3, cast(true as boolean)), (4, cast(false as boolean))) as t(id, bool_1)
  rows: [["0", null], ["1", "true"], ["2", "false"], ["3", "false"], ["4", "true"]]
  basis: recorded

- name: random-1-63
  sql: |-
    select id, (int_1 << small_2)::bigint as v
    from (values (0, cast(null as integer), cast(1 as integer)), (1, cast(0 as integer), cast((-2) as integer)), (2, cast(1 as integer), cast((-2) as integer)), (3, cast(2147483647 as integer), cast(null as integer)), (4, cast(12 as integer), cast(1 as integer))) as t(id, int_1, small_2)
  rows: [["0", null], ["1", "0"], ["2", "1073741824"], ["3", null], ["4", "24"]]
  basis: recorded

- name: random-1-64
  sql: |-
    select id, ('"a"'::jsonb -> small_1) as v
    from (values (0, cast(3 as integer)), (1, cast(null as integer)), (2, cast((-1) as integer)), (3, cast(3 as integer)), (4, cast(5 as integer))) as t(id, small_1)
  rows: [["0", null], ["1", null], ["2", "\"a\""], ["3", null], ["4", null]]
  basis: recorded

- name: random-1-65
  sql: |-
    select id, ((int_2 * (bigint_1 + 7)) / int_2) as v
    from (values (0, cast((-2147483647) as integer), cast(3000000000 as bigint)), (3, cast(12 as integer), cast(5::bigint as bigint)), (4, cast(null as integer), cast(0 as bigint))) as t(id, int_2, bigint_1)
  rows: [["0", "3000000007"], ["3", "12"], ["4", null]]
  basis: recorded

- name: random-1-65-fails
  sql: |-
    select id, ((int_2 * (bigint_1 + 7)) / int_2) as v
    from (values (1, cast(0 as integer), cast(5::bigint as bigint))) as t(id, int_2, bigint_1)
  fails: true
  basis: recorded

- name: random-1-66
  sql: |-
    select id, ((date_trunc('hour', justify_interval(interval_1)) / coalesce(small_1, 3)))::text as v
    from (values (0, cast(null as interval), cast((-2) as integer)), (1, cast('P1M2DT3H'::interval as interval), cast(null as integer)), (2, cast('1 mon -1 day' as interval), cast((-1) as integer)), (3, cast('1.5 years'::interval as interval), cast(3 as integer)), (4, cast('1 day'::interval as interval), cast((-2) as integer))) as t(id, interval_1, small_1)
  rows: [["0", null], ["1", "10 days 17:00:00"], ["2", "-29 days"], ["3", "6 mons"], ["4", "-12:00:00"]]
  basis: recorded

- name: random-1-67
  sql: |-
    select id, ((('7'::jsonb -> 2) ->> 'b') not ilike '%o w%') as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-1-68
  sql: |-
    select id, coalesce(jsonb_array_length(jsonb_1), ' 7 '::text::int)::text as v
    from (values (2, cast('[1,"a",null,{"a":true}]'::jsonb as jsonb)), (4, cast('[]'::jsonb as jsonb))) as t(id, jsonb_1)
  rows: [["2", "4"], ["4", "0"]]
  basis: recorded

- name: random-1-68-fails
  sql: |-
    select id, coalesce(jsonb_array_length(jsonb_1), ' 7 '::text::int)::text as v
    from (values (0, cast('{"b":1}'::jsonb as jsonb))) as t(id, jsonb_1)
  fails: true
  basis: recorded

- name: random-1-69
  sql: |-
    select count(*) filter (where (ints_1 = ints_2)) as v
    from (values (0, cast(array[2, null, 2] as int[]), cast(array[1, 2, 3] as int[])), (1, cast(null as int[]), cast('{}'::int[] as int[])), (2, cast(array[7] as int[]), cast('{}'::int[] as int[])), (3, cast(array[1, 2, 3] as int[]), cast(array[2, null, 2] as int[])), (4, cast(null as int[]), cast(array[7] as int[]))) as t(id, ints_1, ints_2)
  rows: [["0"]]
  basis: recorded

- name: random-1-70
  sql: |-
    select (avg('1 month'::interval))::text as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["1 mon"]]
  basis: recorded

- name: random-1-71
  sql: |-
    select id, array_position(array_positions(array[1, 2, 3], (-7)), (ascii(text_2) # 1.005::int)) as v
    from (values (0, cast('o''neil-x' as text)), (1, cast(','::text as text)), (2, cast('50%_off' as text)), (3, cast(null as text)), (4, cast(''::text as text))) as t(id, text_2)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-1-72
  sql: |-
    select id, (numeric_1 - int_1) as v
    from (values (0, cast(null as numeric(12, 3)), cast(3 as integer)), (1, cast(100.0 as numeric(12, 3)), cast(12 as integer)), (2, cast(2.5 as numeric(12, 3)), cast(2 as integer)), (3, cast((-2.5) as numeric(12, 3)), cast(2147483647 as integer)), (4, cast(123456789.125 as numeric(12, 3)), cast((-1) as integer))) as t(id, numeric_1, int_1)
  rows: [["0", null], ["1", "88.000"], ["2", "0.500"], ["3", "-2147483649.500"], ["4", "123456790.125"]]
  basis: recorded

- name: random-1-73
  sql: |-
    select id, last_value(bigint_2::int) over (order by starts_with((jsonb_2 ->> small_2), substring(text_2 from '\w+$')), id) as v
    from (values (0, cast((-9::bigint) as bigint), cast('{"b":1,"a":{"b":[1,2.50]}}'::jsonb as jsonb), cast(0 as integer), cast('  pad  '::text as text)), (2, cast(null as bigint), cast('{"b":1,"a":{"b":[1,2.50]}}'::jsonb as jsonb), cast(2 as integer), cast(''::text as text)), (4, cast(5::bigint as bigint), cast('{"b":1,"a":{"b":[1,2.50]}}'::jsonb as jsonb), cast((-1) as integer), cast('50%_off' as text))) as t(id, bigint_2, jsonb_2, small_2, text_2)
  rows: [["0", "-9"], ["2", null], ["4", "5"]]
  basis: recorded

- name: random-1-73-fails
  sql: |-
    select id, last_value(bigint_2::int) over (order by starts_with((jsonb_2 ->> small_2), substring(text_2 from '\w+$')), id) as v
    from (values (1, cast(3000000000 as bigint), cast('[1,"a",null,{"a":true}]'::jsonb as jsonb), cast(2 as integer), cast('50%_off' as text))) as t(id, bigint_2, jsonb_2, small_2, text_2)
  fails: true
  basis: recorded

- name: random-1-74
  sql: |-
    select id, abs(position('b'::text in 'a,b,,c'::text)) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "3"], ["1", "3"], ["2", "3"], ["3", "3"], ["4", "3"]]
  basis: recorded

- name: random-1-75
  sql: |-
    select id, '1.50'::text::float8 as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "1.5"], ["1", "1.5"], ["2", "1.5"], ["3", "1.5"], ["4", "1.5"]]
  basis: recorded

- name: random-1-76
  sql: |-
    select id, (starts_with(md5('Hello World'::text), ''::text) or bool_2) as v
    from (values (0, cast(true as boolean)), (1, cast(null as boolean)), (2, cast(false as boolean)), (3, cast(false as boolean)), (4, cast(true as boolean))) as t(id, bool_2)
  rows: [["0", "true"], ["1", "true"], ["2", "true"], ["3", "true"], ["4", "true"]]
  basis: recorded

- name: random-1-77
  sql: |-
    select id, array_to_string((case when bool_1 then array_remove(ints_1, int_1) else (ints_1 || ints_1) end), (case when coalesce(bool_2, bool_2) then right(text_2, 1) else ''::text end)) as v
    from (values (0, cast(false as boolean), cast(null as int[]), cast((-7) as integer), cast(true as boolean), cast('b'::text as text)), (1, cast(true as boolean), cast(null as int[]), cast(45000 as integer), cast(null as boolean), cast('b'::text as text)), (2, cast(false as boolean), cast(array[1, 2, 3] as int[]), cast((-1) as integer), cast(true as boolean), cast('a'::text as text)), (3, cast(null as boolean), cast(null as int[]), cast(1 as integer), cast(true as boolean), cast('a\b' as text)), (4, cast(false as boolean), cast(array[1, 2, 3] as int[]), cast(3 as integer), cast(false as boolean), cast('50%_off' as text))) as t(id, bool_1, ints_1, int_1, bool_2, text_2)
  rows: [["0", null], ["1", null], ["2", "1a2a3a1a2a3"], ["3", null], ["4", "123123"]]
  basis: recorded

- name: random-1-78
  sql: |-
    select id, (date_trunc('hour', interval_1))::text as v
    from (values (0, cast('36:00:00.5' as interval)), (1, cast('90 minutes'::interval as interval)), (2, cast('1 month'::interval as interval)), (3, cast('P1M2DT3H'::interval as interval)), (4, cast('1 mon -1 day' as interval))) as t(id, interval_1)
  rows: [["0", "36:00:00"], ["1", "01:00:00"], ["2", "1 mon"], ["3", "1 mon 2 days 03:00:00"], ["4", "1 mon -1 days"]]
  basis: recorded

- name: random-1-79
  sql: |-
    select id, sqrt(sqrt(float_2)) as v
    from (values (0, cast('3'::float8 as float8)), (1, cast(null as float8)), (3, cast(null as float8)), (4, cast('2.5'::float8 as float8))) as t(id, float_2)
  rows: [["0", "1.3160740129524924"], ["1", null], ["3", null], ["4", "1.2574334296829355"]]
  basis: recorded

- name: random-1-79-fails
  sql: |-
    select id, sqrt(sqrt(float_2)) as v
    from (values (2, cast('-3.5'::float8 as float8))) as t(id, float_2)
  fails: true
  basis: recorded

- name: random-1-80
  sql: |-
    select id, (numeric_2 / numeric_2) as v
    from (values (0, cast(123456789.125 as numeric(12, 3))), (1, cast(19.99 as numeric(12, 3))), (3, cast(2.5 as numeric(12, 3)))) as t(id, numeric_2)
  rows: [["0", "1.00000000000000000000"], ["1", "1.00000000000000000000"], ["3", "1.00000000000000000000"]]
  basis: recorded

- name: random-1-80-fails
  sql: |-
    select id, (numeric_2 / numeric_2) as v
    from (values (2, cast(0.0 as numeric(12, 3)))) as t(id, numeric_2)
  fails: true
  basis: recorded

- name: random-1-81
  sql: |-
    select id, octet_length(','::text) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "1"], ["1", "1"], ["2", "1"], ["3", "1"], ["4", "1"]]
  basis: recorded

- name: random-1-82
  sql: |-
    select id, translate(text_2, split_part(('7'::jsonb #>> '{a,b,1}'), lpad(text_2, small_1, text_2), coalesce(1, small_2)), lpad(to_char(int_2, '99PR'), (int_1 % 5), md5(text_1))) as v
    from (values (0, cast(null as text), cast(1 as integer), cast(null as integer), cast(2147483647 as integer), cast(45000 as integer), cast('a'::text as text)), (1, cast('50%_off' as text), cast(2 as integer), cast((-1) as integer), cast((-2147483647) as integer), cast(0 as integer), cast('  pad  '::text as text)), (2, cast(''::text as text), cast(3 as integer), cast(1 as integer), cast((-7) as integer), cast(45000 as integer), cast('50%_off' as text)), (3, cast('o''neil-x' as text), cast((-2) as integer), cast(3 as integer), cast(1 as integer), cast((-2147483647) as integer), cast('a,b,,c'::text as text)), (4, cast(null as text), cast(2 as integer), cast(2 as integer), cast(7 as integer), cast((-1) as integer), cast(''::text as text))) as t(id, text_2, small_1, small_2, int_2, int_1, text_1)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-1-83
  sql: |-
    select id, (float_1 - float_2) as v
    from (values (0, cast('-3.5'::float8 as float8), cast('2.5'::float8 as float8)), (1, cast('3'::float8 as float8), cast(null as float8)), (2, cast('-3.5'::float8 as float8), cast('-1.5'::float8 as float8)), (3, cast('1e15'::float8 as float8), cast('1e15'::float8 as float8)), (4, cast('-1.5'::float8 as float8), cast(null as float8))) as t(id, float_1, float_2)
  rows: [["0", "-6.0"], ["1", null], ["2", "-2.0"], ["3", "0.0"], ["4", null]]
  basis: recorded

- name: random-1-84
  sql: |-
    select max(text_2) as v
    from (values (0, cast('a\b' as text)), (1, cast('Émile ñ' as text)), (2, cast('o''neil-x' as text)), (3, cast('ab12 cd345'::text as text)), (4, cast(null as text))) as t(id, text_2)
  rows: [["Émile ñ"]]
  basis: recorded

- name: random-1-85
  sql: |-
    select id, ('2023-12-31 23:59:59.5'::timestamp + '-3 days 4 hours'::interval)::text as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "2023-12-29 03:59:59.5"], ["1", "2023-12-29 03:59:59.5"], ["2", "2023-12-29 03:59:59.5"], ["3", "2023-12-29 03:59:59.5"], ["4", "2023-12-29 03:59:59.5"]]
  basis: recorded

- name: random-1-86
  sql: |-
    select id, power(numeric_2, 2) as v
    from (values (0, cast(1.005 as numeric(12, 3))), (1, cast(0.5 as numeric(12, 3))), (2, cast(0.0 as numeric(12, 3))), (3, cast(1.005 as numeric(12, 3))), (4, cast(123456789.125 as numeric(12, 3)))) as t(id, numeric_2)
  rows: [["0", "1.0100250000000000"], ["1", "0.2500000000000000"], ["2", "0.0000000000000000"], ["3", "1.0100250000000000"], ["4", "15241578781054718.2656250000000000"]]
  basis: recorded

- name: random-1-87
  sql: |-
    select id, num_nulls(length(encode(convert_to(text_2, 'UTF8'), 'base64')), reverse((jsonb_1 #>> '{}'))) as v
    from (values (0, cast('  pad  '::text as text), cast('[]'::jsonb as jsonb)), (1, cast('Émile ñ' as text), cast('{"a":"x, y: z","id":null}'::jsonb as jsonb)), (2, cast('A"q' as text), cast('"a"'::jsonb as jsonb)), (3, cast(''::text as text), cast('{"a":"x, y: z","id":null}'::jsonb as jsonb)), (4, cast(null as text), cast('"a"'::jsonb as jsonb))) as t(id, text_2, jsonb_1)
  rows: [["0", "0"], ["1", "0"], ["2", "0"], ["3", "0"], ["4", "1"]]
  basis: recorded

- name: random-1-88
  sql: |-
    select id, quote_literal(text_1) as v
    from (values (0, cast(null as text)), (1, cast('a'::text as text)), (2, cast('b'::text as text)), (3, cast('b'::text as text)), (4, cast('Émile ñ' as text))) as t(id, text_1)
  rows: [["0", null], ["1", "'a'"], ["2", "'b'"], ["3", "'b'"], ["4", "'Émile ñ'"]]
  basis: recorded

- name: random-1-89
  sql: |-
    select (sum(justify_interval(interval_2)))::text as v
    from (values (0, cast('1 day'::interval as interval)), (1, cast('1 month'::interval as interval)), (2, cast('1 mon -1 day' as interval)), (3, cast('0'::interval as interval)), (4, cast('1 month'::interval as interval))) as t(id, interval_2)
  rows: [["2 mons 30 days"]]
  basis: recorded

- name: random-1-90
  sql: |-
    select id, ((timestamp_2 at time zone 'CET') >= '2024-02-29') as v
    from (values (0, cast('2024-01-31 12:00:00'::timestamp as timestamp)), (1, cast(null as timestamp)), (2, cast('2024-11-03 01:30:00' as timestamp)), (3, cast('2023-12-31 23:59:59.5'::timestamp as timestamp)), (4, cast('2000-01-01' as timestamp))) as t(id, timestamp_2)
  rows: [["0", "false"], ["1", null], ["2", "true"], ["3", "false"], ["4", "false"]]
  basis: recorded

- name: random-1-91
  sql: |-
    select (sum(justify_interval(interval_2)))::text as v
    from (values (0, cast('P1M2DT3H'::interval as interval)), (1, cast('36:00:00.5' as interval)), (2, cast('1.5 years'::interval as interval)), (3, cast('P1M2DT3H'::interval as interval)), (4, cast('1.5 years'::interval as interval))) as t(id, interval_2)
  rows: [["3 years 2 mons 5 days 18:00:00.5"]]
  basis: recorded

- name: random-1-92
  sql: |-
    select id, sign(numeric_1) as v
    from (values (0, cast(0.0 as numeric(12, 3))), (1, cast(123456789.125 as numeric(12, 3))), (2, cast((-0.001) as numeric(12, 3))), (3, cast(0.0 as numeric(12, 3))), (4, cast(0.0 as numeric(12, 3)))) as t(id, numeric_1)
  rows: [["0", "0"], ["1", "1"], ["2", "-1"], ["3", "0"], ["4", "0"]]
  basis: recorded

- name: random-1-93
  sql: |-
    select id, rpad(left(text_1, 1), 12, ('{"a":"x, y: z","id":null}'::jsonb #>> '{-1}')) as v
    from (values (0, cast('a,b,,c'::text as text)), (1, cast('o''neil-x' as text)), (2, cast('50%_off' as text)), (3, cast(','::text as text)), (4, cast('Hello World'::text as text))) as t(id, text_1)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-1-94
  sql: |-
    select id, (array_positions(ints_2, (ints_2)[(int_1 % 5)]))::text as v
    from (values (0, cast(array[1, 2, 3] as int[]), cast(2 as integer)), (1, cast(null as int[]), cast(2 as integer)), (2, cast(array[7] as int[]), cast(12 as integer)), (3, cast('{}'::int[] as int[]), cast(3 as integer)), (4, cast(array[7] as int[]), cast(2 as integer))) as t(id, ints_2, int_1)
  rows: [["0", "{2}"], ["1", null], ["2", "{}"], ["3", "{}"], ["4", "{}"]]
  basis: recorded

- name: random-1-95
  sql: |-
    select id, jsonb_build_object('id', width_bucket(float_1::numeric(14, 1), 0, 100, 7), 'a', (jsonb_build_object('id', int_1, 'a', jsonb_2, 'at', timestamp_1) || ('{"a":"x, y: z","id":null}'::jsonb - 'a')), 'at', (case 1 when 1 then date_trunc('century', timestamp_1) when 2 then coalesce('2023-12-31 23:59:59.5'::timestamp, timestamp_2) end)) as v
    from (values (0, cast('2.5'::float8 as float8), cast((-2147483647) as integer), cast('7'::jsonb as jsonb), cast('1969-12-31 23:59:59.123456' as timestamp), cast('2024-11-03 01:30:00' as timestamp)), (1, cast('-1.5'::float8 as float8), cast(null as integer), cast('{"b":1,"a":{"b":[1,2.50]}}'::jsonb as jsonb), cast('1969-12-31 23:59:59.123456' as timestamp), cast('2024-11-03 01:30:00' as timestamp)), (2, cast('0.5'::float8 as float8), cast(null as integer), cast('7'::jsonb as jsonb), cast('2024-03-10 02:30:00'::timestamp as timestamp), cast('2024-01-31 12:00:00'::timestamp as timestamp)), (3, cast('-1.5'::float8 as float8), cast((-2147483647) as integer), cast('{"b":1}'::jsonb as jsonb), cast('2024-11-03 01:30:00' as timestamp), cast('2024-11-03 01:30:00' as timestamp)), (4, cast('1e-5'::float8 as float8), cast(0 as integer), cast('7'::jsonb as jsonb), cast('2000-01-01' as timestamp), cast('1969-12-31 23:59:59.123456' as timestamp))) as t(id, float_1, int_1, jsonb_2, timestamp_1, timestamp_2)
  rows: [["0", "{\"a\": {\"a\": 7, \"at\": \"1969-12-31T23:59:59.123456\", \"id\": null}, \"at\": \"1901-01-01T00:00:00\", \"id\": 1}"], ["1", "{\"a\": {\"a\": {\"a\": {\"b\": [1, 2.50]}, \"b\": 1}, \"at\": \"1969-12-31T23:59:59.123456\", \"id\": null}, \"at\": \"1901-01-01T00:00:00\", \"id\": 0}"], ["2", "{\"a\": {\"a\": 7, \"at\": \"2024-03-10T02:30:00\", \"id\": null}, \"at\": \"2001-01-01T00:00:00\", \"id\": 1}"], ["3", "{\"a\": {\"a\": {\"b\": 1}, \"at\": \"2024-11-03T01:30:00\", \"id\": null}, \"at\": \"2001-01-01T00:00:00\", \"id\": 0}"], ["4", "{\"a\": {\"a\": 7, \"at\": \"2000-01-01T00:00:00\", \"id\": null}, \"at\": \"1901-01-01T00:00:00\", \"id\": 1}"]]
  basis: recorded

- name: random-1-96
  sql: |-
    select id, jsonb_set(jsonb_1, '{b}', jsonb_1) as v
    from (values (2, cast('{"b":1}'::jsonb as jsonb)), (4, cast(null as jsonb))) as t(id, jsonb_1)
  rows: [["2", "{\"b\": {\"b\": 1}}"], ["4", null]]
  basis: recorded

- name: random-1-96-fails
  sql: |-
    select id, jsonb_set(jsonb_1, '{b}', jsonb_1) as v
    from (values (0, cast('7'::jsonb as jsonb))) as t(id, jsonb_1)
  fails: true
  basis: recorded

- name: random-1-97
  sql: |-
    select id, regexp_replace(substr(text_2, small_1), '^a', '-') as v
    from (values (0, cast('a\b' as text), cast(0 as integer)), (1, cast(','::text as text), cast(null as integer)), (2, cast('a'::text as text), cast(null as integer)), (3, cast(','::text as text), cast(null as integer)), (4, cast(''::text as text), cast(5 as integer))) as t(id, text_2, small_1)
  rows: [["0", "-\\b"], ["1", null], ["2", null], ["3", null], ["4", ""]]
  basis: recorded

- name: random-1-98
  sql: |-
    select id, date_part('day', '-3 days 4 hours'::interval) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "-3.0"], ["1", "-3.0"], ["2", "-3.0"], ["3", "-3.0"], ["4", "-3.0"]]
  basis: recorded

- name: random-1-99
  sql: |-
    select id, ('{"b":1}'::jsonb ? 'id') as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "false"], ["1", "false"], ["2", "false"], ["3", "false"], ["4", "false"]]
  basis: recorded
