# Random expressions, recorded with --seed 22 --count 150.

- name: random-22-0
  sql: |-
    select id, cast(split(text_2, '\\s+', (-1)) as string) as v
    from (values (0, cast('a,b,,c' as string)), (1, cast('a' as string)), (2, cast('' as string)), (3, cast('o\'neil-x' as string)), (4, cast('Émile ñ' as string))) as t(id, text_2)
  rows: [["0", "[a,b,,c]"], ["1", "[a]"], ["2", "[]"], ["3", "[o'neil-x]"], ["4", "[Émile, ñ]"]]
  basis: recorded

- name: random-22-1
  sql: |-
    select id, format_string('%5s|%04d|%.2f', text_2, pmod(aggregate(texts_2, int_2, (total, item) -> total + length(item)), get(ints_2, small_1)), (sign(decimal_2) * bround(int_2, -1))) as v
    from (values (0, cast('' as string), cast(array('a', null, 'x y', '') as array<string>), cast((-7) as int), cast(array(1, 2, 3) as array<int>), cast(2 as int), cast(null as decimal(10, 3))), (1, cast('' as string), cast(array('a', 'b') as array<string>), cast(100 as int), cast(null as array<int>), cast(1 as int), cast((-2.5) as decimal(10, 3))), (2, cast('b' as string), cast(array('a', null, 'x y', '') as array<string>), cast((-1) as int), cast(null as array<int>), cast((-2) as int), cast((-0.125) as decimal(10, 3))), (3, cast('a' as string), cast(null as array<string>), cast(2 as int), cast(array(2, null, 2) as array<int>), cast(null as int), cast(null as decimal(10, 3))), (4, cast('b' as string), cast(array('a', null, 'x y', '') as array<string>), cast(1 as int), cast(slice(array(1), 1, 0) as array<int>), cast(0 as int), cast(19.99 as decimal(10, 3)))) as t(id, text_2, texts_2, int_2, ints_2, small_1, decimal_2)
  rows: [["0", "     |null|nu"], ["1", "     |null|-100.00"], ["2", "    b|null|-0.00"], ["3", "    a|null|nu"], ["4", "    b|null|0.00"]]
  basis: recorded

- name: random-22-2
  sql: |-
    select id, cast(array(text_1, text_1) as string) as v
    from (values (0, cast('o\'neil-x' as string)), (1, cast('Hello World' as string)), (2, cast('a' as string)), (3, cast('a,b,,c' as string)), (4, cast(',' as string))) as t(id, text_1)
  rows: [["0", "[o'neil-x, o'neil-x]"], ["1", "[Hello World, Hello World]"], ["2", "[a, a]"], ["3", "[a,b,,c, a,b,,c]"], ["4", "[,, ,]"]]
  basis: recorded

- name: random-22-3
  sql: |-
    select id, (int_1 <=> decimal_1) as v
    from (values (0, cast(1 as int), cast((-2.5) as decimal(10, 3))), (1, cast(0 as int), cast(0.0 as decimal(10, 3))), (2, cast((-1) as int), cast(0.0 as decimal(10, 3))), (3, cast(45000 as int), cast(19.99 as decimal(10, 3))), (4, cast(3 as int), cast(null as decimal(10, 3)))) as t(id, int_1, decimal_1)
  rows: [["0", "false"], ["1", "true"], ["2", "false"], ["3", "false"], ["4", "false"]]
  basis: recorded

- name: random-22-4
  sql: |-
    select id, cast(split('a,b,,c', '[0-9]+', small_1) as string) as v
    from (values (0, cast(0 as int)), (1, cast((-1) as int)), (2, cast(null as int)), (3, cast(0 as int)), (4, cast((-2) as int))) as t(id, small_1)
  rows: [["0", "[a,b,,c]"], ["1", "[a,b,,c]"], ["2", null], ["3", "[a,b,,c]"], ["4", "[a,b,,c]"]]
  basis: recorded

- name: random-22-5
  sql: |-
    select id, (levenshtein(text_1, 'a') % 5) as v
    from (values (0, cast('A\"q' as string)), (1, cast('o\'neil-x' as string)), (2, cast('a,b,,c' as string)), (3, cast('x\ty' as string)), (4, cast(',' as string))) as t(id, text_1)
  rows: [["0", "3"], ["1", "3"], ["2", "0"], ["3", "3"], ["4", "1"]]
  basis: recorded

- name: random-22-6
  sql: |-
    select id, timestampdiff(second, try_cast(cast(timestamp_1 as string) as timestamp), timestamp_2) as v
    from (values (0, cast(timestamp '2024-03-10 02:30:00' as timestamp), cast(timestamp '2023-12-31 23:59:59.5' as timestamp)), (1, cast(timestamp '2024-01-31 12:00:00' as timestamp), cast('2024-11-03 01:30:00' as timestamp)), (2, cast(null as timestamp), cast(timestamp '2024-03-10 02:30:00' as timestamp)), (3, cast(null as timestamp), cast(timestamp '2024-03-10 02:30:00' as timestamp)), (4, cast(timestamp '2024-03-10 02:30:00' as timestamp), cast(null as timestamp))) as t(id, timestamp_1, timestamp_2)
  rows: [["0", "-5970600"], ["1", "23895000"], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-7
  sql: |-
    select id, get(array(2, null, 2), (int_1 % 5)) as v
    from (values (0, cast((-7) as int)), (1, cast(12 as int)), (2, cast(0 as int)), (3, cast(0 as int)), (4, cast(null as int))) as t(id, int_1)
  rows: [["0", null], ["1", "2"], ["2", "2"], ["3", "2"], ["4", null]]
  basis: recorded

- name: random-22-8
  sql: |-
    select id, cast(ceil(decimal_2) as string) as v
    from (values (0, cast(2.50 as decimal(10, 3))), (1, cast(19.99 as decimal(10, 3))), (2, cast(1234.565 as decimal(10, 3))), (3, cast(null as decimal(10, 3))), (4, cast((-0.125) as decimal(10, 3)))) as t(id, decimal_2)
  rows: [["0", "3"], ["1", "20"], ["2", "1235"], ["3", null], ["4", "0"]]
  basis: recorded

- name: random-22-9
  sql: |-
    select id, (text_2 like '%\%\_%') as v
    from (values (0, cast('a' as string)), (1, cast(null as string)), (2, cast('Hello World' as string)), (3, cast('  pad  ' as string)), (4, cast(null as string))) as t(id, text_2)
  rows: [["0", "false"], ["1", null], ["2", "false"], ["3", "false"], ["4", null]]
  basis: recorded

- name: random-22-10
  sql: |-
    select id, cast(timestamp_2 as string) as v
    from (values (0, cast('2024-11-03 01:30:00' as timestamp)), (1, cast('2000-01-01' as timestamp)), (2, cast('1969-12-31 23:59:59.123456' as timestamp)), (3, cast(null as timestamp)), (4, cast('1969-12-31 23:59:59.123456' as timestamp))) as t(id, timestamp_2)
  rows: [["0", "2024-11-03 01:30:00"], ["1", "2000-01-01 00:00:00"], ["2", "1969-12-31 23:59:59.123456"], ["3", null], ["4", "1969-12-31 23:59:59.123456"]]
  basis: recorded

- name: random-22-11
  sql: |-
    select id, log(((1 + int_2) % 5), decimal_2) as v
    from (values (0, cast(7 as int), cast(0.0 as decimal(10, 3))), (1, cast(2 as int), cast(19.99 as decimal(10, 3))), (3, cast((-1) as int), cast(2.50 as decimal(10, 3))), (4, cast((-2147483647) as int), cast((-2.5) as decimal(10, 3)))) as t(id, int_2, decimal_2)
  rows: [["0", null], ["1", "2.726377794429685"], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-11-fails
  sql: |-
    select id, log(((1 + int_2) % 5), decimal_2) as v
    from (values (2, cast(2147483647 as int), cast(1234.565 as decimal(10, 3)))) as t(id, int_2, decimal_2)
  fails: true
  basis: recorded

- name: random-22-12
  sql: |-
    select id, to_utc_timestamp(timestamp_1, 'America/New_York') as v
    from (values (0, cast(timestamp '2024-01-31 12:00:00' as timestamp)), (1, cast('2024-11-03 01:30:00' as timestamp)), (2, cast(null as timestamp)), (3, cast('2024-11-03 01:30:00' as timestamp)), (4, cast(timestamp '2024-01-31 12:00:00' as timestamp))) as t(id, timestamp_1)
  rows: [["0", "2024-01-31 17:00:00"], ["1", "2024-11-03 05:30:00"], ["2", null], ["3", "2024-11-03 05:30:00"], ["4", "2024-01-31 17:00:00"]]
  basis: recorded

- name: random-22-13
  sql: |-
    select id, (double_2 <> int_2) as v
    from (values (0, cast(0.5d as double), cast(null as int)), (1, cast((-1.5d) as double), cast(1 as int)), (2, cast(0.1d as double), cast(null as int)), (3, cast(1.005d as double), cast(2 as int)), (4, cast(2.5d as double), cast(7 as int))) as t(id, double_2, int_2)
  rows: [["0", null], ["1", "true"], ["2", null], ["3", "true"], ["4", "true"]]
  basis: recorded

- name: random-22-14
  sql: |-
    select id, cast(((365 / (decimal_2 / wide_1)) * int_1) as string) as v
    from (values (2, cast(0.005 as decimal(10, 3)), cast(0.333333333333333333 as decimal(38, 18)), cast((-7) as int)), (3, cast(1234.565 as decimal(10, 3)), cast(0.333333333333333333 as decimal(38, 18)), cast(null as int)), (4, cast(null as decimal(10, 3)), cast(1.5 as decimal(38, 18)), cast(0 as int))) as t(id, decimal_2, wide_1, int_1)
  rows: [["2", "-170333.33333333333"], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-14-fails
  sql: |-
    select id, cast(((365 / (decimal_2 / wide_1)) * int_1) as string) as v
    from (values (0, cast(0.0 as decimal(10, 3)), cast(0.333333333333333333 as decimal(38, 18)), cast(100 as int))) as t(id, decimal_2, wide_1, int_1)
  fails: true
  basis: recorded

- name: random-22-15
  sql: |-
    select id, (log(small_1, decimal_1) / 0d) as v
    from (values (0, cast(null as int), cast(1234.565 as decimal(10, 3))), (2, cast(null as int), cast((-0.125) as decimal(10, 3))), (3, cast((-2) as int), cast(9999999.999 as decimal(10, 3)))) as t(id, small_1, decimal_1)
  rows: [["0", null], ["2", null], ["3", null]]
  basis: recorded

- name: random-22-15-fails
  sql: |-
    select id, (log(small_1, decimal_1) / 0d) as v
    from (values (1, cast(1 as int), cast(2.50 as decimal(10, 3)))) as t(id, small_1, decimal_1)
  fails: true
  basis: recorded

- name: random-22-16
  sql: |-
    select id, format_number(round(rint(2.5d), 0), -1) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-17
  sql: |-
    select id, array_contains(ints_1, 0) as v
    from (values (0, cast(array(2, null, 2) as array<int>)), (1, cast(null as array<int>)), (2, cast(array(1, 2, 3) as array<int>)), (3, cast(slice(array(1), 1, 0) as array<int>)), (4, cast(array(7) as array<int>))) as t(id, ints_1)
  rows: [["0", null], ["1", null], ["2", "false"], ["3", "false"], ["4", "false"]]
  basis: recorded

- name: random-22-18
  sql: |-
    select id, try_cast(cast(instr('a,b,,c', text_2) as string) as int) as v
    from (values (0, cast('50%_off' as string)), (1, cast('ab12 cd345' as string)), (2, cast(',' as string)), (3, cast(',' as string)), (4, cast(null as string))) as t(id, text_2)
  rows: [["0", "0"], ["1", "0"], ["2", "2"], ["3", "2"], ["4", null]]
  basis: recorded

- name: random-22-19
  sql: |-
    select id, cast((if(bool_1, (0.0 + decimal_2), decimal_1) * 1.5) as string) as v
    from (values (0, cast(true as boolean), cast(1.5 as decimal(10, 3)), cast(null as decimal(10, 3))), (1, cast(true as boolean), cast((-2.5) as decimal(10, 3)), cast((-0.125) as decimal(10, 3))), (2, cast(false as boolean), cast(0.0 as decimal(10, 3)), cast(0.0 as decimal(10, 3))), (3, cast(null as boolean), cast((-2.5) as decimal(10, 3)), cast(1.5 as decimal(10, 3))), (4, cast(true as boolean), cast(9999999.999 as decimal(10, 3)), cast(1234.565 as decimal(10, 3)))) as t(id, bool_1, decimal_2, decimal_1)
  rows: [["0", "2.2500"], ["1", "-3.7500"], ["2", "0.0000"], ["3", "2.2500"], ["4", "14999999.9985"]]
  basis: recorded

- name: random-22-20
  sql: |-
    select id, ('12' * decimal_2) as v
    from (values (0, cast(19.99 as decimal(10, 3))), (1, cast(1.5 as decimal(10, 3))), (2, cast(1234.565 as decimal(10, 3))), (3, cast(1234.565 as decimal(10, 3))), (4, cast(1.5 as decimal(10, 3)))) as t(id, decimal_2)
  rows: [["0", "239.88"], ["1", "18.0"], ["2", "14814.78"], ["3", "14814.78"], ["4", "18.0"]]
  basis: recorded

- name: random-22-21
  sql: |-
    select id, cast(ceil((bigint_1 * 1.5)) as string) as v
    from (values (0, cast(3000000000L as bigint)), (1, cast(null as bigint)), (2, cast(3000000000L as bigint)), (3, cast(9223372036854775807L as bigint)), (4, cast(1709287200L as bigint))) as t(id, bigint_1)
  rows: [["0", "4500000000"], ["1", null], ["2", "4500000000"], ["3", "13835058055282163711"], ["4", "2563930800"]]
  basis: recorded

- name: random-22-22
  sql: |-
    select id, size(ints_2) as v
    from (values (0, cast(array(2, null, 2) as array<int>)), (1, cast(array(2, null, 2) as array<int>)), (2, cast(array(2, null, 2) as array<int>)), (3, cast(array(7) as array<int>)), (4, cast(slice(array(1), 1, 0) as array<int>))) as t(id, ints_2)
  rows: [["0", "3"], ["1", "3"], ["2", "3"], ["3", "1"], ["4", "0"]]
  basis: recorded

- name: random-22-23
  sql: |-
    select id, array_contains(ints_2, 12) as v
    from (values (0, cast(array(1, 2, 3) as array<int>)), (1, cast(slice(array(1), 1, 0) as array<int>)), (2, cast(array(1, 2, 3) as array<int>)), (3, cast(array(2, null, 2) as array<int>)), (4, cast(array(7) as array<int>))) as t(id, ints_2)
  rows: [["0", "false"], ["1", "false"], ["2", "false"], ["3", null], ["4", "false"]]
  basis: recorded

- name: random-22-24
  sql: |-
    select id, cast((decimal_1 - int_2) as int) as v
    from (values (1, cast(2.50 as decimal(10, 3)), cast(2147483647 as int)), (2, cast((-2.5) as decimal(10, 3)), cast(100 as int)), (3, cast(1.5 as decimal(10, 3)), cast(1 as int)), (4, cast((-0.125) as decimal(10, 3)), cast(2 as int))) as t(id, decimal_1, int_2)
  rows: [["1", "-2147483644"], ["2", "-102"], ["3", "0"], ["4", "-2"]]
  basis: recorded

- name: random-22-24-fails
  sql: |-
    select id, cast((decimal_1 - int_2) as int) as v
    from (values (0, cast((-2.5) as decimal(10, 3)), cast(2147483647 as int))) as t(id, decimal_1, int_2)
  fails: true
  basis: recorded

- name: random-22-25
  sql: |-
    select id, (date_2 < '2024-01-31') as v
    from (values (0, cast(date '2024-01-31' as date)), (1, cast(date '2024-02-29' as date)), (2, cast(date '2021-01-03' as date)), (3, cast(date '2021-01-03' as date)), (4, cast(date '2024-01-31' as date))) as t(id, date_2)
  rows: [["0", "false"], ["1", "false"], ["2", "true"], ["3", "true"], ["4", "false"]]
  basis: recorded

- name: random-22-26
  sql: |-
    select id, url_encode(text_1) as v
    from (values (0, cast('50%_off' as string)), (1, cast('o\'neil-x' as string)), (2, cast('b' as string)), (3, cast('a,b,,c' as string)), (4, cast('a\\b' as string))) as t(id, text_1)
  rows: [["0", "50%25_off"], ["1", "o%27neil-x"], ["2", "b"], ["3", "a%2Cb%2C%2Cc"], ["4", "a%5Cb"]]
  basis: recorded

- name: random-22-27
  sql: |-
    select id, cast(cast(double_2 as decimal(12, 2)) as string) as v
    from (values (0, cast(0.1d as double)), (1, cast(null as double)), (2, cast(0d as double)), (3, cast(null as double)), (4, cast((-3.5d) as double))) as t(id, double_2)
  rows: [["0", "0.10"], ["1", null], ["2", "0.00"], ["3", null], ["4", "-3.50"]]
  basis: recorded

- name: random-22-28
  sql: |-
    select id, add_months(date '2024-01-31', small_2) as v
    from (values (0, cast(1 as int)), (1, cast(5 as int)), (2, cast(2 as int)), (3, cast((-2) as int)), (4, cast(null as int))) as t(id, small_2)
  rows: [["0", "2024-02-29"], ["1", "2024-06-30"], ["2", "2024-03-31"], ["3", "2023-11-30"], ["4", null]]
  basis: recorded

- name: random-22-29
  sql: |-
    select id, conv((array(1, 2, 3)[2] * int_2), 10, 16) as v
    from (values (0, cast(2 as int)), (1, cast(2 as int)), (4, cast((-1) as int))) as t(id, int_2)
  rows: [["0", "6"], ["1", "6"], ["4", "FFFFFFFFFFFFFFFD"]]
  basis: recorded

- name: random-22-29-fails
  sql: |-
    select id, conv((array(1, 2, 3)[2] * int_2), 10, 16) as v
    from (values (2, cast(2147483647 as int))) as t(id, int_2)
  fails: true
  basis: recorded

- name: random-22-30
  sql: |-
    select id, cast(sequence(small_2, 2) as string) as v
    from (values (0, cast(1 as int)), (1, cast((-1) as int)), (2, cast(5 as int)), (3, cast((-1) as int)), (4, cast(5 as int))) as t(id, small_2)
  rows: [["0", "[1, 2]"], ["1", "[-1, 0, 1, 2]"], ["2", "[5, 4, 3, 2]"], ["3", "[-1, 0, 1, 2]"], ["4", "[5, 4, 3, 2]"]]
  basis: recorded

- name: random-22-31
  sql: |-
    select id, timestampadd(month, (-1), timestamp_seconds(int_1)) as v
    from (values (0, cast(7 as int)), (1, cast((-7) as int)), (2, cast(null as int)), (3, cast(null as int)), (4, cast(12 as int))) as t(id, int_1)
  rows: [["0", "1969-12-01 00:00:07"], ["1", "1969-11-30 23:59:53"], ["2", null], ["3", null], ["4", "1969-12-01 00:00:12"]]
  basis: recorded

- name: random-22-32
  sql: |-
    select id, (base64(text_2) <=> split_part(substr(text_1, small_2), format_number(double_1, -1), (12 % 5))) as v
    from (values (0, cast('Hello World' as string), cast(null as string), cast((-1) as int), cast(2.5d as double)), (1, cast('Hello World' as string), cast('Émile ñ' as string), cast((-1) as int), cast(2.5d as double)), (2, cast('  pad  ' as string), cast('' as string), cast(null as int), cast(1234.5678d as double)), (3, cast('  pad  ' as string), cast(null as string), cast((-2) as int), cast(1e15 as double)), (4, cast('' as string), cast('A\"q' as string), cast(null as int), cast(2.5d as double))) as t(id, text_2, text_1, small_2, double_1)
  rows: [["0", "false"], ["1", "false"], ["2", "false"], ["3", "false"], ["4", "false"]]
  basis: recorded

- name: random-22-33
  sql: |-
    select id, to_json((case small_1 when 1 then map_2 when 2 then map_2 end)) as v
    from (values (0, cast(1 as int), cast(map('id', 7, 'a', null) as map<string, int>)), (1, cast(2 as int), cast(map('a', 1, 'b', 2) as map<string, int>)), (2, cast((-2) as int), cast(map('a', 1, 'b', 2) as map<string, int>)), (3, cast(3 as int), cast(map('a', 1, 'b', 2) as map<string, int>)), (4, cast((-2) as int), cast(map('id', 7, 'a', null) as map<string, int>))) as t(id, small_1, map_2)
  rows: [["0", "{\"id\":7,\"a\":null}"], ["1", "{\"a\":1,\"b\":2}"], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-34
  sql: |-
    select id, cast(split(text_1, '[0-9]+') as string) as v
    from (values (0, cast('  pad  ' as string)), (1, cast('' as string)), (2, cast(null as string)), (3, cast('50%_off' as string)), (4, cast(null as string))) as t(id, text_1)
  rows: [["0", "[  pad  ]"], ["1", "[]"], ["2", null], ["3", "[, %_off]"], ["4", null]]
  basis: recorded

- name: random-22-35
  sql: |-
    select id, instr(text_1, text_1) as v
    from (values (0, cast('  pad  ' as string)), (1, cast('a,b,,c' as string)), (2, cast('  pad  ' as string)), (3, cast('50%_off' as string)), (4, cast('b' as string))) as t(id, text_1)
  rows: [["0", "1"], ["1", "1"], ["2", "1"], ["3", "1"], ["4", "1"]]
  basis: recorded

- name: random-22-36
  sql: |-
    select id, (trunc(date '2024-01-31', 'day') - interval 1 month) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-37
  sql: |-
    select id, cast((decimal_2 / int_1) as string) as v
    from (values (0, cast(null as decimal(10, 3)), cast(2147483647 as int)), (1, cast(null as decimal(10, 3)), cast(null as int)), (2, cast(1.5 as decimal(10, 3)), cast((-2147483647) as int)), (3, cast(19.99 as decimal(10, 3)), cast(null as int)), (4, cast(1234.565 as decimal(10, 3)), cast((-1) as int))) as t(id, decimal_2, int_1)
  rows: [["0", null], ["1", null], ["2", "-0.00000000069849"], ["3", null], ["4", "-1234.56500000000000"]]
  basis: recorded

- name: random-22-38
  sql: |-
    select sum(int_2) as v
    from (values (0, cast(3 as int)), (1, cast(null as int)), (2, cast(null as int)), (3, cast((-7) as int)), (4, cast(null as int))) as t(id, int_2)
  rows: [["-4"]]
  basis: recorded

- name: random-22-39
  sql: |-
    select id, substr(array_join(json_object_keys('{"b": 1, "a": {"b": [1, 2.50]}}'), ',', '*'), if((bool_1 and bool_2), (int_1 % 5), (int_2 % 5))) as v
    from (values (0, cast(true as boolean), cast(null as boolean), cast((-2147483647) as int), cast(3 as int)), (1, cast(true as boolean), cast(false as boolean), cast((-1) as int), cast((-1) as int)), (2, cast(false as boolean), cast(false as boolean), cast(null as int), cast((-7) as int)), (3, cast(false as boolean), cast(true as boolean), cast(7 as int), cast(2 as int)), (4, cast(false as boolean), cast(true as boolean), cast(0 as int), cast(100 as int))) as t(id, bool_1, bool_2, int_1, int_2)
  rows: [["0", "a"], ["1", "a"], ["2", ",a"], ["3", ",a"], ["4", "b,a"]]
  basis: recorded

- name: random-22-40
  sql: |-
    select id, ((-7) - int_2) as v
    from (values (0, cast(3 as int)), (1, cast(2 as int)), (2, cast(null as int)), (3, cast(100 as int)), (4, cast((-7) as int))) as t(id, int_2)
  rows: [["0", "-10"], ["1", "-9"], ["2", null], ["3", "-107"], ["4", "0"]]
  basis: recorded

- name: random-22-41
  sql: |-
    select id, ((case (int_1 % 5) when 1 then shiftrightunsigned(3, 3) when 2 then find_in_set('', text_2) end) - find_in_set(text_1, repeat('', 2))) as v
    from (values (0, cast((-2147483647) as int), cast('a\\b' as string), cast('x\ty' as string)), (1, cast(1 as int), cast('x\ty' as string), cast('50%_off' as string)), (2, cast(null as int), cast('  pad  ' as string), cast(',' as string)), (3, cast(45000 as int), cast(',' as string), cast('x\ty' as string)), (4, cast((-1) as int), cast('50%_off' as string), cast('a,b,,c' as string))) as t(id, int_1, text_2, text_1)
  rows: [["0", null], ["1", "0"], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-42
  sql: |-
    select id, cast(coalesce(int_2, 0) as string) as v
    from (values (0, cast(3 as int)), (1, cast(100 as int)), (2, cast(7 as int)), (3, cast(3 as int)), (4, cast(null as int))) as t(id, int_2)
  rows: [["0", "3"], ["1", "100"], ["2", "7"], ["3", "3"], ["4", "0"]]
  basis: recorded

- name: random-22-43
  sql: |-
    select id, (((-7) * int_2) + try_add(int_2, 1)) as v
    from (values (0, cast(2 as int)), (1, cast(null as int)), (2, cast(null as int)), (3, cast(7 as int)), (4, cast(null as int))) as t(id, int_2)
  rows: [["0", "-11"], ["1", null], ["2", null], ["3", "-41"], ["4", null]]
  basis: recorded

- name: random-22-44
  sql: |-
    select id, try_cast(cast((int_2 ^ int_2) as string) as double) as v
    from (values (0, cast((-2147483647) as int)), (1, cast(100 as int)), (2, cast(0 as int)), (3, cast(3 as int)), (4, cast(1 as int))) as t(id, int_2)
  rows: [["0", "0.0"], ["1", "0.0"], ["2", "0.0"], ["3", "0.0"], ["4", "0.0"]]
  basis: recorded

- name: random-22-45
  sql: |-
    select id, log((7 % 5), cast(double_2 as decimal(12, 2))) as v
    from (values (0, cast(2.5d as double)), (1, cast(0.1d as double)), (2, cast(0d as double)), (3, cast(0d as double)), (4, cast((-1.5d) as double))) as t(id, double_2)
  rows: [["0", "1.3219280948873624"], ["1", "-3.321928094887362"], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-46
  sql: |-
    select id, (if((double_2 = int_2), if(true, double_2, double_2), pow(5, 1)) <> hash(substring('ab12 cd345', small_2, small_2), (case small_1 when 1 then 7 when 2 then int_1 end), next_day(date_2, 'Wed'))) as v
    from (values (0, cast(2.5d as double), cast(0 as int), cast(1 as int), cast(2 as int), cast(null as int), cast('1969-07-20' as date)), (1, cast(5e-5 as double), cast(0 as int), cast(null as int), cast(3 as int), cast((-7) as int), cast(date '2024-01-31' as date)), (2, cast(null as double), cast((-1) as int), cast(0 as int), cast(3 as int), cast(2147483647 as int), cast(date '2023-12-31' as date)), (3, cast(null as double), cast(45000 as int), cast((-2) as int), cast(2 as int), cast(3 as int), cast(date '2024-02-29' as date)), (4, cast(0d as double), cast(1 as int), cast(0 as int), cast(null as int), cast(0 as int), cast(date '2021-01-03' as date))) as t(id, double_2, int_2, small_2, small_1, int_1, date_2)
  rows: [["0", "true"], ["1", "true"], ["2", "true"], ["3", "true"], ["4", "true"]]
  basis: recorded

- name: random-22-47
  sql: |-
    select id, extract(yearofweek from timestamp '2024-01-31 12:00:00') as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "2024"], ["1", "2024"], ["2", "2024"], ["3", "2024"], ["4", "2024"]]
  basis: recorded

- name: random-22-48
  sql: |-
    select id, cast((1234.565 / 2) as string) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "617.282500"], ["1", "617.282500"], ["2", "617.282500"], ["3", "617.282500"], ["4", "617.282500"]]
  basis: recorded

- name: random-22-49
  sql: |-
    select id, cast(map_values(map_filter(map('id', 7, 'a', null), (k, v) -> v > (int_2 % 5))) as string) as v
    from (values (0, cast(45000 as int)), (1, cast(7 as int)), (2, cast((-2147483647) as int)), (3, cast(100 as int)), (4, cast((-7) as int))) as t(id, int_2)
  rows: [["0", "[7]"], ["1", "[7]"], ["2", "[7]"], ["3", "[7]"], ["4", "[7]"]]
  basis: recorded

- name: random-22-50
  sql: |-
    select id, cast((bround((decimal_2 * decimal_1), 2) * coalesce((decimal_2 - 0), cast(decimal_2 as decimal(6, 1)))) as string) as v
    from (values (0, cast(1234.565 as decimal(10, 3)), cast(19.99 as decimal(10, 3))), (1, cast((-2.5) as decimal(10, 3)), cast(19.99 as decimal(10, 3))), (2, cast(0.005 as decimal(10, 3)), cast(9999999.999 as decimal(10, 3))), (3, cast((-0.125) as decimal(10, 3)), cast(2.50 as decimal(10, 3))), (4, cast(2.50 as decimal(10, 3)), cast((-0.125) as decimal(10, 3)))) as t(id, decimal_2, decimal_1)
  rows: [["0", "30467767.90675"], ["1", "124.95000"], ["2", "250.00000"], ["3", "0.03875"], ["4", "-0.77500"]]
  basis: recorded

- name: random-22-51
  sql: |-
    select id, rpad(to_json(named_struct('k', text_2, 'a', ints_2, 'at', timestamp_2, 'n', 2.50)), 12, if(bool_2, text_1, 'a')) as v
    from (values (0, cast('b' as string), cast(slice(array(1), 1, 0) as array<int>), cast('2024-11-03 01:30:00' as timestamp), cast(true as boolean), cast('x\ty' as string)), (1, cast('a\\b' as string), cast(slice(array(1), 1, 0) as array<int>), cast('2024-11-03 01:30:00' as timestamp), cast(false as boolean), cast('A\"q' as string)), (2, cast('50%_off' as string), cast(slice(array(1), 1, 0) as array<int>), cast(timestamp '2024-03-10 02:30:00' as timestamp), cast(true as boolean), cast(null as string)), (3, cast('' as string), cast(array(1, 2, 3) as array<int>), cast('2000-01-01' as timestamp), cast(true as boolean), cast('50%_off' as string)), (4, cast('a\\b' as string), cast(array(7) as array<int>), cast(timestamp '2024-01-31 12:00:00' as timestamp), cast(null as boolean), cast('x\ty' as string))) as t(id, text_2, ints_2, timestamp_2, bool_2, text_1)
  rows: [["0", "{\"k\":\"b\",\"a\""], ["1", "{\"k\":\"a\\\\b\","], ["2", null], ["3", "{\"k\":\"\",\"a\":"], ["4", "{\"k\":\"a\\\\b\","]]
  basis: recorded

- name: random-22-52
  sql: |-
    select listagg(reverse('  pad  '), ',') within group (order by round(int_2, -1) desc, id) as v
    from (values (0, cast(null as int)), (1, cast(7 as int)), (2, cast(45000 as int)), (3, cast((-1) as int)), (4, cast(null as int))) as t(id, int_2)
  rows: [["  dap  ,  dap  ,  dap  ,  dap  ,  dap  "]]
  basis: recorded

- name: random-22-53
  sql: |-
    select id, pow(2, small_2) as v
    from (values (0, cast((-1) as int)), (1, cast(0 as int)), (2, cast(1 as int)), (3, cast((-1) as int)), (4, cast((-1) as int))) as t(id, small_2)
  rows: [["0", "0.5"], ["1", "1.0"], ["2", "2.0"], ["3", "0.5"], ["4", "0.5"]]
  basis: recorded

- name: random-22-54
  sql: |-
    select id, cast((decimal_2 * 19.99) as string) as v
    from (values (0, cast(2.50 as decimal(10, 3))), (1, cast(0.005 as decimal(10, 3))), (2, cast(0.005 as decimal(10, 3))), (3, cast(0.0 as decimal(10, 3))), (4, cast(1.5 as decimal(10, 3)))) as t(id, decimal_2)
  rows: [["0", "49.97500"], ["1", "0.09995"], ["2", "0.09995"], ["3", "0.00000"], ["4", "29.98500"]]
  basis: recorded

- name: random-22-55
  sql: |-
    select id, (not false) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "true"], ["1", "true"], ["2", "true"], ["3", "true"], ["4", "true"]]
  basis: recorded

- name: random-22-56
  sql: |-
    select id, cast(from_json(json_2, 'array< int >') as string) as v
    from (values (0, cast('{' as string)), (1, cast('{"b": 1, "a": {"b": [1, 2.50]}}' as string)), (2, cast('[1, "a", null, {"a": true}]' as string)), (3, cast('{"b": 1, "a": {"b": [1, 2.50]}}' as string)), (4, cast('{"b": "2"}' as string))) as t(id, json_2)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-57
  sql: |-
    select id, overlay(text_1 placing text_2 from small_1 for small_1) as v
    from (values (0, cast('o\'neil-x' as string), cast(null as string), cast(3 as int)), (1, cast('Hello World' as string), cast('o\'neil-x' as string), cast(1 as int)), (2, cast('' as string), cast('o\'neil-x' as string), cast((-1) as int)), (3, cast('Hello World' as string), cast(null as string), cast(0 as int)), (4, cast('50%_off' as string), cast('ab12 cd345' as string), cast(3 as int))) as t(id, text_1, text_2, small_1)
  rows: [["0", null], ["1", "o'neil-xello World"], ["2", "o'neil-x"], ["3", null], ["4", "50ab12 cd345ff"]]
  basis: recorded

- name: random-22-58
  sql: |-
    select max(cast(timestamp_1 as string)) as v
    from (values (0, cast('2000-01-01' as timestamp)), (1, cast('2024-11-03 01:30:00' as timestamp)), (2, cast(timestamp '2023-12-31 23:59:59.5' as timestamp)), (3, cast(timestamp '2023-12-31 23:59:59.5' as timestamp)), (4, cast(null as timestamp))) as t(id, timestamp_1)
  rows: [["2024-11-03 01:30:00"]]
  basis: recorded

- name: random-22-59
  sql: |-
    select id, cast(decimal_1 as int) as v
    from (values (0, cast((-2.5) as decimal(10, 3))), (1, cast(9999999.999 as decimal(10, 3))), (2, cast(9999999.999 as decimal(10, 3))), (3, cast((-2.5) as decimal(10, 3))), (4, cast(null as decimal(10, 3)))) as t(id, decimal_1)
  rows: [["0", "-2"], ["1", "9999999"], ["2", "9999999"], ["3", "-2"], ["4", null]]
  basis: recorded

- name: random-22-60
  sql: |-
    select id, rank() over (order by 'a') as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "1"], ["1", "1"], ["2", "1"], ["3", "1"], ["4", "1"]]
  basis: recorded

- name: random-22-61
  sql: |-
    select id, cast(double_1 as int) as v
    from (values (0, cast(0d as double)), (2, cast((-1.5d) as double)), (3, cast((-3.5d) as double)), (4, cast(null as double))) as t(id, double_1)
  rows: [["0", "0"], ["2", "-1"], ["3", "-3"], ["4", null]]
  basis: recorded

- name: random-22-61-fails
  sql: |-
    select id, cast(double_1 as int) as v
    from (values (1, cast(1e15 as double))) as t(id, double_1)
  fails: true
  basis: recorded

- name: random-22-62
  sql: |-
    select id, (not (0.5d >= locate(text_1, '  pad  ', (-1)))) as v
    from (values (0, cast(',' as string)), (1, cast('Émile ñ' as string)), (2, cast('a' as string)), (3, cast('  pad  ' as string)), (4, cast(',' as string))) as t(id, text_1)
  rows: [["0", "false"], ["1", "false"], ["2", "false"], ["3", "false"], ["4", "false"]]
  basis: recorded

- name: random-22-63
  sql: |-
    select id, to_date(date_format(date_1, 'd MMM yy'), 'd MMM yy') as v
    from (values (0, cast('2000-01-01' as date)), (1, cast(date '2024-02-29' as date)), (2, cast(date '2021-01-03' as date)), (3, cast(date '2024-01-31' as date)), (4, cast('1969-07-20' as date))) as t(id, date_1)
  rows: [["0", "2000-01-01"], ["1", "2024-02-29"], ["2", "2021-01-03"], ["3", "2024-01-31"], ["4", "2069-07-20"]]
  basis: recorded

- name: random-22-64
  sql: |-
    select id, (cast(int_1 as string) * try_divide(int_2, 2.50)) as v
    from (values (0, cast((-2147483647) as int), cast(2 as int)), (1, cast(null as int), cast(null as int)), (2, cast(null as int), cast(12 as int)), (3, cast(7 as int), cast(1 as int)), (4, cast((-2147483647) as int), cast(3 as int))) as t(id, int_1, int_2)
  rows: [["0", "-1717986917.6000001"], ["1", null], ["2", null], ["3", "2.8000000000000003"], ["4", "-2576980376.4"]]
  basis: recorded

- name: random-22-65
  sql: |-
    select listagg(',', ',') within group (order by int_1 desc, id) as v
    from (values (0, cast(2 as int)), (1, cast(2 as int)), (2, cast(2147483647 as int)), (3, cast(null as int)), (4, cast(0 as int))) as t(id, int_1)
  rows: [[",,,,,,,,,"]]
  basis: recorded

- name: random-22-66
  sql: |-
    select cast(avg((365 / wide_2)) as string) as v
    from (values (0, cast(0.333333333333333333 as decimal(38, 18))), (1, cast((-7.25) as decimal(38, 18))), (2, cast(null as decimal(38, 18))), (3, cast(null as decimal(38, 18)))) as t(id, wide_2)
  rows: [["522.327586206896552275000"]]
  basis: recorded

- name: random-22-66-fails
  sql: |-
    select cast(avg((365 / wide_2)) as string) as v
    from (values (4, cast(0 as decimal(38, 18)))) as t(id, wide_2)
  fails: true
  basis: recorded

- name: random-22-67
  sql: |-
    select id, trim('a') as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "a"], ["1", "a"], ["2", "a"], ["3", "a"], ["4", "a"]]
  basis: recorded

- name: random-22-68
  sql: |-
    select id, cast(array_except(zip_with(ints_2, array(1, 2, 3), (a, b) -> nvl(a, b)), sequence(0, small_1)) as string) as v
    from (values (0, cast(array(1, 2, 3) as array<int>), cast(0 as int)), (1, cast(slice(array(1), 1, 0) as array<int>), cast(1 as int)), (2, cast(array(1, 2, 3) as array<int>), cast(2 as int)), (3, cast(null as array<int>), cast(3 as int)), (4, cast(array(2, null, 2) as array<int>), cast((-2) as int))) as t(id, ints_2, small_1)
  rows: [["0", "[1, 2, 3]"], ["1", "[2, 3]"], ["2", "[3]"], ["3", null], ["4", "[2]"]]
  basis: recorded

- name: random-22-69
  sql: |-
    select id, date_trunc('second', try_cast(cast(timestamp_2 as string) as timestamp)) as v
    from (values (0, cast('2024-11-03 01:30:00' as timestamp)), (1, cast(timestamp '2024-01-31 12:00:00' as timestamp)), (2, cast('2000-01-01' as timestamp)), (3, cast('2000-01-01' as timestamp)), (4, cast('2000-01-01' as timestamp))) as t(id, timestamp_2)
  rows: [["0", "2024-11-03 01:30:00"], ["1", "2024-01-31 12:00:00"], ["2", "2000-01-01 00:00:00"], ["3", "2000-01-01 00:00:00"], ["4", "2000-01-01 00:00:00"]]
  basis: recorded

- name: random-22-70
  sql: |-
    select id, base64(text_1) as v
    from (values (0, cast('50%_off' as string)), (1, cast('A\"q' as string)), (2, cast(null as string)), (3, cast('Émile ñ' as string)), (4, cast('b' as string))) as t(id, text_1)
  rows: [["0", "NTAlX29mZg=="], ["1", "QSJx"], ["2", null], ["3", "w4ltaWxlIMOx"], ["4", "Yg=="]]
  basis: recorded

- name: random-22-71
  sql: |-
    select id, cast(try_divide(locate((case small_1 when 1 then text_2 when 2 then 'Hello World' end), if(bool_1, text_1, 'a,b,,c'), (int_2 % 5)), 0.0) as string) as v
    from (values (0, cast((-2) as int), cast('a\\b' as string), cast(false as boolean), cast(',' as string), cast(3 as int)), (1, cast(null as int), cast('  pad  ' as string), cast(false as boolean), cast('o\'neil-x' as string), cast(3 as int)), (2, cast(0 as int), cast('' as string), cast(null as boolean), cast(null as string), cast((-1) as int)), (3, cast(null as int), cast('' as string), cast(false as boolean), cast('b' as string), cast((-2147483647) as int)), (4, cast(2 as int), cast('  pad  ' as string), cast(true as boolean), cast(null as string), cast(7 as int))) as t(id, small_1, text_2, bool_1, text_1, int_2)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-72
  sql: |-
    select id, format_string('%5s|%04d|%.2f', left(text_2, ((-1) % 5)), 1, (cast(1.5 as int) / (-3L))) as v
    from (values (0, cast('A\"q' as string)), (1, cast('x\ty' as string)), (2, cast('  pad  ' as string)), (3, cast('A\"q' as string)), (4, cast(null as string))) as t(id, text_2)
  rows: [["0", "     |0001|-0.33"], ["1", "     |0001|-0.33"], ["2", "     |0001|-0.33"], ["3", "     |0001|-0.33"], ["4", " null|0001|-0.33"]]
  basis: recorded

- name: random-22-73
  sql: |-
    select id, cast(array_prepend(array_intersect(slice(array(1), 1, 0), array(2, null, 2)), try_multiply(int_2, int_1)) as string) as v
    from (values (0, cast(2147483647 as int), cast(null as int)), (1, cast(2 as int), cast(7 as int)), (2, cast((-7) as int), cast((-2147483647) as int)), (3, cast(3 as int), cast(2147483647 as int)), (4, cast(7 as int), cast(7 as int))) as t(id, int_2, int_1)
  rows: [["0", "[null]"], ["1", "[14]"], ["2", "[null]"], ["3", "[null]"], ["4", "[49]"]]
  basis: recorded

- name: random-22-74
  sql: |-
    select id, ((int_2 / (bigint_2 * (-3L))) * 2) as v
    from (values (0, cast(1 as int), cast(3000000000L as bigint)), (1, cast((-1) as int), cast(5L as bigint)), (2, cast(2147483647 as int), cast(1709287200L as bigint)), (3, cast(3 as int), cast(null as bigint)), (4, cast(3 as int), cast(3000000000L as bigint))) as t(id, int_2, bigint_2)
  rows: [["0", "-2.2222222222222221e-10"], ["1", "0.13333333333333333"], ["2", "-0.8375747297859989"], ["3", null], ["4", "-6.666666666666666e-10"]]
  basis: recorded

- name: random-22-75
  sql: |-
    select id, cast(try_cast(cast(int_2 as string) as decimal(5, 2)) as string) as v
    from (values (0, cast((-7) as int)), (1, cast(3 as int)), (2, cast(3 as int)), (3, cast(7 as int)), (4, cast(2 as int))) as t(id, int_2)
  rows: [["0", "-7.00"], ["1", "3.00"], ["2", "3.00"], ["3", "7.00"], ["4", "2.00"]]
  basis: recorded

- name: random-22-76
  sql: |-
    select id, (date '2024-01-31' - interval 1 month) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "2023-12-31"], ["1", "2023-12-31"], ["2", "2023-12-31"], ["3", "2023-12-31"], ["4", "2023-12-31"]]
  basis: recorded

- name: random-22-77
  sql: |-
    select id, cast(cast(double_1 as decimal(12, 2)) as string) as v
    from (values (0, cast(1234.5678d as double)), (1, cast(1.005d as double)), (3, cast(0d as double)), (4, cast(5e-5 as double))) as t(id, double_1)
  rows: [["0", "1234.57"], ["1", "1.01"], ["3", "0.00"], ["4", "0.00"]]
  basis: recorded

- name: random-22-77-fails
  sql: |-
    select id, cast(cast(double_1 as decimal(12, 2)) as string) as v
    from (values (2, cast(1e15 as double))) as t(id, double_1)
  fails: true
  basis: recorded

- name: random-22-78
  sql: |-
    select id, mask(get_json_object(to_json(map_2), '$.id')) as v
    from (values (0, cast(map('id', 7, 'a', null) as map<string, int>)), (1, cast(map('id', 7, 'a', null) as map<string, int>)), (2, cast(map('id', 7, 'a', null) as map<string, int>)), (3, cast(null as map<string, int>)), (4, cast(null as map<string, int>))) as t(id, map_2)
  rows: [["0", "n"], ["1", "n"], ["2", "n"], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-79
  sql: |-
    select id, (cast(int_1 as string) + try_cast(numeral_1 as int)) as v
    from (values (0, cast(null as int), cast('1e2' as string)), (1, cast(2 as int), cast(null as string)), (2, cast((-7) as int), cast('1,200' as string)), (3, cast(45000 as int), cast('0.125' as string)), (4, cast((-2147483647) as int), cast('0.125' as string))) as t(id, int_1, numeral_1)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-80
  sql: |-
    select id, rint(double_2) as v
    from (values (0, cast(2.5d as double)), (1, cast(0d as double)), (2, cast(1e15 as double)), (3, cast(null as double)), (4, cast((-3.5d) as double))) as t(id, double_2)
  rows: [["0", "2.0"], ["1", "0.0"], ["2", "1000000000000000.0"], ["3", null], ["4", "-4.0"]]
  basis: recorded

- name: random-22-81
  sql: |-
    select id, try_add(int_2, int_2) as v
    from (values (0, cast(1 as int)), (1, cast((-2147483647) as int)), (2, cast(0 as int)), (3, cast(7 as int)), (4, cast(45000 as int))) as t(id, int_2)
  rows: [["0", "2"], ["1", null], ["2", "0"], ["3", "14"], ["4", "90000"]]
  basis: recorded

- name: random-22-82
  sql: |-
    select id, cast((365 / wide_2) as string) as v
    from (values (0, cast(1.5 as decimal(38, 18))), (2, cast(1.5 as decimal(38, 18))), (3, cast(null as decimal(38, 18)))) as t(id, wide_2)
  rows: [["0", "243.33333333333333333"], ["2", "243.33333333333333333"], ["3", null]]
  basis: recorded

- name: random-22-82-fails
  sql: |-
    select id, cast((365 / wide_2) as string) as v
    from (values (1, cast(0 as decimal(38, 18)))) as t(id, wide_2)
  fails: true
  basis: recorded

- name: random-22-83
  sql: |-
    select id, date_trunc('second', timestamp '2024-03-10 02:30:00') as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "2024-03-10 02:30:00"], ["1", "2024-03-10 02:30:00"], ["2", "2024-03-10 02:30:00"], ["3", "2024-03-10 02:30:00"], ["4", "2024-03-10 02:30:00"]]
  basis: recorded

- name: random-22-84
  sql: |-
    select id, cast(array(text_2, text_2) as string) as v
    from (values (0, cast('Émile ñ' as string)), (1, cast('a,b,,c' as string)), (2, cast(',' as string)), (3, cast('  pad  ' as string)), (4, cast(',' as string))) as t(id, text_2)
  rows: [["0", "[Émile ñ, Émile ñ]"], ["1", "[a,b,,c, a,b,,c]"], ["2", "[,, ,]"], ["3", "[  pad  ,   pad  ]"], ["4", "[,, ,]"]]
  basis: recorded

- name: random-22-85
  sql: |-
    select id, try_cast(moment_2 as timestamp) as v
    from (values (0, cast('2024-3-5 7:08' as string)), (1, cast('05/03/2024' as string)), (2, cast(null as string)), (3, cast('05/03/2024' as string)), (4, cast('2024-3-5 7:08' as string))) as t(id, moment_2)
  rows: [["0", "2024-03-05 07:08:00"], ["1", null], ["2", null], ["3", null], ["4", "2024-03-05 07:08:00"]]
  basis: recorded

- name: random-22-86
  sql: |-
    select listagg(text_2, ',') within group (order by try_variant_get(try_parse_json(json_2), '$.id', 'int') desc, id) as v
    from (values (0, cast('ab12 cd345' as string), cast('[3, 4]' as string)), (1, cast('Hello World' as string), cast('[1, "a", null, {"a": true}]' as string)), (2, cast(null as string), cast('{"a": "x", "id": null}' as string)), (3, cast('o\'neil-x' as string), cast('{' as string)), (4, cast(null as string), cast('{' as string))) as t(id, text_2, json_2)
  rows: [["ab12 cd345,Hello World,o'neil-x"]]
  basis: recorded

- name: random-22-87
  sql: |-
    select id, cast(bround(try_to_number(' 7 ', 'S9.999'), 2) as string) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "7.00"], ["1", "7.00"], ["2", "7.00"], ["3", "7.00"], ["4", "7.00"]]
  basis: recorded

- name: random-22-88
  sql: |-
    select id, lpad(',', small_2, date_format(timestamp '2023-12-31 23:59:59.5', 'E MMM hh:mm a')) as v
    from (values (0, cast(3 as int)), (1, cast(1 as int)), (2, cast(null as int)), (3, cast((-2) as int)), (4, cast((-2) as int))) as t(id, small_2)
  rows: [["0", "Su,"], ["1", ","], ["2", null], ["3", ""], ["4", ""]]
  basis: recorded

- name: random-22-89
  sql: |-
    select id, (ints_1 = ints_1) as v
    from (values (0, cast(slice(array(1), 1, 0) as array<int>)), (1, cast(array(1, 2, 3) as array<int>)), (2, cast(null as array<int>)), (3, cast(array(2, null, 2) as array<int>)), (4, cast(slice(array(1), 1, 0) as array<int>))) as t(id, ints_1)
  rows: [["0", "true"], ["1", "true"], ["2", null], ["3", "true"], ["4", "true"]]
  basis: recorded

- name: random-22-90
  sql: |-
    select id, try_add(int_1, bround(json_array_length(json_2), -1)) as v
    from (values (0, cast(1 as int), cast('{"b": 1, "a": {"b": [1, 2.50]}}' as string)), (1, cast(12 as int), cast('7' as string)), (2, cast(3 as int), cast('{' as string)), (3, cast(0 as int), cast('{"a": "x", "id": null}' as string)), (4, cast(3 as int), cast('[1, "a", null, {"a": true}]' as string))) as t(id, int_1, json_2)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", "3"]]
  basis: recorded

- name: random-22-91
  sql: |-
    select id, first(concat(concat_ws('ab12 cd345', text_1, texts_2, (-7)), startswith(text_1, text_2), (date '2024-02-29' - interval 1 month))) over (order by (decimal_1 - locate(text_1, text_2, small_1)), id) as v
    from (values (0, cast('ab12 cd345' as string), cast(array('a', null, 'x y', '') as array<string>), cast('ab12 cd345' as string), cast(2.50 as decimal(10, 3)), cast(null as int)), (1, cast('50%_off' as string), cast(null as array<string>), cast(null as string), cast(9999999.999 as decimal(10, 3)), cast(2 as int)), (2, cast(null as string), cast(array('a', 'b') as array<string>), cast(',' as string), cast((-2.5) as decimal(10, 3)), cast(5 as int)), (3, cast('o\'neil-x' as string), cast(array('a', 'b') as array<string>), cast('o\'neil-x' as string), cast(1.5 as decimal(10, 3)), cast(5 as int)), (4, cast('50%_off' as string), cast(array('a', null, 'x y', '') as array<string>), cast('' as string), cast(null as decimal(10, 3)), cast(2 as int))) as t(id, text_1, texts_2, text_2, decimal_1, small_1)
  rows: [["1", null], ["2", null], ["4", null], ["3", null], ["0", null]]
  basis: recorded

- name: random-22-92
  sql: |-
    select id, bround(double_1, 0) as v
    from (values (0, cast((-3.5d) as double)), (1, cast(0.1d as double)), (2, cast(1234.5678d as double)), (3, cast(1234.5678d as double)), (4, cast(0.1d as double))) as t(id, double_1)
  rows: [["0", "-4.0"], ["1", "0.0"], ["2", "1235.0"], ["3", "1235.0"], ["4", "0.0"]]
  basis: recorded

- name: random-22-93
  sql: |-
    select id, cast(floor(try_to_number(cast(100 as string), 'S9.999'), -1) as string) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-94
  sql: |-
    select id, cast(((coalesce(1709287200L, bigint_1) * ceil(decimal_2)) / wide_2) as string) as v
    from (values (0, cast(3000000000L as bigint), cast(0.005 as decimal(10, 3)), cast(1234567.891 as decimal(38, 18))), (1, cast(1709287200L as bigint), cast(0.005 as decimal(10, 3)), cast(1.5 as decimal(38, 18))), (2, cast((-3L) as bigint), cast(19.99 as decimal(10, 3)), cast(1234567.891 as decimal(38, 18))), (3, cast(null as bigint), cast(1234.565 as decimal(10, 3)), cast((-7.25) as decimal(38, 18))), (4, cast(5L as bigint), cast(null as decimal(10, 3)), cast(0.333333333333333333 as decimal(38, 18)))) as t(id, bigint_1, decimal_2, wide_2)
  rows: [["0", "1384.522643"], ["1", "1139524800.000000"], ["2", "27690.452870"], ["3", "-291168233379.310345"], ["4", null]]
  basis: recorded

- name: random-22-95
  sql: |-
    select id, map_filter((case small_2 when 1 then map_1 when 2 then map_1 end), (k, v) -> v > (int_2 % 5))['id'] as v
    from (values (0, cast(3 as int), cast(null as map<string, int>), cast(1 as int)), (1, cast((-2) as int), cast(map('a', 1, 'b', 2) as map<string, int>), cast(45000 as int)), (2, cast(2 as int), cast(map('a', 1, 'b', 2) as map<string, int>), cast(1 as int)), (3, cast(2 as int), cast(map('a', 1, 'b', 2) as map<string, int>), cast((-7) as int)), (4, cast(5 as int), cast(map('id', 7, 'a', null) as map<string, int>), cast(7 as int))) as t(id, small_2, map_1, int_2)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-96
  sql: |-
    select id, try_variant_get(try_parse_json(if(bool_1, to_json(map_2), '7')), '$[3].a', 'int') as v
    from (values (0, cast(true as boolean), cast(map('id', 7, 'a', null) as map<string, int>)), (1, cast(false as boolean), cast(map('id', 7, 'a', null) as map<string, int>)), (2, cast(true as boolean), cast(map('id', 7, 'a', null) as map<string, int>)), (3, cast(true as boolean), cast(map('id', 7, 'a', null) as map<string, int>)), (4, cast(true as boolean), cast(null as map<string, int>))) as t(id, bool_1, map_2)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-97
  sql: |-
    select id, (slice(array(1), 1, 0) = ints_1) as v
    from (values (0, cast(slice(array(1), 1, 0) as array<int>)), (1, cast(slice(array(1), 1, 0) as array<int>)), (2, cast(array(7) as array<int>)), (3, cast(array(1, 2, 3) as array<int>)), (4, cast(slice(array(1), 1, 0) as array<int>))) as t(id, ints_1)
  rows: [["0", "true"], ["1", "true"], ["2", "false"], ["3", "false"], ["4", "true"]]
  basis: recorded

- name: random-22-98
  sql: |-
    select id, conv(ints_2[2], 10, 16) as v
    from (values (0, cast(array(2, null, 2) as array<int>)), (1, cast(array(2, null, 2) as array<int>))) as t(id, ints_2)
  rows: [["0", "2"], ["1", "2"]]
  basis: recorded

- name: random-22-98-fails
  sql: |-
    select id, conv(ints_2[2], 10, 16) as v
    from (values (2, cast(array(7) as array<int>))) as t(id, ints_2)
  fails: true
  basis: recorded

- name: random-22-99
  sql: |-
    select id, (int_2 not in (int_1, 0)) as v
    from (values (0, cast(45000 as int), cast(3 as int)), (1, cast(12 as int), cast(2 as int)), (2, cast((-7) as int), cast(7 as int)), (3, cast((-1) as int), cast(3 as int)), (4, cast((-2147483647) as int), cast(0 as int))) as t(id, int_2, int_1)
  rows: [["0", "true"], ["1", "true"], ["2", "true"], ["3", "true"], ["4", "true"]]
  basis: recorded

- name: random-22-100
  sql: |-
    select id, cast(from_json(to_json(transform_values(map('a', 1, 'b', 2), (k, v) -> v + length(k))), 'array< int >') as string) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-101
  sql: |-
    select id, cast(try_cast(numeral_1 as decimal(5, 2)) as string) as v
    from (values (0, cast('1.50' as string)), (1, cast('1e2' as string)), (2, cast('12' as string)), (3, cast(' 7 ' as string)), (4, cast('-3' as string))) as t(id, numeral_1)
  rows: [["0", "1.50"], ["1", "100.00"], ["2", "12.00"], ["3", "7.00"], ["4", "-3.00"]]
  basis: recorded

- name: random-22-102
  sql: |-
    select id, cast(array_except(ints_1, ints_1) as string) as v
    from (values (0, cast(array(1, 2, 3) as array<int>)), (1, cast(null as array<int>)), (2, cast(array(7) as array<int>)), (3, cast(slice(array(1), 1, 0) as array<int>)), (4, cast(array(7) as array<int>))) as t(id, ints_1)
  rows: [["0", "[]"], ["1", null], ["2", "[]"], ["3", "[]"], ["4", "[]"]]
  basis: recorded

- name: random-22-103
  sql: |-
    select id, cast(try_divide(int_2, decimal_2) as string) as v
    from (values (0, cast(12 as int), cast(2.50 as decimal(10, 3))), (1, cast(45000 as int), cast(0.005 as decimal(10, 3))), (2, cast(2 as int), cast(1234.565 as decimal(10, 3))), (3, cast(45000 as int), cast(null as decimal(10, 3))), (4, cast(2147483647 as int), cast(1234.565 as decimal(10, 3)))) as t(id, int_2, decimal_2)
  rows: [["0", "4.80000000000"], ["1", "9000000.00000000000"], ["2", "0.00162000381"], ["3", null], ["4", "1739465.84181472826"]]
  basis: recorded

- name: random-22-104
  sql: |-
    select id, find_in_set('b', text_1) as v
    from (values (0, cast('a\\b' as string)), (1, cast('a\\b' as string)), (2, cast('x\ty' as string)), (3, cast(',' as string)), (4, cast('Émile ñ' as string))) as t(id, text_1)
  rows: [["0", "0"], ["1", "0"], ["2", "0"], ["3", "0"], ["4", "0"]]
  basis: recorded

- name: random-22-105
  sql: |-
    select id, (try_cast('05/03/2024' as date) + interval 30 days) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-106
  sql: |-
    select id, replace(text_2, text_1, text_2) as v
    from (values (0, cast('o\'neil-x' as string), cast('o\'neil-x' as string)), (1, cast('Émile ñ' as string), cast('50%_off' as string)), (2, cast(null as string), cast(',' as string)), (3, cast('ab12 cd345' as string), cast('Hello World' as string)), (4, cast('A\"q' as string), cast(null as string))) as t(id, text_2, text_1)
  rows: [["0", "o'neil-x"], ["1", "Émile ñ"], ["2", null], ["3", "ab12 cd345"], ["4", null]]
  basis: recorded

- name: random-22-107
  sql: |-
    select id, cast(sort_array(split(text_2, '(\\d{2})')) as string) as v
    from (values (0, cast('  pad  ' as string)), (1, cast('' as string)), (2, cast(null as string)), (3, cast('ab12 cd345' as string)), (4, cast('50%_off' as string))) as t(id, text_2)
  rows: [["0", "[  pad  ]"], ["1", "[]"], ["2", null], ["3", "[ cd, 5, ab]"], ["4", "[, %_off]"]]
  basis: recorded

- name: random-22-108
  sql: |-
    select id, size(array_prepend(array(7), int_1)) as v
    from (values (0, cast(null as int)), (1, cast(7 as int)), (2, cast(1 as int)), (3, cast(null as int)), (4, cast(0 as int))) as t(id, int_1)
  rows: [["0", "2"], ["1", "2"], ["2", "2"], ["3", "2"], ["4", "2"]]
  basis: recorded

- name: random-22-109
  sql: |-
    select id, left(text_2, small_2) as v
    from (values (0, cast('o\'neil-x' as string), cast(null as int)), (1, cast(null as string), cast((-1) as int)), (2, cast('' as string), cast(5 as int)), (3, cast('b' as string), cast(null as int)), (4, cast('x\ty' as string), cast(3 as int))) as t(id, text_2, small_2)
  rows: [["0", null], ["1", null], ["2", ""], ["3", null], ["4", "x\ty"]]
  basis: recorded

- name: random-22-110
  sql: |-
    select id, substr(text_2, small_2) as v
    from (values (0, cast('50%_off' as string), cast(2 as int)), (1, cast('A\"q' as string), cast(1 as int)), (2, cast('Émile ñ' as string), cast(3 as int)), (3, cast(',' as string), cast((-2) as int)), (4, cast('a' as string), cast(0 as int))) as t(id, text_2, small_2)
  rows: [["0", "0%_off"], ["1", "A\"q"], ["2", "ile ñ"], ["3", ","], ["4", "a"]]
  basis: recorded

- name: random-22-111
  sql: |-
    select id, replace(left('a', small_2), format_number(1.005d, 0), 'a,b,,c') as v
    from (values (0, cast(0 as int)), (1, cast((-1) as int)), (2, cast(null as int)), (3, cast((-2) as int)), (4, cast(1 as int))) as t(id, small_2)
  rows: [["0", ""], ["1", ""], ["2", null], ["3", ""], ["4", "a"]]
  basis: recorded

- name: random-22-112
  sql: |-
    select id, (last_day(date_1) + interval 36 hours) as v
    from (values (0, cast(date '2024-01-31' as date)), (1, cast(null as date)), (2, cast(null as date)), (3, cast('2000-01-01' as date)), (4, cast('2000-01-01' as date))) as t(id, date_1)
  rows: [["0", "2024-02-01 12:00:00"], ["1", null], ["2", null], ["3", "2000-02-01 12:00:00"], ["4", "2000-02-01 12:00:00"]]
  basis: recorded

- name: random-22-113
  sql: |-
    select id, cast((coalesce(wide_2, wide_1) * get(ints_2, small_1)) as string) as v
    from (values (0, cast(0 as decimal(38, 18)), cast(1.5 as decimal(38, 18)), cast(array(1, 2, 3) as array<int>), cast(5 as int)), (1, cast(1.5 as decimal(38, 18)), cast(0 as decimal(38, 18)), cast(slice(array(1), 1, 0) as array<int>), cast(2 as int)), (2, cast(0 as decimal(38, 18)), cast((-7.25) as decimal(38, 18)), cast(slice(array(1), 1, 0) as array<int>), cast(null as int)), (3, cast(0 as decimal(38, 18)), cast(1234567.891 as decimal(38, 18)), cast(array(1, 2, 3) as array<int>), cast((-1) as int)), (4, cast(0.000003 as decimal(38, 18)), cast(0.333333333333333333 as decimal(38, 18)), cast(array(7) as array<int>), cast((-1) as int))) as t(id, wide_2, wide_1, ints_2, small_1)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-114
  sql: |-
    select id, (timestamp_1 - make_interval(0, small_1, 0, small_2)) as v
    from (values (0, cast('1969-12-31 23:59:59.123456' as timestamp), cast(0 as int), cast(null as int)), (1, cast(timestamp '2024-01-31 12:00:00' as timestamp), cast((-2) as int), cast((-2) as int)), (2, cast(timestamp '2024-01-31 12:00:00' as timestamp), cast(null as int), cast((-1) as int)), (3, cast('1969-12-31 23:59:59.123456' as timestamp), cast(2 as int), cast(0 as int)), (4, cast('2024-11-03 01:30:00' as timestamp), cast((-2) as int), cast((-1) as int))) as t(id, timestamp_1, small_1, small_2)
  rows: [["0", null], ["1", "2024-04-02 12:00:00"], ["2", null], ["3", "1969-10-31 23:59:59.123456"], ["4", "2025-01-04 01:30:00"]]
  basis: recorded

- name: random-22-115
  sql: |-
    select id, cast(timestamp_1 as string) as v
    from (values (0, cast(timestamp '2023-12-31 23:59:59.5' as timestamp)), (1, cast(timestamp '2023-12-31 23:59:59.5' as timestamp)), (2, cast(timestamp '2024-03-10 02:30:00' as timestamp)), (3, cast(timestamp '2023-12-31 23:59:59.5' as timestamp)), (4, cast(timestamp '2024-03-10 02:30:00' as timestamp))) as t(id, timestamp_1)
  rows: [["0", "2023-12-31 23:59:59.5"], ["1", "2023-12-31 23:59:59.5"], ["2", "2024-03-10 02:30:00"], ["3", "2023-12-31 23:59:59.5"], ["4", "2024-03-10 02:30:00"]]
  basis: recorded

- name: random-22-116
  sql: |-
    select id, (double_2 / double_2) as v
    from (values (0, cast(1.005d as double)), (1, cast((-3.5d) as double)), (2, cast(1.005d as double)), (3, cast(2.5d as double)), (4, cast(null as double))) as t(id, double_2)
  rows: [["0", "1.0"], ["1", "1.0"], ["2", "1.0"], ["3", "1.0"], ["4", null]]
  basis: recorded

- name: random-22-117
  sql: |-
    select id, cast(filter(sort_array(array(7), false), item -> item <> try_variant_get(try_parse_json('{"b": "2"}'), '$[0]', 'int')) as string) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "[]"], ["1", "[]"], ["2", "[]"], ["3", "[]"], ["4", "[]"]]
  basis: recorded

- name: random-22-118
  sql: |-
    select id, replace(ltrim(text_1, text_2), text_2, text_1) as v
    from (values (0, cast('o\'neil-x' as string), cast('b' as string)), (1, cast('Émile ñ' as string), cast('Émile ñ' as string)), (2, cast('50%_off' as string), cast('  pad  ' as string)), (3, cast('a\\b' as string), cast('Hello World' as string)), (4, cast('Émile ñ' as string), cast('  pad  ' as string))) as t(id, text_1, text_2)
  rows: [["0", "o'neil-x"], ["1", ""], ["2", "50%_off"], ["3", "a\\b"], ["4", "pad  "]]
  basis: recorded

- name: random-22-119
  sql: |-
    select id, repeat(text_1, small_1) as v
    from (values (0, cast('50%_off' as string), cast(3 as int)), (1, cast(null as string), cast(0 as int)), (2, cast('x\ty' as string), cast(0 as int)), (3, cast('a' as string), cast(3 as int)), (4, cast('A\"q' as string), cast(5 as int))) as t(id, text_1, small_1)
  rows: [["0", "50%_off50%_off50%_off"], ["1", null], ["2", ""], ["3", "aaa"], ["4", "A\"qA\"qA\"qA\"qA\"q"]]
  basis: recorded

- name: random-22-120
  sql: |-
    select id, (double_1 * regexp_count(text_2, '(\\d{2})')) as v
    from (values (0, cast(null as double), cast('b' as string)), (1, cast(1234.5678d as double), cast('50%_off' as string)), (2, cast(null as double), cast(null as string)), (3, cast(2.5d as double), cast('A\"q' as string)), (4, cast(null as double), cast('Émile ñ' as string))) as t(id, double_1, text_2)
  rows: [["0", null], ["1", "1234.5678"], ["2", null], ["3", "0.0"], ["4", null]]
  basis: recorded

- name: random-22-121
  sql: |-
    select id, regexp_count(text_2, '\\p{Upper}') as v
    from (values (0, cast('b' as string)), (1, cast('Émile ñ' as string)), (2, cast('a' as string)), (3, cast('Hello World' as string)), (4, cast(',' as string))) as t(id, text_2)
  rows: [["0", "0"], ["1", "0"], ["2", "0"], ["3", "2"], ["4", "0"]]
  basis: recorded

- name: random-22-122
  sql: |-
    select id, element_at(sort_array(coalesce(array(2, null, 2), ints_1), false), (extract(day from timestamp '2023-12-31 23:59:59.5' - date '2021-01-03') % 5)) as v
    from (values (0, cast(array(1, 2, 3) as array<int>)), (1, cast(array(7) as array<int>)), (2, cast(array(2, null, 2) as array<int>)), (3, cast(array(1, 2, 3) as array<int>)), (4, cast(null as array<int>))) as t(id, ints_1)
  rows: [["0", "2"], ["1", "2"], ["2", "2"], ["3", "2"], ["4", "2"]]
  basis: recorded

- name: random-22-123
  sql: |-
    select id, cast(from_json(to_json(map('b', 1, 'z', 0)), 'array< int >') as string) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-124
  sql: |-
    select id, rpad(url_encode(text_2), 12, (',' || int_2)) as v
    from (values (0, cast(',' as string), cast(1 as int)), (1, cast(',' as string), cast((-7) as int)), (2, cast(null as string), cast(2 as int)), (3, cast('A\"q' as string), cast(1 as int)), (4, cast(null as string), cast(null as int))) as t(id, text_2, int_2)
  rows: [["0", "%2C,1,1,1,1,"], ["1", "%2C,-7,-7,-7"], ["2", null], ["3", "A%22q,1,1,1,"], ["4", null]]
  basis: recorded

- name: random-22-125
  sql: |-
    select id, pow(small_1, small_1) as v
    from (values (0, cast(3 as int)), (1, cast(1 as int)), (2, cast(null as int)), (3, cast(5 as int)), (4, cast(0 as int))) as t(id, small_1)
  rows: [["0", "27.0"], ["1", "1.0"], ["2", null], ["3", "3125.0"], ["4", "1.0"]]
  basis: recorded

- name: random-22-126
  sql: |-
    select id, cast(array_repeat(json_array_length(json_1), (int_2 % 5)) as string) as v
    from (values (0, cast('[1, "a", null, {"a": true}]' as string), cast(null as int)), (1, cast('{"a": "x", "id": null}' as string), cast((-7) as int)), (2, cast('{"b": "2"}' as string), cast(2147483647 as int)), (3, cast('[3, 4]' as string), cast((-7) as int)), (4, cast('{"a": "x", "id": null}' as string), cast(0 as int))) as t(id, json_1, int_2)
  rows: [["0", null], ["1", "[]"], ["2", "[null, null]"], ["3", "[]"], ["4", "[]"]]
  basis: recorded

- name: random-22-127
  sql: |-
    select id, find_in_set('Hello World', 'b') as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "0"], ["1", "0"], ["2", "0"], ["3", "0"], ["4", "0"]]
  basis: recorded

- name: random-22-128
  sql: |-
    select listagg(text_2, ',') within group (order by extract(dow_iso from timestamp_2) desc, id) as v
    from (values (0, cast('A\"q' as string), cast('2000-01-01' as timestamp)), (1, cast('o\'neil-x' as string), cast('2024-11-03 01:30:00' as timestamp)), (2, cast('' as string), cast(timestamp '2024-03-10 02:30:00' as timestamp)), (3, cast(null as string), cast('1969-12-31 23:59:59.123456' as timestamp)), (4, cast('' as string), cast(null as timestamp))) as t(id, text_2, timestamp_2)
  rows: [["o'neil-x,,A\"q,"]]
  basis: recorded

- name: random-22-129
  sql: |-
    select id, (size(ints_2) not in (int_2, (case (0 % 5) when 1 then coalesce(int_2, 3) when 2 then get(slice(array(1), 1, 0), small_1) end))) as v
    from (values (0, cast(array(2, null, 2) as array<int>), cast(12 as int), cast((-1) as int)), (1, cast(array(1, 2, 3) as array<int>), cast(0 as int), cast(0 as int)), (2, cast(array(1, 2, 3) as array<int>), cast(1 as int), cast((-2) as int)), (3, cast(array(7) as array<int>), cast((-2147483647) as int), cast((-2) as int)), (4, cast(array(2, null, 2) as array<int>), cast(0 as int), cast(3 as int))) as t(id, ints_2, int_2, small_1)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-130
  sql: |-
    select id, cast(map_values(map_1) as string) as v
    from (values (0, cast(map('id', 7, 'a', null) as map<string, int>)), (1, cast(map('a', 1, 'b', 2) as map<string, int>)), (2, cast(map('id', 7, 'a', null) as map<string, int>)), (3, cast(map('id', 7, 'a', null) as map<string, int>)), (4, cast(map('a', 1, 'b', 2) as map<string, int>))) as t(id, map_1)
  rows: [["0", "[7, null]"], ["1", "[1, 2]"], ["2", "[7, null]"], ["3", "[7, null]"], ["4", "[1, 2]"]]
  basis: recorded

- name: random-22-131
  sql: |-
    select id, first(text_2) over (order by 2.50, id) as v
    from (values (0, cast('x\ty' as string)), (1, cast('a' as string)), (2, cast('Hello World' as string)), (3, cast('Hello World' as string)), (4, cast(null as string))) as t(id, text_2)
  rows: [["0", "x\ty"], ["1", "x\ty"], ["2", "x\ty"], ["3", "x\ty"], ["4", "x\ty"]]
  basis: recorded

- name: random-22-132
  sql: |-
    select id, startswith('Hello World', right(text_1, 3)) as v
    from (values (0, cast('Hello World' as string)), (1, cast(',' as string)), (2, cast('ab12 cd345' as string)), (3, cast(null as string)), (4, cast('Hello World' as string))) as t(id, text_1)
  rows: [["0", "false"], ["1", "false"], ["2", "false"], ["3", null], ["4", "false"]]
  basis: recorded

- name: random-22-133
  sql: |-
    select id, (date_1 + (3 % 5)) as v
    from (values (0, cast(date '2021-01-03' as date)), (1, cast('1969-07-20' as date)), (2, cast('1969-07-20' as date)), (3, cast('2000-01-01' as date)), (4, cast(date '2024-01-31' as date))) as t(id, date_1)
  rows: [["0", "2021-01-06"], ["1", "1969-07-23"], ["2", "1969-07-23"], ["3", "2000-01-04"], ["4", "2024-02-03"]]
  basis: recorded

- name: random-22-134
  sql: |-
    select id, try_multiply(try_variant_get(try_parse_json(json_1), '$.a', 'int'), shiftleft(int_1, int_1)) as v
    from (values (0, cast('{"a": "x", "id": null}' as string), cast(12 as int)), (1, cast(null as string), cast(12 as int)), (2, cast('{"b": 1, "a": {"b": [1, 2.50]}}' as string), cast((-2147483647) as int)), (3, cast('{' as string), cast(0 as int)), (4, cast('[1, "a", null, {"a": true}]' as string), cast(7 as int))) as t(id, json_1, int_1)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-135
  sql: |-
    select id, cast(array_distinct(ints_1) as string) as v
    from (values (0, cast(array(2, null, 2) as array<int>)), (1, cast(array(1, 2, 3) as array<int>)), (2, cast(array(7) as array<int>)), (3, cast(array(7) as array<int>)), (4, cast(array(1, 2, 3) as array<int>))) as t(id, ints_1)
  rows: [["0", "[2, null]"], ["1", "[1, 2, 3]"], ["2", "[7]"], ["3", "[7]"], ["4", "[1, 2, 3]"]]
  basis: recorded

- name: random-22-136
  sql: |-
    select id, try_cast(numeral_2 as boolean) as v
    from (values (0, cast(null as string)), (1, cast(' 7 ' as string)), (2, cast('1' as string)), (3, cast('1e2' as string)), (4, cast('1,200' as string))) as t(id, numeral_2)
  rows: [["0", null], ["1", null], ["2", "true"], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-137
  sql: |-
    select id, cast((bigint_2 * bround(decimal_1, -1)) as string) as v
    from (values (0, cast(5L as bigint), cast(9999999.999 as decimal(10, 3))), (1, cast(3000000000L as bigint), cast(19.99 as decimal(10, 3))), (2, cast(0L as bigint), cast(0.005 as decimal(10, 3))), (3, cast(null as bigint), cast(2.50 as decimal(10, 3))), (4, cast(9223372036854775807L as bigint), cast(0.0 as decimal(10, 3)))) as t(id, bigint_2, decimal_1)
  rows: [["0", "50000000"], ["1", "60000000000"], ["2", "0"], ["3", null], ["4", "0"]]
  basis: recorded

- name: random-22-138
  sql: |-
    select id, trim(regexp_substr(text_1, '\\w+$')) as v
    from (values (0, cast('a,b,,c' as string)), (1, cast('' as string)), (2, cast(null as string)), (3, cast(null as string)), (4, cast('Hello World' as string))) as t(id, text_1)
  rows: [["0", "c"], ["1", null], ["2", null], ["3", null], ["4", "World"]]
  basis: recorded

- name: random-22-139
  sql: |-
    select id, concat('a,b,,c', bool_2, date_2) as v
    from (values (0, cast(false as boolean), cast(date '2021-01-03' as date)), (1, cast(false as boolean), cast(date '2021-01-03' as date)), (2, cast(false as boolean), cast('2000-01-01' as date)), (3, cast(false as boolean), cast(date '2023-12-31' as date)), (4, cast(false as boolean), cast('1969-07-20' as date))) as t(id, bool_2, date_2)
  rows: [["0", "a,b,,cfalse2021-01-03"], ["1", "a,b,,cfalse2021-01-03"], ["2", "a,b,,cfalse2000-01-01"], ["3", "a,b,,cfalse2023-12-31"], ["4", "a,b,,cfalse1969-07-20"]]
  basis: recorded

- name: random-22-140
  sql: |-
    select id, (date '2021-01-03' - interval 1 month) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "2020-12-03"], ["1", "2020-12-03"], ["2", "2020-12-03"], ["3", "2020-12-03"], ["4", "2020-12-03"]]
  basis: recorded

- name: random-22-141
  sql: |-
    select id, try_multiply(int_1, int_2) as v
    from (values (0, cast((-2147483647) as int), cast(2147483647 as int)), (1, cast(100 as int), cast(7 as int)), (2, cast(7 as int), cast(100 as int)), (3, cast(2 as int), cast(0 as int)), (4, cast(3 as int), cast(1 as int))) as t(id, int_1, int_2)
  rows: [["0", null], ["1", "700"], ["2", "700"], ["3", "0"], ["4", "3"]]
  basis: recorded

- name: random-22-142
  sql: |-
    select id, regexp_replace(upper(text_1), '[0-9]+', '') as v
    from (values (0, cast('Émile ñ' as string)), (1, cast('a' as string)), (2, cast('ab12 cd345' as string)), (3, cast('ab12 cd345' as string)), (4, cast('a,b,,c' as string))) as t(id, text_1)
  rows: [["0", "ÉMILE Ñ"], ["1", "A"], ["2", "AB CD"], ["3", "AB CD"], ["4", "A,B,,C"]]
  basis: recorded

- name: random-22-143
  sql: |-
    select id, get_json_object(to_json(map('id', 7, 'a', null)), '$.a.b[1]') as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-144
  sql: |-
    select id, try_variant_get(try_parse_json(to_json(map_zip_with(map('id', 7, 'a', null), map_2, (k, a, b) -> nvl(a, b)))), '$[3].a', 'int') as v
    from (values (0, cast(map('id', 7, 'a', null) as map<string, int>)), (1, cast(map('id', 7, 'a', null) as map<string, int>)), (2, cast(null as map<string, int>)), (3, cast(map('a', 1, 'b', 2) as map<string, int>)), (4, cast(map('id', 7, 'a', null) as map<string, int>))) as t(id, map_2)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", null]]
  basis: recorded

- name: random-22-145
  sql: |-
    select id, (1709287200L + int_2) as v
    from (values (0, cast(12 as int)), (1, cast(2147483647 as int)), (2, cast(3 as int)), (3, cast(100 as int)), (4, cast(null as int))) as t(id, int_2)
  rows: [["0", "1709287212"], ["1", "3856770847"], ["2", "1709287203"], ["3", "1709287300"], ["4", null]]
  basis: recorded

- name: random-22-146
  sql: |-
    select id, ((case ((-1) % 5) when 1 then true when 2 then bool_1 end) and (date_format(timestamp '2023-12-31 23:59:59.5', 'yyyy-MM-dd HH:mm:ss.SSS') < text_1)) as v
    from (values (0, cast(true as boolean), cast('a' as string)), (1, cast(false as boolean), cast('x\ty' as string)), (2, cast(true as boolean), cast('50%_off' as string)), (3, cast(true as boolean), cast('a,b,,c' as string)), (4, cast(true as boolean), cast(',' as string))) as t(id, bool_1, text_1)
  rows: [["0", null], ["1", null], ["2", null], ["3", null], ["4", "false"]]
  basis: recorded

- name: random-22-147
  sql: |-
    select id, (date '2021-01-03' + interval 30 days) as v
    from (values (0), (1), (2), (3), (4)) as t(id)
  rows: [["0", "2021-02-02"], ["1", "2021-02-02"], ["2", "2021-02-02"], ["3", "2021-02-02"], ["4", "2021-02-02"]]
  basis: recorded

- name: random-22-148
  sql: |-
    select id, (text_1 = text_1) as v
    from (values (0, cast('ab12 cd345' as string)), (1, cast(',' as string)), (2, cast('ab12 cd345' as string)), (3, cast(null as string)), (4, cast('A\"q' as string))) as t(id, text_1)
  rows: [["0", "true"], ["1", "true"], ["2", "true"], ["3", null], ["4", "true"]]
  basis: recorded

- name: random-22-149
  sql: |-
    select id, get(array(1, 2, 3), small_1) as v
    from (values (0, cast(5 as int)), (1, cast((-1) as int)), (2, cast(1 as int)), (3, cast(2 as int)), (4, cast(0 as int))) as t(id, small_1)
  rows: [["0", null], ["1", null], ["2", "2"], ["3", "3"], ["4", "1"]]
  basis: recorded
