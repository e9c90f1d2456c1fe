# Recorded on Apache Spark 4.0.1, in ANSI mode, with the session time zone UTC.

- name: sums-and-averages
  sql: |-
    select
      sum(n),
      typeof(sum(n)),
      typeof(sum(d)),
      sum(distinct n),
      sum(f),
      sum(cast(n as string)),
      avg(n),
      avg(d),
      typeof(avg(d)),
      mean(f),
      avg(distinct d),
      try_sum(n),
      try_avg(d),
      sum(n) filter (where b),
      sum(n) / count(*),
      sum(d) / sum(n),
      try_sum(9223372036854775807)
    from values (1, 1.50, 2.5d, 'b', true), (2, 2.25, 0.5d, 'a', false), (2, null, null, null, null), (10, 4.00, 7d, 'b', true) as t(n, d, f, s, b)
  rows: [["15", "bigint", "decimal(13,2)", "13", "10.0", "15.0", "3.75", "2.583333", "decimal(7,6)", "3.3333333333333335", "2.583333", "15", "2.583333", "11", "3.75", "0.51666666666666666666667", null]]
  basis: recorded

- name: sums-and-averages-fails-1
  sql: |-
    select sum(9223372036854775807) from values (1, 1.50, 2.5d, 'b', true), (2, 2.25, 0.5d, 'a', false), (2, null, null, null, null), (10, 4.00, 7d, 'b', true) as t(n, d, f, s, b)
  fails: true
  basis: recorded

- name: sums-and-averages-refused-1
  sql: |-
    select sum(b) from values (1, 1.50, 2.5d, 'b', true), (2, 2.25, 0.5d, 'a', false), (2, null, null, null, null), (10, 4.00, 7d, 'b', true) as t(n, d, f, s, b)
  refused: true
  basis: recorded

- name: counts
  sql: |-
    select
      count(s),
      count(distinct s),
      count(n, s),
      count(distinct n, s),
      count_if(b),
      count_if(n > 99),
      approx_count_distinct(n)
    from values (1, 1.50, 2.5d, 'b', true), (2, 2.25, 0.5d, 'a', false), (2, null, null, null, null), (10, 4.00, 7d, 'b', true) as t(n, d, f, s, b)
  rows: [["3", "2", "3", "3", "2", "0", "3"]]
  basis: recorded

- name: picking-values
  sql: |-
    select
      first(s),
      last(s),
      first(d, true),
      first_value(n),
      last(s) ignore nulls,
      any_value(n),
      max_by(s, n),
      min_by(s, f),
      max_by(s, if(s is null, 99, n)),
      mode(n),
      mode() within group (order by s),
      max(b),
      bool_and(b),
      every(n > 0),
      any(b),
      some(n > 99),
      bit_and(n),
      bit_or(n),
      bit_xor(n)
    from values (1, 1.50, 2.5d, 'b', true), (2, 2.25, 0.5d, 'a', false), (2, null, null, null, null), (10, 4.00, 7d, 'b', true) as t(n, d, f, s, b)
  rows: [["b", "b", "1.50", "1", "b", "1", "b", "a", null, "2", "b", "true", "false", "true", "true", "false", "0", "11", "11"]]
  basis: recorded

- name: collecting
  sql: |-
    select
      cast(collect_list(s) as string),
      cast(array_agg(d) as string),
      cast(sort_array(collect_set(s)) as string),
      cast(sort_array(collect_list(distinct n)) as string),
      cast(collect_list(s) filter (where n > 99) as string)
    from values (1, 1.50, 2.5d, 'b', true), (2, 2.25, 0.5d, 'a', false), (2, null, null, null, null), (10, 4.00, 7d, 'b', true) as t(n, d, f, s, b)
  rows: [["[b, a, b]", "[1.50, 2.25, 4.00]", "[a, b]", "[1, 2, 10]", "[]"]]
  basis: recorded

- name: joining-texts
  sql: |-
    select
      listagg(s),
      listagg(s, ',') within group (order by n desc)
    from values (1, 1.50, 2.5d, 'b', true), (2, 2.25, 0.5d, 'a', false), (2, null, null, null, null), (10, 4.00, 7d, 'b', true) as t(n, d, f, s, b)
  rows: [["bab", "b,a,b"]]
  basis: recorded

- name: joining-distinct-texts
  sql: |-
    select
      string_agg(distinct s, '-') within group (order by s)
    from values (1, 1.50, 2.5d, 'b', true), (2, 2.25, 0.5d, 'a', false), (2, null, null, null, null), (10, 4.00, 7d, 'b', true) as t(n, d, f, s, b)
  rows: [["a-b"]]
  basis: recorded

- name: joining-numbers
  sql: |-
    select
      listagg(f, '|')
    from values (1, 1.50, 2.5d, 'b', true), (2, 2.25, 0.5d, 'a', false), (2, null, null, null, null), (10, 4.00, 7d, 'b', true) as t(n, d, f, s, b)
  rows: [["2.5|0.5|7.0"]]
  basis: recorded

- name: statistics
  sql: |-
    select
      stddev(n),
      std(f),
      stddev_pop(d),
      variance(n),
      var_pop(n),
      stddev(n) filter (where n = 1),
      skewness(n),
      kurtosis(n),
      corr(n, f),
      covar_pop(n, f),
      covar_samp(n, f),
      regr_slope(f, n),
      regr_intercept(f, n),
      regr_r2(f, n),
      regr_count(f, n),
      regr_avgx(f, n),
      regr_sxy(f, n)
    from values (1, 1.50, 2.5d, 'b', true), (2, 2.25, 0.5d, 'a', false), (2, null, null, null, null), (10, 4.00, 7d, 'b', true) as t(n, d, f, s, b)
  rows: [["4.193248541803041", "3.3291640592396967", "1.0474837574980445", "17.583333333333332", "13.1875", null, "1.1099684291823666", "-0.6973338424563691", "0.9184622874836587", "10.055555555555555", "15.083333333333334", "0.6198630136986302", "0.6472602739726021", "0.8435729735297146", "3", "4.333333333333333", "30.166666666666664"]]
  basis: recorded

- name: percentiles
  sql: |-
    select
      median(n),
      median(d),
      percentile(n, 0.9),
      cast(percentile(n, array(0.25, 0.75)) as string),
      percentile_approx(d, 0.5),
      cast(approx_percentile(n, array(0.25, 0.5, 0.76), 100) as string),
      percentile_cont(0.25) within group (order by n),
      percentile_cont(0.25) within group (order by n desc),
      percentile_disc(0.25) within group (order by n),
      percentile_disc(0.25) within group (order by n desc),
      percentile_disc(0.5) within group (order by d)
    from values (1, 1.50, 2.5d, 'b', true), (2, 2.25, 0.5d, 'a', false), (2, null, null, null, null), (10, 4.00, 7d, 'b', true) as t(n, d, f, s, b)
  rows: [["2.0", "2.25", "7.600000000000001", "[1.75, 4.0]", "2.25", "[1, 2, 10]", "1.75", "4.0", "1.0", "10.0", "2.25"]]
  basis: recorded
