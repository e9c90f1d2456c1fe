# Recorded on Apache Spark 4.0.1, in ANSI mode, with the session time zone UTC.

- name: rounding
  sql: |-
    select
      round(2.5),
      round(-2.5),
      round(2.5d),
      round(1.005d, 2),
      round(2.675d, 2),
      round(0.285d, 2),
      round(1234.567, -2),
      round(1250, -2),
      round(15, 1),
      round(1e300, 2),
      round(1.45f, 1),
      round('2.55', 1),
      round(null, 1),
      round(1.5, null),
      cast(round(1.5, 3) as string),
      cast(round(9.99, 1) as string),
      typeof(round(cast(1 as decimal(10, 4)), 2)),
      bround(2.5),
      bround(3.5),
      bround(2.345, 2),
      bround(2.5d),
      bround(2.675d, 2),
      bround(25, -1),
      bround(-35, -1),
      rint(2.5),
      ceil(1.2),
      ceil(-1.2d),
      floor(-1.2),
      cast(floor(2.7d) as string),
      typeof(ceil(1.25)),
      typeof(floor(1)),
      ceiling(1.234, 2),
      floor(1.239, 2),
      floor(1299, -2),
      ceil(1201.5d, -2)
  rows: [["3", "-3", "3.0", "1.01", "2.68", "0.29", "1200", "1300", "15", "1e+300", "1.5", "2.6", null, null, "1.5", "10.0", "decimal(9,2)", "2", "4", "2.34", "2.0", "2.68", "20", "-40", "2.0", "2", "-1", "-2", "2", "decimal(2,0)", "bigint", "1.24", "1.23", "1200", "1300"]]
  basis: recorded

- name: rounding-fails-1
  sql: |-
    select round(2147483647, -1)
  fails: true
  basis: recorded

- name: powers-and-logarithms
  sql: |-
    select
      sqrt(16),
      cast(sqrt(-1) as string),
      cbrt(27),
      pow(2, 10),
      power(2, -1),
      cast(pow(2, 3) as string),
      cast(pow(-8, 0.5) as string),
      cast(pow(0, -1) as string),
      exp(1),
      cast(exp(1000) as string),
      expm1(0),
      expm1(1e-10),
      ln(0),
      ln(-1),
      log(2, 0),
      log(-2, 8),
      log(10, 1000),
      log10(1000),
      log2(8),
      log1p(-1),
      log1p(1e-10),
      hypot(3, 4),
      factorial(5),
      factorial(21),
      factorial(-1),
      e(),
      pi()
  rows: [["4.0", "NaN", "3.0", "1024.0", "0.5", "8.0", "NaN", "Infinity", "2.7182818284590455", "Infinity", "0.0", "1.00000000005e-10", null, null, null, null, "2.9999999999999996", "3.0", "3.0", null, "9.999999999500001e-11", "5.0", "120", null, null, "2.718281828459045", "3.141592653589793"]]
  basis: recorded

- name: signs
  sql: |-
    select
      abs(-1.50),
      sign(-3),
      cast(signum(2.5) as string),
      negative(3),
      positive(-3),
      pmod(-7.5, 2)
  rows: [["1.50", "-1.0", "1.0", "-3", "-3", "0.5"]]
  basis: recorded

- name: signs-fails-1
  sql: |-
    select abs(-2147483648)
  fails: true
  basis: recorded

- name: signs-fails-2
  sql: |-
    select pmod(1, 0)
  fails: true
  basis: recorded

- name: trigonometry
  sql: |-
    select
      sin(1),
      cos(1),
      tan(1),
      cot(1),
      sec(1),
      csc(1),
      asin(0.5),
      cast(acos(2) as string),
      atan(1),
      atan2(1, 2),
      sinh(1),
      cosh(1),
      tanh(1),
      asinh(1),
      acosh(2),
      atanh(0.5),
      cast(atanh(2) as string),
      degrees(pi()),
      radians(180)
  rows: [["0.8414709848078965", "0.5403023058681398", "1.5574077246549023", "0.6420926159343306", "1.8508157176809255", "1.1883951057781212", "0.5235987755982989", "NaN", "0.7853981633974483", "0.4636476090008061", "1.1752011936438014", "1.543080634815244", "0.7615941559557649", "0.8813735870195429", "1.3169578969248166", "0.5493061443340548", "NaN", "180.0", "3.141592653589793"]]
  basis: recorded

- name: bases-and-buckets
  sql: |-
    select
      bin(13),
      bin(-1),
      hex(255),
      hex(-1),
      conv('ff', 16, 10),
      conv(255, 10, 2),
      conv('zz', 36, 10),
      conv('12x', 10, 16),
      conv('-1', 10, 16),
      conv('ffffffffffffffff', 16, -10),
      conv('0', 10, 2),
      conv('', 10, 2),
      conv(substr(md5('a'), 1, 15), 16, 10),
      width_bucket(5.3, 0.2, 10.6, 5),
      width_bucket(-1, 0, 10, 5),
      width_bucket(10, 0, 10, 5),
      width_bucket(3, 10, 0, 5),
      width_bucket(3, 0, 10, 0),
      rand() between 0 and 1
  rows: [["1101", "1111111111111111111111111111111111111111111111111111111111111111", "FF", "FFFFFFFFFFFFFFFF", "255", "11111111", "1295", "C", "FFFFFFFFFFFFFFFF", "-1", "0", null, "57446577476672362", "3", "0", "6", "4", null, "true"]]
  basis: recorded

- name: hashes
  sql: |-
    select
      md5('dabble'),
      md5(null),
      sha1('dabble'),
      sha(''),
      sha2('dabble', 256),
      sha2('dabble', 0),
      crc32('dabble'),
      crc32(''),
      hash(1),
      hash(-1L),
      hash(''),
      hash('héllo wörld'),
      hash(null),
      hash(1, 'a', null, true),
      hash(date '2024-03-01'),
      hash(timestamp '2024-03-01 10:00:00'),
      hash(1.50),
      hash(1.5d),
      hash(-0.1d),
      hash(1.5f),
      hash(array(1, 2)),
      hash(named_struct('a', 1, 'b', 'x')),
      xxhash64(1),
      xxhash64(-1L),
      xxhash64(''),
      xxhash64('héllo wörld!!'),
      xxhash64('a text that is longer than thirty-two bytes, and then longer than sixty-four'),
      xxhash64(1, 'a', null, true),
      xxhash64(date '2024-03-01', 1.50, 2.5d),
      xxhash64(array('a', 'b'))
  rows: [["a0bec045914bbebc97dbdd87ddb0179d", null, "e8f2dc6275c837c3e198c12462f04e28e8318640", "da39a3ee5e6b4b0d3255bfef95601890afd80709", "d9fd1273947f12d7ca7e98c5cc877eb500df6ae9d86a10fd097a1b019ee9be3b", "d9fd1273947f12d7ca7e98c5cc877eb500df6ae9d86a10fd097a1b019ee9be3b", "2820219816", "0", "-559580957", "-939490007", "142593372", "-281075962", "42", "-714832205", "260758936", "-1315934888", "-2056712946", "1290763749", "-1352627976", "-221251528", "-222940379", "-1305545736", "-6698625589789238999", "3858142552250413010", "-7444071767201028348", "4414185613511792254", "-8538294348875599243", "-1771785051822675751", "7535737252985989925", "-7357372313250070212"]]
  basis: recorded

- name: hashes-refused-1
  sql: |-
    select md5(12)
  refused: true
  basis: recorded

- name: hashes-refused-2
  sql: |-
    select sha2('dabble', 100)
  refused: true
  basis: recorded

- name: wide-quotients
  sql: |-
    select
      cast(365 / cast(7 as decimal(38, 6)) as string),
      cast(-2 / cast(3 as decimal(38, 18)) as string),
      cast(99999 / cast(-0.7 as decimal(38, 20)) as string)
  rows: [["52.14285714285714285714285714286", "-0.6666666666666666667", "-142855.7142857142857"]]
  basis: recorded
