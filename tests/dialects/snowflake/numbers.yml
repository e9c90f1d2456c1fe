# Worked out by a model, and not run on Snowflake. `basis` names the main pages for each case.

- name: scale-of-quotients
  sql: |-
    select
      2 / 3,
      -2 / 3,
      (1.0 / 3)::varchar,
      (1.5 / 7)::varchar || '!',
      1 / 3 / 3,
      1 / 7 / 7 / 7,
      1 / 0.003,
      1::number(38, 20) / 3 * 1e10,
      1::float / 3,
      null / 2,
      12345678901234567890 / 10 = 1234567890123456789
  rows: [["0.666667", "-0.666667", "0.333333", "0.2142857!", "0.111111", "0.002915448980", "333.333333", "3333333333.33", "0.333333333333", null, "true"]]
  basis: "https://docs.snowflake.com/en/sql-reference/operators-arithmetic"

- name: scale-of-products-and-sums
  sql: |-
    select
      (0.1234567 * 0.1234567)::varchar || '!',
      2000000000 * 2000000000 * 10,
      0.5,
      'n' || 2 * 3,
      2147483647 + 1,
      1::number + 0.25,
      coalesce(null::number, 0.25),
      iff(false, 1::number(38, 2), 0.125),
      7 % -3,
      -7 % 3,
      (10::number(38, 2) % 0.007)::varchar || '!',
      mod(7.5::float, 2),
      - (1 + 1)
  rows: [["0.015241556775!", "40000000000000000000", "0.5", "n6", "2147483648", "1.25", "0.25", "0.125", "1", "-1", "0.004!", "1.5", "-2"]]
  basis: "https://docs.snowflake.com/en/sql-reference/operators-arithmetic"

- name: union-keeps-the-larger-scale
  sql: |-
    select 1::number union all select 0.25 union all select null
  rows: [["1.00"], ["0.25"], [null]]
  basis: "https://docs.snowflake.com/en/sql-reference/data-type-conversion"

- name: modulo-zero-fails
  sql: |-
    select mod(n, 0) from (select 5 as n)
  fails: true
  basis: "https://docs.snowflake.com/en/sql-reference/functions/mod"

- name: text-and-variants-in-arithmetic
  sql: |-
    select
      '2.5' + 1,
      t * 2,
      t + t,
      v:a / 4,
      n = '1.5',
      coalesce(null::int, '1.5'),
      t > 1,
      '10' > 9,
      abs('-2.5')
    from (select '1.123456' as t, parse_json('{"a": 7}') as v, 2 as n)
  rows: [["3.5", "2.24692", "2.246912", "1.75", "false", "1.5", "true", "true", "2.5"]]
  basis: "https://docs.snowflake.com/en/sql-reference/data-type-conversion"

- name: rounding
  sql: |-
    select
      round(2.5),
      round(-2.5),
      round(2.5, 0, 'HALF_TO_EVEN'),
      round(-3.5, 0, 'half_to_even'),
      round(2.51, 0, 'HALF_TO_EVEN'),
      round(expr => 1.245, scale => 2),
      round(1250, -2),
      round(9.99, 1),
      round(1.256, n),
      round(1.256, null),
      round(1.256::float, null),
      round(2.5::float),
      ceil(-1.25, 1),
      ceil(1.2),
      floor(-1.25, 1),
      floor(1999, -3),
      floor(1.256, n),
      trunc(-1.99),
      truncate(1.999::float, 2)
    from (select 2 as n)
  rows: [["3", "-3", "2", "-4", "3", "1.25", "1300", "10.0", "1.26", null, null, "3.0", "-1.2", "2", "-1.3", "1000", "1.25", "-1", "1.99"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/round"

- name: casts-to-numbers
  sql: |-
    select
      2.5::float::int,
      '2.5'::int,
      ' 12 '::number,
      '1e3'::int,
      '5e-05'::number(12, 2),
      parse_json('[6e-7]')[0]::int,
      try_cast(123::varchar as varchar(2)),
      true::int,
      to_number('12.345', 10, 2),
      to_number('ff', 'XX'),
      to_number('-1,200.50', '9,999.99', 8, 1),
      try_to_number('2024_01'),
      try_to_number('0x1f'),
      try_to_number(''),
      try_to_number('1,000'),
      try_to_number('123', 2),
      try_cast('abc' as int),
      try_to_double('1.5e1'),
      try_to_double('x')
  rows: [["3", "3", "12", "1000", "0.0", "0", null, "1", "12.35", "255", "-1200.5", null, null, null, null, null, null, "15.0", null]]
  basis: "https://docs.snowflake.com/en/sql-reference/data-type-conversion https://docs.snowflake.com/en/sql-reference/functions/to_decimal"

- name: too-many-digits-fail
  sql: |-
    select 123.4::number(3, 1)
  fails: true
  basis: "https://docs.snowflake.com/en/sql-reference/data-type-conversion"

- name: numbers-as-text
  sql: |-
    select
      1.50 || '!',
      0.5::number(2, 2) || '!',
      5::float || '!',
      (1::float / 3) || '!',
      exp(3) || '!',
      to_char(1234.5, '9,999.00') || '!',
      to_char(-7, 'FM099') || '!',
      to_char(0.5, '$990.00'),
      to_char(1234, '99'),
      to_char(7, 'MI99') || '!',
      to_char(12, 'TM9')
  rows: [["1.5!", "0.50!", "5!", "0.3333333333!", "20.085536923!", " 1,234.50!", "-007!", "   $0.50", " ##", "  7!", "12"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/to_char https://docs.snowflake.com/en/sql-reference/sql-format-models https://docs.snowflake.com/en/sql-reference/data-type-conversion"

- name: powers-and-bits
  sql: |-
    select
      pow(2, 10),
      square(3),
      log(2, 8),
      sign(-0.5),
      factorial(5),
      width_bucket(35, 0, 100, 10),
      width_bucket(100, 0, 100, 10),
      width_bucket(null, 0, 100, 10),
      bitand(12, 10),
      bitxor(12, 10),
      bitshiftleft(1, 40),
      getbit(5, 2),
      div0(1, 3),
      div0(1::float, 0),
      div0null(1, null),
      div0null(null, 0),
      null / 0,
      round(haversine(0, 0, 0, 1), 3),
      uniform(1, 6, random()) between 1 and 6
  rows: [["1024.0", "9.0", "3.0", "-1", "120", "4", "11", null, "8", "6", "1099511627776", "1", "0.333333", "0.0", "0.0", "0.0", null, "111.195", "true"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/div0 https://docs.snowflake.com/en/sql-reference/functions/div0null"

- name: conditions
  sql: |-
    select
      iff(null, 1, 2),
      nvl2(null, 'a', 'b'),
      nullif(1, 1.5),
      nullif('5', 5),
      nullifzero(0.0),
      zeroifnull(null::int),
      equal_null(null, null),
      1 is distinct from null,
      decode(2, 1, 'a'),
      greatest_ignore_nulls(1, null, 2.5),
      greatest_ignore_nulls(parse_json('10'), 9),
      least('b', 'a'),
      'Yes'::boolean,
      try_to_boolean('maybe'),
      (-2)::boolean,
      true = 'on',
      booland(1, 0),
      boolxor(1, 0),
      2 in (1, '2'),
      (1, 'a') in ((1, 'a'), (2, 'b')),
      (1, 2) = (1, 2),
      3 not between 1 and 2
  rows: [["2", "b", "1", null, null, "0", "true", "true", null, "2.5", "10", "a", "true", null, "true", "true", "false", "true", "true", "true", "true", "true"]]
  basis: "https://docs.snowflake.com/en/sql-reference/functions/to_boolean"

- name: uniform-of-a-seed-is-refused
  sql: |-
    select uniform(1, 10, 42)
  refused: true
  basis: "https://docs.snowflake.com/en/sql-reference/functions/generator"

- name: hash-is-refused
  sql: |-
    select hash(1)
  refused: true
  basis: "https://docs.snowflake.com/en/sql-reference/functions/hash"
