# Recorded on PostgreSQL 15, with the locale C.UTF-8 and the time zone UTC.

- name: aggregates-1
  sql: |-
    select
      sum(n) / 2,
      sum(big) / 2,
      avg(n),
      round(avg(d), 2)::text,
      avg(distinct n),
      avg(n) filter (where false),
      sum(d)::text,
      sum(i)::text,
      avg(i)::text,
      max(i)::text,
      min(s),
      bool_and(ok)
    from (values (1, 10::bigint, 1.5, 'b', true, interval '1 month'), (2, 20, 2.5, 'a', null, interval '3 days'), (4, 5, null, 'b', false, null), (4, null, 4.5, null, true, interval '1 hour')) as t(n, big, d, s, ok, i)
  rows: [["5", "17.5000000000000000", "2.7500000000000000", "2.83", "2.3333333333333333", null, "8.5", "1 mon 3 days 01:00:00", "11 days 00:20:00", "1 mon", "a", "false"]]
  basis: recorded

- name: aggregates-2
  sql: |-
    select
      every(n > 0),
      bit_or(n),
      array_agg(s)::text,
      array_agg(distinct s)::text,
      array_agg(n order by d desc)::text,
      (array_agg(s order by n desc, d))[1],
      array_agg(n) filter (where false)::text,
      string_agg(distinct s, ','),
      string_agg(s, n::text order by n, d),
      string_agg(n::text, ', ' order by n desc),
      count(distinct (n, s)),
      stddev(n)
    from (values (1, 10::bigint, 1.5, 'b', true, interval '1 month'), (2, 20, 2.5, 'a', null, interval '3 days'), (4, 5, null, 'b', false, null), (4, null, 4.5, null, true, interval '1 hour')) as t(n, big, d, s, ok, i)
  rows: [["true", "7", "{b,a,b,NULL}", "{a,b,NULL}", "{4,4,2,1}", null, null, "a,b", "b2a4b", "4, 4, 2, 1", "4", "1.5000000000000000"]]
  basis: recorded

- name: aggregates-3
  sql: |-
    select
      round(variance(d), 3)::text,
      stddev_pop(n::float8),
      corr(n, d),
      corr(n, 1),
      regr_slope(d, n),
      regr_intercept(d, n),
      regr_r2(d, n),
      regr_count(d, n),
      regr_sxx(d, n),
      covar_samp(d, n),
      percentile_cont(0.5) within group (order by n),
      percentile_cont(0.25) within group (order by d desc)
    from (values (1, 10::bigint, 1.5, 'b', true, interval '1 month'), (2, 20, 2.5, 'a', null, interval '3 days'), (4, 5, null, 'b', false, null), (4, null, 4.5, null, true, interval '1 hour')) as t(n, big, d, s, ok, i)
  rows: [["2.333", "1.299038105676658", "1.0", null, "1.0", "0.5", "1.0", "3", "4.666666666666666", "2.333333333333333", "3.0", "3.5"]]
  basis: recorded

- name: aggregates-4
  sql: |-
    select
      percentile_cont(array[0.25, 0.5]) within group (order by n)::text,
      percentile_cont(0.25) within group (order by i)::text,
      percentile_disc(0.5) within group (order by n),
      percentile_disc(0.5) within group (order by n desc),
      percentile_disc(0.9) within group (order by s),
      mode() within group (order by big),
      mode() within group (order by big desc)
    from (values (1, 10::bigint, 1.5, 'b', true, interval '1 month'), (2, 20, 2.5, 'a', null, interval '3 days'), (4, 5, null, 'b', false, null), (4, null, 4.5, null, true, interval '1 hour')) as t(n, big, d, s, ok, i)
  rows: [["{1.75,3}", "1 day 12:30:00", "2", "4", "b", "5", "20"]]
  basis: recorded

- name: aggregates-5-refused
  sql: |-
    select rank(3) within group (order by n) from (values (1, 10::bigint, 1.5, 'b', true, interval '1 month'), (2, 20, 2.5, 'a', null, interval '3 days'), (4, 5, null, 'b', false, null), (4, null, 4.5, null, true, interval '1 hour')) as t(n, big, d, s, ok, i)
  refused: true
  basis: recorded

- name: aggregates-6-fails
  sql: |-
    select sum(ok) from (values (1, 10::bigint, 1.5, 'b', true, interval '1 month'), (2, 20, 2.5, 'a', null, interval '3 days'), (4, 5, null, 'b', false, null), (4, null, 4.5, null, true, interval '1 hour')) as t(n, big, d, s, ok, i)
  fails: true
  basis: recorded

- name: aggregates-7-fails
  sql: |-
    select max(ok) from (values (1, 10::bigint, 1.5, 'b', true, interval '1 month'), (2, 20, 2.5, 'a', null, interval '3 days'), (4, 5, null, 'b', false, null), (4, null, 4.5, null, true, interval '1 hour')) as t(n, big, d, s, ok, i)
  fails: true
  basis: recorded

- name: aggregates-8-fails
  sql: |-
    select string_agg(n, ',') from (values (1, 10::bigint, 1.5, 'b', true, interval '1 month'), (2, 20, 2.5, 'a', null, interval '3 days'), (4, 5, null, 'b', false, null), (4, null, 4.5, null, true, interval '1 hour')) as t(n, big, d, s, ok, i)
  fails: true
  basis: recorded

- name: windows-1
  sql: |-
    select n, sum(n) over (order by n), last_value(n) over (order by n), nth_value(n, 2) over w, ntile(2) over w, lag(n, -1) over w, lead(n, 1, 0) over w from (values (1), (2), (2), (null)) as t(n) window w as (order by n)
  rows: [["1", "1", "1", null, "1", "2", "2"], ["2", "5", "2", "2", "1", "2", "2"], ["2", "5", "2", "2", "2", null, null], [null, "5", null, "2", "2", null, "0"]]
  basis: recorded

- name: windows-2
  sql: |-
    select n, avg(n) over (order by n rows between 1 preceding and 1 following), 100 * n / sum(n) over () from (values (1), (2), (4)) as t(n)
  rows: [["1", "1.5000000000000000", "14"], ["2", "2.3333333333333333", "28"], ["4", "3.0000000000000000", "57"]]
  basis: recorded

- name: windows-3
  sql: |-
    select d, count(*) over (order by d range between interval '2 days' preceding and current row), count(*) over (order by d range '1 day' preceding) from (values (date '2024-01-01'), ('2024-01-03'), ('2024-01-06')) as t(d)
  rows: [["2024-01-01", "1", "1"], ["2024-01-03", "2", "1"], ["2024-01-06", "1", "1"]]
  basis: recorded

- name: windows-4
  sql: |-
    select n, sum(n) over (order by n groups 1 preceding) from (values (1), (1), (2), (4)) as t(n)
  rows: [["1", "2"], ["1", "2"], ["2", "4"], ["4", "6"]]
  basis: recorded

- name: windows-5
  sql: |-
    select n, sum(n) over (order by n rows between 1 preceding and 1 following exclude current row) from (values (1), (2), (4)) as t(n)
  rows: [["1", "2"], ["2", "5"], ["4", "2"]]
  basis: recorded

- name: windows-6
  sql: |-
    select n, array_agg(n) over (order by n desc)::text, string_agg(n::text, '-') over (order by n), count(*) filter (where n > 1) over () from (values (1), (2)) as t(n)
  rows: [["1", "{2,1}", "1", "1"], ["2", "{2}", "1-2", "1"]]
  basis: recorded

- name: windows-7
  sql: |-
    select k, sum(n) * 100.0 / sum(sum(n)) over (), round(avg(avg(n)) over (), 1) from (values ('a', 1), ('b', 2), ('b', 5)) as t(k, n) group by k
  rows: [["b", "87.5000000000000000", "2.3"], ["a", "12.5000000000000000", "2.3"]]
  basis: recorded

- name: clauses-1
  sql: |-
    select n from (values (1), (2), (2), (3)) as t(n) order by n fetch first 2 rows with ties
  rows: [["1"], ["2"], ["2"]]
  basis: recorded

- name: clauses-2
  sql: |-
    select s from (values ('a', 1), ('b', 2), ('c', 2)) as t(s, n) order by n desc fetch first row with ties
  rows: [["b"], ["c"]]
  basis: recorded

- name: clauses-3
  sql: |-
    select n from (values (1), (2), (3)) as t(n) order by n offset 1 fetch next 1 row only
  rows: [["2"]]
  basis: recorded

- name: clauses-4
  sql: |-
    select n from (values (1), (2)) as t(n) order by n using > limit 1
  rows: [["2"]]
  basis: recorded

- name: clauses-5
  sql: |-
    select n from (values (1), (2)) as t(n) limit all
  rows: [["1"], ["2"]]
  basis: recorded

- name: clauses-6
  sql: |-
    select n from (values (1), (2)) as t(n) limit null offset null
  rows: [["1"], ["2"]]
  basis: recorded

- name: clauses-7
  sql: |-
    select distinct on (k, n > 1) k, n from (values ('a', 1), ('a', 2), ('a', 3)) as t(k, n) order by k, n > 1, n desc
  rows: [["a", "1"], ["a", "3"]]
  basis: recorded

- name: clauses-8
  sql: |-
    select distinct on (1) upper(k), n from (values ('a', 1), ('A', 2)) as t(k, n) order by 1, n desc
  rows: [["A", "2"]]
  basis: recorded

- name: clauses-9
  sql: |-
    select n / 2 as n, count(*) from (values (2), (3)) as t(n) group by n
  rows: [["1", "1"], ["1", "1"]]
  basis: recorded

- name: clauses-10
  sql: |-
    select n / 2 as half, count(*) from (values (2), (3)) as t(n) group by half
  rows: [["1", "2"]]
  basis: recorded

- name: clauses-11
  sql: |-
    select n / d, round(n::numeric / d, 1) + 1, to_char(n, '99'), count(*) from (values (2, 1), (2, 1)) as t(n, d) group by n / d, round(n::numeric / d, 1), 3
  rows: [["2", "3.0", "  2", "2"]]
  basis: recorded

- name: clauses-12
  sql: |-
    select k, s, grouping(k, s), sum(n) from (values ('a', 'x', 1), ('a', 'y', 2)) as t(k, s, n) group by rollup (k, s)
  rows: [[null, null, "3", "3"], ["a", "y", "0", "2"], ["a", "x", "0", "1"], ["a", null, "1", "3"]]
  basis: recorded

- name: clauses-13
  sql: |-
    select k, count(*) from (values ('a'), (null)) as t(k) group by grouping sets ((k), ())
  rows: [[null, "2"], ["a", "1"], [null, "1"]]
  basis: recorded

- name: clauses-14-fails
  sql: |-
    select n as m from (values (1)) as t(n) where m = 1
  fails: true
  basis: recorded

- name: clauses-15-fails
  sql: |-
    select n + 1 as m, m + 1 from (values (1)) as t(n)
  fails: true
  basis: recorded

- name: clauses-16-fails
  sql: |-
    select "N" from (values (1)) as t(n)
  fails: true
  basis: recorded

- name: clauses-17-fails
  sql: |-
    select (select n from (values (1), (2)) as t(n))
  fails: true
  basis: recorded

- name: clauses-18
  sql: |-
    select n from (values (1), (2)) as t(n) where n not in (select null::int)
  rows: []
  basis: recorded

- name: clauses-19
  sql: |-
    select n from (values (1), (2), (3)) as t(n) where n > all (select 1) and n = any (select 3 union select 2.0)
  rows: [["2"], ["3"]]
  basis: recorded

- name: clauses-20
  sql: |-
    select n from (values (1, 'a'), (2, 'b')) as t(n, s) where (n, s) in (select 1, 'a')
  rows: [["1"]]
  basis: recorded

- name: clauses-21
  sql: |-
    select 1 union select 1.5 union select '2'
  rows: [["1.5"], ["1"], ["2"]]
  basis: recorded

- name: clauses-22
  sql: |-
    select date '2024-01-01' union all select '2024-02-01'
  rows: [["2024-01-01"], ["2024-02-01"]]
  basis: recorded

- name: clauses-23-fails
  sql: |-
    select 1 union select 'a'::text
  fails: true
  basis: recorded

- name: clauses-24
  sql: |-
    select * from (values (1), (1), (2)) as t(n) except all select 1
  rows: [["1"], ["2"]]
  basis: recorded

- name: clauses-25
  sql: |-
    select 1 union select 2 intersect select 3
  rows: [["1"]]
  basis: recorded

- name: clauses-26
  sql: |-
    with t as (select 1 as n) table t
  rows: [["1"]]
  basis: recorded

- name: clauses-27
  sql: |-
    with t as not materialized (select 1 as n) select * from t
  rows: [["1"]]
  basis: recorded

- name: clauses-28
  sql: |-
    values (1, 'a'), (2, 'b') order by 1 desc limit 1
  rows: [["2", "b"]]
  basis: recorded

- name: clauses-29
  sql: |-
    with recursive t(n, f) as (select 1, 1::numeric union all select n + 1, f * (n + 1) from t where n < 5) select n, f from t
  rows: [["1", "1"], ["2", "2"], ["3", "6"], ["4", "24"], ["5", "120"]]
  basis: recorded

- name: clauses-30
  sql: |-
    with recursive t(d, v) as (select date '2024-01-01', 100::numeric union all select d + 1, v * 1.05 from t where d < '2024-01-08') select d, v from t
  rows: [["2024-01-01", "100"], ["2024-01-02", "105.00"], ["2024-01-03", "110.2500"], ["2024-01-04", "115.762500"], ["2024-01-05", "121.55062500"], ["2024-01-06", "127.6281562500"], ["2024-01-07", "134.009564062500"], ["2024-01-08", "140.71004226562500"]]
  basis: recorded

- name: clauses-31
  sql: |-
    with recursive t(n) as (select 1 union select n % 3 + 1 from t) select n from t
  rows: [["1"], ["2"], ["3"]]
  basis: recorded

- name: clauses-32
  sql: |-
    with recursive t(n) as (select 1 union all select n + 1 from t) select n from t limit 3
  rows: [["1"], ["2"], ["3"]]
  basis: recorded

- name: clauses-33
  sql: |-
    select t.k, l.n from (values ('a'), ('b')) as t(k) left join lateral (select n from (values ('a', 1), ('a', 2)) as u(k, n) where u.k = t.k order by n desc limit 1) as l on true
  rows: [["a", "2"], ["b", null]]
  basis: recorded

- name: clauses-34
  sql: |-
    select * from (values (1, 'a')) as t(k, a) full join (values (2, 'b')) as u(k, b) using (k)
  rows: [["1", "a", null], ["2", null, "b"]]
  basis: recorded

- name: clauses-35
  sql: |-
    select count, int4, "case", "?column?", upper, "array"::text, n from (select count(*), 1::int, case when true then 1 end, 1 + 1, upper('a')::text, array[1], max(n)::text as n from (values (1)) as t(n)) as s
  rows: [["1", "1", "1", "2", "A", "{1}", "1"]]
  basis: recorded

- name: clauses-36
  sql: |-
    select user is not null, current_user = session_user, current_date = now()::date
  rows: [["true", "true", "true"]]
  basis: recorded

- name: clauses-37
  sql: |-
    select name, value, type, year, position, date, key, time from (select 1 as name, 2 value, 3 as type, 4 as year, 5 as position, 6 as date, 7 as key, 8 as time) as t
  rows: [["1", "2", "3", "4", "5", "6", "7", "8"]]
  basis: recorded

- name: clauses-38
  sql: |-
    select t::text, (t).a from (values (1, 'x')) as t(a, b)
  rows: [["(1,x)", "1"]]
  basis: recorded

- name: clauses-39
  sql: |-
    select 1 where 1<-1 or 2>-1 and 3*-1=-3
  rows: [["1"]]
  basis: recorded
