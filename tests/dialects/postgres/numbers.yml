# Recorded on PostgreSQL 15, with the locale C.UTF-8 and the time zone UTC.

- name: integer-arithmetic-1
  sql: |-
    select
      a / b,
      a % b,
      -a / 2,
      s + 1,
      1 + s,
      s / 2,
      big * 2,
      n / 0::int::bigint,
      n / (a - 7),
      a ^ 2,
      2 ^ -1,
      -2 ^ 2
    from (values (7, -2, 32767::smallint, 3000000000, null::int)) as t(a, b, s, big, n)
  rows: [["-3", "1", "-3", "32768", "32768", "16383", "6000000000", null, null, "49.0", "0.5", "4.0"]]
  basis: recorded

- name: integer-arithmetic-2
  sql: |-
    select
      a << 29,
      big >> 4,
      a & 5 | 8 # 1,
      ~a,
      @ b,
      |/ 16,
      ||/ 27,
      gcd(12, 18),
      lcm(4, 6),
      factorial(20),
      '5' + a,
      a / '2'
    from (values (7, -2, 32767::smallint, 3000000000, null::int)) as t(a, b, s, big, n)
  rows: [["-536870912", "187500000", "12", "-8", "2", "4.0", "3.0000000000000004", "6", "12", "2432902008176640000", "12", "3"]]
  basis: recorded

- name: integer-arithmetic-3
  sql: |-
    select
      '2.5' * 1.5
    from (values (7, -2, 32767::smallint, 3000000000, null::int)) as t(a, b, s, big, n)
  rows: [["3.75"]]
  basis: recorded

- name: integer-arithmetic-4-fails
  sql: |-
    select a * 2147483647 from (values (7, -2, 32767::smallint, 3000000000, null::int)) as t(a, b, s, big, n)
  fails: true
  basis: recorded

- name: integer-arithmetic-5-fails
  sql: |-
    select s + s from (values (7, -2, 32767::smallint, 3000000000, null::int)) as t(a, b, s, big, n)
  fails: true
  basis: recorded

- name: integer-arithmetic-6-fails
  sql: |-
    select a / (a - 7) from (values (7, -2, 32767::smallint, 3000000000, null::int)) as t(a, b, s, big, n)
  fails: true
  basis: recorded

- name: integer-arithmetic-7-fails
  sql: |-
    select 1.5 / (a - 7) from (values (7, -2, 32767::smallint, 3000000000, null::int)) as t(a, b, s, big, n)
  fails: true
  basis: recorded

- name: integer-arithmetic-8-fails
  sql: |-
    select 1.5::float8 / (a - 7) from (values (7, -2, 32767::smallint, 3000000000, null::int)) as t(a, b, s, big, n)
  fails: true
  basis: recorded

- name: integer-arithmetic-9-fails
  sql: |-
    select '1.5' + a from (values (7, -2, 32767::smallint, 3000000000, null::int)) as t(a, b, s, big, n)
  fails: true
  basis: recorded

- name: integer-arithmetic-10-fails
  sql: |-
    select a::text + 1 from (values (7, -2, 32767::smallint, 3000000000, null::int)) as t(a, b, s, big, n)
  fails: true
  basis: recorded

- name: integer-arithmetic-11-fails
  sql: |-
    select a = '7'::text from (values (7, -2, 32767::smallint, 3000000000, null::int)) as t(a, b, s, big, n)
  fails: true
  basis: recorded

- name: numeric-quotients-and-products-1
  sql: |-
    select
      a::numeric / b,
      round(a::numeric / b, 18)::numeric(20, 15)::text,
      round(201::numeric / 200, 2)::text,
      round(100.0 * b / 8, 0)::text,
      round(big / b, 6)::text,
      round(big * c, 6)::text,
      round(big / big, 6)::text,
      round(s::numeric / '0.002'::text::numeric)::text,
      round((a / 8.0) * (b / 8.0), 4)::text,
      round((a / 3.0) * big, 3)::text,
      (c * c)::text,
      (c + a)::text
    from (values (10, 3, 1.005, 123456789012.345678::numeric(28, 6), '0.125'::text)) as t(a, b, c, big, s)
  rows: [["3.3333333333333333", "3.333333333333333", "1.01", "38", "41152263004.115226", "124074072957.407406", "1.000000", "63", "0.4688", "411522630041.152", "1.010025", "11.005"]]
  basis: recorded

- name: numeric-quotients-and-products-2
  sql: |-
    select
      (a * 1.50)::text,
      (0.5)::text,
      0.25,
      (-0.5 * 0.5)::text,
      (a / 100.0)::numeric(6, 2)::text,
      1 / 30000000.0,
      floor(2 / 3.0 * 3),
      1 / 3.0 * 3 = 1,
      1e3::text,
      1.5e-3::text,
      1e3 / 16,
      9223372036854775808 - 1
    from (values (10, 3, 1.005, 123456789012.345678::numeric(28, 6), '0.125'::text)) as t(a, b, c, big, s)
  rows: [["15.00", "0.5", "0.25", "-0.25", "0.10", "0.000000033333333333333333", "2", "false", "1000", "0.0015", "62.5000000000000000", "9223372036854775807"]]
  basis: recorded

- name: numeric-quotients-and-products-3
  sql: |-
    select
      (c % 0.2)::text,
      -7.5 % 2,
      div(7.5, 2),
      c = '1.005',
      c::numeric(5, 2) = '1.014',
      c::numeric(50, 1)::text,
      c::numeric(2)::text,
      scale(c),
      min_scale(1.500)
    from (values (10, 3, 1.005, 123456789012.345678::numeric(28, 6), '0.125'::text)) as t(a, b, c, big, s)
  rows: [["0.005", "-1.5", "3", "true", "false", "1.0", "1", "3", "1"]]
  basis: recorded

- name: numeric-quotients-and-products-4-fails
  sql: |-
    select a::numeric(2, 1) from (values (10, 3, 1.005, 123456789012.345678::numeric(28, 6), '0.125'::text)) as t(a, b, c, big, s)
  fails: true
  basis: recorded

- name: numeric-quotients-and-products-5-fails
  sql: |-
    select 'abc'::numeric from (values (10, 3, 1.005, 123456789012.345678::numeric(28, 6), '0.125'::text)) as t(a, b, c, big, s)
  fails: true
  basis: recorded

- name: rounding-1
  sql: |-
    select
      round(n),
      round(f),
      round(-f - 1),
      n::int,
      f::int,
      (-n)::bigint,
      round(n, 3)::text,
      round(big, -2)::text,
      round(9.99, -1)::text,
      round(big, places),
      trunc(big, places),
      trunc(big, -1)::text
    from (values (2.5, 2.5::float8, 1234.567, 2)) as t(n, f, big, places)
  rows: [["3", "2.0", "-4.0", "3", "2", "-3", "2.500", "1200", "10", "1234.57", "1234.56", "1230"]]
  basis: recorded

- name: rounding-2
  sql: |-
    select
      trunc(-n)::text,
      round(5, 2)::text,
      round(7) / 2,
      ceil(7 / 2),
      ceil(-0.4)::text,
      floor(-n)::text,
      sign(-n) / 2,
      round(1.005::float8::numeric, 2)::text,
      1.005::float8::numeric(5, 2)::text,
      0.00005::float8::numeric(12, 2)::text,
      '5e-05'::numeric(12, 2)::text,
      (0.1::float8 + 0.2::float8)::numeric = 0.3
    from (values (2.5, 2.5::float8, 1234.567, 2)) as t(n, f, big, places)
  rows: [["-2", "5.00", "3.5", "3.0", "0", "-3", "-0.50000000000000000000", "1.01", "1.01", "0.00", "0.00", "true"]]
  basis: recorded

- name: rounding-3-fails
  sql: |-
    select round(f, 1) from (values (2.5, 2.5::float8, 1234.567, 2)) as t(n, f, big, places)
  fails: true
  basis: recorded

- name: rounding-4-fails
  sql: |-
    select f % 2 from (values (2.5, 2.5::float8, 1234.567, 2)) as t(n, f, big, places)
  fails: true
  basis: recorded

- name: powers-and-logarithms-1
  sql: |-
    select
      sqrt(2.0),
      sqrt(16) / 3,
      sqrt(2)::text,
      pg_typeof(ln(2) + exp(1) + log(2))::text,
      sign(-3)::text,
      power(2, 10)::text,
      power(1.05, 10),
      round(power(1.5, 2), 1)::text,
      exp(1.0),
      ln(10),
      log(1000),
      log(2, 8)
  rows: [["1.414213562373095", "1.3333333333333333", "1.4142135623730951", "double precision", "-1", "1024", "1.6288946267774414", "2.3", "2.7182818284590452", "2.302585092994046", "3.0", "3.0000000000000000"]]
  basis: recorded

- name: powers-and-logarithms-2
  sql: |-
    select
      log(2, 1024)::int,
      floor(log(1000.0)),
      log10(0.01),
      cbrt(-8),
      degrees(pi()),
      sind(30) = 0.5,
      cosd(60) = 0.5,
      acosd(0.5) = 60,
      atan2(1, 2),
      cot(1),
      tanh(0.5),
      width_bucket(100, 0, 100, 10)
  rows: [["10", "3", "-2.0000000000000000", "-2.0", "180.0", "true", "true", "true", "0.4636476090008061", "0.6420926159343306", "0.46211715726000974", "11"]]
  basis: recorded

- name: powers-and-logarithms-3
  sql: |-
    select
      width_bucket(-1, 0, 100, 10),
      width_bucket(5.35, 10.06, 0.024, 5),
      width_bucket(0.3::float8, 0, 1, 10),
      width_bucket(5, array[1, 5, 10])
  rows: [["0", "3", "4", "2"]]
  basis: recorded

- name: powers-and-logarithms-4-fails
  sql: |-
    select round(sqrt(2), 2)
  fails: true
  basis: recorded

- name: powers-and-logarithms-5-fails
  sql: |-
    select sqrt(-1)
  fails: true
  basis: recorded

- name: powers-and-logarithms-6-fails
  sql: |-
    select ln(0)
  fails: true
  basis: recorded

- name: powers-and-logarithms-7-fails
  sql: |-
    select power(0, -1)
  fails: true
  basis: recorded

- name: powers-and-logarithms-8-fails
  sql: |-
    select power(-8, 0.5)
  fails: true
  basis: recorded

- name: powers-and-logarithms-9-fails
  sql: |-
    select exp(1000)
  fails: true
  basis: recorded

- name: powers-and-logarithms-10-fails
  sql: |-
    select acos(2)
  fails: true
  basis: recorded

- name: floats-as-text-1
  sql: |-
    select
      1e15::float8::text,
      123456789012345::float8::text,
      0.00001::float8::text,
      (0.1::float8 + 0.2)::text,
      1e100::float8::text,
      'NaN'::float8::text,
      '-Infinity'::float8::text,
      0.1::real::text,
      1234567::real::text,
      (0.1::real * 3)::text,
      (0.1::real + 0.2::real)::text,
      0.1::real = 0.1
  rows: [["1e+15", "123456789012345", "1e-05", "0.30000000000000004", "1e+100", "NaN", "-Infinity", "0.1", "1.234567e+06", "0.30000000447034836", "0.3", "false"]]
  basis: recorded

- name: floats-as-text-2
  sql: |-
    select
      0.1::real::numeric,
      'nan'::float8 > 1e300
  rows: [["0.1", "true"]]
  basis: recorded

- name: number-formats-1
  sql: |-
    select
      to_char(1234.5, '9,999.99'),
      to_char(0.5, '9.99'),
      to_char(0, '999'),
      to_char(-4.5, '$9,999.99'),
      to_char(1234567.891, 'FM$999,999,990.00'),
      to_char(5, 'FM9.99'),
      to_char(0, 'FM9.99'),
      to_char(12345, '9,999.99'),
      to_char(7, '000'),
      to_char(7, 'fm000'),
      to_char(-4, 'S999'),
      to_char(-4, 'MI999')
  rows: [[" 1,234.50", "  .50", "   0", "$    -4.50", "$1,234,567.89", "5.", "0.", " #,###.##", " 007", "007", "  -4", "-  4"]]
  basis: recorded

- name: number-formats-2
  sql: |-
    select
      to_char(4, '999MI'),
      to_char(-4, '999PR'),
      to_char(4.5, 'L999D99'),
      to_char(1234, '9G999'),
      to_char(12.345, 'FM990.0%'),
      to_char(22, 'FM99th'),
      to_char(11, '99TH'),
      to_char(2.5::float8, '9'),
      to_char(-0.001, '0.99'),
      to_char(2 / 3.0, '0.000'),
      to_char(null::int, '999'),
      to_number('$1,234.50', 'L9,999.99')
  rows: [["  4 ", "  <4>", "    4.50", " 1,234", "12.3%", "22nd", " 11TH", " 2", " 0.00", " 0.667", null, "1234.50"]]
  basis: recorded

- name: number-formats-3
  sql: |-
    select
      to_number('12,454.8-', '99G999D9S'),
      to_number('-12', '99'),
      to_number('42', '9999') / 8,
      to_number('15%', '99%')
  rows: [["-12454.8", "-12", "5.2500000000000000", "15"]]
  basis: recorded

- name: number-formats-4-refused
  sql: |-
    select to_char(5551234567, 'FM000-000-0000')
  refused: true
  basis: recorded

- name: casts-1
  sql: |-
    select
      ' 12 '::int,
      true::int,
      2::boolean,
      'yes'::boolean,
      'Off'::boolean,
      true::text,
      'abcdef'::varchar(3),
      12345::varchar(2),
      'abc'::char,
      'ab'::char(5) || '|',
      length('ab'::char(5)),
      'ab '::char(5) = 'ab'::char(3)
  rows: [["12", "1", "true", "true", "false", "true", "abc", "12", "a", "ab|", "2", "true"]]
  basis: recorded

- name: casts-2
  sql: |-
    select
      'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'::uuid::text,
      'abc'::bytea::text,
      '\x6162'::bytea = 'ab',
      int '5',
      cast('1e2' as float) / 8,
      pg_typeof(1 + 1.0)::text,
      pg_typeof(length('a'))::text,
      pg_typeof(date_trunc('month', date '2024-03-04'))::text,
      pg_typeof(extract(year from now()))::text,
      pg_typeof(now() - now())::text
  rows: [["a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", "\\x616263", "true", "5", "12.5", "numeric", "integer", "timestamp with time zone", "numeric", "interval"]]
  basis: recorded

- name: casts-3
  sql: |-
    select pg_typeof(sum(1))::text
  rows: [["bigint"]]
  basis: recorded

- name: casts-4-fails
  sql: |-
    select '1.5'::int
  fails: true
  basis: recorded

- name: casts-5-fails
  sql: |-
    select ''::int
  fails: true
  basis: recorded

- name: casts-6-fails
  sql: |-
    select 'maybe'::boolean
  fails: true
  basis: recorded

- name: casts-7-fails
  sql: |-
    select 3000000000::int
  fails: true
  basis: recorded

- name: casts-8-fails
  sql: |-
    select date '2024-01-01'::int
  fails: true
  basis: recorded

- name: conditions-1
  sql: |-
    select
      greatest(1, null, 3),
      least(null::int, null),
      greatest('a', 'B'),
      greatest(date '2024-01-01', '2024-02-01'),
      coalesce(null, 1, 2.5),
      nullif(1, 1.0),
      case when false then 1 else '2' end + 1,
      num_nulls(1, null, null),
      num_nonnulls(1, null),
      null::int isnull,
      1 notnull,
      null::boolean is unknown
  rows: [["3", null, "a", "2024-02-01", "1", null, "3", "2", "1", "true", "true", "true"]]
  basis: recorded

- name: conditions-2
  sql: |-
    select
      5 not between symmetric 9 and 1,
      1 not in (2, null),
      (1, null) = (1, null),
      (1, null) = (2, null),
      (1, 2) < (1, 3),
      (1, null) < (2, 0),
      (date '2024-01-02', 1) > ('2024-01-01', 5),
      (1, 'a') in ((1, 'b'), (1, 'a')),
      (1, null) not in ((1, 2)),
      row(1, null) is null,
      row(null, null) is null,
      row(1, null) is not null
  rows: [["false", null, null, "false", "true", "true", "true", "true", null, "false", "true", "false"]]
  basis: recorded

- name: conditions-3
  sql: |-
    select
      (1, null::int) is not distinct from (1, null::int),
      row(1, 'a b', null, true)::text
  rows: [["true", "(1,\"a b\",,t)"]]
  basis: recorded

- name: conditions-4-fails
  sql: |-
    select coalesce(1, 'a'::text)
  fails: true
  basis: recorded
