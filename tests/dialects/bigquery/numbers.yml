# Written by a model from the pages that `basis` names, in github:google/googlesql. Not run on BigQuery.

- name: int64-overflow-fails
  sql: |-
    select 9223372036854775807 + 1 as v
    from (select 0 as zero)
  fails: true
  basis: googlesql/docs/operators.md#arithmetic_operators

- name: float-divided-by-zero-fails
  sql: |-
    select 1.5 / zero as v
    from (select 0 as zero)
  fails: true
  basis: googlesql/docs/operators.md#arithmetic_operators

- name: string-plus-number-fails
  sql: |-
    select 1 = '1' as v
    from (select 0 as zero)
  fails: true
  basis: googlesql/docs/operators.md#arithmetic_operators

- name: int64-arithmetic
  sql: |-
    select 2147483647 + 1,
      7 / 2,
      -9223372036854775808,
      0xFF + 1,
      cast(null as int64) / zero,
      1 + null,
      - -3
    from (select 0 as zero)
  rows: [["2147483648", "3.5", "-9223372036854775808", "256", null, null, "3"]]
  basis: googlesql/docs/operators.md#arithmetic_operators

- name: sum-of-int64-overflows
  sql: |-
    select sum(n) from unnest([9223372036854775807, 1]) as n
  fails: true
  basis: googlesql/docs/aggregate_functions.md#sum

- name: numeric-keeps-nine-places
  sql: |-
    select cast(one / 3 as string),
      cast(2 / (one * 3) as string),
      cast(numeric '0.000000005' * numeric '0.1' as string),
      cast(one * 1.1 as string),
      one / 10 + 0.2 = 0.3,
      cast(numeric '12345678901234567890.123456789' + 1 as string),
      cast(coalesce(one, 0.5) / 3 as string),
      cast(one * f as string),
      cast(div(numeric '7.5', 2) as string),
      cast(mod(numeric '-7.5', 2) as string),
      cast(safe_divide(one, 3.0) as string),
      safe_divide(one, one - 1),
      cast(numeric '100' as string)
    from (select numeric '1' as one, 0.1 as f)
  rows: [["0.333333333", "0.666666667", "0.000000001", "1.1", "true", "12345678901234567891.123456789", "0.333333333", "0.1", "3", "-1.5", "0.333333333", null, "100"]]
  basis: googlesql/docs/data-types.md#decimal_types googlesql/docs/operators.md#arithmetic_operators

- name: a-bignumeric-of-many-places-is-refused
  sql: |-
    select bignumeric '0.1234567890123456789' as v
  refused: true
  basis: googlesql/docs/data-types.md#decimal_types

- name: bignumeric-arithmetic
  sql: |-
    select cast(bignumeric '123456789.123456789' * bignumeric '1000.000000001' as string),
      cast(bignumeric '1000000' / 64 as string),
      cast(bignumeric '-1' / bignumeric '1024' as string),
      cast(bignumeric '0.1' + numeric '0.2' as string)
  rows: [["123456789123.580245789123456789", "15625", "-0.0009765625", "0.3"]]
  basis: googlesql/docs/data-types.md#decimal_types

- name: average-of-numeric-is-numeric
  sql: |-
    select cast(avg(n) as string), cast(sum(n) as string), avg(cast(n as int64)) from unnest([numeric '1', 1, 2]) as n
  rows: [["1.333333333", "4", "1.33333333333333"]]
  basis: googlesql/docs/aggregate_functions.md#avg

- name: rounding
  sql: |-
    select round(2.5),
      round(-0.5),
      round(1250, -2),
      round(0.125, 2),
      round(numeric '2.675', 2),
      round(numeric '2.665', 2, 'ROUND_HALF_EVEN'),
      round(numeric '-15', -1),
      trunc(-1.99, 1),
      trunc(numeric '199.99', -2),
      ceil(-1.5),
      floor(numeric '-1.5'),
      cast(floor(7) as string),
      sign(-0.2)
  rows: [["3", "-1", "1300", "0.13", "2.68", "2.66", "-20", "-1.9", "100", "-1", "-2", "7", "-1"]]
  basis: googlesql/docs/mathematical_functions.md#round googlesql/docs/mathematical_functions.md#trunc

- name: round-takes-the-exact-value-of-a-float
  sql: |-
    select round(2.675, 2),
      round(8.345, 2)
  rows: [["2.67", "8.35"]]
  basis: googlesql/googlesql/public/functions/math.cc

- name: safe-arithmetic
  sql: |-
    select safe_add(9223372036854775807, 1),
      safe_multiply(4, 5),
      safe_multiply(1e308, 10),
      safe_subtract(-9223372036854775807, 5),
      safe_negate(-9223372036854775808),
      cast(ieee_divide(-1, 0) as string),
      is_nan(ieee_divide(0, 0)),
      safe.ln(0),
      safe.sqrt(-1),
      safe.div(1, 0)
  rows: [[null, "20", null, null, null, "-inf", "true", null, null, null]]
  basis: googlesql/docs/mathematical_functions.md#safe_add googlesql/docs/mathematical_functions.md#ieee_divide

- name: exp-overflows
  sql: |-
    select exp(1000) as v
  fails: true
  basis: googlesql/docs/mathematical_functions.md#pow googlesql/docs/mathematical_functions.md#log

- name: root-of-a-negative-fails
  sql: |-
    select pow(-8, 0.5) as v
  fails: true
  basis: googlesql/docs/mathematical_functions.md#pow googlesql/docs/mathematical_functions.md#log

- name: logarithm-to-base-one-fails
  sql: |-
    select log(8, 1) as v
  fails: true
  basis: googlesql/docs/mathematical_functions.md#pow googlesql/docs/mathematical_functions.md#log

- name: powers-and-logarithms
  sql: |-
    select pow(2, 10),
      pow(2, -1),
      cast(sqrt(numeric '2') as string),
      log10(1000),
      exp(0)
  rows: [["1024", "0.5", "1.414213562", "3", "1"]]
  basis: googlesql/docs/mathematical_functions.md#pow googlesql/docs/mathematical_functions.md#log

- name: nan-equals-nothing
  sql: |-
    select nan = nan,
      nan != nan,
      nan > 1,
      1 <= nan,
      nan between 0 and cast('inf' as float64),
      is_nan(least(nan, 1)),
      is_nan(greatest(1, nan)),
      least(2.5, 1, 3)
    from (select cast('NaN' as float64) as nan)
  rows: [["false", "true", "false", "false", "false", "true", "true", "1"]]
  basis: googlesql/docs/data-types.md#floating_point_semantics googlesql/docs/mathematical_functions.md#least

- name: bits
  sql: |-
    select 6 ^ 3,
      6 & 3 | 8,
      1 << 63,
      -1 >> 60,
      1 << 64,
      6 & 1 << 2,
      ~5,
      bit_count(-1)
  rows: [["5", "10", "-9223372036854775808", "15", "0", "4", "-6", "64"]]
  basis: googlesql/docs/operators.md#bitwise_operators googlesql/docs/bit_functions.md#bit_count

- name: two-colons-are-no-cast
  sql: |-
    select '1'::int64 as v
  fails: true
  basis: googlesql/docs/conversion_functions.md#cast_as_integer googlesql/docs/conversion_functions.md#safe_casting

- name: a-fraction-is-no-int64
  sql: |-
    select cast('1.0' as int64) as v
  fails: true
  basis: googlesql/docs/conversion_functions.md#cast_as_integer googlesql/docs/conversion_functions.md#safe_casting

- name: casts-from-text
  sql: |-
    select safe_cast('1.5' as int64),
      safe_cast('1e3' as int64),
      safe_cast('1_000' as int64),
      safe_cast('' as int64),
      cast('-0x1F' as int64),
      cast('007' as int),
      safe_cast('9223372036854775808' as int64),
      cast('1e3' as float64),
      safe_cast('1,5' as numeric),
      cast(cast('1.0000000005' as numeric) as string),
      cast(numeric '2.5' as int64),
      cast('5e-12' as numeric),
      cast(true as int64),
      cast(-2 as bool),
      parse_numeric(' 1,234.5 - ')
  rows: [[null, null, null, null, "-31", "7", null, "1000", null, "1.000000001", "3", "0", "1", "true", "-1234.5"]]
  basis: googlesql/docs/conversion_functions.md#cast_as_integer googlesql/docs/conversion_functions.md#safe_casting

- name: floats-as-text
  sql: |-
    select 'x' || cast(1.0 as string),
      'x' || cast(1e15 as string),
      'x' || cast(0.00001 as string),
      'x' || cast(1 / 3 as string),
      'x' || cast(-0.0 as string),
      concat('x', 2.50, true, 7, date '2024-01-02')
  rows: [["x1", "x1e+15", "x1e-05", "x0.33333333333333331", "x0", "x2.5true72024-01-02"]]
  basis: googlesql/docs/conversion_functions.md#cast_as_string googlesql/googlesql/common/string_util.h

- name: numbers-by-a-format
  sql: |-
    select cast(7 as string format '00'),
      cast(-1234.5 as string format '$9,999.99'),
      'x' || cast(12.5 as string format '999.000FM'),
      cast(123 as string format '99')
  rows: [[" 07", "-$1,234.50", "x12.5", " ##"]]
  basis: googlesql/docs/format-elements.md#format_numeric_type_as_string

- name: a-step-of-zero-fails
  sql: |-
    select generate_array(1, 2, 0) as v
  fails: true
  basis: googlesql/docs/mathematical_functions.md#range_bucket googlesql/docs/array_functions.md#generate_array

- name: ranges-of-numbers
  sql: |-
    select range_bucket(20, [0, 10, 20, 30]),
      range_bucket(-1, [0, 10]),
      format('%t', generate_array(5, 1)),
      format('%t', generate_array(5, 1, -2)),
      format('%t', generate_array(0, 1, 0.5)),
      format('%t', generate_array(numeric '1', 2, 0.4)),
      generate_array(1, null) is null
  rows: [["3", "0", "[]", "[5, 3, 1]", "[0.0, 0.5, 1.0]", "[1.0, 1.4, 1.8]", "true"]]
  basis: googlesql/docs/mathematical_functions.md#range_bucket googlesql/docs/array_functions.md#generate_array

- name: safe-cast-to-bignumeric
  sql: |-
    select safe_cast(s as bignumeric) as v from unnest(['1.5', 'x', '1e50']) as s
  rows: [["1.5"], [null], [null]]
  basis: "googlesql/docs/conversion_functions.md#safe_casting"

# BigQuery gives the number. It does not fit in Dabble, which must stop at that row and not give null.
- name: safe-cast-to-a-huge-bignumeric-is-not-null
  sql: |-
    select safe_cast(s as bignumeric) as v from unnest(['1e25']) as s
  fails: true
  basis: googlesql/docs/data-types.md#decimal_types
