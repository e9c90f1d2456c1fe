# Recorded on Apache Spark 4.0.1, in ANSI mode, with the session time zone UTC.

- name: integer-arithmetic
  sql: |-
    select
      7 / 2,
      -7 div 2,
      7.5 div 2,
      -7 % 3,
      mod(7, -3),
      pmod(-7, 3),
      pmod(7, -3),
      pmod(-7, -3),
      7.5 % 2,
      -7.5d % 2,
      2147483647 + 1L,
      100Y + 100,
      - -3,
      +3,
      null / 0,
      null + 1
  rows: [["3.5", "-3", "3", "-1", "1", "2", "1", "-1", "1.5", "-1.5", "2147483648", "200", "3", "3", null, null]]
  basis: recorded

- name: integer-arithmetic-fails-1
  sql: |-
    select 1 / 0
  fails: true
  basis: recorded

- name: integer-arithmetic-fails-2
  sql: |-
    select 1 % 0
  fails: true
  basis: recorded

- name: integer-arithmetic-fails-3
  sql: |-
    select 1 div 0
  fails: true
  basis: recorded

- name: integer-arithmetic-fails-4
  sql: |-
    select 1.0 / 0
  fails: true
  basis: recorded

- name: integer-arithmetic-fails-5
  sql: |-
    select 1d / 0
  fails: true
  basis: recorded

- name: integer-arithmetic-fails-6
  sql: |-
    select 1d % 0
  fails: true
  basis: recorded

- name: integer-arithmetic-fails-7
  sql: |-
    select 2147483647 + 1
  fails: true
  basis: recorded

- name: integer-arithmetic-fails-8
  sql: |-
    select 100Y + 100Y
  fails: true
  basis: recorded

- name: integer-arithmetic-fails-9
  sql: |-
    select 65536 * 65536
  fails: true
  basis: recorded

- name: integer-arithmetic-fails-10
  sql: |-
    select -2147483648 - 1
  fails: true
  basis: recorded

- name: integer-arithmetic-fails-11
  sql: |-
    select 9223372036854775807 + 1
  fails: true
  basis: recorded

- name: integer-arithmetic-fails-12
  sql: |-
    select 1.5d div 2
  fails: true
  basis: recorded

- name: precedence
  sql: |-
    select
      1 + 2 || 3,
      2 * 3 || 4,
      1 | 2 & 3,
      1 ^ 3 & 2,
      1 + 1 << 2,
      6 & 3 = 2,
      not 1 = 2,
      ! true,
      1 == 1,
      1 <=> null,
      null <=> null,
      7 - 4 div 2,
      -2 * 3,
      1 = 1 is null,
      '1'::int + 1,
      -'1'::int,
      2 between 1 and 3 and true
  rows: [["33", "64", "3", "3", "8", "true", "true", "false", "true", "false", "true", "5", "-6", "false", "2", "-1", "true"]]
  basis: recorded

- name: precedence-fails-1
  sql: |-
    select 'a' || 1 + 2
  fails: true
  basis: recorded

- name: bits
  sql: |-
    select
      ~5,
      5 & 3,
      5 | 3,
      1 << 31,
      1 << 33,
      1L << 63,
      -8 >> 1,
      -8 >>> 1,
      shiftleft(3, 2),
      shiftright(-7L, 65),
      shiftrightunsigned(-1L, 60),
      bit_count(7),
      bit_count(-1),
      bit_get(5, 2),
      getbit(5, 1)
  rows: [["-6", "1", "7", "-2147483648", "2", "-9223372036854775808", "-4", "2147483644", "12", "-4", "15", "3", "64", "1", "0"]]
  basis: recorded

- name: bits-fails-1
  sql: |-
    select getbit(5, 40)
  fails: true
  basis: recorded

- name: try-arithmetic
  sql: |-
    select
      try_divide(1, 0),
      try_divide(7, 2),
      try_divide(1.0, 3),
      try_divide(1.5, 0.0),
      try_add(2147483647, 1),
      try_add(1, 2),
      try_subtract(-2147483647, 5),
      try_multiply(65536, 65536),
      try_mod(5, 0),
      try_mod(5, 3),
      try_add(date '2024-01-31', 1)
  rows: [[null, "3.5", "0.333333", null, null, "3", null, null, null, "2", "2024-02-01"]]
  basis: recorded

- name: try-arithmetic-fails-1
  sql: |-
    select try_divide(1 / 0, 2)
  fails: true
  basis: recorded

- name: decimal-types
  sql: |-
    select
      typeof(1.5 + 1),
      typeof(0.5 * 0.25),
      typeof(1.5 / 3),
      typeof(cast(1 as decimal(10, 2)) * cast(1 as decimal(10, 2))),
      typeof(cast(1 as decimal(18, 2)) + cast(1 as decimal(18, 2))),
      typeof(cast(1 as decimal(38, 10)) * cast(1 as decimal(38, 10))),
      typeof(cast(1 as decimal(38, 10)) + cast(1 as decimal(38, 2))),
      typeof(cast(1 as decimal(10, 2)) / cast(3 as int)),
      typeof(cast(1 as decimal(10, 2)) % 3),
      typeof(cast(1 as decimal)),
      typeof(1.5 + 1d),
      typeof(1f + 1),
      typeof(1f + 1f),
      typeof(1f / 1f),
      typeof(1Y + 1S),
      typeof(1e2),
      typeof(12345678901),
      typeof(12345678901234567890),
      typeof(5 div 2),
      typeof(-2147483648),
      typeof(null)
  rows: [["decimal(3,1)", "decimal(4,3)", "decimal(7,6)", "decimal(21,4)", "decimal(19,2)", "decimal(38,6)", "decimal(38,6)", "decimal(21,13)", "decimal(3,2)", "decimal(10,0)", "double", "double", "float", "double", "smallint", "double", "bigint", "decimal(20,0)", "bigint", "int", "void"]]
  basis: recorded

- name: decimal-values
  sql: |-
    select
      1.0 / 3,
      2 / 3.0,
      100.00 / 7,
      cast(1 as decimal(38, 10)) / cast(3 as decimal(38, 10)),
      cast(9999999999.99 as decimal(12, 2)) * cast(9999999999.99 as decimal(12, 2)),
      cast(1.2345678 as decimal(38, 10)) * cast(1.2345678 as decimal(38, 10)),
      cast(cast(2 as decimal(38, 18)) / 3 as string),
      cast(1.10 + 2.205 as string),
      cast(1.10 * 2.0 as string),
      cast(0.5 as string),
      cast(-0.05 * 1 as string),
      cast(10.0 / 4 as string),
      cast(-2.0 / 3 as string),
      cast(0.1 + 0.2 as string),
      cast(0.1d + 0.2d as string)
  rows: [["0.333333", "0.666667", "14.285714", "0.333333", "99999999999800000000.0001", "1.524158", "0.666666666666666667", "3.305", "2.200", "0.5", "-0.05", "2.500000", "-0.666667", "0.3", "0.30000000000000004"]]
  basis: recorded

- name: text-meets-other-types
  sql: |-
    select
      '1' + 1,
      '1.5' + 1.0,
      '1.5' * 2d,
      '7' / 2,
      '10' > 9,
      '10' > '9',
      '1.0' = 1.0,
      1 in ('1', '2'),
      'true' = true,
      '2024-03-01' = date '2024-03-01',
      '2024-03-01 10:00:00' = date '2024-03-01',
      date '2024-03-01' < timestamp '2024-03-01 10:00:00',
      coalesce(null, '5', 1),
      typeof(coalesce('1', 1)),
      typeof(coalesce('1', 1.5)),
      typeof(coalesce(1, 1.5)),
      typeof(coalesce(1f, 1)),
      typeof(coalesce(date '2024-01-01', '2024-01-01')),
      typeof(coalesce(date '2024-01-01', timestamp '2024-01-01 00:00:00')),
      case when true then 1 else 'x' end,
      cast(case when true then 1 else 2.50 end as string),
      -'3',
      abs('-3'),
      upper(12),
      length(12.50),
      1 || 2.50 || true || date '2024-01-01',
      substring(123456, 2, 3),
      substring('hello', '2', 2.9)
  rows: [["2", "2.5", "3.0", "3.5", "true", "false", "true", "true", "true", "true", "true", "true", "5", "bigint", "double", "decimal(11,1)", "double", "date", "timestamp", "1", "1.00", "-3.0", "3.0", "12", "5", "12.50true2024-01-01", "234", "el"]]
  basis: recorded

- name: text-meets-other-types-fails-1
  sql: |-
    select '1.5' + 1
  fails: true
  basis: recorded

- name: text-meets-other-types-fails-2
  sql: |-
    select '1' + '2'
  fails: true
  basis: recorded

- name: text-meets-other-types-fails-3
  sql: |-
    select '7' / '2'
  fails: true
  basis: recorded

- name: text-meets-other-types-fails-4
  sql: |-
    select '1.0' = 1
  fails: true
  basis: recorded

- name: text-meets-other-types-fails-5
  sql: |-
    select 'a' = 1
  fails: true
  basis: recorded

- name: text-meets-other-types-fails-6
  sql: |-
    select 1 = true
  fails: true
  basis: recorded

- name: text-meets-other-types-fails-7
  sql: |-
    select coalesce('a', 1)
  fails: true
  basis: recorded

- name: text-meets-other-types-refused-1
  sql: |-
    select 1 and true
  refused: true
  basis: recorded

- name: text-meets-other-types-refused-2
  sql: |-
    select if(1, 2, 3)
  refused: true
  basis: recorded

- name: casts-to-whole-numbers
  sql: |-
    select
      cast(2.7 as int),
      cast(-2.7 as int),
      cast(2.5d as bigint),
      cast(' 42 ' as int),
      cast('+7' as int),
      cast(true as int),
      cast(timestamp '1969-12-31 23:59:58.5' as bigint),
      try_cast('2.7' as int),
      try_cast('x' as int),
      try_cast(300 as tinyint),
      try_cast('99999999999' as int),
      try_cast(2.7 as int),
      bigint('12'),
      smallint(3.9)
  rows: [["2", "-2", "2", "42", "7", "1", "-2", null, null, null, null, "2", "12", "3"]]
  basis: recorded

- name: casts-to-whole-numbers-fails-1
  sql: |-
    select cast('2.7' as int)
  fails: true
  basis: recorded

- name: casts-to-whole-numbers-fails-2
  sql: |-
    select cast('1e2' as int)
  fails: true
  basis: recorded

- name: casts-to-whole-numbers-fails-3
  sql: |-
    select cast('' as int)
  fails: true
  basis: recorded

- name: casts-to-whole-numbers-fails-4
  sql: |-
    select cast('0x1F' as int)
  fails: true
  basis: recorded

- name: casts-to-whole-numbers-fails-5
  sql: |-
    select cast('1_000' as int)
  fails: true
  basis: recorded

- name: casts-to-whole-numbers-fails-6
  sql: |-
    select cast(300 as tinyint)
  fails: true
  basis: recorded

- name: casts-to-whole-numbers-fails-7
  sql: |-
    select cast(3e10 as int)
  fails: true
  basis: recorded

- name: casts-to-whole-numbers-fails-8
  sql: |-
    select cast(double('nan') as int)
  fails: true
  basis: recorded

- name: casts-to-whole-numbers-fails-9
  sql: |-
    select cast(date '2024-01-01' as int)
  fails: true
  basis: recorded

- name: casts-to-fractions
  sql: |-
    select
      cast('1.005' as decimal(5, 2)),
      cast(1.005d as decimal(5, 2)),
      cast(2.5 as decimal),
      cast(-2.5d as decimal(3, 0)),
      cast('1e2' as decimal(5, 1)),
      cast(' 1.5 ' as double),
      cast('1.5d' as double),
      cast('.5' as double),
      try_cast(1000 as decimal(3, 0)),
      try_cast('1,000' as double),
      cast(true as decimal(3, 1)),
      cast(timestamp '1970-01-01 00:00:01.5' as double),
      cast(cast('Infinity' as double) as string),
      cast(cast('-inf' as double) as string),
      cast(cast('NaN' as float) as string),
      cast(cast(0.1 as float) as double),
      decimal('12.6')
  rows: [["1.01", "1.01", "3", "-3", "100.0", "1.5", "1.5", "0.5", null, null, "1.0", "1.5", "Infinity", "-Infinity", "NaN", "0.10000000149011612", "13"]]
  basis: recorded

- name: casts-to-fractions-fails-1
  sql: |-
    select cast('1_0' as double)
  fails: true
  basis: recorded

- name: casts-to-fractions-fails-2
  sql: |-
    select cast('1_0' as decimal(5, 1))
  fails: true
  basis: recorded

- name: casts-to-fractions-fails-3
  sql: |-
    select cast(1000 as decimal(3, 0))
  fails: true
  basis: recorded

- name: casts-to-boolean
  sql: |-
    select
      cast('yes' as boolean),
      cast(' T ' as boolean),
      cast('n' as boolean),
      cast('0' as boolean),
      cast(2 as boolean),
      cast(0.0 as boolean),
      try_cast('maybe' as boolean)
  rows: [["true", "true", "false", "false", "true", "false", null]]
  basis: recorded

- name: casts-to-boolean-fails-1
  sql: |-
    select cast('on' as boolean)
  fails: true
  basis: recorded

- name: casts-to-text
  sql: |-
    select
      cast(1d as string),
      cast(1e7 as string),
      cast(1234567.5d as string),
      cast(12345678.9d as string),
      cast(0.001d as string),
      cast(0.0001d as string),
      cast(-1.5e-10 as string),
      cast(1e21 as string),
      cast(0d as string),
      cast(1.1f as string),
      cast(1e10f as string),
      cast(10 / 4 as string),
      cast(1.50 as string),
      cast(cast(0 as decimal(10, 8)) as string),
      cast(timestamp '2024-03-01 10:00:00.120' as string),
      cast(array(1, null, 3) as string),
      cast(array('a', 'b c', '') as string),
      cast(map('a', 1, 'b', null) as string),
      cast(named_struct('a', 1, 'b', array(1.5d), 'c', null) as string),
      cast(cast('abc' as binary) as string),
      cast('abcdef' as varchar(3)),
      cast('a' as char(3)) || '|'
  rows: [["1.0", "1.0E7", "1234567.5", "1.23456789E7", "0.001", "1.0E-4", "-1.5E-10", "1.0E21", "0.0", "1.1", "1.0E10", "2.5", "1.50", "0.00000000", "2024-03-01 10:00:00.12", "[1, null, 3]", "[a, b c, ]", "{a -> 1, b -> null}", "{1, [1.5], null}", "abc", "abcdef", "a|"]]
  basis: recorded

- name: casts-to-dates
  sql: |-
    select
      cast('2024-3-1' as date),
      cast('2024-03' as date),
      cast('2024' as date),
      cast('2024-03-01T10:00:00Z' as date),
      cast(' 2024-03-01 junk' as date),
      try_cast('03/01/2024' as date),
      try_cast('24-03-01' as date),
      try_cast('infinity' as date),
      try_cast('' as date),
      cast('2024-03-01T10:00:00+02:00' as timestamp),
      cast('2024-03-01 10:00:00+02:00' as timestamp_ntz),
      cast('2024-03-01 10:00' as timestamp),
      cast('2024-03-01 10' as timestamp),
      cast('2024-03' as timestamp),
      cast('2024-03-01 1:2:3.1234567' as timestamp),
      cast('2024-03-01 10:00:00 America/New_York' as timestamp),
      cast('2024-03-01 10:00:00 UTC' as timestamp),
      cast('2024-03-01T10:00:00.5Z' as timestamp),
      cast('2024-03-01 10:00:00-0530' as timestamp),
      try_cast('2024-03-01 24:00:00' as timestamp),
      try_cast('2024/03/01 10:00:00' as timestamp),
      cast(1709287200 as timestamp),
      cast(1.5 as timestamp),
      date('2024-03-01 10:00:00'),
      timestamp '2024-03-01',
      date '2024-3-1'
  rows: [["2024-03-01", "2024-03-01", "2024-01-01", "2024-03-01", "2024-03-01", null, null, null, null, "2024-03-01 08:00:00", "2024-03-01 10:00:00", "2024-03-01 10:00:00", "2024-03-01 10:00:00", "2024-03-01 00:00:00", "2024-03-01 01:02:03.123456", "2024-03-01 15:00:00", "2024-03-01 10:00:00", "2024-03-01 10:00:00.5", "2024-03-01 15:30:00", null, null, "2024-03-01 10:00:00", "1970-01-01 00:00:01.5", "2024-03-01", "2024-03-01 00:00:00", "2024-03-01"]]
  basis: recorded

- name: casts-to-dates-fails-1
  sql: |-
    select cast('2024/03/01' as date)
  fails: true
  basis: recorded

- name: casts-to-dates-fails-2
  sql: |-
    select cast('20240301' as date)
  fails: true
  basis: recorded

- name: casts-to-dates-fails-3
  sql: |-
    select cast('2024-02-30' as date)
  fails: true
  basis: recorded

- name: casts-to-dates-fails-4
  sql: |-
    select cast(1 as date)
  fails: true
  basis: recorded

- name: casts-of-collections
  sql: |-
    select
      cast(cast(array('1', '2') as array<int>) as string),
      cast(cast(array(1.9, 2.1) as array<int>) as string),
      cast(named_struct('a', 1, 'b', '2') as struct<x: string, y: int>).y,
      cast(cast(map('a', 1.9) as map<string, int>) as string),
      cast(try_cast(array('1', 'x') as array<int>) as string),
      typeof(cast(null as array<struct<a: int, b: map<string, array<bigint>>>>))
  rows: [["[1, 2]", "[1, 2]", "2", "{a -> 1}", "[1, null]", "array<struct<a:int,b:map<string,array<bigint>>>>"]]
  basis: recorded

- name: literals
  sql: |-
    select
      'it\'s',
      'a' 'b',
      'it''s',
      "say \"hi\"",
      '\u00e9\101',
      length('\0\b\r\Z'),
      '\d\.',
      '\%\_',
      '\a\f',
      r'\d+',
      hex(x'0aFF'),
      1.e1,
      .5,
      1.5e-1BD,
      10S
  rows: [["it's", "ab", "its", "say \"hi\"", "éA", "4", "d.", "\\%\\_", "af", "\\d+", "0AFF", "10.0", "0.5", "0.15", "10"]]
  basis: recorded

- name: conditionals
  sql: |-
    select
      if(null, 1, 2),
      nvl(null, 2),
      nvl2(null, 1, 2),
      ifnull(null, 'x'),
      nullif(1, 1),
      nullif(1, 1.5),
      nullifzero(0.0),
      zeroifnull(null),
      nanvl(double('nan'), 2),
      isnan(null),
      isnan('nan'),
      isnull(null),
      isnotnull(1),
      equal_null(null, null),
      greatest(1, null, 3),
      least('b', null, 'a'),
      greatest(1, 2.5),
      decode(2, 1, 'one', 2, 'two', 'many'),
      decode(null, 1, 'one', null, 'none'),
      decode(3, 1, 'one'),
      case 1 when '1' then 'a' end,
      null is unknown,
      (1 > 2) is not true,
      1 is distinct from null,
      3 not in (1, null),
      (1, 2) = (1, 2),
      (1, 2) in ((1, 2), (3, 4)),
      array(1, null) = array(1, null),
      array(1, 2) < array(1, 3),
      double('nan') = double('nan'),
      assert_true(1 < 2),
      if(true, 1, raise_error('stop'))
  rows: [["2", "2", "2", "x", null, "1", null, "0", "2.0", "false", "true", "true", "true", "true", "3", "a", "2.5", "two", "none", null, "a", "true", "true", "true", null, "true", "true", "true", "true", "true", null, "1"]]
  basis: recorded

- name: conditionals-fails-1
  sql: |-
    select assert_true(1 > 2)
  fails: true
  basis: recorded

- name: conditionals-fails-2
  sql: |-
    select raise_error('stop')
  fails: true
  basis: recorded
