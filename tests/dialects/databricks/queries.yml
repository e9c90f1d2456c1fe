# Recorded on Apache Spark 4.0.1, in ANSI mode, with the session time zone UTC.

- name: windows-1
  sql: |-
    select n, sum(n) over (order by n), avg(d) over (order by n rows 1 preceding), last(n) over (order by n), first(d) ignore nulls over (order by n desc, d), nth_value(n, 2) over (order by n) from values (1, 1.5), (2, null), (2, 2.5), (4, null) as t(n, d)
  rows: [["4", "9", "2.50000", "4", null, "2"], ["2", "5", "1.50000", "2", null, "2"], ["2", "5", "2.50000", "2", "2.5", "2"], ["1", "1", "1.50000", "1", "2.5", null]]
  basis: recorded

- name: windows-2
  sql: |-
    select n, lag(v) ignore nulls over (order by n), lead(v, 1, 0) over (order by n), lag(v, -1) over (order by n), rank() over (order by v), ntile(2) over (order by n), row_number() over (order by v desc, n) from values (1, 5), (2, null), (3, 7) as t(n, v)
  rows: [["3", "5", "0", null, "3", "2", "1"], ["1", null, null, null, "2", "1", "2"], ["2", "5", "7", "7", "1", "1", "3"]]
  basis: recorded

- name: windows-3
  sql: |-
    select d, count(*) over (order by d range between interval 1 day preceding and current row), cast(collect_list(d) over w as string), size(collect_set(d) over ()) from values (date '2024-01-01'), (date '2024-01-02'), (date '2024-01-04') as t(d) window w as (order by d)
  rows: [["2024-01-01", "1", "[2024-01-01]", "3"], ["2024-01-02", "2", "[2024-01-01, 2024-01-02]", "3"], ["2024-01-04", "1", "[2024-01-01, 2024-01-02, 2024-01-04]", "3"]]
  basis: recorded

- name: windows-4
  sql: |-
    select d, count(*) over (order by d range between 2 preceding and current row) from values (date '2024-01-01'), (date '2024-01-02'), (date '2024-01-04') as t(d)
  rows: [["2024-01-01", "1"], ["2024-01-02", "2"], ["2024-01-04", "2"]]
  basis: recorded

- name: windows-fails-1
  sql: |-
    select row_number() over () from values (1) as t(n)
  fails: true
  basis: recorded

- name: windows-fails-2
  sql: |-
    select count(distinct n) over () from values (1) as t(n)
  fails: true
  basis: recorded

- name: generators-1
  sql: |-
    select explode(array(1, 2))
  rows: [["1"], ["2"]]
  basis: recorded

- name: generators-2
  sql: |-
    select col + 1 from (select explode(array(1, 2)))
  rows: [["2"], ["3"]]
  basis: recorded

- name: generators-3
  sql: |-
    select id, explode(a) as n from values (1, array(1, 2)), (2, array()), (3, null) as t(id, a)
  rows: [["1", "1"], ["1", "2"]]
  basis: recorded

- name: generators-4
  sql: |-
    select id, explode_outer(a) as n from values (1, array(1, 2)), (2, array()), (3, null) as t(id, a)
  rows: [["1", "1"], ["1", "2"], ["2", null], ["3", null]]
  basis: recorded

- name: generators-5
  sql: |-
    select posexplode(array('a', 'b'))
  rows: [["0", "a"], ["1", "b"]]
  basis: recorded

- name: generators-6
  sql: |-
    select p + 1, v from (select posexplode(array('a', 'b')) as (p, v))
  rows: [["1", "a"], ["2", "b"]]
  basis: recorded

- name: generators-7
  sql: |-
    select key, value from (select explode(map('a', 1, 'b', 2)))
  rows: [["a", "1"], ["b", "2"]]
  basis: recorded

- name: generators-8
  sql: |-
    select id, posexplode_outer(m) from values (1, map('a', 1)), (2, null) as t(id, m)
  rows: [["1", "0", "a", "1"], ["2", null, null, null]]
  basis: recorded

- name: generators-9
  sql: |-
    select x.sku from (select explode(array(named_struct('sku', 'tea'))) as x)
  rows: [["tea"]]
  basis: recorded

- name: generators-10
  sql: |-
    select stack(2, 'a', 1, 'b')
  rows: [["a", "1"], ["b", null]]
  basis: recorded

- name: generators-11
  sql: |-
    select k, v from (select 1 as a, 2 as b) lateral view stack(2, 'a', a, 'b', b) s as k, v
  rows: [["a", "1"], ["b", "2"]]
  basis: recorded

- name: generators-12
  sql: |-
    select json_tuple('{"a": 1, "b": {"c": "x"}}', 'a', 'b', 'z')
  rows: [["1", "{\"c\":\"x\"}", null]]
  basis: recorded

- name: generators-13
  sql: |-
    select a, b from (select '{"a": 1, "b": "x"}' as j) lateral view json_tuple(j, 'a', 'b') r as a, b
  rows: [["1", "x"]]
  basis: recorded

- name: generators-14
  sql: |-
    select explode(collect_list(n)) from values (1), (2) as t(n)
  rows: [["1"], ["2"]]
  basis: recorded

- name: generators-fails-1
  sql: |-
    select explode(array(1, 2)) + 1
  fails: true
  basis: recorded

- name: generators-refused-1
  sql: |-
    select explode(array(1, 2)), explode(array('a', 'b', 'c'))
  refused: true
  basis: recorded

- name: lateral-views-1
  sql: |-
    select id, p, v from values (1, array('a', 'b')) as t(id, a) lateral view posexplode(a) x as p, v
  rows: [["1", "0", "a"], ["1", "1", "b"]]
  basis: recorded

- name: lateral-views-2
  sql: |-
    select x.k, x.v from values (map('a', 1)) as t(m) lateral view explode(m) x as k, v where v > 0
  rows: [["a", "1"]]
  basis: recorded

- name: lateral-views-3
  sql: |-
    select n, s from values (array(1, 2), 'a,b') as t(a, b) lateral view explode(a) as n lateral view explode(split(b, ',')) y as s
  rows: [["1", "a"], ["1", "b"], ["2", "a"], ["2", "b"]]
  basis: recorded

- name: lateral-views-4
  sql: |-
    select x.col from values (array(1, 2)) as t(a) lateral view explode(a) x
  rows: [["1"], ["2"]]
  basis: recorded

- name: lateral-views-5
  sql: |-
    select * from values (1), (2) as t(id) lateral view outer inline(filter(array(named_struct('a', 1, 'b', 'x')), s -> s.a = id)) i
  rows: [["1", "1", "x"], ["2", null, null]]
  basis: recorded

- name: lateral-views-6
  sql: |-
    select id, n from values (1) as t(id) join values (1, array(5, 6)) as u(k, a) on id = k lateral view explode(a) x as n
  rows: [["1", "5"], ["1", "6"]]
  basis: recorded

- name: table-functions-1
  sql: |-
    select * from explode(array(1, 2))
  rows: [["1"], ["2"]]
  basis: recorded

- name: table-functions-2
  sql: |-
    select id from range(3)
  rows: [["0"], ["1"], ["2"]]
  basis: recorded

- name: table-functions-3
  sql: |-
    select * from range(1, 10, 4) as r(n)
  rows: [["1"], ["5"], ["9"]]
  basis: recorded

- name: table-functions-4
  sql: |-
    select id, x.n from values (1, array(5, 6)) as t(id, a), lateral explode(a) as x(n)
  rows: [["1", "5"], ["1", "6"]]
  basis: recorded

- name: table-functions-5
  sql: |-
    select * from inline(array(struct(1, 'a'), struct(2, 'b'))) as t(n, s)
  rows: [["1", "a"], ["2", "b"]]
  basis: recorded

- name: table-functions-6
  sql: |-
    select pos, key, cast(value as string) from variant_explode(parse_json('{"b": 1, "a": "x"}'))
  rows: [["0", "a", "x"], ["1", "b", "1"]]
  basis: recorded

- name: table-functions-7
  sql: |-
    select pos, key, cast(value as int) from variant_explode(parse_json('[7, 8]'))
  rows: [["0", null, "7"], ["1", null, "8"]]
  basis: recorded

- name: table-functions-8
  sql: |-
    select col1, col2 from values (1, 'a'), (2.5, null)
  rows: [["1.0", "a"], ["2.5", null]]
  basis: recorded

- name: table-functions-9
  sql: |-
    select * from values 1, 2 as t(n)
  rows: [["1"], ["2"]]
  basis: recorded

- name: grouping-1
  sql: |-
    select a, b, sum(n), grouping(a), grouping_id() from values ('x', 'p', 1), ('x', 'q', 2) as t(a, b, n) group by rollup (a, b)
  rows: [["x", "p", "1", "0", "0"], ["x", null, "3", "0", "1"], [null, null, "3", "1", "3"], ["x", "q", "2", "0", "0"]]
  basis: recorded

- name: grouping-2
  sql: |-
    select a, b, count(*), grouping_id(a, b) from values ('x', 'p'), ('y', 'p') as t(a, b) group by cube (a, b)
  rows: [["x", "p", "1", "0"], ["x", null, "1", "1"], [null, "p", "2", "2"], [null, null, "2", "3"], ["y", "p", "1", "0"], ["y", null, "1", "1"]]
  basis: recorded

- name: grouping-3
  sql: |-
    select a, sum(n) from values ('x', 1), ('y', 2) as t(a, n) group by a with rollup
  rows: [["x", "1"], [null, "3"], ["y", "2"]]
  basis: recorded

- name: grouping-4
  sql: |-
    select a, b, sum(n) from values ('x', 'p', 1) as t(a, b, n) group by a, b with cube
  rows: [["x", "p", "1"], ["x", null, "1"], [null, "p", "1"], [null, null, "1"]]
  basis: recorded

- name: grouping-5
  sql: |-
    select a, b, sum(n) from values ('x', 'p', 1), ('x', 'q', 2) as t(a, b, n) group by grouping sets ((a), (b), ())
  rows: [["x", null, "3"], [null, "p", "1"], [null, null, "3"], [null, "q", "2"]]
  basis: recorded

- name: grouping-6
  sql: |-
    select a, b, sum(n) from values ('x', 'p', 1), ('x', 'q', 2) as t(a, b, n) group by a, b grouping sets ((a, b), a)
  rows: [["x", "p", "1"], ["x", null, "3"], ["x", "q", "2"]]
  basis: recorded

- name: grouping-7
  sql: |-
    select upper(a) as u, count(*) as c from values ('x'), ('X'), ('y') as t(a) group by u having c > 1
  rows: [["X", "2"]]
  basis: recorded

- name: grouping-8
  sql: |-
    select a, count(*) from values ('x'), ('x') as t(a) group by 1 order by all
  rows: [["x", "2"]]
  basis: recorded

- name: grouping-9
  sql: |-
    select sum(n), count(*), avg(n), size(collect_list(n)), count_if(n > 0), max(n) from values (1) as t(n) where n > 5
  rows: [[null, "0", null, "0", "0", null]]
  basis: recorded

- name: joins-and-sets-1
  sql: |-
    select * from values (1), (2), (null) as a(n) left semi join values (1), (1) as b(n) on a.n = b.n
  rows: [["1"]]
  basis: recorded

- name: joins-and-sets-2
  sql: |-
    select * from values (1), (2), (null) as a(n) left anti join values (1) as b(n) using (n)
  rows: [["2"], [null]]
  basis: recorded

- name: joins-and-sets-3
  sql: |-
    select * from values (1), (2) as a(n) anti join values (1) as b(m) on n = m
  rows: [["2"]]
  basis: recorded

- name: joins-and-sets-4
  sql: |-
    select * from values (1), (null) as a(n) join values (null) as b(m) on n <=> m
  rows: [[null, null]]
  basis: recorded

- name: joins-and-sets-5
  sql: |-
    select * from values (1) as a(n) join values (2) as b(m)
  rows: [["1", "2"]]
  basis: recorded

- name: joins-and-sets-6
  sql: |-
    select n from values (1), (1), (2) as a(n) minus select 2
  rows: [["1"]]
  basis: recorded

- name: joins-and-sets-7
  sql: |-
    select n from values (1), (1), (2) as a(n) except all select 1
  rows: [["1"], ["2"]]
  basis: recorded

- name: joins-and-sets-8
  sql: |-
    select 1 as v union all select '2'
  rows: [["1"], ["2"]]
  basis: recorded

- name: joins-and-sets-9
  sql: |-
    select cast(v as string) from (select 1 as v union all select 2.50)
  rows: [["1.00"], ["2.50"]]
  basis: recorded

- name: joins-and-sets-10
  sql: |-
    select 1 union select 2 intersect select 2
  rows: [["1"], ["2"]]
  basis: recorded

- name: select-lists-1
  sql: |-
    select 1 as a, a + 1 as b, b * 2 as c
  rows: [["1", "2", "4"]]
  basis: recorded

- name: select-lists-2
  sql: |-
    select n + 1 as n, n as m from values (1) as t(n)
  rows: [["2", "1"]]
  basis: recorded

- name: select-lists-3
  sql: |-
    select * except (b) from values (1, 2, 3) as t(a, b, c)
  rows: [["1", "3"]]
  basis: recorded

- name: select-lists-4
  sql: |-
    select s.* from (select named_struct('a', 1, 'b', 2) as s)
  rows: [["1", "2"]]
  basis: recorded

- name: select-lists-5
  sql: |-
    select to_json(struct(*)) from values (1, 'x') as t(a, b)
  rows: [["{\"a\":1,\"b\":\"x\"}"]]
  basis: recorded

- name: select-lists-6
  sql: |-
    select to_json(struct(a, t.b, a + 1)) from values (1, 'x') as t(a, b)
  rows: [["{\"a\":1,\"b\":\"x\",\"col3\":2}"]]
  basis: recorded

- name: select-lists-7
  sql: |-
    select cast(arrays_zip(a, b).b as string) from (select array(1) as a, array('x') as b)
  rows: [["[x]"]]
  basis: recorded

- name: select-lists-8
  sql: |-
    select `my col`, T.N from (select 1 as `My Col`, 2 as n) t
  rows: [["1", "2"]]
  basis: recorded

- name: select-lists-9
  sql: |-
    select /*+ broadcast(t) */ n from values (1) as t(n)
  rows: [["1"]]
  basis: recorded

- name: select-lists-10
  sql: |-
    select n from values (3), (1), (null) as t(n) order by n desc limit 1 offset 1
  rows: [["1"]]
  basis: recorded

- name: select-lists-11
  sql: |-
    select n from values (3), (1) as t(n) distribute by n sort by n
  rows: [["1"], ["3"]]
  basis: recorded

- name: select-lists-12
  sql: |-
    select n from values (3), (1) as t(n) cluster by n
  rows: [["1"], ["3"]]
  basis: recorded

- name: select-lists-13
  sql: |-
    select n from values (3), (1) as t(n) limit all
  rows: [["3"], ["1"]]
  basis: recorded

- name: select-lists-14
  sql: |-
    select hash(*) from values (1, 'x') as t(a, b)
  rows: [["-1305545736"]]
  basis: recorded

- name: select-lists-15
  sql: |-
    from values (1), (2) as t(n) select n + 1
  rows: [["2"], ["3"]]
  basis: recorded

- name: select-lists-fails-1
  sql: |-
    select (select n from values (1), (2) as t(n))
  fails: true
  basis: recorded

- name: pivots-1
  sql: |-
    select * from values ('n', 'web', 3), ('s', 'shop', 2) as t(area, channel, qty) pivot (sum(qty) as total, count(qty) as n for channel in ('web', 'shop'))
  rows: [["n", "3", "1", null, null], ["s", null, null, "2", "1"]]
  basis: recorded

- name: pivots-2
  sql: |-
    select area, web from values ('n', 'web', 3) as t(area, channel, qty) pivot (max(qty) for channel in ('web'))
  rows: [["n", "3"]]
  basis: recorded

- name: pivots-3
  sql: |-
    select * from values (1, 5, null) as t(id, jan, feb) unpivot (qty for month in (jan, feb))
  rows: [["1", "jan", "5"]]
  basis: recorded

- name: pivots-4
  sql: |-
    select * from values (1, 5, null) as t(id, jan, feb) unpivot include nulls (qty for month in (jan as j, feb as f))
  rows: [["1", "j", "5"], ["1", "f", null]]
  basis: recorded

- name: text-columns-meet-other-types-1
  sql: |-
    select s + 1, s > 9, s = 10.0, s * 1.5 from values ('10') as t(s)
  rows: [["11", "true", "true", "15.0"]]
  basis: recorded

- name: text-columns-meet-other-types-2
  sql: |-
    select * from values ('2024-03-01') as t(s) where s >= date '2024-01-01' and s between '2024' and '2025'
  rows: [["2024-03-01"]]
  basis: recorded

- name: text-columns-meet-other-types-3
  sql: |-
    select date_add(d, n), d + n, d + n * interval 1 day, d - make_interval(0, n) from values (date '2024-03-01', 2) as t(d, n)
  rows: [["2024-03-03", "2024-03-03", "2024-03-03 00:00:00", "2024-01-01"]]
  basis: recorded

- name: text-columns-meet-other-types-4
  sql: |-
    select cast(gap as int), gap > interval 3 days from (select date '2024-03-05' - date '2024-03-01' as gap)
  rows: [["4", "true"]]
  basis: recorded

- name: text-columns-meet-other-types-5
  sql: |-
    select substring(s, n, n), left(s, n), lpad(s, n, '*'), split_part(s, 'a', n), regexp_extract(s, p, 1), s rlike p, s like p from values ('banana', 2, '(n.)'), ('banana', -2, '(x)') as t(s, n, p)
  rows: [["an", "ba", "ba", "n", "na", "true", "false"], ["", "", "", "n", "", "false", "false"]]
  basis: recorded

- name: text-columns-meet-other-types-6
  sql: |-
    select from_utc_timestamp(timestamp '2024-07-01 00:00:00', z) from values ('Europe/Oslo'), ('+01:30'), (null) as t(z)
  rows: [["2024-07-01 02:00:00"], ["2024-07-01 01:30:00"], [null]]
  basis: recorded

- name: time-windows-1
  sql: |-
    select window.start, window.end, count(*) from values (timestamp '2024-03-01 10:04:00'), (timestamp '2024-03-01 10:09:59'), (timestamp '2024-03-01 10:10:00') as t(at) group by window(at, '10 minutes')
  rows: [["2024-03-01 10:00:00", "2024-03-01 10:10:00", "2"], ["2024-03-01 10:10:00", "2024-03-01 10:20:00", "1"]]
  basis: recorded

- name: time-windows-2
  sql: |-
    select window(at, '1 week').start from values (timestamp '1969-03-01 10:04:00') as t(at)
  rows: [["1969-02-27 00:00:00"]]
  basis: recorded

- name: lists-that-read-the-row-1
  sql: |-
    select id, d from values (1, date '2024-01-30', date '2024-02-01') as t(id, a, b) lateral view explode(sequence(a, b)) x as d
  rows: [["1", "2024-01-30"], ["1", "2024-01-31"], ["1", "2024-02-01"]]
  basis: recorded

- name: lists-that-read-the-row-2
  sql: |-
    select id, n from values (2, array(1, 2, 3)) as t(id, a) lateral view explode(filter(a, v -> v <> id)) x as n
  rows: [["2", "1"], ["2", "3"]]
  basis: recorded

- name: lists-that-read-the-row-3
  sql: |-
    select a / b, a % b, a div b from values (null, 0), (7, 2) as t(a, b)
  rows: [[null, null, null], ["3.5", "1", "3"]]
  basis: recorded

- name: lists-that-read-the-row-4
  sql: |-
    select at + interval 1 month, at + interval 30 days, at + make_interval(0, 1), at + make_interval(0, 0, 0, 30) from values (timestamp '2024-02-01 00:00:00') as t(at)
  rows: [["2024-03-01 00:00:00", "2024-03-02 00:00:00", "2024-03-01 00:00:00", "2024-03-02 00:00:00"]]
  basis: recorded

- name: lists-that-read-the-row-5
  sql: |-
    select cast(x as decimal(5, 2)), round(x, 2), cast(cast(x as string) as decimal(5, 2)) from values (5e-5), (0.005d), (-7e-9) as t(x)
  rows: [["0.00", "0.0", "0.00"], ["0.01", "0.01", "0.01"], ["0.00", "0.0", "0.00"]]
  basis: recorded

- name: lists-that-read-the-row-6
  sql: |-
    select substring_index(s, d, n) from values ('a.b.c', '.', -2), ('a-b', '-', null) as t(s, d, n)
  rows: [["b.c"], [null]]
  basis: recorded

- name: lists-that-read-the-row-7
  sql: |-
    select id, (select count(*) from values (1), (2), (3) as u(m) where m > id and exists(array(m), v -> v = id + 1)) from values (1), (9) as t(id)
  rows: [["1", "1"], ["9", "0"]]
  basis: recorded

- name: lists-that-read-the-row-8
  sql: |-
    select id, cast(b as string) from values (1) as t(id), lateral (select transform(array(1, 2), v -> v + id) as b)
  rows: [["1", "[2, 3]"]]
  basis: recorded
